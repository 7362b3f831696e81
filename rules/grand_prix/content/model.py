"""All of the game's content: tables keyed by id, so that a pack holds only what it changes."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations
from math import dist
from typing import Literal, Self, cast

from pydantic import Field, model_validator

from rules.core.board.shapes import Shape, dot, gap, inset, rectangle
from rules.core.board.track import Track
from rules.core.content.fields import Coordinate, Entry, Name, Prose, Rectangle, Slug, missing
from rules.core.content.tables import GameContent
from rules.grand_prix.content import parts

MOST_RACERS, OWN = 6, "own"
_GRID_ROOM = 3
"""Half the longest base, and a little more."""

DamageRoll = Literal["1", "2", "3", "4", "5", "6"]
ControlRoll = Literal["1", "2", "3", "4", "5", "6", "7"]


class Course(Track, Entry):
    name: Name
    about: Prose = Field(max_length=100)
    grid: tuple[tuple[Coordinate, Coordinate], ...] = Field(
        min_length=MOST_RACERS, max_length=MOST_RACERS, description="From the front, short of the line."
    )
    ramps: tuple[Rectangle, ...] = Field(default=(), max_length=6, description="West, south, east, north.")
    rubble: tuple[Rectangle, ...] = Field(default=(), max_length=12, description="Difficult terrain.")
    boulders: tuple[Rectangle, ...] = Field(
        default=(), max_length=12, description="Solid, and they block sight."
    )

    @model_validator(mode="after")
    def _can_be_raced(self) -> Self:
        if any(inset(rectangle(box), self.board) < 0 for box in (*self.ramps, *self.rubble, *self.boulders)):
            raise ValueError("every ramp, patch of rubble and boulder must lie on the board")
        for x, y in self.grid:
            spot = Shape(x, y, 0, _GRID_ROOM, _GRID_ROOM, True)
            blocked = any(gap(dot((x, y)), rectangle(box)) < _GRID_ROOM for box in self.boulders)
            if blocked or inset(spot, self.board) < 0 or self.offset((x, y)) < self.infield + _GRID_ROOM:
                raise ValueError(f"the grid slot at {x:g}, {y:g} needs {_GRID_ROOM} inches clear all round")
            if x >= self.width / 2 or y >= self.height / 2:
                raise ValueError(f"the grid slot at {x:g}, {y:g} must be on the south side, west of the line")
        if any(dist(*pair) < 2 * _GRID_ROOM for pair in combinations(self.grid, 2)):
            raise ValueError(f"grid slots must be {2 * _GRID_ROOM} inches apart")
        return self


class Content(GameContent):
    classes: dict[Slug, parts.VehicleClass] = Field(max_length=12, description="Classes of vehicle.")
    weapons: dict[Slug, parts.Weapon] = Field(max_length=60, description="What vehicles and fans carry.")
    vehicles: dict[Slug, parts.VehicleSheet] = Field(max_length=25, description="What a team can race.")
    fans: dict[Slug, parts.FanSheet] = Field(
        max_length=12, description="Who a team can hire to shoot from the track."
    )
    teams: dict[Slug, parts.Build] = Field(max_length=24, description="Ready-made teams.")
    control: dict[ControlRoll, parts.Mishap] = Field(description="Going out of control, by roll.")
    damage: dict[DamageRoll, parts.Damage] = Field(description="Damage, by roll.")
    prices: parts.Prices = Field(description="Prices and prizes, in points.")
    tracks: dict[Slug, Course] = Field(max_length=12, description="Each is run anticlockwise.")

    def mishap(self, roll: int) -> parts.Mishap:
        return self.control[cast(ControlRoll, str(roll))]

    def damage_row(self, roll: int) -> parts.Damage:
        return self.damage[cast(DamageRoll, str(roll))]

    def missing_ids(self) -> Iterator[str]:
        for key, vehicle in self.vehicles.items():
            yield from missing(f"vehicles.{key}.chassis", [vehicle.chassis], self.classes, "classes")
            yield from missing(f"vehicles.{key}.weapons", vehicle.weapons, self.weapons, "weapons")
            if vehicle.upgrade:
                yield from missing(
                    f"vehicles.{key}.upgrade", [vehicle.upgrade.weapon], self.weapons, "weapons"
                )
        for key, fan in self.fans.items():
            yield from missing(f"fans.{key}.weapon", [fan.weapon], self.weapons, "weapons")
        for key, build in self.teams.items():
            yield from missing(f"teams.{key}.vehicle", [build.vehicle], self.vehicles, "vehicles")
            yield from missing(f"teams.{key}.fans", build.fans, self.fans, "fans")

    def faults(self) -> Iterator[str]:
        for key, chassis in self.classes.items():
            if chassis.width > chassis.length:
                yield f"classes.{key}.width: it must be at most the length"
        for key, fan in self.fans.items():
            if self.weapons[fan.weapon].strength > parts.STRONGEST_FAN:
                yield f"fans.{key}.weapon: its Strength must be at most {parts.STRONGEST_FAN}"
        if OWN in self.teams:
            yield f"teams.{OWN}: that id is taken, so pick another"
        if not self.ready_made():
            yield f"teams: there must be one that costs at most the budget of {self.prices.budget}"

    def ready_made(self) -> dict[str, parts.Build]:
        """A pack's prices can put some of the teams out of reach."""
        return {
            key: one
            for key, one in self.teams.items()
            if self.price(one.vehicle, one.pools, one.fans, upgraded=one.upgraded) <= self.prices.budget
        }

    def price(
        self, vehicle: str, pools: Mapping[parts.PoolName, int], fans: Iterable[str], *, upgraded: bool
    ) -> int:
        sheet = self.vehicles[vehicle]
        upgrade = sheet.upgrade.price if upgraded and sheet.upgrade else 0
        points = sum(count * self.prices.of_point(pool) for pool, count in pools.items())
        return sheet.price + upgrade + points + sum(self.fans[fan].price for fan in fans)
