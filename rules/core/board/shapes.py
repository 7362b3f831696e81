"""Oval and rectangular footprints, and the gaps between them."""

from functools import lru_cache
from math import atan2, copysign, cos, hypot, inf, pi, radians, sin
from typing import NamedTuple

from rules.core.board.scene import Box, Mark, Point, Stance
from rules.core.model import Seat

TOLERANCE = 0.001
_HALVINGS = 18


class Shape(NamedTuple):
    """`a` is half the length, along the heading, and `b` half the width. An oval has `a >= b > 0`."""

    x: float
    y: float
    heading: float
    a: float
    b: float
    oval: bool

    @property
    def radius(self) -> float:
        """Of the smallest circle that holds it."""
        return self.a if self.oval else hypot(self.a, self.b)

    def at(self, pose: Stance) -> "Shape":
        return Shape(pose[0], pose[1], pose[2], self.a, self.b, self.oval)

    def ghost(self, seat: Seat | None) -> Mark:
        """Its outline, to show where it would end."""
        return Mark("ghost", self[:3], seat=seat, length=2 * self.a, width=2 * self.b)

    def bounds(self) -> Box:
        c, s = cos(radians(self.heading)), sin(radians(self.heading))
        if self.oval:
            dx, dy = hypot(self.a * c, self.b * s), hypot(self.a * s, self.b * c)
        else:
            dx, dy = abs(self.a * c) + abs(self.b * s), abs(self.a * s) + abs(self.b * c)
        return self.x - dx, self.y - dy, self.x + dx, self.y + dy


def rectangle(box: Box) -> Shape:
    west, south, east, north = box
    return Shape((west + east) / 2, (south + north) / 2, 0, (east - west) / 2, (north - south) / 2, False)


def dot(point: Point) -> Shape:
    return Shape(point[0], point[1], 0, 0, 0, False)


def _furthest(a: float, b: float, oval: bool, c: float, s: float, nx: float, ny: float) -> Point:
    """From a shape's centre to its point furthest in direction n. `c` and `s` give the heading."""
    along, across = nx * c + ny * s, ny * c - nx * s
    if oval:
        extent = hypot(a * along, b * across)
        along, across = a * a * along / extent, b * b * across / extent
    else:
        along, across = copysign(a, along), copysign(b, across)
    return along * c - across * s, along * s + across * c


# Routes that begin alike ask the same questions.
@lru_cache(maxsize=256)
def _separation(one: Shape, other: Shape, enough: float, close: float) -> tuple[float, float]:
    """The widest gap between the shadows of the two on any line, and that line's angle."""
    (x1, y1, heading1, a1, b1, oval1), (x2, y2, heading2, a2, b2, oval2) = one, other
    dx, dy = x2 - x1, y2 - y1
    c1, s1 = cos(radians(heading1)), sin(radians(heading1))
    c2, s2 = cos(radians(heading2)), sin(radians(heading2))
    angle = normal = atan2(dy, dx)
    widest, step = -inf, pi / 4
    for _ in range(_HALVINGS):
        nx, ny = cos(angle), sin(angle)
        x1, y1 = _furthest(a1, b1, oval1, c1, s1, nx, ny)
        x2, y2 = _furthest(a2, b2, oval2, c2, s2, nx, ny)
        ex, ey = dx - x1 - x2, dy - y1 - y2
        width = nx * ex + ny * ey
        if width > widest:
            widest, normal = width, angle
            if width >= enough or (apart := hypot(ex, ey)) - width < 2e-5:
                break
            # No angle that is left to try can show a wider gap than this.
            most = width + apart * 2 * step
            if (most < close or apart < close) and (width >= 0 or most < -TOLERANCE):
                break
        # The width has one peak only where it is positive. Elsewhere, aim along the line of centres.
        leftwards = nx * ey - ny * ex if width > 0 else ey * dx - ex * dy
        angle += step if leftwards > 0 else -step
        step /= 2
    return widest, normal


def gap(one: Shape, other: Shape, enough: float = inf, close: float = -inf) -> float:
    """The shortest distance, negative in an overlap.

    From `enough` upwards it may be understated. Below `close` too, but never across 0 or the tolerance.
    """
    least = hypot(other.x - one.x, other.y - one.y) - one.radius - other.radius
    return least if least >= enough else _separation(one, other, enough, close)[0]


def within(one: Shape, other: Shape, reach: float) -> bool:
    """The limit itself counts."""
    apart, enough = hypot(other.x - one.x, other.y - one.y), reach + 2 * TOLERANCE
    if apart <= reach:
        return True
    if apart - one.radius - other.radius >= enough:
        return False
    if apart - min(one.a, one.b) - min(other.a, other.b) <= reach:
        return True
    return _separation(one, other, enough, reach)[0] <= reach + TOLERANCE


def overlap(one: Shape, other: Shape) -> bool:
    return gap(one, other, 0, 0) < -TOLERANCE


def touch_point(oval: Shape, other: Shape) -> Point:
    """The point of `oval` that is nearest to `other`."""
    normal, heading = _separation(oval, other, inf, -inf)[1], radians(oval.heading)
    x, y = _furthest(oval.a, oval.b, oval.oval, cos(heading), sin(heading), cos(normal), sin(normal))
    return oval.x + x, oval.y + y


def inset(shape: Shape, box: Box) -> float:
    """How far inside `box` it lies: negative if it sticks out."""
    west, south, east, north = shape.bounds()
    return min(west - box[0], south - box[1], box[2] - east, box[3] - north)
