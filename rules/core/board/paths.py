"""Paths of straights, arcs and pivots, and the first moment at which one runs into something."""

from cmath import rect
from collections.abc import Callable, Sequence
from itertools import pairwise
from math import ceil, cos, dist, floor, radians, sin, sqrt
from typing import NamedTuple

from rules.core.board.scene import Point, Stance
from rules.core.board.shapes import TOLERANCE, Shape, gap
from rules.core.board.sight import to_segment

_LEAST_STRIDE = 0.05
"""So short that whatever slips between two looks is a graze within the tolerance."""


class Leg(NamedTuple):
    """One stretch, relative to the pose that it starts from. Angles are degrees to the left."""

    length: float
    curve: float = 0.0
    """How far the course turns along it."""
    swing: float = 0.0
    """How far the heading turns along it."""
    slant: float = 0.0
    """From the heading to the course at its start: 180 is backwards."""
    lead: float = 0.0
    """How far ahead of the centre lies the point that follows the course."""

    def pose(self, start: Stance, share: float) -> Stance:
        x, y, heading = start
        half = radians(self.curve) * share / 2
        chord = self.length * share * (sin(half) / half if half else 1)
        course, turned = radians(heading + self.slant) + half, heading + self.swing * share
        if self.lead:
            x += self.lead * (cos(radians(heading)) - cos(radians(turned)))
            y += self.lead * (sin(radians(heading)) - sin(radians(turned)))
        return x + chord * cos(course), y + chord * sin(course), turned % 360

    def sweep(self, radius: float) -> float:
        """No point within `radius` of the centre travels further than this."""
        return self.length + (radius + abs(self.lead)) * abs(radians(self.swing))


class Chord(NamedTuple):
    """The straight line between a leg's ends."""

    first: complex
    last: complex
    bulge: float
    """The centre strays no further than this from it."""


class Path:
    """Time runs from 0 to `end`, one unit a leg."""

    def __init__(self, start: Stance, legs: Sequence[Leg]) -> None:
        self.legs = legs
        self.end = float(len(legs))
        self._joints = [start]
        for leg in legs:
            self._joints.append(leg.pose(self._joints[-1], 1))

    def pose(self, time: float) -> Stance:
        index = floor(time)
        if index >= len(self.legs):
            return self._joints[-1]
        return self.legs[index].pose(self._joints[index], time - index)

    def later(self, time: float, distance: float, radius: float) -> float:
        """A time by which no point within `radius` of the centre has gone more than `distance` on."""
        for index in range(floor(time), len(self.legs)):
            sweep = self.legs[index].sweep(radius)
            left = sweep * (index + 1 - time)
            if distance < left:
                return time + distance / sweep
            time, distance = index + 1, distance - left
        return self.end

    def chords(self, start: float, end: float) -> list[Chord]:
        """Of the legs that are driven between these times."""
        legs = slice(floor(start), floor(end) + 1)
        joints = pairwise(complex(x, y) for x, y, _ in self._joints[legs.start :])
        return [
            Chord(first, last, sqrt(max(0, leg.sweep(0) ** 2 - abs(last - first) ** 2)) / 2)
            for leg, (first, last) in zip(self.legs[legs], joints, strict=False)
        ]

    def points(self, until: float) -> list[Point]:
        """The centre's track, finely enough to draw."""
        times = [0.0]
        for index, leg in enumerate(self.legs):
            parts = max(1, ceil(abs(leg.swing) / 15))
            times += [index + part / parts for part in range(1, parts + 1)]
        poses = [self.pose(time) for time in [*(t for t in times if t < until), until]]
        return [(round(x, 2), round(y, 2)) for x, y, _ in poses]


def first_breach(
    path: Path, mover: Shape, room: Callable[[Shape], float], start: float, end: float
) -> float | None:
    """When `room` reaches 0 on its way to going negative. It must never overstate a distance.

    No stride is longer than the room left, so nothing is ever jumped over. Resting against a thing, or
    sliding along it, is no breach.
    """
    before = time = start
    radius = mover.radius
    while (left := room(mover.at(path.pose(time)))) >= -TOLERANCE:
        if time >= end:
            return None
        before, time = time, min(end, path.later(time, max(left, _LEAST_STRIDE), radius))
    for _ in range(8):
        middle = (before + time) / 2
        before, time = (middle, time) if room(mover.at(path.pose(middle))) >= 0 else (before, middle)
    return before


def _may_touch(chords: Sequence[Chord], radius: float, solid: Shape) -> bool:
    """False only if a disc that follows these chords certainly misses the solid."""
    centre, unturn = complex(solid.x, solid.y), rect(1, -radians(solid.heading))
    for first, last, bulge in chords:
        reach = radius + bulge + TOLERANCE
        if to_segment(centre, first, last) > solid.radius + reach:
            continue
        one, other = (first - centre) * unturn, (last - centre) * unturn
        beyond = abs(one.real + other.real) - abs(one.real - other.real) > 2 * (solid.a + reach)
        beside = abs(one.imag + other.imag) - abs(one.imag - other.imag) > 2 * (solid.b + reach)
        if not (beyond or beside):
            return True
    return False


def first_contact(
    path: Path, mover: Shape, solids: Sequence[Shape], start: float, end: float
) -> tuple[float, list[int]]:
    """When the mover stops, and the index of each solid that stops it then. With none, it reaches `end`."""
    times: dict[int, float] = {}
    horizon, here, chords = end, path.pose(start)[:2], path.chords(start, end)
    # The nearest come first, since a contact shortens the search for all the rest.
    furthest = sum(leg.sweep(0) for leg in path.legs) + mover.radius
    for apart, index, solid in sorted((dist(one[:2], here), i, one) for i, one in enumerate(solids)):
        if apart > furthest + solid.radius or (chords and not _may_touch(chords, mover.radius, solid)):
            continue

        def room(shape: Shape, solid: Shape = solid) -> float:
            return gap(shape, solid, 0.3, _LEAST_STRIDE)

        if (time := first_breach(path, mover, room, start, horizon)) is not None:
            times[index] = time
            horizon = min(horizon, path.later(time, 4 * _LEAST_STRIDE, mover.radius))
    first = min(times.values(), default=end)
    tie = path.later(first, TOLERANCE, mover.radius)
    return first, sorted(index for index, time in times.items() if time <= tie)
