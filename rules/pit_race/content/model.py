"""All of the race's content: tables keyed by id, so that a pack holds only what it changes."""

from collections.abc import Iterator
from itertools import combinations
from typing import Annotated

from pydantic import Field

from rules.core.board.ground import holds
from rules.core.board.shapes import Shape, gap, inset, overlap, rectangle
from rules.core.board.track import Track
from rules.core.content.fields import ContentPart, Coordinate, Heading, Rectangle, Slug, missing
from rules.core.content.tables import GameContent
from rules.pit_race.content import components
from rules.pit_race.content.traits import Trait

NO_BEASTS, BORROWED = "none", "grot"

Spots = Annotated[tuple[tuple[Coordinate, Coordinate], ...], Field(min_length=2, max_length=6)]


class Course(Track):
    grid: Spots = Field(description="Where each vehicle starts, west of the line. There is a seat for each.")
    pit: Rectangle = Field(description="West, south, east and north, in the north-west quarter.")
    bays: Spots = Field(description="One in the pit for each place on the grid.")
    exit: tuple[Coordinate, Coordinate, Heading] = Field(description="Where a vehicle leaves the pit.")


class Limits(ContentPart):
    rounds_a_lap: int = Field(ge=3, le=30, description="After this many for each lap, the leader wins.")


class Content(GameContent):
    limits: Limits = Field(description="What makes every race end.")
    track: Course = Field(description="The oval and its pit.")
    damage: dict[components.Location, components.Row] = Field(
        min_length=6, description="For each location, the results of a D6."
    )
    vehicles: dict[Slug, components.Chassis] = Field(max_length=24, description="Types of vehicle.")
    profiles: dict[Slug, components.FighterProfile] = Field(
        max_length=24, description="The warriors of stock mobs."
    )
    powers: dict[Slug, components.Keys] = Field(
        max_length=24, description="Traits that a type of warrior always has."
    )
    weapons: dict[Slug, components.Weapon] = Field(max_length=120, description="Weapons, fixed and carried.")
    traits: dict[Slug, Trait] = Field(max_length=200, description="Skills, gear, gubbinz and lasting harm.")
    beasts: dict[Slug, components.Beast] = Field(
        max_length=20, description="What can be loosed on the track."
    )
    mobs: dict[Slug, components.StockMob] = Field(
        min_length=1, max_length=24, description="For one-off races."
    )

    def __hash__(self) -> int:
        return id(self)

    def missing_ids(self) -> Iterator[str]:
        for table in ("vehicles", "profiles", "beasts"):
            for key, entry in getattr(self, table).items():
                yield from missing(f"{table}.{key}.traits", entry.traits, self.traits, "traits")
        for key, traits in self.powers.items():
            yield from missing(f"powers.{key}", traits, self.traits, "traits")
        for key, beast in self.beasts.items():
            yield from missing(f"beasts.{key}.weapons", beast.weapons, self.weapons, "weapons")
        for key, mob in self.mobs.items():
            yield from missing(f"mobs.{key}.vehicle", [mob.vehicle], self.vehicles, "vehicles")
            yield from missing(f"mobs.{key}.gun", [mob.gun], self.weapons, "weapons")
            for member in (*mob.riders, *mob.pit):
                yield from missing(f"mobs.{key}", [member.type], self.profiles, "profiles")
                yield from missing(f"mobs.{key}", member.weapons, self.weapons, "weapons")
                yield from missing(f"mobs.{key}", member.traits, self.traits, "traits")

    def faults(self) -> Iterator[str]:
        if NO_BEASTS in self.beasts:
            yield f"beasts.{NO_BEASTS}: that id is taken, so pick another"
        for key, chassis in self.vehicles.items():
            if chassis.width > chassis.length:
                yield f"vehicles.{key}.width: it cannot be more than the length"
        for key, mob in self.mobs.items():
            if len(mob.riders) > self.vehicles[mob.vehicle].seats:
                yield f"mobs.{key}.riders: there are more of them than seats"
        yield from self._track_faults()

    def _track_faults(self) -> Iterator[str]:
        track, pit = self.track, rectangle(self.track.pit)
        quarter = (0, track.height / 2, track.width / 2, track.height)
        if inset(pit, quarter) < 0 or gap(pit, track.spine) < track.infield + 6:
            yield "track.pit: it must lie in the north-west quarter, at least 6 inches from the infield"
        if len(track.bays) < len(track.grid) or not all(holds(track.pit, bay) for bay in track.bays):
            yield "track.bays: there must be one in the pit for each place on the grid"
        if not holds(quarter, track.exit[:2]):
            yield "track.exit: it must lie in the north-west quarter"
        a = max(chassis.length for chassis in self.vehicles.values()) / 2
        b = max(chassis.width for chassis in self.vehicles.values()) / 2
        starts = [Shape(*spot, 0, a, b, True) for spot in track.grid]
        south_west = (0, 0, track.width / 2, track.height / 2)
        if any(inset(start, south_west) < 0 or track.room(start) < 0 for start in starts):
            yield "track.grid: every vehicle must fit on the track, west of the line"
        if any(overlap(*pair) for pair in combinations(starts, 2)):
            yield "track.grid: two places are so close that vehicles would overlap"
