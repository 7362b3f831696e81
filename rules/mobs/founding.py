"""Starting a mob: a draft on the budget, or a ready-made one (MOB-01)."""

from rules.core.model import RefusedError
from rules.core.wording import listed
from rules.mobs import limits, ranks, trading
from rules.mobs.content.model import Content
from rules.mobs.roster import MOST_WARRIORS, Mob, MobId
from rules.mobs.trading import D6


def draft(id: MobId, name: str, faction: str, budget: int, content: Content) -> Mob:
    """An empty mob. Its hoard is what is left of the budget."""
    if faction not in content.factions:
        raise RefusedError(f"Pick {listed((one.name for one in content.factions.values()), 'or')}.")
    return Mob(id=id, name=limits.clean_name(name), faction=faction, hoard=budget, draft=True)


def found(mob: Mob, content: Content, d6: D6) -> None:
    """From here on there are no refunds. Starting XP is rolled now, so that it cannot be fished for."""
    if not mob.draft:
        raise RefusedError("This mob is finished already.")
    limits.refuse(limits.founding_faults(mob, content))
    mob.draft = False
    for warrior in mob.warriors:
        trading.roll_starting_xp(warrior, content, d6)


def ready_made_for(faction: str, content: Content) -> list[str]:
    hired = content.factions[faction].types
    return [key for key, mob in content.ready_made.items() if all(one.type in hired for one in mob.warriors)]


def ready_made(
    id: MobId, name: str, faction: str, key: str, budget: int, content: Content, most: int = MOST_WARRIORS
) -> Mob:
    """A draft, ready to be founded. On a small budget it goes without the extras that it cannot afford."""
    mob = draft(id, name, faction, budget, content)
    if key not in ready_made_for(faction, content):
        raise RefusedError(f"{content.factions[faction].name} have no such ready-made mob.")
    plan = content.ready_made[key]
    wanted: list[tuple[int, str]] = []
    first = limits.FEWEST_WARRIORS
    # The first warriors and the first vehicle make it a mob. All else is bought while the teef last.
    for needed, warriors, vehicles in (
        (True, plan.warriors[:first], plan.vehicles[:1]),
        (False, plan.warriors[first:], plan.vehicles[1:]),
    ):
        for recruit in (*warriors, *vehicles):
            try:
                id = (
                    trading.hire(mob, recruit.type, content, _unrolled, most=most).id
                    if recruit in warriors
                    else trading.buy_vehicle(mob, recruit.type, content).id
                )
            except RefusedError:
                if needed:
                    raise
            else:
                wanted += [(id, gear) for gear in recruit.gear]
    for holder, gear in sorted(wanted, key=lambda want: mob.find_vehicle(want[0]) is None):
        fits = not any(trading.buying_faults(mob, gear, mob.member(holder), content))
        if fits and trading.price(gear, mob.member(holder), content) <= mob.hoard:
            trading.buy(mob, gear, holder, content)
    return mob


def may_restart(mob: Mob, content: Content) -> bool:
    """A mob with no orks left may start again on a new budget (MOB-O10)."""
    return not mob.draft and not ranks.orks(mob, content)


def _unrolled() -> int:
    raise AssertionError("A draft rolls no dice")
