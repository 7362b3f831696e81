"""All of a game's content: tables keyed by id, so that a pack holds only what it changes."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations
from typing import Annotated

from pydantic import Field

from rules.core.board.ground import ground_of
from rules.core.board.scene import Stance
from rules.core.board.shapes import TOLERANCE, Shape, overlap, rectangle
from rules.core.content.fields import Slug, missing
from rules.core.content.tables import GameContent
from rules.speed_freeks.content.abilities import AnyAbility
from rules.speed_freeks.content.components import ROUTE_WORDS, Base, Card, Scenery, Trail, VehicleSheet
from rules.speed_freeks.content.guns import Gun, GunAbility
from rules.speed_freeks.content.scenario import Scenario
from rules.speed_freeks.content.tutorial import PRACTICE, TUTORIAL
from rules.speed_freeks.profile import Kind

RANDOM, NONE = "random", "none"
MOST_TRAILS = 24

TrailName = Annotated[str, Field(pattern="^[a-z]{3,12}$")]


class Content(GameContent):
    bases: dict[Kind, Base] = Field(min_length=2, description="The oval base of each kind of vehicle.")
    sheets: dict[Slug, VehicleSheet] = Field(max_length=25, description="Datasheets.")
    guns: dict[Slug, Gun] = Field(max_length=80, description="Guns that datasheets carry.")
    gun_abilities: dict[Slug, GunAbility] = Field(max_length=12, description="Abilities of guns.")
    abilities: dict[Slug, AnyAbility] = Field(max_length=60, description="Abilities of datasheets.")
    clans: dict[Slug, AnyAbility] = Field(max_length=24, description="Each covers a whole mob.")
    jobs: dict[Slug, AnyAbility] = Field(min_length=4, max_length=24, description="Kustom jobs.")
    trails: dict[TrailName, Trail] = Field(max_length=16, description="Each is typed by its id in routes.")
    cards: dict[Slug, Card] = Field(max_length=24, description="The damage deck.")
    scenery: dict[Slug, Scenery] = Field(max_length=40, description="Shapes of obstacles and terrain.")
    scenarios: dict[Slug, Scenario] = Field(max_length=16, description="Each is a mode of play.")
    random_scenarios: tuple[Slug, ...] = Field(
        min_length=8, max_length=8, description="The scenario for each face of the D8."
    )

    # By identity, so that what is worked out from content can be cached cheaply.
    __hash__ = object.__hash__

    def scenario(self, key: str) -> Scenario:
        return PRACTICE if key == TUTORIAL else self.scenarios[key]

    def sheets_of(self, kind: Kind) -> list[str]:
        return [key for key, sheet in self.sheets.items() if sheet.kind == kind]

    def footprint(self, scenery: str, pose: Stance) -> Shape:
        size = self.scenery[scenery]
        return Shape(*pose, size.length / 2, size.width / 2, False)

    def faults(self) -> Iterator[str]:
        yield from self._set_faults()
        yield from self._layout_faults()

    def missing_ids(self) -> Iterator[str]:
        for key, sheet in self.sheets.items():
            yield from missing(f"sheets.{key}.guns", sheet.guns, self.guns, "guns")
            yield from missing(f"sheets.{key}.abilities", sheet.abilities, self.abilities, "abilities")
        for key, gun in self.guns.items():
            yield from missing(f"guns.{key}.abilities", gun.abilities, self.gun_abilities, "gun_abilities")
        for key, scenario in self.scenarios.items():
            where = f"scenarios.{key}"
            yield from missing(f"{where}.bikes", scenario.bikes, self.sheets_of("bike"), "the bikes")
            for field, used in {
                "obstacles": [placing.scenery for placing in scenario.obstacles],
                "terrain": [placing.scenery for placing in scenario.terrain],
                "dunes.obstacles": list(scenario.dunes.obstacles if scenario.dunes else ()),
            }.items():
                yield from missing(f"{where}.{field}", used, self.scenery, "scenery")
            instead = [scenario.with_one_box] if scenario.with_one_box else []
            yield from missing(f"{where}.with_one_box", instead, self.scenarios, "scenarios")
        yield from missing("random_scenarios", self.random_scenarios, self.scenarios, "scenarios")

    def _set_faults(self) -> Iterator[str]:
        reserved: Mapping[str, tuple[Iterable[str], Iterable[str]]] = {
            "scenarios": (self.scenarios, [RANDOM, TUTORIAL]),
            "clans": (self.clans, [NONE]),
            "jobs": (self.jobs, [NONE]),
            "cards": (self.cards, ["damage", "token"]),
            "trails": (self.trails, ROUTE_WORDS),
        }
        for table, (keys, taken) in reserved.items():
            yield from (f"{table}.{key}: that id is taken, so pick another" for key in keys if key in taken)
        trails = self.trails.values()
        if not self.sheets_of("wagon"):
            yield "sheets: there must be a wagon"
        if not any(trail.count for trail in trails if trail.kind == "basic"):
            yield "trails: there must be a basic trail"
        if sum(trail.count for trail in trails) > MOST_TRAILS:
            yield f"trails: a set holds at most {MOST_TRAILS} pieces"
        if sum(trail.count for trail in trails if trail.kind == "reverse") > 1:
            yield "trails: a set holds at most 1 reverse piece"
        if sum(2 if trail.turns else 1 for trail in trails if trail.count) > 20:
            yield "trails: at most 20 kinds fit in the route builder, counting each curve twice"
        if not 1 <= sum(card.count for card in self.cards.values()) <= 200:
            yield "cards: the deck must hold 1 to 200 cards"

    def _layout_faults(self) -> Iterator[str]:
        for key, scenario in self.scenarios.items():
            placings = [*scenario.obstacles, *scenario.terrain]
            shapes = [self.footprint(placing.scenery, (*placing.at, placing.heading)) for placing in placings]
            for shape in shapes:
                where = f"scenarios.{key}: the scenery at {shape.x:g}, {shape.y:g}"
                if ground_of(scenario.boards).room(shape) < -TOLERANCE:
                    yield f"{where} must lie on the boards"
                if any(overlap(shape, rectangle(zone.box)) for zone in scenario.zones):
                    yield f"{where} must be clear of the zones"
            for one, other in combinations(shapes, 2):
                if overlap(one, other):
                    yield f"scenarios.{key}: the scenery at {one.x:g}, {one.y:g} overlaps another piece"
