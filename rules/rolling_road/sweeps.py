"""When a disc or a rectangle that slides in a straight line first touches another.

Nothing turns while it moves in this game, so the answer has a closed form. That is many times quicker than
stepping along a path, and a turn's plan asks it thousands of times.
"""

from collections.abc import Iterable
from math import cos, inf, radians, sin, sqrt

from rules.core.board.scene import Point
from rules.core.board.shapes import Shape

_GRAZE = 1e-6


def unit_vector(heading: float) -> Point:
    return cos(radians(heading)), sin(radians(heading))


def run_up(mover: Shape, way: Point, solid: Shape) -> float:
    """The distance along the unit vector `way`: 0 if they overlap already, infinite if they never meet."""
    x, y = mover.x - solid.x, mover.y - solid.y
    reach = mover.radius + solid.radius
    if abs(x * way[1] - y * way[0]) >= reach or x * way[0] + y * way[1] >= reach:
        return inf
    if mover.oval and solid.oval:
        return _into_circle(x, y, way, reach)
    if mover.oval:
        return _disc_into_box(x, y, way, mover.a, solid)
    if solid.oval:
        return _disc_into_box(-x, -y, (-way[0], -way[1]), solid.a, mover)
    (c1, s1), (c2, s2) = unit_vector(mover.heading), unit_vector(solid.heading)
    along, across = abs(c1 * c2 + s1 * s2), abs(c1 * s2 - s1 * c2)
    axes = (
        (c1, s1, mover.a + solid.a * along + solid.b * across),
        (-s1, c1, mover.b + solid.a * across + solid.b * along),
        (c2, s2, solid.a + mover.a * along + mover.b * across),
        (-s2, c2, solid.b + mover.a * across + mover.b * along),
    )
    return _into_slabs((x * c + y * s, way[0] * c + way[1] * s, half) for c, s, half in axes)


def _disc_into_box(x: float, y: float, way: Point, radius: float, box: Shape) -> float:
    c, s = unit_vector(box.heading)
    x, y, way = x * c + y * s, y * c - x * s, (way[0] * c + way[1] * s, way[1] * c - way[0] * s)
    return min(
        _into_slabs(((x, way[0], box.a + radius), (y, way[1], box.b))),
        _into_slabs(((x, way[0], box.a), (y, way[1], box.b + radius))),
        *(_into_circle(x - a, y - b, way, radius) for a in (box.a, -box.a) for b in (box.b, -box.b)),
    )


def _into_slabs(slabs: Iterable[tuple[float, float, float]]) -> float:
    """Each is where a point starts on an axis, how fast it moves along it, and the slab's half-width."""
    enters, leaves = 0.0, inf
    for start, rate, half in slabs:
        if abs(rate) > _GRAZE:
            middle, spread = -start / rate, half / abs(rate)
            enters, leaves = max(enters, middle - spread), min(leaves, middle + spread)
        elif abs(start) >= half - _GRAZE:
            return inf
    return enters if enters < leaves - _GRAZE else inf


def _into_circle(x: float, y: float, way: Point, radius: float) -> float:
    nearest = -(x * way[0] + y * way[1])
    depth = radius * radius - (x * x + y * y - nearest * nearest)
    if depth <= _GRAZE or nearest + sqrt(depth) <= _GRAZE:
        return inf
    return max(0.0, nearest - sqrt(depth))
