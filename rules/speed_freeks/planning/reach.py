"""Where a vehicle that has yet to move could stop, on a usual roll of one trail a die and on open ground."""

from cmath import rect
from functools import lru_cache
from math import radians

import numpy as np
from numpy.typing import NDArray

from rules.core.board.batch import Numbers, Vectors, to_edge
from rules.core.board.ground import Ground
from rules.core.board.paths import Leg, Path
from rules.core.board.shapes import Shape
from rules.core.board.sight import ARCS, Arc
from rules.speed_freeks.combat import FIGHT_REACH
from rules.speed_freeks.position import Position, profile_of, shape_of
from rules.speed_freeks.routes import LEFT, RIGHT, Kit
from rules.speed_freeks.state import Vehicle

Legs = tuple[Leg, ...]
_CELL = 2.0
"""Of poses this close together, one stands for all."""
_SURE, _WELL_INSIDE = 0.02, 0.71
"""More inches than rounding could account for, and the cosine of a little under 45 degrees."""


def pose_cells(z: Vectors, u: Vectors, side: float) -> Numbers:
    """A number for each pose, shared by those in one square that face much the same way."""
    return np.asarray(np.rint(z.real / side) + 1e3 * np.rint(z.imag / side) + 1e6 * np.rint(np.angle(u) * 2))


def _step(legs: Legs) -> tuple[complex, complex]:
    path = Path((0, 0, 0), legs)
    x, y, heading = path.pose(path.end)
    return complex(x, y), rect(1, radians(heading))


@lru_cache(maxsize=256)
def _ends(
    openings: tuple[Legs, ...],
    pieces: tuple[tuple[int, Legs], ...],
    stock: tuple[int, ...],
    out: Legs,
    trails: int,
) -> tuple[Vectors, Vectors]:
    """From the origin, facing east. Each piece names its place in `stock`."""
    z, u = np.array([_step(legs) for legs in openings]).T
    shift, turn = np.array([_step(legs) for _, legs in pieces]).reshape(-1, 2).T
    trail, left = np.array([place for place, _ in pieces], dtype=np.intp), np.tile(stock, (len(z), 1))
    for depth in range(trails):
        rows, piece = np.nonzero(left[:, trail])
        if not len(rows):
            break
        z, u, left = z[rows] + u[rows] * shift[piece], u[rows] * turn[piece], left[rows]
        left[np.arange(len(rows)), trail[piece]] -= 1
        if depth:
            kept = np.unique(pose_cells(z, u, _CELL), return_index=True)[1]
            z, u, left = z[kept], u[kept], left[kept]
    return z + u * _step(out)[0], u


def moves(at: Position, vehicle: Vehicle, trails: int) -> tuple[Vectors, Vectors]:
    """The ends of its routes of so many trails, as centres and headings, from the origin facing east."""
    kit = Kit(at, vehicle.model_copy(update={"bolt": False}) if vehicle.bolt else vehicle)
    names, skids = list(kit.trails), (0, LEFT, RIGHT)
    reverses = [laid for laid in kit.pieces if kit.kind(laid) == "reverse"][:1]
    stock, found = tuple(map(kit.left, names)), []
    onward = [(names.index(laid.trail), laid) for laid in kit.pieces if kit.kind(laid) != "reverse"]
    for reverse in (None, *reverses):
        openings = [kit.opening(skid, reverse, trails > 1) for skid in skids]
        backwards = openings[0][1]
        pieces = tuple([(place, tuple(kit.legs(laid, backwards))) for place, laid in onward])
        starts, out = tuple(tuple(legs) for legs, _ in openings), tuple(kit.lead_out(backwards))
        found.append(_ends(starts, pieces, stock, out, trails - bool(reverse)))
    return np.concatenate([z for z, _ in found]), np.concatenate([u for _, u in found])


def stops(at: Position, vehicle: Vehicle, trails: int, ground: Ground) -> tuple[Vectors, Vectors]:
    """Those of its `moves` that end on the boards, and where it stands, since it may stall or crash."""
    (shift, turn), here, facing = (
        moves(at, vehicle, trails),
        complex(*vehicle.pose[:2]),
        rect(1, radians(vehicle.pose[2])),
    )
    z, u = np.append(here + facing * shift, here), np.append(facing * turn, facing)
    kept = to_edge(z, ground) > 0
    return z[kept], u[kept]


def rim(oval: Shape, angle: Numbers) -> Numbers:
    """From its centre to its rim, at this angle to its length."""
    return np.asarray(oval.a * oval.b / np.hypot(oval.b * np.cos(angle), oval.a * np.sin(angle)))


def extent(shape: Shape, squared_cosine: Numbers) -> Numbers:
    """How far an oval reaches from its centre, along a line at this angle to its length."""
    return np.asarray(np.sqrt(abs(shape.b**2 + (shape.a**2 - shape.b**2) * squared_cosine)))


def _ahead(local: Vectors, arc: Arc) -> Numbers:
    """How far each offset from a vehicle that faces east runs along the middle of this arc."""
    quarter = ARCS.index(arc)
    along = local.imag if quarter % 2 else local.real
    return along if quarter < 2 else -along


class Bearing:
    """How one thing lies from another, for many poses at once, with both taken to be ovals."""

    def __init__(
        self, offset: Vectors, own_heading: Vectors, other_heading: Vectors, own: Shape, other: Shape
    ) -> None:
        # Single precision is ample, and halves the time.
        line, ours, theirs = (np.asarray(part, np.complex64) for part in (offset, own_heading, other_heading))
        distance = np.maximum(abs(line), 0.01)
        way = line * (1 / distance)
        local, end_on = way * ours.conj(), (way * theirs.conj()).real ** 2
        self._gap = distance - extent(own, local.real**2) - extent(other, end_on)
        self._local = local
        # The cosine of 45 degrees plus half the angle that the other fills.
        sine = np.minimum(extent(other, 1 - end_on) / distance, 1)
        self._limit = 0.5**0.5 * (np.sqrt(1 - sine**2) - sine)

    def within(self, arcs: tuple[Arc, ...], reach: float) -> NDArray[np.bool_]:
        near = self._gap < reach
        if len(set(arcs)) < len(ARCS):
            along = [_ahead(self._local, arc) for arc in arcs]
            near = near & ((along[0] if len(along) == 1 else np.maximum.reduce(along)) > self._limit)
        return np.asarray(near)


class Prowl:
    """What a vehicle that has yet to move could bring its guns or its blows to bear on."""

    def __init__(self, at: Position, vehicle: Vehicle, ground: Ground) -> None:
        self._z, self._u = stops(at, vehicle, max(1, vehicle.vroom), ground)
        self._base = shape_of(at, vehicle)
        guns = profile_of(at, vehicle).guns if at.state.mobs[vehicle.seat].shooting else []
        self._arms = [*((gun.arcs, gun.range) for gun in guns), (ARCS, FIGHT_REACH)]
        self._ranges = {arc: max(reach for arcs, reach in self._arms if arc in arcs) for arc in ARCS}

    def reaches(self, target: Shape) -> bool:
        offsets = complex(target.x, target.y) - self._z
        distances = abs(offsets)
        nearest = distances.min(initial=np.inf)
        if nearest > max(self._ranges.values()) + self._base.a + target.a + _SURE:
            return False
        # Most often some stop has the target's centre well inside a gun's arc and range.
        local, least = offsets * self._u.conj(), self._base.b + target.b - _SURE
        inside = _WELL_INSIDE * distances + _SURE
        for arc, reach in self._ranges.items():
            if nearest < reach + least and (distances[_ahead(local, arc) > inside] < reach + least).any():
                return True
        seen = Bearing(offsets, self._u, np.array(rect(1, radians(target.heading))), self._base, target)
        return any(seen.within(*arm).any() for arm in self._arms)
