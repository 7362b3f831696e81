"""An oval track round a segment, with its gates and laps.

A racer's `passed` counts the gates that it has crossed, in order: the line, the east end, the back straight,
the west end, the line again. The first crossing of the line only starts lap 1.
"""

from collections.abc import Sequence
from itertools import pairwise
from math import atan2, cos, degrees, dist, hypot, pi, sin
from typing import Self

from pydantic import Field, model_validator

from rules.core.board.scene import Box, Circuit, Point, Stance
from rules.core.board.shapes import Shape, gap
from rules.core.content.fields import ContentPart

GATES = 4


class Track(ContentPart):
    """It is run anticlockwise. Its spine lies east to west, in the middle of the board."""

    width: float = Field(ge=36, le=200, description="Of the board, east to west.")
    height: float = Field(ge=24, le=200, description="Of the board, north to south.")
    straight: float = Field(ge=6, le=150, description="The length of each straight.")
    infield: float = Field(ge=1, le=50, description="Nearer to the spine than this is solid.")
    outer: float | None = Field(None, le=100, description="Further from the spine than this is rough.")

    @model_validator(mode="after")
    def _leaves_room(self) -> Self:
        if self.reach - self.infield < 8:
            raise ValueError("leave at least 8 inches of track all round the infield")
        return self

    @property
    def board(self) -> Box:
        return 0, 0, self.width, self.height

    @property
    def reach(self) -> float:
        """How far from the spine there is clear ground all the way round."""
        fence = min(self.height, self.width - self.straight) / 2
        return fence if self.outer is None else min(fence, self.outer)

    @property
    def spine(self) -> Shape:
        return Shape(self.width / 2, self.height / 2, 0, self.straight / 2, 0, False)

    def circuit(self) -> Circuit:
        x, y, half = self.width / 2, self.height / 2, self.straight / 2
        line = (x, 0.0 if self.outer is None else max(0.0, y - self.outer)), (x, y - self.infield)
        return Circuit(((x - half, y), (x + half, y)), self.infield, line, self.outer)

    # Where things are

    def _from_spine(self, point: Sequence[float]) -> tuple[float, float, float]:
        """How far east of the middle the nearest point of the spine is, and the way from there."""
        x, half = point[0] - self.width / 2, self.straight / 2
        along = max(-half, min(half, x))
        return along, x - along, point[1] - self.height / 2

    def offset(self, point: Sequence[float]) -> float:
        """The distance from the spine."""
        return hypot(*self._from_spine(point)[1:])

    def outward(self, point: Sequence[float]) -> float:
        """The heading straight away from the infield."""
        _, dx, dy = self._from_spine(point)
        return degrees(atan2(dy, dx)) % 360

    def direction(self, point: Sequence[float]) -> float:
        """The heading that follows the track here."""
        return (self.outward(point) + 90) % 360

    def room(self, shape: Shape) -> float:
        """The gap to the infield, never overstated, as `first_breach` wants it."""
        least = self.offset(shape[:2]) - shape.radius - self.infield
        if least > 0.3:
            return least
        return gap(shape, self.spine, self.infield + 0.3) - self.infield

    def hides(self, one: Point, other: Point) -> bool:
        """Whether the infield lies between two points."""
        a, b = complex(*one), complex(*other)
        middle = complex(self.width / 2, self.height / 2)
        west, east = middle - self.straight / 2, middle + self.straight / 2
        if (
            min(a.imag, b.imag) > middle.imag + self.infield
            or max(a.imag, b.imag) < middle.imag - self.infield
        ):
            return False
        if (a.imag - west.imag) * (b.imag - west.imag) < 0:
            x = a.real + (b.real - a.real) * (west.imag - a.imag) / (b.imag - a.imag)
            if west.real <= x <= east.real:
                return True
        shares = [max(0, min(1, ((end - a) / (b - a)).real)) if a != b else 0 for end in (west, east)]
        nearest = [a, b, *(a + (b - a) * share for share in shares)]
        return any(self.offset((z.real, z.imag)) < self.infield for z in nearest)

    # The racing line

    def length(self, offset: float) -> float:
        """Of a lap driven this far from the spine."""
        return 2 * self.straight + 2 * pi * offset

    def station(self, point: Sequence[float], offset: float) -> float:
        """How far past the line the point is, measured along such a lap."""
        along, dx, dy = self._from_spine(point)
        turned = (atan2(dy, dx) + pi / 2) % (2 * pi) if dx else pi * (dy > 0)
        if dx > 0 or not turned:
            return (along + turned * offset) % self.length(offset)
        return self.straight - along + turned * offset

    def pose(self, station: float, offset: float) -> Stance:
        """The place and heading at a station of such a lap."""
        half, side = self.straight / 2, self.length(offset) / 2
        far, run = divmod((station + half) % (2 * side), side)
        turned = max(0, run - self.straight) / offset
        x, y = min(run, self.straight) - half + offset * sin(turned), -offset * cos(turned)
        sign = -1 if far else 1
        return self.width / 2 + sign * x, self.height / 2 + sign * y, degrees(turned) + 180 * far

    # Gates and laps

    def crossing(self, passed: int, before: Sequence[float], after: Sequence[float]) -> float | None:
        """The share of a short, straight stretch that it takes to cross the next gate, if it does."""
        outward = -1j * 1j ** (passed % GATES)
        middle = complex(self.width, self.height) / 2
        # Turned so that the gate lies along the positive real axis, and is crossed upwards.
        start = (complex(before[0], before[1]) - middle) / outward
        end = (complex(after[0], after[1]) - middle) / outward
        if not start.imag < 0 <= end.imag:
            return None
        share = start.imag / (start.imag - end.imag)
        # A gate starts at the infield's wall, so flying over the infield passes none.
        wall = self.infield + self.straight / 2 * (passed % 2)
        return share if (start + (end - start) * share).real >= wall else None

    def crossings(self, passed: int, points: Sequence[Point]) -> list[float]:
        """For each further gate that a course crosses, the distance driven by then."""
        found: list[float] = []
        driven = 0.0
        for before, after in pairwise(points):
            while (share := self.crossing(passed + len(found), before, after)) is not None:
                found.append(driven + share * dist(before, after))
            driven += dist(before, after)
        return found

    def progress(self, passed: int, point: Sequence[float]) -> float:
        """Inches from the start along the middle of the track. A gate that was missed counts for nothing."""
        offset = (self.infield + self.reach) / 2
        lap = self.length(offset)
        gate = passed * lap / GATES
        # The nearer way round to the quarter that it should be in.
        short = (gate - self.station(point, offset) + 3 * lap / 8) % lap - 3 * lap / 8
        return gate - abs(short)


def lap(passed: int) -> int:
    """The lap being driven. The grid counts as lap 1."""
    return max(0, passed - 1) // GATES + 1


def finished(passed: int, laps: int) -> bool:
    return passed > laps * GATES
