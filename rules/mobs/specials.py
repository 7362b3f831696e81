"""Special characters: who may be met, and how one joins (MOB-62, MOB-R17)."""

from itertools import count

from pydantic import Field

from rules.core.model import Model
from rules.mobs.content.model import Content
from rules.mobs.content.parts import Injury, stats_of
from rules.mobs.roster import Item, Mob, Vehicle, Warrior
from rules.mobs.trading import spare_name

GUEST = -1
"""The id of a character met by chance, until he is hired."""


class Legends(Model):
    """What the whole campaign knows of them. A charter says whether either part matters."""

    hired: list[str] = Field(default_factory=list)
    """Those who are with any mob."""
    injuries: dict[str, list[Injury]] = Field(default_factory=dict)
    """What each has suffered with any mob."""


def hired_by(mob: Mob) -> list[str]:
    return [warrior.type for warrior in mob.warriors if warrior.special]


def join(mob: Mob, key: str, content: Content, injuries: list[Injury] | None = None) -> Warrior:
    """Put him on the roster for good, with his gear and his vehicle."""
    warrior = visit(mob, key, content, injuries, first=mob.last_id + 1)
    mob.last_id = max([member.id for member in mob.members] + [item.id for item, _ in mob.items()])
    return warrior


def visit(
    mob: Mob, key: str, content: Content, injuries: list[Injury] | None = None, first: int = GUEST
) -> Warrior:
    special, ids = content.specials[key], count(first, 1 if first > 0 else -1)
    suffered = list(special.injuries if injuries is None else injuries)
    warrior = Warrior(
        id=next(ids),
        name=spare_name(mob, [special.label]),
        type=key,
        special=True,
        cost=special.rating,
        profile=stats_of(special.stats),
        gear=[Item(id=next(ids), key=gear, cost=0) for gear in special.gear],
        skills=list(special.skills),
        injuries=suffered,
        came_with=len(suffered),
    )
    mob.warriors.append(warrior)
    if special.vehicle:
        name = spare_name(mob, [content.vehicles[special.vehicle].name])
        ride = Vehicle(
            id=next(ids), name=name, type=special.vehicle, cost=0, driver=warrior.id, owner=warrior.id
        )
        if special.vehicle_gun:
            ride.gear.append(Item(id=next(ids), key=special.vehicle_gun, cost=0, kustom=["kustom-sustained"]))
        mob.vehicles.append(ride)
    return warrior


def keep(mob: Mob, guest: Warrior) -> None:
    """A guest stays, as the battle left him."""
    guest.id = mob.new_id()
    for vehicle in mob.vehicles:
        if vehicle.id < 0:
            vehicle.id, vehicle.driver, vehicle.owner = mob.new_id(), guest.id, guest.id
    for item, _ in mob.items():
        item.id = item.id if item.id > 0 else mob.new_id()
