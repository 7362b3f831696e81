"""A scenario: a field, zones, scenery, hazards, special features and a way to win (SF-SCN-1)."""

from itertools import combinations, pairwise
from typing import Literal, Self

from pydantic import Field, model_validator

from rules.core.board.ground import ground_of
from rules.core.board.shapes import TOLERANCE, dot, overlap, rectangle
from rules.core.content.fields import (
    ContentPart,
    Coordinate,
    Entry,
    Heading,
    Name,
    Prose,
    Reach,
    Rectangle,
    Slug,
)

Victory = Literal["kills", "demolition", "survival", "race"]
FEWEST_PLAYERS, MOST_VEHICLES = 2, 6
Spot = tuple[Coordinate, Coordinate]


class Zone(ContentPart):
    box: Rectangle = Field(description="West, south, east, north.")
    spots: tuple[tuple[Coordinate, Coordinate, Heading], ...] = Field(
        default=(),
        max_length=MOST_VEHICLES,
        description="The quick set-up's x, y and heading for each vehicle, wagons first. Optional.",
    )


class Placing(ContentPart):
    scenery: Slug = Field(description="An id from scenery.")
    at: Spot = Field(description="Its centre.")
    heading: Heading = Field(default=0, description="Degrees turned anticlockwise.")


class Hazard(ContentPart):
    name: Name
    near: Literal["obstacle", "edge"] = Field(description="What it is risky to stop near.")
    reach: Reach = Field(description="In inches. A vehicle that stops within it draws a card on a star.")


class BoardSide(ContentPart):
    name: Name
    board: Rectangle = Field(description="Where the new board lies.")
    spots: tuple[Spot, ...] = Field(max_length=4, description="The usual centre of each new obstacle.")


class Dunes(ContentPart):
    trigger: int = Field(ge=1, le=12, description="The board, from 1, on which a move must end.")
    obstacles: tuple[Slug, ...] = Field(max_length=4, description="Scenery that arrives with the new board.")
    sides: tuple[BoardSide, BoardSide, BoardSide] = Field(
        description="For a D8 of 1-2, 3-4 and 5-6. On 7-8 it is picked."
    )


class ScrollRule(ContentPart):
    idle_rounds: int = Field(ge=1, le=30, description="Rounds without a scroll that bring one on anyway.")


class MarkerCourse(ContentPart):
    steps: tuple[Spot, ...] = Field(min_length=2, max_length=12, description="The markers, in order.")
    reach: float = Field(ge=1, le=12, description="Inches within which a marker is passed.")
    laps: int = Field(ge=1, le=5, description="In the full race. A sprint is 1.")


class Scenario(Entry):
    name: Name
    blurb: Prose = Field(max_length=70, description="A line for the list of modes.")
    goal: Prose = Field(max_length=400, description="How to win, briefly. Its rounds and points are added.")
    most_players: int = Field(ge=FEWEST_PLAYERS, le=8, description="Each needs a zone.")
    wagons: int = Field(default=1, ge=0, le=1, description="Wagons in a mob.")
    bikes: tuple[Slug, ...] = Field(default=(), max_length=5, description="The datasheet of each bike.")
    victory: Victory = Field(
        description="Most points for kills; one player's demolition of the obstacles; survival; or a race."
    )
    rounds: int = Field(ge=1, le=30, description="The most that are played. In a race, for each lap.")
    bike_points: int = Field(default=1, ge=0, le=20, description="For a bike, where kills win.")
    wagon_points: int = Field(default=3, ge=0, le=20, description="For a wagon, where kills win.")
    boards: tuple[Rectangle, ...] = Field(
        min_length=1, max_length=12, description="West, south, east and north of each, in inches."
    )
    zones: tuple[Zone, ...] = Field(
        max_length=8, description="Deployment zones, best first. In a demolition, the defender's is first."
    )
    obstacles: tuple[Placing, ...] = Field(default=(), max_length=12, description="As in the quick set-up.")
    fixed_obstacles: bool = Field(default=False, description="Whether they stay put in the full set-up.")
    terrain: tuple[Placing, ...] = Field(default=(), max_length=8, description="Used if terrain is on.")
    hazards: tuple[Hazard, ...] = Field(default=(), max_length=2, description="Risks at the end of a move.")
    dunes: Dunes | None = Field(default=None, description="A board that appears during play.")
    scroll: ScrollRule | None = Field(default=None, description="The west board moves east during play.")
    course: MarkerCourse | None = Field(default=None, description="The markers of a race.")
    with_one_box: Slug | None = Field(
        default=None, description="If it needs two boxes, what a random pick plays instead with one."
    )

    @property
    def how_to_win(self) -> str:
        """The goal, and the numbers as this content has them."""
        if self.course:
            return f"{self.goal} A marker is passed from {self.course.reach:g} inches."
        rounds = f"It ends after round {self.rounds}."
        if self.victory == "kills":
            return f"{self.goal} A bike scores {self.bike_points} and a wagon {self.wagon_points}. {rounds}"
        return f"{self.goal} {rounds}"

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        demolition = self.victory == "demolition"
        faults = {
            "a mob needs at least one vehicle": not self.wagons and not self.bikes,
            "every player needs a zone": len(self.zones) < self.most_players,
            "a race needs a course, and nothing else can have one": (self.victory == "race")
            != bool(self.course),
            "a demolition is for 2 players": demolition and self.most_players != FEWEST_PLAYERS,
            "a demolition needs an obstacle": demolition and not self.obstacles,
            "a scroll cannot go with dunes, a course or a demolition": bool(self.scroll)
            and bool(self.dunes or self.course or demolition),
            **self._field_faults(),
        }
        for fault, found in faults.items():
            if found:
                raise ValueError(fault)
        return self

    def _field_faults(self) -> dict[str, bool]:
        boards, zones = [rectangle(b) for b in self.boards], [rectangle(zone.box) for zone in self.zones]
        ground = ground_of(self.boards)
        markers = [dot(step) for step in self.course.steps] if self.course else []
        sides = self.dunes.sides if self.dunes else ()
        in_a_row = len(boards) >= 3 and all(
            (west[2], west[1], west[3]) == (east[0], east[1], east[3]) for west, east in pairwise(self.boards)
        )
        return {
            "boards must be at least 12 inches each way": any(min(b.a, b.b) < 6 for b in boards),
            "boards must not overlap": any(overlap(*pair) for pair in combinations(boards, 2)),
            "zones must not overlap": any(overlap(*pair) for pair in combinations(zones, 2)),
            "zones must lie on the boards": any(ground.room(zone) < -TOLERANCE for zone in zones),
            "race markers must lie on the boards": any(ground.room(marker) < 0 for marker in markers),
            "a scroll needs 3 or more boards in a row, west to east": bool(self.scroll) and not in_a_row,
            "the dunes' trigger must be one of the boards": bool(
                self.dunes and self.dunes.trigger > len(boards)
            ),
            "the dunes' board must not overlap another": any(
                overlap(rectangle(side.board), board) for side in sides for board in boards
            ),
            "each side of the dunes needs a spot on its board for each obstacle": any(
                len(side.spots) != len(self.dunes.obstacles if self.dunes else ())
                or any(ground_of((side.board,)).room(dot(spot)) <= 0 for spot in side.spots)
                for side in sides
            ),
        }
