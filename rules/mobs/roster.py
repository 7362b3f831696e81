"""A mob's roster. Nothing that can be worked out is stored, least of all its rating."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from rules.core.model import Model, RefusedError
from rules.mobs.content.parts import Damage, Injury, Stat, VehicleJob, WeaponJob

MobId = int
"""The campaign's own number for a mob."""

NAME_LENGTH = 30
MOST_WARRIORS, MOST_VEHICLES, MOST_CARRIED, MOST_STASHED = 24, 10, 12, 100
MOST_TEEF = MOST_XP = 99_999
VETERAN_XP = 401
UPGRADE = 5
"""What a cure or a kustom job adds to a roster price."""
LAST_STRAW = 6
"""This many Old Battle Wounds kill, and this many Unreliable results destroy."""

Count = Annotated[int, Field(ge=0, le=99_999)]

_LOWERS: dict[Injury, Stat] = {
    "chest": "T",
    "left-leg": "M",
    "right-leg": "M",
    "eye": "BS",
    "gobsmacked": "Ld",
}


class Item(Model):
    id: int
    key: str
    cost: Count
    """Its roster price: what was paid, and 5 for each kustom job."""
    kustom: list[WeaponJob] = Field(default_factory=list)
    bodged: bool = False


class Warrior(Model):
    id: int
    name: str
    type: str
    """Among the content's types, or its specials."""
    special: bool = False
    cost: Count
    """Without his gear. A special character's is his rating modifier."""
    xp: Count = 0
    advances_due: Count = 0
    """Earned, and to be rolled in his next post-game."""
    profile: dict[Stat, int]
    """With advances and scars, and before injuries. This is what a cap limits."""
    gear: list[Item] = Field(default_factory=list)
    skills: list[str] = Field(default_factory=list)
    injuries: list[Injury] = Field(default_factory=list)
    came_with: Count = 0
    """How many of a special character's injuries are from before he joined. They are the first."""
    bioniks: list[str] = Field(default_factory=list)
    hates: list[str] = Field(default_factory=list)
    """The names of mobs and of factions."""
    recovering: bool = False
    """He misses the next battle."""
    captor: MobId | None = None

    @property
    def stats(self) -> dict[Stat, int]:
        stats = dict(self.profile)
        for injury in self.injuries:
            if stat := _LOWERS.get(injury):
                stats[stat] = max(0, stats[stat] - 1)
        return stats

    @property
    def worth(self) -> int:
        return self.cost + sum(item.cost for item in self.gear)

    @property
    def blind(self) -> bool:
        return self.injuries.count("eye") >= 2

    @property
    def serious_injuries(self) -> list[Injury]:
        """Those that a Dok can cure, and that count against staying with the mob (MOB-R7)."""
        return [injury for injury in self.injuries[self.came_with :] if injury != "gobsmacked"]


class Vehicle(Model):
    id: int
    name: str
    type: str
    cost: Count
    """Without its gear, and with 5 for each kustom job."""
    gear: list[Item] = Field(default_factory=list)
    """Its fixed gun and its gubbinz."""
    kustom: list[VehicleJob] = Field(default_factory=list)
    damage: list[Damage] = Field(default_factory=list)
    driver: int | None = None
    gunner: int | None = None
    owner: int | None = None
    """The special character whose own it is."""
    fought: bool = False
    captor: MobId | None = None

    @property
    def special(self) -> bool:
        return self.owner is not None

    @property
    def worth(self) -> int:
        return self.cost + sum(item.cost for item in self.gear)


Member = Warrior | Vehicle


class Mob(Model):
    """Its warriors, vehicles and items share one run of ids. A guest's are below 0."""

    id: MobId
    name: str
    faction: str
    hoard: Count
    draft: bool = False
    """Still being built: whatever is taken off is refunded, and no XP has been rolled."""
    warriors: list[Warrior] = Field(default_factory=list)
    vehicles: list[Vehicle] = Field(default_factory=list)
    stash: list[Item] = Field(default_factory=list)
    scrap_dice: Count = 0
    """The D6 that scrapped vehicles add to its next income."""
    last_id: int = 0

    def copied(self) -> "Mob":
        """Several times as fast as a deep copy, which is slow for a full roster."""
        return self.model_validate_json(self.model_dump_json())

    def new_id(self) -> int:
        self.last_id += 1
        return self.last_id

    @property
    def members(self) -> list[Member]:
        return [*self.warriors, *self.vehicles]

    def items(self) -> Iterator[tuple[Item, Member | None]]:
        """Each with whoever holds it, or None for the stash."""
        yield from ((item, member) for member in self.members for item in member.gear)
        yield from ((item, None) for item in self.stash)

    def find_warrior(self, id: int | None) -> Warrior | None:
        return next((warrior for warrior in self.warriors if warrior.id == id), None)

    def find_vehicle(self, id: int | None) -> Vehicle | None:
        return next((vehicle for vehicle in self.vehicles if vehicle.id == id), None)

    def find(self, id: int | None) -> Member | None:
        return self.find_warrior(id) or self.find_vehicle(id)

    def warrior(self, id: int) -> Warrior:
        if warrior := self.find_warrior(id):
            return warrior
        raise RefusedError("That warrior is not in the mob any more.")

    def vehicle(self, id: int) -> Vehicle:
        if vehicle := self.find_vehicle(id):
            return vehicle
        raise RefusedError("That vehicle is not in the mob any more.")

    def member(self, id: int) -> Member:
        if member := self.find(id):
            return member
        raise RefusedError("That warrior or vehicle is not in the mob any more.")

    def item(self, id: int) -> tuple[Item, Member | None]:
        for item, holder in self.items():
            if item.id == id:
                return item, holder
        raise RefusedError("That item is not in the mob any more.")

    def unseat(self, id: int) -> None:
        for vehicle in self.vehicles:
            vehicle.driver = None if vehicle.driver == id else vehicle.driver
            vehicle.gunner = None if vehicle.gunner == id else vehicle.gunner

    def strike_off(self, member: Member) -> None:
        """With all his gear. A special character and his own vehicle go together (MOB-17, MOB-28, MOB-66)."""
        gone = {member.id, member.owner if isinstance(member, Vehicle) else None} - {None}
        self.warriors = [warrior for warrior in self.warriors if warrior.id not in gone]
        self.vehicles = [one for one in self.vehicles if one.id not in gone and one.owner not in gone]
        self.unseat(member.id)

    def bury(self, warrior: Warrior) -> None:
        """A dead special character's vehicle is scrapped, unless he was only a guest (MOB-66, MOB-R17)."""
        if warrior.id > 0:
            self.scrap_dice += 2 * sum(
                one.owner == warrior.id and one.captor is None for one in self.vehicles
            )
        self.strike_off(warrior)

    def see_off_guest(self) -> None:
        self.warriors = [warrior for warrior in self.warriors if warrior.id > 0]
        self.vehicles = [vehicle for vehicle in self.vehicles if vehicle.id > 0]

    def gain(self, teef: int) -> None:
        self.hoard = min(MOST_TEEF, max(0, self.hoard + teef))

    def pay(self, teef: int, what: str) -> None:
        if teef > self.hoard:
            raise RefusedError(f"{what} costs {in_teef(teef)}, and the mob has {self.hoard}.")
        self.hoard -= teef


def in_teef(amount: int) -> str:
    return "1 toof" if amount == 1 else f"{amount} teef"
