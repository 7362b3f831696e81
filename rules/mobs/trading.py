"""What a player does to a roster between battles. Each changes the mob in place, or refuses and changes nothing."""

from collections.abc import Callable, Iterable, Iterator
from itertools import count
from math import ceil

from rules.core.model import RefusedError
from rules.core.wording import plain
from rules.mobs import crewing, limits, ranks
from rules.mobs.content.model import Content
from rules.mobs.content.parts import stats_of
from rules.mobs.limits import refuse
from rules.mobs.roster import (
    MOST_STASHED,
    MOST_VEHICLES,
    MOST_WARRIORS,
    UPGRADE,
    VETERAN_XP,
    Item,
    Member,
    Mob,
    Vehicle,
    Warrior,
)

D6 = Callable[[], int]


def hiring_faults(mob: Mob, key: str, content: Content, most: int = MOST_WARRIORS) -> Iterator[str]:
    yield from limits.hiring_faults(mob.faction, limits.types_in(mob), key, content)
    if content.types[key].role == "leader" and not mob.draft and ranks.orks(mob, content):
        yield "A new leader comes from the mob's own orks, and is never hired."
    if len(mob.warriors) >= most:
        yield f"A mob in this campaign has at most {most} warriors."


def hire(mob: Mob, key: str, content: Content, d6: D6, name: str = "", most: int = MOST_WARRIORS) -> Warrior:
    """His starting XP earns no advances (MOB-02). In a draft its die waits for `founding.found`."""
    refuse(hiring_faults(mob, key, content, most))
    kind = content.types[key]
    name = _free_name(mob, name) if name else spare_name(mob, content.names, mob.id * 11 + mob.last_id)
    mob.pay(kind.cost, f"A {kind.name}")
    warrior = Warrior(
        id=mob.new_id(), name=name, type=key, cost=kind.cost, xp=kind.xp, profile=stats_of(kind.stats)
    )
    if not mob.draft:
        roll_starting_xp(warrior, content, d6)
    mob.warriors.append(warrior)
    return warrior


def roll_starting_xp(warrior: Warrior, content: Content, d6: D6) -> None:
    if ranks.role(warrior, content) != "novice":
        warrior.xp += d6()


def fire(mob: Mob, warrior_id: int, content: Content) -> None:
    """His gear goes to the stash, unless he is a special character or a veteran (MOB-16, MOB-R7)."""
    warrior = mob.warrior(warrior_id)
    if warrior.captor is not None:
        raise RefusedError(f"{plain(warrior.name)} is a captive. Get him back, or give him up.")
    if mob.draft:
        mob.gain(warrior.worth)
    elif not warrior.special and warrior.xp < VETERAN_XP:
        _stash(mob, warrior.gear)
    mob.strike_off(warrior)
    if not mob.draft:
        ranks.succeed(mob, content)


def vehicle_faults(mob: Mob, key: str, content: Content) -> Iterator[str]:
    if key not in content.vehicles or not content.vehicles[key].sold:
        yield "That vehicle is not for sale."
    if sum(vehicle.owner is None for vehicle in mob.vehicles) >= MOST_VEHICLES:
        yield f"A mob has at most {MOST_VEHICLES} vehicles."
    grown = mob.model_copy(update={"vehicles": [*mob.vehicles, Vehicle(id=0, name="", type=key, cost=0)]})
    if crewing.untended(grown, content):
        yield limits.tending_fault(mob, content)
    if not crewing.spare_hand(mob, "driver", content):
        yield "A vehicle needs an ork to drive it, and all of yours have seats. Hire one first."


def buy_vehicle(mob: Mob, key: str, content: Content) -> Vehicle:
    """A spare ork takes the wheel."""
    refuse(vehicle_faults(mob, key, content))
    chassis = content.vehicles[key]
    name = spare_name(mob, [chassis.name])
    mob.pay(chassis.cost, f"A {chassis.name.lower()}")
    vehicle = Vehicle(id=mob.new_id(), name=name, type=key, cost=chassis.cost)
    mob.vehicles.append(vehicle)
    crewing.fill_seats(mob, content, vehicle)
    return vehicle


def price(key: str, holder: Member | None, content: Content) -> int:
    gear = content.gear[key]
    if gear.first_free and holder and all(item.key != key for item in holder.gear):
        return 0
    if gear.share_of_gun and isinstance(holder, Vehicle) and (gun := crewing.gun_of(holder, content)):
        return ceil(content.gear[gun.key].cost / gear.share_of_gun)
    return gear.cost


def usual_price(item: Item, holder: Member | None, content: Content) -> int:
    """What it would have cost that holder, who has not got it yet."""
    if holder and holder.special:
        return 0
    return upgraded(price(item.key, holder, content), len(item.kustom))


def upgraded(cost: int, upgrades: int) -> int:
    return cost + UPGRADE * upgrades


def wares(holder: Member | None, content: Content) -> list[str]:
    """All that is sold for a holder of this kind, whether or not he can have it now."""
    return [
        key
        for key, gear in content.gear.items()
        if gear.sold and (gear.kind in ("big-gun", "gubbinz")) == isinstance(holder, Vehicle)
    ]


def buying_faults(mob: Mob, key: str, holder: Member | None, content: Content) -> Iterator[str]:
    if key not in content.gear or not content.gear[key].sold:
        yield "That is not for sale."
    yield from limits.carrying_faults(mob, holder, key, content)
    if content.gear[key].kind == "big-gun":
        if not isinstance(holder, Vehicle):
            yield "Big gunz need a vehicle. Pick one to mount it on."
        elif not content.vehicles[holder.type].small and not crewing.spare_hand(mob, "gunner", content):
            yield "That gun needs an ork to fire it, and all of yours have seats. Hire one first."


def buy(mob: Mob, key: str, holder_id: int | None, content: Content) -> Item:
    """For a warrior, a vehicle or, with no holder, the stash. A spare ork mans a new big gun."""
    holder = None if holder_id is None else mob.member(holder_id)
    refuse(buying_faults(mob, key, holder, content))
    cost = price(key, holder, content)
    mob.pay(cost, content.gear[key].name)
    item = Item(id=mob.new_id(), key=key, cost=cost)
    _give(mob, item, holder, content)
    return item


def move(mob: Mob, item_id: int, holder_id: int | None, content: Content) -> None:
    item, old = mob.item(item_id)
    new = None if holder_id is None else mob.member(holder_id)
    if new is old:
        return
    refuse(limits.fixed_faults(old))
    refuse(limits.carrying_faults(mob, None if is_bolted(item, content) else new, item.key, content))
    take(mob, item_id, content)
    _give(mob, item, new, content)


def sale_price(mob: Mob, roster_price: int) -> int:
    return roster_price if mob.draft else roster_price // 2


def sell(mob: Mob, item_id: int, content: Content) -> int:
    item, holder = mob.item(item_id)
    refuse(limits.fixed_faults(holder))
    teef = sale_price(mob, item.cost)
    take(mob, item_id, content)
    mob.gain(teef)
    return teef


def sell_vehicle(mob: Mob, vehicle_id: int, content: Content, *, keep_gun: bool = False) -> int:
    """With its kustom jobs and gubbinz. A gun that is kept goes to the stash (MOB-55)."""
    vehicle = mob.vehicle(vehicle_id)
    refuse(limits.fixed_faults(vehicle))
    kept = [gun] if keep_gun and (gun := crewing.gun_of(vehicle, content)) else []
    _stash(mob, kept)
    teef = sale_price(mob, vehicle.worth - sum(item.cost for item in kept))
    mob.strike_off(vehicle)
    mob.gain(teef)
    return teef


def rename(mob: Mob, member_id: int, name: str) -> None:
    member = mob.member(member_id)
    member.name = _free_name(mob, name, member)


def take(mob: Mob, item_id: int, content: Content) -> Item:
    """Off the roster, with no questions asked. A gunner without a gun gets down."""
    item, holder = mob.item(item_id)
    (holder.gear if holder else mob.stash).remove(item)
    if isinstance(holder, Vehicle) and not crewing.needs_gunner(holder, content):
        holder.gunner = None
    return item


def is_bolted(item: Item, content: Content) -> bool:
    return content.gear[item.key].kind == "gubbinz"


def _give(mob: Mob, item: Item, holder: Member | None, content: Content) -> None:
    (holder.gear if holder else mob.stash).append(item)
    if isinstance(holder, Vehicle):
        crewing.fill_seats(mob, content, holder)


def _stash(mob: Mob, items: list[Item]) -> None:
    if len(mob.stash) + len(items) > MOST_STASHED:
        raise RefusedError(f"The stash holds {MOST_STASHED} items. Sell some first.")
    mob.stash += items


def _free_name(mob: Mob, typed: str, keeper: Member | None = None) -> str:
    name = limits.clean_name(typed)
    if any(one is not keeper and one.name.casefold() == name.casefold() for one in mob.members):
        raise RefusedError(f"The mob already has a {plain(name)}. Pick another name.")
    return name


def spare_name(mob: Mob, names: Iterable[str], start: int = 0) -> str:
    taken, pool = {member.name.casefold() for member in mob.members}, list(names)
    pool = pool[start % len(pool) :] + pool[: start % len(pool)]
    numbered = (name if n == 1 else f"{name[:26]} {n}" for n in count(1) for name in pool)
    return next(name for name in numbered if name.casefold() not in taken)
