"""Rough tests of many poses at once, for searching. Places and unit headings are complex numbers."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from rules.core.board.ground import Ground
from rules.core.board.shapes import Shape

Vectors = NDArray[np.complex128]
Numbers = NDArray[np.float64]
Indices = NDArray[np.intp]

CLEAR, EDGE = -1, -2
_AXES = np.exp(1j * np.pi * np.arange(12) / 12)


def places(shapes: Sequence[Shape]) -> Vectors:
    return np.array([complex(shape.x, shape.y) for shape in shapes], dtype=complex)


def headings(shapes: Sequence[Shape]) -> Vectors:
    return np.asarray(np.exp(1j * np.radians([shape.heading for shape in shapes])), dtype=complex)


def to_boxes(z: Vectors, boxes: Sequence[Shape]) -> Numbers:
    """From each place to the nearest of these rectangles: negative inside one."""
    if not boxes:
        return np.full(z.shape, np.inf)
    local = (z - places(boxes)[:, None]) * headings(boxes).conj()[:, None]
    x, y = abs(local.real) - [[box.a] for box in boxes], abs(local.imag) - [[box.b] for box in boxes]
    outside = np.hypot(np.maximum(x, 0), np.maximum(y, 0))
    return np.asarray((outside + np.minimum(np.maximum(x, y), 0)).min(axis=0))


def to_edge(z: Vectors, ground: Ground) -> Numbers:
    """From each place to the edge: negative beyond it."""
    west, south, east, north = ground.bounds
    room = np.minimum(np.minimum(z.real - west, east - z.real), np.minimum(z.imag - south, north - z.imag))
    return np.asarray(np.minimum(room, to_boxes(z, ground.voids)) if ground.voids else room)


class Traffic:
    """All that an oval mover could run into. Near misses of a tenth of an inch may be called hits."""

    def __init__(self, mover: Shape, solids: Sequence[Shape], ground: Ground) -> None:
        shapes = [*solids, *ground.voids]
        self._mover, self._bounds = mover, ground.bounds
        self._names = np.array([*range(len(solids)), *[EDGE] * len(ground.voids)], dtype=np.intp)
        self._places = places(shapes)
        self._reach = np.array([shape.radius + mover.a for shape in shapes])
        self._axes = (headings(shapes)[:, None] * _AXES).conj()
        along = np.outer([shape.a for shape in shapes], abs(_AXES.real))
        across = np.outer([shape.b for shape in shapes], abs(_AXES.imag))
        ovals = np.array([shape.oval for shape in shapes], dtype=bool)
        self._extents = np.where(ovals[:, None], np.hypot(along, across), along + across)

    def met(self, z: Vectors, u: Vectors) -> Indices:
        """For each pose, the index of a solid that it overlaps, or `EDGE`, or `CLEAR`."""
        met = np.full(z.shape, CLEAR, dtype=np.intp)
        # Packed columns and a flat search take half the time.
        xs, ys = z.real.copy(), z.imag.copy()
        x, y = xs - self._places.real[:, None], ys - self._places.imag[:, None]
        solid, pose = divmod(np.flatnonzero(x * x + y * y < self._reach[:, None] ** 2), max(1, len(z)))
        axes = self._axes[solid]
        apart = abs(((z[pose] - self._places[solid])[:, None] * axes).real)
        clear = apart - self._extents[solid] > self._extent((u[pose][:, None] * axes).real)
        hit = ~clear.any(axis=1)
        met[pose[hit]] = self._names[solid[hit]]
        west, south, east, north = self._bounds
        over = abs(xs - (west + east) / 2) + self._extent(u.real) > (east - west) / 2
        over |= abs(ys - (south + north) / 2) + self._extent(u.imag) > (north - south) / 2
        met[over] = EDGE
        return met

    def _extent(self, cosine: Numbers) -> Numbers:
        a, b = self._mover.a, self._mover.b
        return np.asarray(np.sqrt(b * b + (a * a - b * b) * cosine * cosine))
