"""Who drives, who guns, and which vehicles the mob's mechanics can keep running."""

from collections.abc import Collection, Iterator
from typing import Literal

from rules.core.model import RefusedError
from rules.core.wording import plain
from rules.mobs import ranks
from rules.mobs.content.model import Content
from rules.mobs.roster import Item, Mob, Vehicle, Warrior

CrewPost = Literal["driver", "gunner"]

_SMALL_TO_A_MECHANIC = 3
_ORDER = ("troop", "specialist", "novice", "leader")


def gun_of(vehicle: Vehicle, content: Content) -> Item | None:
    return next((item for item in vehicle.gear if content.gear[item.key].kind == "big-gun"), None)


def needs_gunner(vehicle: Vehicle, content: Content) -> bool:
    return gun_of(vehicle, content) is not None and not content.vehicles[vehicle.type].small


def posts(vehicle: Vehicle, content: Content) -> list[CrewPost]:
    return ["driver", "gunner"] if needs_gunner(vehicle, content) else ["driver"]


def suited(warriors: Collection[Warrior], post: CrewPost, content: Content) -> list[Warrior]:
    """The orks who could take a seat, the most natural first."""

    def rank(warrior: Warrior) -> tuple[bool, int]:
        kind = content.types[warrior.type]
        return (kind.mechanic != (post == "driver"), _ORDER.index(kind.role))

    able = [w for w in warriors if ranks.is_ork(w, content) and w.captor is None and not w.blind]
    return sorted(able, key=rank)


def spare_hand(mob: Mob, post: CrewPost, content: Content) -> Warrior | None:
    seated = {id for vehicle in mob.vehicles for id in (vehicle.driver, vehicle.gunner)}
    return next(iter(suited([w for w in mob.warriors if w.id not in seated], post, content)), None)


def seat(mob: Mob, vehicle_id: int, post: CrewPost, warrior_id: int | None, content: Content) -> None:
    """He leaves any seat that he had. With no warrior the seat is emptied."""
    vehicle = mob.vehicle(vehicle_id)
    if vehicle.owner is not None:
        raise RefusedError(f"Only its owner flies {plain(vehicle.name)}.")
    if warrior_id is not None:
        warrior = mob.warrior(warrior_id)
        if post == "gunner" and not needs_gunner(vehicle, content):
            raise RefusedError(f"{plain(vehicle.name)} has no gun that takes a gunner.")
        if not suited([warrior], post, content):
            raise RefusedError(
                f"{plain(warrior.name)} can't take that seat. Pick one of the mob's own orks, free and able to see."
            )
        mob.unseat(warrior_id)
    setattr(vehicle, post, warrior_id)


def empty_seats(mob: Mob, content: Content) -> Iterator[tuple[Vehicle, CrewPost]]:
    """Drivers first."""
    here = [vehicle for vehicle in mob.vehicles if vehicle.captor is None]
    yield from ((one, "driver") for one in here if one.driver is None)
    yield from ((one, "gunner") for one in here if one.gunner is None and needs_gunner(one, content))


def fill_seats(
    mob: Mob, content: Content, only: Vehicle | None = None
) -> list[tuple[Warrior, CrewPost, Vehicle]]:
    filled = []
    for vehicle, post in list(empty_seats(mob, content)):
        if only in (None, vehicle) and (hand := spare_hand(mob, post, content)):
            setattr(vehicle, post, hand.id)
            filled.append((hand, post, vehicle))
    return filled


def mechanic_type(mob: Mob, content: Content) -> str | None:
    """None for a faction that does without."""
    return next((key for key in content.factions[mob.faction].types if content.types[key].mechanic), None)


def untended(mob: Mob, content: Content) -> list[Vehicle]:
    """Those beyond what the mechanics can keep running. Driverless ones are dropped first (MOB-17, MOB-O2)."""
    if mechanic_type(mob, content) is None:
        return []
    hands = sum(not warrior.special and content.types[warrior.type].mechanic for warrior in mob.warriors)
    room, left = hands * _SMALL_TO_A_MECHANIC, []
    for vehicle in sorted(mob.vehicles, key=lambda one: (one.captor is not None, one.driver is None)):
        work = 1 if content.vehicles[vehicle.type].small else _SMALL_TO_A_MECHANIC
        if vehicle.owner is None:
            if work <= room:
                room -= work
            else:
                left.append(vehicle)
    return left
