"""How far a racer has left to go by the shortest line that it can steer, from any place and heading."""

from functools import lru_cache
from math import ceil, sqrt

import numpy as np

from rules.core.board.batch import CLEAR, Indices, Numbers, Traffic, Vectors
from rules.core.board.ground import Ground
from rules.core.board.scene import Point
from rules.core.board.shapes import Shape
from rules.speed_freeks.content.scenario import MarkerCourse
from rules.speed_freeks.planning.appraisal import Appraisal
from rules.speed_freeks.planning.reach import rim
from rules.speed_freeks.position import Position, shape_of
from rules.speed_freeks.scenarios.victory import laps
from rules.speed_freeks.state import Vehicle

INCH = 0.4
"""What an inch of the course is worth, on the scale of an appraisal."""
_CELLS, _HEADINGS, _SWEEPS = 1500, 16, 12
_STRIDE, _TURNS = 2.4, np.arange(-2, 3)
"""A stride turns by up to two headings, which is as tight as a corner trail."""
_CRASH, _UNEXPLORED, _SKID, _TAIL_FIRST = 12.0, 12.0, 1.0, 3.0
"""What each costs, in inches."""
_MOVE, _KLASS, _NO_BOLT = 25.0, 3.5, 0.4
"""The inches of a usual move, those that a well-used Klass trail adds, and the chance of a roll with no bolt."""


class CourseMap:
    """A grid of poses over the ground, with the strides between them. Tables are by heading, then place."""

    def __init__(self, ground: Ground, scenery: tuple[Shape, ...], base: Shape, reach: float) -> None:
        west, south, east, north = ground.bounds
        self._cell, self._corner = sqrt((east - west) * (north - south) / _CELLS), complex(west, south)
        self._size = ceil((north - south) / self._cell) + 1, ceil((east - west) / self._cell) + 1
        rows, columns = np.indices(self._size).reshape(2, -1)
        facings = np.exp(2j * np.pi * np.arange(_HEADINGS) / _HEADINGS)[:, None]
        self._z, self._u = np.broadcast_arrays(self._corner + self._cell * (columns + 1j * rows), facings)
        self._base, self._reach = base, reach
        met = Traffic(base, scenery, ground).met(self._z.ravel(), self._u.ravel())
        self._crashes = np.where(met == CLEAR, 0, _CRASH).astype(np.float32).reshape(self._z.shape)
        turns = _TURNS[:, None, None]
        cells, shares = self._round(self._z + _STRIDE * self._u * np.exp(1j * np.pi * turns / _HEADINGS))
        self._onward = cells + len(rows) * ((np.arange(_HEADINGS)[:, None] + turns) % _HEADINGS)
        self._shares = shares.astype(np.float32)
        self._tables: dict[tuple[Point, ...], Numbers] = {(): np.zeros(self._z.shape)}

    def _round(self, z: Vectors) -> tuple[Indices, Numbers]:
        """The four grid places round each of these, and the share of each."""
        (height, width), local = self._size, (z - self._corner) / self._cell
        column, x = np.divmod(np.clip(local.real, 0, width - 1.001), 1)
        row, y = np.divmod(np.clip(local.imag, 0, height - 1.001), 1)
        first = (row * width + column).astype(np.intp)
        cells = np.stack([first, first + 1, first + width, first + width + 1])
        return cells, np.stack([(1 - x) * (1 - y), x * (1 - y), (1 - x) * y, x * y])

    def inches(self, markers: tuple[Point, ...]) -> Numbers:
        """To pass all of these, from each pose."""
        if markers not in self._tables:
            then, way = self.inches(markers[1:]), (complex(*markers[0]) - self._z) * self._u.conj()
            short = abs(way) - self._reach - rim(self._base, np.angle(way))
            table = np.where(short <= 0, then, short + then[short <= 0].mean() + _UNEXPLORED)
            for _ in range(_SWEEPS):
                onward = (table + self._crashes).astype(np.float32).take(self._onward) * self._shares
                table = np.where(short <= 0, then, _STRIDE + onward.sum(axis=0).min(axis=0))
            self._tables[markers] = table
        return self._tables[markers]

    def read(self, tables: Numbers, which: Indices, z: Vectors, u: Vectors) -> Numbers:
        """From a stack of tables, between the poses of the grid."""
        cells, shares = self._round(z)
        whole, part = np.divmod(np.angle(u) * _HEADINGS / (2 * np.pi), 1)
        low, high = (
            (tables[which, (whole.astype(np.intp) + step) % _HEADINGS, cells] * shares).sum(axis=0)
            for step in (0, 1)
        )
        return np.asarray(low + part * (high - low))


_course_map = lru_cache(maxsize=2)(CourseMap)


class RacingLine(Appraisal):
    beam_width = 200

    def __init__(self, at: Position, vehicle: Vehicle, course: MarkerCourse) -> None:
        super().__init__(at, vehicle)
        # Smashed obstacles stay on the map, so that one map serves a whole race.
        scenery = tuple(shape_of(at, thing) for thing in (*at.state.obstacles.values(), *at.state.terrain))
        self._map = _course_map(self.ground, scenery, shape_of(at, vehicle).at((0, 0, 0)), course.reach)
        # It looks no further than the end of the next lap.
        lap = len(course.steps)
        ahead = (course.steps * min(2, laps(at) - vehicle.passed // lap))[vehicle.passed % lap :]
        rolling = np.stack([self._map.inches(ahead[passed:]) for passed in range(len(ahead) + 1)])
        skidding = np.minimum(*(np.roll(rolling, side * _HEADINGS // 8, axis=1) for side in (1, -1)))
        forwards = np.minimum(rolling, skidding + _SKID)
        self._parked = np.minimum(forwards, np.roll(forwards, _HEADINGS // 2, axis=1) + _TAIL_FIRST)
        self._spun = np.broadcast_to(self._parked.mean(axis=1, keepdims=True), rolling.shape)
        (inches,) = self._read(self._parked, np.array([complex(*vehicle.pose[:2])]), np.ones(1, complex), 0)
        self.klass_worth = INCH * _KLASS * (1 - _NO_BOLT ** max(0, inches / _MOVE - 1))
        self.trick_worth = self.klass_worth

    def _read(self, tables: Numbers, z: Vectors, u: Vectors, markers: Indices | int) -> Numbers:
        return self._map.read(tables, np.asarray(np.minimum(markers, len(tables) - 1)), z, u)

    def race(self, z: Vectors, u: Vectors, markers: Indices) -> tuple[Numbers, Numbers]:
        inches = self._read(self._parked, z, u, markers)
        home = markers >= len(self._parked) - 1
        return -INCH * inches + 50.0 * home, INCH * (self._read(self._spun, z, u, markers) - inches)
