"""Vehicles, weapons, fans and the lookup tables."""

import re
from functools import cache
from itertools import product
from typing import Annotated, Literal, NamedTuple

from pydantic import AfterValidator, Field

from rules.core.board.scene import Sprite
from rules.core.content.fields import ContentPart, Entry, Name, Slug

TOP_GEAR, SLOWEST, FASTEST = 6, 3, 36
MOST_FANS, MOST_POINTS, STRONGEST_FAN = 3, 20, 5

Price = Annotated[int, Field(ge=0, le=1000)]
Aim = Annotated[int, Field(ge=1, le=5, description="Ballistic Skill: a shot hits on 7 less this.")]
Pool = Annotated[int, Field(ge=0, le=MOST_POINTS)]
PoolName = Literal["skill", "mechanic", "turbo"]
POOLS: tuple[PoolName, ...] = ("skill", "mechanic", "turbo")


class Speed(NamedTuple):
    base: int
    dice: int

    @classmethod
    @cache
    def read(cls, text: str) -> "Speed":
        base, _, dice = text.partition("+")
        return cls(int(base), int(dice[:1] or 0))

    def rolls(self) -> list[int]:
        """Every way that the dice can fall, as the speed that it gives."""
        return [self.base + sum(faces) for faces in product(range(1, 7), repeat=self.dice)]


def _speed(text: str) -> str:
    terms = sorted("".join(text.upper().split()).split("+"), key=lambda term: "D" in term)
    found = re.fullmatch(r"(?:([0-9]+)\+)?(?:([1-4]?)D6\+)?", "+".join([*terms, ""]))
    if not found:
        raise ValueError("a speed is a number, or a number and up to 4 dice, such as 8+3D6")
    written = f"{found[1] or 0}{'' if found[2] is None else f'+{found[2] or 1}D6'}"
    if max(Speed.read(written).rolls()) > FASTEST:
        raise ValueError(f"a speed can reach {FASTEST} at most, which is six phases")
    return written


class VehicleClass(Entry):
    name: Name
    speeds: tuple[Annotated[str, Field(max_length=16), AfterValidator(_speed)], ...] = Field(
        min_length=TOP_GEAR, max_length=TOP_GEAR, description='For gears 1 to 6, such as "8+3D6".'
    )
    armour: int = Field(ge=6, le=16)
    length: float = Field(ge=2, le=5.5, description="Of its oval base, in inches.")
    width: float = Field(ge=1, le=3, description="At most its length.")
    skims: bool = Field(default=False, description="It jumps with no ramp, and rolls two dice for damage.")


class Weapon(Entry):
    name: Name
    range: int = Field(ge=1, le=72)
    strength: int = Field(ge=1, le=10)
    shots: int = Field(ge=1, le=6)
    rapid: int = Field(default=0, ge=0, le=72, description="Within this range it has twice the shots.")
    twin: bool = Field(default=False, description="Misses are rolled again.")
    always_hits: bool = False

    def shots_at(self, distance: float) -> int:
        return self.shots * (2 if self.rapid and distance <= self.rapid else 1)


class Upgrade(ContentPart):
    weapon: Slug = Field(description="It takes the place of the vehicle's first weapon.")
    price: Price


class VehicleSheet(Entry):
    name: Name
    price: Price
    chassis: Slug = Field(description="One of the classes.")
    initiative: int = Field(ge=1, le=10)
    aim: Aim
    light: bool = Field(default=False, description="It counts half the closing speed in a collision.")
    passenger: Literal["never", "optional", "always"] = "never"
    weapons: tuple[Slug, ...] = Field(min_length=1, max_length=3)
    upgrade: Upgrade | None = None
    sprite: Sprite = "buggy"


class FanSheet(Entry):
    name: Name
    price: Price
    aim: Aim
    weapon: Slug = Field(description=f"Of Strength {STRONGEST_FAN} at most.")
    sprite: Sprite = "ork"


class Build(Entry):
    name: Name
    vehicle: Slug
    upgraded: bool = False
    passenger: bool = False
    skill: Pool = 0
    mechanic: Pool = 0
    turbo: Pool = 0
    fans: tuple[Slug, ...] = Field(default=(), max_length=MOST_FANS)

    @property
    def pools(self) -> dict[PoolName, int]:
        return {"skill": self.skill, "mechanic": self.mechanic, "turbo": self.turbo}


class Mishap(Entry):
    name: Name
    slide: int = Field(default=0, ge=0, le=6, description="Inches sideways.")
    missed_shift: bool = Field(default=False, description="Down a gear, and half the move left.")
    swerve: int = Field(default=0, ge=0, le=90, description="Degrees to a random side.")
    spin: bool = Field(default=False, description="Slide D6 ahead, face a random way and stop.")
    damage_rolls: int = Field(default=0, ge=0, le=3)


class Damage(Entry):
    name: Name
    speed: int = Field(default=0, ge=0, le=12, description="Taken off every speed roll.")
    weapon: bool = Field(default=False, description="A random weapon is lost. With none left it is result 1.")
    top_gear: int = Field(default=0, ge=0, le=4, description="Gears lost from the top, down to 2.")
    handling: int = Field(default=0, ge=0, le=3, description="Taken off manoeuvre rolls.")
    destroys: bool = False


class Prices(Entry):
    budget: Price = Field(description="What a new team can spend.")
    skill: Price
    mechanic: Price
    turbo: Price
    repair: Price = Field(description="To clear one damage result.")
    kill: Price = Field(description="The bonus for each rival destroyed.")
    survivor: Price = Field(description="The sole survivor gets D3 times this.")
    places: tuple[Price, ...] = Field(min_length=6, max_length=6, description="Prizes for 1st to 6th.")

    def of_point(self, pool: PoolName) -> int:
        return {"skill": self.skill, "mechanic": self.mechanic, "turbo": self.turbo}[pool]
