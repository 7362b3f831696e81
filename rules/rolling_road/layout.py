"""The table as shapes: where a move ends, what the scroll will strike, and where there is room."""

from collections.abc import Collection, Iterator
from math import atan2, degrees, hypot, inf
from typing import Literal, NamedTuple

from rules.core.board.scene import Point, Stance
from rules.core.board.shapes import Shape, overlap
from rules.rolling_road.moves import Move
from rules.rolling_road.position import Position, flies, footprint, scrolls, shape_of
from rules.rolling_road.state import LENGTH, SCROLL, WIDTH, Unit
from rules.rolling_road.sweeps import run_up, unit_vector

CLEARANCE = 0.01
"""Left between things that touch, so that rounding never overlaps them."""
BACK, AHEAD = (-1.0, 0.0), (1.0, 0.0)
_OBJECTIVE_RADIUS = 0.5


class Passage(NamedTuple):
    """A move, as far as the first thing that needs dice."""

    start: Shape
    end: Stance
    length: float
    met: str | None = None
    leaves: Literal["exited", "left behind"] | None = None


class Layout:
    """A plan moves units about on it without touching the game."""

    def __init__(self, at: Position) -> None:
        self.at = at
        things = at.state.things()
        self.shapes = {thing.id: shape_of(at, thing) for thing in things}
        self.scrolling = [thing.id for thing in things if scrolls(at, thing)]

    def put(self, unit: Unit, course: Passage) -> None:
        if course.leaves:
            del self.shapes[unit.id]
        else:
            self.shapes[unit.id] = course.start.at(course.end)

    def free(self, shape: Shape, key: str) -> bool:
        """Whether `key` could stand there."""
        _, south, _, north = shape.bounds()
        if south < 0 or north > WIDTH or not 0 <= shape.x < LENGTH:
            return False
        return not any(overlap(shape, other) for name, other in self._around(shape, 0) if name != key)

    def _around(self, shape: Shape, distance: float) -> list[tuple[str, Shape]]:
        """Roughly, all that it could touch by moving this far. Most things are nowhere near."""
        x, y, reach = shape.x, shape.y, shape.a + shape.b + distance
        return [
            (key, other)
            for key, other in self.shapes.items()
            if hypot(other[0] - x, other[1] - y) < reach + other[3] + other[4]
        ]

    def course(self, unit: Unit, move: Move, passed: Collection[str] = ()) -> Passage:
        """A unit takes its new facing first, or failing that at the end, if there is room."""
        start = self._turned(unit, self.shapes[unit.id], move.facing)
        way, terrain = unit_vector(move.bearing), self.at.state.terrain
        airborne = flies(self.at, unit)
        length, met = min(move.distance, _to_wall(start, way)), None
        below = []
        for key, solid in self._around(start, length):
            if key != unit.id and key not in passed and (reach := run_up(start, way, solid)) < length:
                if airborne and key in terrain:
                    below.append((reach, solid))
                else:
                    length, met = max(0.0, reach - CLEARANCE), key
        to_end = ((LENGTH if way[0] > 0 else 0) - start.x) / way[0] if abs(way[0]) > 1e-9 else inf
        if to_end <= length + (1e-9 if way[0] > 0 else -1e-9):
            return Passage(
                start, slid(start, way, to_end), to_end, None, "exited" if way[0] > 0 else "left behind"
            )
        # What crosses terrain cannot land on it, so it stops short.
        for reach, solid in sorted(below, reverse=True):
            if reach < length and overlap(start.at(slid(start, way, length)), solid):
                length, met = max(0.0, reach - CLEARANCE), None
        end = start.at(slid(start, way, length))
        return Passage(start, (end if met else self._turned(unit, end, move.facing))[:3], length, met)

    def _turned(self, unit: Unit, shape: Shape, heading: int) -> Shape:
        if shape.heading == heading:
            return shape
        turned = shape.at((shape.x, shape.y, heading))
        return turned if shape.oval or self.free(turned, unit.id) else shape

    def striker(self, shape: Shape, within: float = SCROLL) -> tuple[float, str] | None:
        """The first thing that the scroll would bring onto a unit standing there, and after how far."""
        x, y, reach = shape.x, shape.y, shape.radius
        near = [
            (key, other)
            for key in self.scrolling
            if abs((other := self.shapes[key]).y - y) < (both := reach + other.a + other.b)
            and -both < other.x - x < within + both
        ]
        first = min(((run_up(other, BACK, shape), key) for key, other in near), default=None)
        return first if first and first[0] < within else None

    def struck(self) -> dict[str, str]:
        """Each unit that the next scroll will strike, and what by."""
        standing = {key: shape for key, shape in self.shapes.items() if key not in self.scrolling}
        return {key: strike[1] for key, shape in standing.items() if (strike := self.striker(shape))}

    def nearest_room(self, unit: Unit, pose: Stance, clear_of: Shape | None = None) -> Stance:
        for spot in _spiral(pose):
            shape = footprint(self.at, unit, spot)
            if not (clear_of and overlap(shape, clear_of)) and self.free(shape, unit.id):
                return spot
        return pose


def slid(shape: Shape, way: Point, distance: float) -> Stance:
    return round(shape.x + way[0] * distance, 4), round(shape.y + way[1] * distance, 4), shape.heading


def objective_shape(point: Point) -> Shape:
    return Shape(*point, 0, _OBJECTIVE_RADIUS, _OBJECTIVE_RADIUS, True)


def towards(one: Shape, other: Shape) -> tuple[Point, int]:
    """From centre to centre, as a unit vector and as a bearing."""
    dx, dy = other.x - one.x, other.y - one.y
    distance = hypot(dx, dy) or 1.0
    return (dx / distance, dy / distance), round(degrees(atan2(dy, dx)))


def _to_wall(shape: Shape, way: Point) -> float:
    if abs(way[1]) < 1e-9:
        return inf
    _, south, _, north = shape.bounds()
    return max(0.0, ((WIDTH - north if way[1] > 0 else south) - CLEARANCE) / abs(way[1]))


def _spiral(pose: Stance) -> Iterator[Stance]:
    """Nearest first. Among equals a sideways step comes first, so that a nudge gains or loses little."""
    yield pose
    turns = sorted(range(0, 360, 15), key=lambda angle: abs(unit_vector(angle)[0]))
    ways = [unit_vector(angle) for angle in turns]
    for step in range(1, 4 * int(WIDTH)):
        for dx, dy in ways:
            yield round(pose[0] + dx * step / 4, 4), round(pose[1] + dy * step / 4, 4), pose[2]
