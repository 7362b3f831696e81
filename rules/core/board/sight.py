"""Arcs of fire and lines of sight."""

from collections.abc import Sequence
from math import acos, asin, atan2, cos, degrees, hypot, radians, sin
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from rules.core.board.scene import Point
from rules.core.board.shapes import TOLERANCE, Shape

Arc = Literal["front", "left", "rear", "right"]
ARCS: tuple[Arc, ...] = ("front", "left", "rear", "right")

_CIRCLE = np.exp(2j * np.pi * np.arange(64) / 64)
_SQUARE = _CIRCLE / np.maximum(abs(_CIRCLE.real), abs(_CIRCLE.imag))


def wrapped(angle: float) -> float:
    """From -180 up to 180."""
    return (angle + 180) % 360 - 180


def bearing(viewer: Shape, point: Point) -> float:
    """Degrees to the left of the nose."""
    return wrapped(degrees(atan2(point[1] - viewer.y, point[0] - viewer.x)) - viewer.heading)


def arcs_holding(viewer: Shape, target: Shape) -> list[Arc]:
    """The quarters round the viewer's centre that hold any part of the target. Borders belong to both."""
    middle = bearing(viewer, (target.x, target.y))
    sides = [wrapped(bearing(viewer, point) - middle) for point in _outermost(viewer, target)]
    centre, spread = middle + (max(sides) + min(sides)) / 2, (max(sides) - min(sides)) / 2
    slack = degrees(TOLERANCE / max(hypot(target.x - viewer.x, target.y - viewer.y), TOLERANCE))
    return [arc for i, arc in enumerate(ARCS) if abs(wrapped(centre - 90 * i)) <= 45 + spread + slack]


def in_arcs(viewer: Shape, target: Shape, arcs: Sequence[Arc]) -> bool:
    """Whether any of these holds part of the target. Its centre or the circle round it mostly settles that."""
    apart, radius = hypot(target.x - viewer.x, target.y - viewer.y), target.radius + 2 * TOLERANCE
    if arcs and apart > radius:
        middle = bearing(viewer, (target.x, target.y))
        outside = min([abs(wrapped(middle - 90 * ARCS.index(arc))) for arc in arcs]) - 45
        if outside <= 0 or outside > degrees(asin(radius / apart)):
            return outside <= 0
    return any(arc in arcs for arc in arcs_holding(viewer, target))


def _outermost(viewer: Shape, target: Shape) -> list[Point]:
    """Points of the target among which are its leftmost and rightmost, as the viewer sees it."""
    c, s = cos(radians(target.heading)), sin(radians(target.heading))
    corners: list[Point] = [(1, 1), (1, -1), (-1, 1), (-1, -1)]
    if target.oval:
        # Squashed to a unit circle, its tangents are easy to find.
        dx, dy = viewer.x - target.x, viewer.y - target.y
        x, y = (dx * c + dy * s) / target.a, (dy * c - dx * s) / target.b
        towards, aside = atan2(y, x), acos(1 / max(hypot(x, y), 1))
        corners = [(cos(angle), sin(angle)) for angle in (towards - aside, towards + aside)]
    offsets = [(x * target.a, y * target.b) for x, y in corners]
    return [(target.x + x * c - y * s, target.y + x * s + y * c) for x, y in offsets]


def in_sight(one: Shape, other: Shape, blockers: Sequence[Shape]) -> bool:
    """Whether any line from rim to rim misses every blocker. Each rim is tried at 64 points."""
    if not blockers:
        return True
    start, end = complex(one.x, one.y), complex(other.x, other.y)
    margin = max(one.radius, other.radius)
    near = [b for b in blockers if to_segment(complex(b.x, b.y), start, end) <= b.radius + margin]
    if all(to_segment(complex(b.x, b.y), start, end) > b.radius for b in near):
        return True
    starts, ends = (points.ravel() for points in np.meshgrid(_rim(one), _rim(other)))
    for blocker in near:
        clear = ~_cut(starts, ends, blocker)
        starts, ends = starts[clear], ends[clear]
    return bool(starts.size)


def to_segment(point: complex, start: complex, end: complex) -> float:
    offset, line = point - start, end - start
    along = (offset / line).real if line else 0
    return abs(offset if along <= 0 else offset - line if along >= 1 else offset - along * line)


def _rim(shape: Shape) -> NDArray[np.complex128]:
    unit = _CIRCLE if shape.oval else _SQUARE
    turned = (unit.real * shape.a + 1j * unit.imag * shape.b) * np.exp(1j * radians(shape.heading))
    return np.asarray(turned + complex(shape.x, shape.y))


def _cut(starts: NDArray[np.complex128], ends: NDArray[np.complex128], by: Shape) -> NDArray[np.bool_]:
    local = (np.stack([starts, ends]) - complex(by.x, by.y)) * np.exp(-1j * radians(by.heading))
    first, last = local.real / by.a + 1j * local.imag / by.b
    middle, half = (first + last) / 2, (last - first) / 2
    if by.oval:
        along = np.clip(-(middle * half.conj()).real / np.maximum(abs(half) ** 2, 1e-12), -1, 1)
        return np.asarray(abs(middle + along * half) < 1)
    wide, high = abs(half.real), abs(half.imag)
    beside = abs((middle * half.conj()).imag) >= wide + high
    return np.asarray((abs(middle.real) < 1 + wide) & (abs(middle.imag) < 1 + high) & ~beside)
