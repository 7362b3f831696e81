"""Paths of straights, arcs and pivots, and the first moment at which one runs into something."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from math import ceil, cos, dist, floor, radians, sin
from typing import NamedTuple

from rules.core.board.scene import Point, Stance
from rules.core.board.shapes import TOLERANCE, Shape, gap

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

    def comes_near(self, point: Point, reach: float) -> bool:
        """False only if the centre certainly stays further than `reach` from the point."""
        distances = [dist(joint[:2], point) for joint in self._joints]
        return any(
            before + after <= leg.sweep(0) + 2 * reach
            for leg, (before, after) in zip(self.legs, pairwise(distances), strict=True)
        )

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
    while (left := room(mover.at(path.pose(time)))) >= -TOLERANCE:
        if time >= end:
            return None
        before, time = time, min(end, path.later(time, max(left, _LEAST_STRIDE), mover.radius))
    for _ in range(8):
        middle = (before + time) / 2
        before, time = (middle, time) if room(mover.at(path.pose(middle))) >= 0 else (before, middle)
    return before


def first_contact(
    path: Path, mover: Shape, solids: Sequence[Shape], start: float, end: float
) -> tuple[float, list[int]]:
    """When the mover stops, and the index of each solid that stops it then. With none, it reaches `end`."""
    times: dict[int, float] = {}
    horizon, here = end, path.pose(start)
    # The nearest come first, since a contact shortens the search for all the rest.
    length = sum(leg.sweep(0) for leg in path.legs)
    for apart, index, solid in sorted((dist(one[:2], here[:2]), i, one) for i, one in enumerate(solids)):
        reach = mover.radius + solid.radius
        if apart > length + reach or (path.legs and not path.comes_near(solid[:2], reach)):
            continue

        def room(shape: Shape, solid: Shape = solid) -> float:
            return gap(shape, solid, 0.3)

        if (time := first_breach(path, mover, room, start, horizon)) is not None:
            times[index] = time
            horizon = min(horizon, path.later(time, 4 * _LEAST_STRIDE, mover.radius))
    first = min(times.values(), default=end)
    tie = path.later(first, TOLERANCE, mover.radius)
    return first, sorted(index for index, time in times.items() if time <= tie)
