"""What comes of following a path. A preview and the move that it promises both ask this."""

from dataclasses import dataclass, field

from rules.core.board.ground import ground_of
from rules.core.board.paths import Path, first_breach, first_contact
from rules.core.board.scene import Box, Point, Stance
from rules.core.board.shapes import TOLERANCE, Shape, dot, gap, within
from rules.speed_freeks.content.scenario import Hazard, MarkerCourse
from rules.speed_freeks.position import Position, Solid, ground, scenario_of, shape_of, solids_round
from rules.speed_freeks.settings import LATE_SCROLL, agreed
from rules.speed_freeks.state import Vehicle

PIVOTS = (0, -45, -90, -135, -180, 135, 90, 45)
"""Degrees to the left, for each face of the D8 (C-5)."""


@dataclass
class Journey:
    path: Path
    time: float = 0.0
    struck: list[Solid] = field(default_factory=list)
    off_edge: bool = False
    scrolls: int = 0
    markers: int = 0

    @property
    def pose(self) -> Stance:
        return self.path.pose(self.time)

    @property
    def track(self) -> list[Point]:
        return self.path.points(self.time)


def scrolled(boards: list[Box]) -> list[Box]:
    """The tail board, laid again beyond the head."""
    (west, south, east, north), head = boards[0], boards[-1]
    return [*boards[1:], (head[2], south, head[2] + east - west, north)]


def on_tail_board(shape: Shape, boards: list[Box]) -> bool:
    return shape.bounds()[0] <= boards[0][2] + TOLERANCE


def travel(at: Position, vehicle: Vehicle, path: Path, tunnel: bool = False) -> Journey:
    """The earliest thing on the path stops it, and the edge wins a tie (R-21)."""
    scenario, mover, boards = scenario_of(at), shape_of(at, vehicle), at.state.boards
    solids = [] if tunnel else solids_round(at, vehicle)
    journey = Journey(path)
    while True:
        start = journey.time
        stop, struck = first_contact(path, mover, [shape_of(at, s) for s in solids], start, path.end)
        beyond = path.later(stop, 0.2, mover.radius)
        edge = first_breach(path, mover, ground_of(tuple(boards)).room, start, beyond)
        if edge is not None and edge <= path.later(stop, TOLERANCE, mover.radius):
            journey.time, journey.off_edge, journey.struck = edge, True, []
        else:
            journey.time, journey.off_edge, journey.struck = stop, False, [solids[i] for i in struck]
        if not scenario.scroll or agreed(at.state, LATE_SCROLL):
            break
        entry = _entry(path, mover, boards[-1], start, journey.time)
        if entry is None:
            break
        solids = [solid for solid in solids if not on_tail_board(shape_of(at, solid), boards)]
        journey.time, journey.scrolls, boards = entry, journey.scrolls + 1, scrolled(boards)
    if scenario.course:
        journey.markers = _markers_passed(scenario.course, vehicle.passed, mover, journey)
    return journey


def _entry(path: Path, mover: Shape, head: Box, start: float, end: float) -> float | None:
    return first_breach(path, mover, lambda shape: head[0] - shape.bounds()[2], start, end)


def next_marker(course: MarkerCourse, passed: int) -> Point:
    return course.steps[passed % len(course.steps)]


def _markers_passed(course: MarkerCourse, passed: int, mover: Shape, journey: Journey) -> int:
    """R-41. A move passes a lap's worth at most, however close together the markers lie."""
    time = 0.0
    for count in range(len(course.steps)):
        marker = dot(next_marker(course, passed + count))

        def room(shape: Shape, marker: Shape = marker) -> float:
            # A breach is deeper than the tolerance, while the limit itself must count.
            return gap(shape, marker, course.reach + 1) - course.reach - 2 * TOLERANCE

        reached = first_breach(journey.path, mover, room, time, journey.time)
        if reached is None:
            return count
        time = reached
    return len(course.steps)


def hazards_at(at: Position, base: Shape) -> list[Hazard]:
    def near(hazard: Hazard) -> bool:
        if hazard.near == "edge":
            return ground(at).room(base) <= hazard.reach + TOLERANCE
        return any(within(base, shape_of(at, o), hazard.reach) for o in at.state.standing_obstacles())

    return [hazard for hazard in scenario_of(at).hazards if near(hazard)]
