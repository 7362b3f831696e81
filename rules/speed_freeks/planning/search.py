"""A beam search over routes. It is rough: what it finds is checked by the real `travel` before it is shown."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property, lru_cache
from itertools import product
from operator import attrgetter
from typing import Self

import numpy as np
from numpy.typing import NDArray

from rules.core.board.batch import CLEAR, EDGE, Indices, Numbers, Traffic, Vectors
from rules.core.board.paths import Leg, Path
from rules.core.board.shapes import TOLERANCE
from rules.speed_freeks.planning.appraisal import DEATH, Appraisal, Outlook
from rules.speed_freeks.planning.reach import pose_cells, rim
from rules.speed_freeks.position import shape_of, solids_round
from rules.speed_freeks.routes import LEFT, RIGHT, TEST_MODIFIERS, Kit, Laid, Route

_LOOKS = 4
"""Poses tested along each trail."""
_NO_TRAIL = -1


@dataclass(frozen=True)
class Drafts:
    """Routes so far, a row each."""

    z: Vectors
    u: Vectors
    """The direction of travel."""
    backwards: NDArray[np.bool_]
    skid: Indices
    pieces: Indices
    left: Indices
    """Of each trail."""
    risk: Indices
    """The piloting modifier for its trails."""
    markers: Indices
    met: Indices

    def __getitem__(self, rows: Indices | NDArray[np.bool_]) -> Self:
        picked = rows.nonzero()[0] if rows.dtype == bool else rows
        return type(self)(*[column.take(picked, axis=0) for column in _columns(self)])

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        return cls(*map(np.concatenate, zip(*map(_columns, parts), strict=True)))

    @cached_property
    def heading(self) -> Vectors:
        return np.where(self.backwards, -self.u, self.u)


_columns = attrgetter(*(column.name for column in fields(Drafts)))


@lru_cache(maxsize=1024)
def _looks(legs: tuple[Leg, ...]) -> Vectors:
    """Places and headings at even strides along these legs, from the origin facing east."""
    path, length = Path((0, 0, 0), legs), sum(leg.sweep(0) for leg in legs)
    poses = np.array([path.pose(path.later(0, length * (n + 1) / _LOOKS, 0)) for n in range(_LOOKS)])
    return np.array([poses[:, 0] + 1j * poses[:, 1], np.exp(1j * np.radians(poses[:, 2]))])


class Search:
    """Many whole routes that begin like `stem`, which says whether to tunnel and to boost.

    A `wish` values where they end, in place of the appraisal.
    """

    def __init__(
        self, kit: Kit, appraisal: Appraisal, stem: Route, wish: Callable[[Drafts], Numbers] | None = None
    ) -> None:
        self.kit, self.appraisal, self.stem, self._wish = kit, appraisal, stem, wish
        self.solids = solids_round(kit.at, kit.vehicle)
        self._base = shape_of(kit.at, kit.vehicle)
        self._traffic = Traffic(self._base, [shape_of(kit.at, s) for s in self.solids], appraisal.ground)
        self._lengths = kit.lengths(stem.boosts)
        self._pieces, trails = kit.pieces, list(kit.trails)
        self._trail = np.array([trails.index(laid.trail) for laid in self._pieces])
        self._risk = np.array([TEST_MODIFIERS[kit.kind(laid)] for laid in self._pieces])
        self._kinds = np.array([trail.kind for trail in kit.trails.values()])
        self._templates = np.array([_looks(tuple(kit.legs(laid, False))) for laid in self._pieces])
        self._spins = np.array(
            [[float(kit.spin_chance(kit.modifier(r, s))) for s in (0, 1)] for r in range(3)]
        )
        # Indexed by what was met, so that EDGE and CLEAR fall on the last two.
        self._crashes = np.array([*(appraisal.ram(solid) for solid in self.solids), DEATH, 0])

        self.ends = self._run()
        self.outlook, self.spin, self.value = self._judged(self.ends)

    def route(self, row: int) -> Route:
        trails = tuple(self._pieces[piece] for piece in self.ends.pieces[row].tolist() if piece != _NO_TRAIL)
        return self.kit.filled(replace(self.stem, trails=trails, skid=int(self.ends.skid[row])))

    def distinct(self, merit: Numbers, cell: float) -> Indices:
        """Rows that stay on the board, the best first, and no two that end alike in a square of this side."""
        ends, order = self.ends, np.argsort(-merit, kind="stable")
        order = order[ends.met[order] != EDGE]
        cells = pose_cells(ends.z, ends.heading, cell) + 1e8 * ends.met
        return np.asarray(order[np.sort(np.unique(cells[order], return_index=True)[1])])

    def _run(self) -> Drafts:
        ends, last = [], self._lengths[-1]
        reverses = [laid for laid in self._pieces if self.kit.kind(laid) == "reverse"]
        opened = self._openings([None, *reverses], last > 1)
        forwards = opened.pieces[:, 0] == _NO_TRAIL
        beam, reversed_already = opened[forwards], opened[~forwards]
        if last > 1 and 1 in self._lengths:
            ends += [self._finished(self._openings([laid], False)) for laid in reverses]
        for depth in range(last):
            ends.append(beam[beam.met != CLEAR])
            beam = self._extended(self._narrowed(beam[beam.met == CLEAR]), depth)
            if depth + 1 in self._lengths:
                whole = beam.met == CLEAR
            else:
                whole = (beam.met == CLEAR) & ~beam.left[:, self._kinds == "basic"].any(axis=1)
            ends.append(self._finished(beam[whole]))
            if depth == 0:
                if last == 1:
                    firsts = reversed_already.pieces[:, 0]
                    ends += [
                        self._finished(reversed_already[firsts == self._pieces.index(r)]) for r in reverses
                    ]
                beam = Drafts.joined([beam, reversed_already])
        return Drafts.joined([*ends, beam[beam.met != CLEAR]])

    def _openings(self, reverses: Sequence[Laid | None], more: bool) -> Drafts:
        """Each skid, before each of these first trails."""
        firsts, skids = zip(*product(reverses, (0, LEFT, RIGHT)), strict=True)
        openings = [self.kit.opening(skid, first, more) for skid, first in zip(skids, firsts, strict=True)]
        pieces = np.full((len(skids), self._lengths[-1]), _NO_TRAIL)
        pieces[:, 0] = [self._pieces.index(first) if first else _NO_TRAIL for first in firsts]
        stock = np.array([self.kit.left(trail) for trail in self.kit.trails]) * (self._kinds != "reverse")
        if self.kit.borrowed(Route()) < self.kit.profile.spare_trails:
            stock[np.flatnonzero((self._kinds == "spe") & (stock == 0))[:1]] = 1
        zeros = np.zeros(len(skids), dtype=np.intp)
        start = Drafts(
            z=np.full(len(skids), complex(self._base.x, self._base.y)),
            u=np.full(len(skids), np.exp(1j * np.radians(self._base.heading))),
            backwards=np.array([backwards for _, backwards in openings]),
            skid=np.array(skids),
            pieces=pieces,
            left=np.tile(stock, (len(skids), 1)),
            risk=zeros,
            markers=zeros,
            met=zeros + CLEAR,
        )
        moved = self._along(start, np.array([_looks(tuple(legs)) for legs, _ in openings]))
        return replace(moved, u=moved.heading)

    def _extended(self, beam: Drafts, depth: int) -> Drafts:
        rows, piece = np.nonzero(beam.left[:, self._trail])
        drafts = beam[rows]
        drafts.pieces[:, depth] = piece
        drafts.left[np.arange(len(rows)), self._trail[piece]] -= 1
        drafts.left[self._risk[piece] == TEST_MODIFIERS["klass"]] *= self._kinds != "klass"
        np.maximum(drafts.risk, self._risk[piece], out=drafts.risk)
        return self._along(drafts, self._templates[piece])

    def _finished(self, drafts: Drafts) -> Drafts:
        stopped = (drafts.met != CLEAR).any()
        clear = drafts[drafts.met == CLEAR] if stopped else drafts
        ends = self._along(clear, _looks(tuple(self.kit.lead_out(False)))[None, :, 1::2])
        if self.stem.tunnel:
            ends = ends[(self._traffic.met(ends.z, ends.u) == CLEAR) | (ends.met == EDGE)]
        return Drafts.joined([ends, drafts[drafts.met != CLEAR]]) if stopped else ends

    def _along(self, drafts: Drafts, looks: Vectors) -> Drafts:
        """Each draft moved on through its looks, as far as the last one before it meets something."""
        z, u = drafts.z[:, None] + drafts.u[:, None] * looks[:, 0], drafts.u[:, None] * looks[:, 1]
        met = self._traffic.met(z.ravel(), u.ravel()).reshape(z.shape)
        if self.stem.tunnel:
            met[met != EDGE] = CLEAR
        rows, first = np.arange(len(z)), (met != CLEAR).argmax(axis=1)
        stopped = met[rows, first]
        last = np.where(stopped == CLEAR, z.shape[1], first)
        z, u = np.concatenate([drafts.z[:, None], z], axis=1), np.concatenate([drafts.u[:, None], u], axis=1)
        markers = drafts.markers
        if course := self.appraisal.scenario.course:
            steps = np.array([complex(*step) for step in course.steps])
            wanted = steps[(self.kit.vehicle.passed + markers) % len(steps)]
            way = (wanted[:, None] - z) * u.conj()
            apart = abs(way)
            near = apart <= course.reach + self._base.a + TOLERANCE
            near[near] = apart[near] <= course.reach + rim(self._base, np.angle(way[near]))
            markers = markers + (near & (np.arange(z.shape[1]) <= last[:, None])).any(axis=1)
        return replace(drafts, z=z[rows, last], u=u[rows, last], markers=markers, met=stopped)

    def _narrowed(self, beam: Drafts) -> Drafts:
        """The most promising, and as many again spread over the rest, with no two much alike."""
        width = self.appraisal.beam_width
        if len(beam.z) <= width:
            return beam
        lead = self._base.a * beam.u
        order = np.argsort(-self._judged(replace(beam, z=beam.z + lead))[2], kind="stable")
        cells = pose_cells(beam.z, beam.u, 2)
        distinct = order[np.sort(np.unique(cells[order] + 1e8 * beam.backwards[order], return_index=True)[1])]
        best, rest = distinct[: width // 2], distinct[width // 2 :]
        return beam[np.concatenate([best, rest[:: max(1, 2 * len(rest) // width)]])]

    def fuss(self, drafts: Drafts) -> Numbers:
        """A little against a Klass trail, a skid or a reverse, so that none is used for nothing."""
        klass = self.appraisal.klass_worth * (drafts.risk == TEST_MODIFIERS["klass"])
        return np.asarray(klass + 0.02 * abs(drafts.skid) + 0.05 * drafts.backwards)

    def _judged(self, drafts: Drafts) -> tuple[Outlook, Numbers, Numbers]:
        outlook = self.appraisal.outlook(drafts.z, drafts.heading, drafts.markers)
        spin = self._spins[drafts.risk, abs(drafts.skid)]
        if self._wish:
            return outlook, spin, self._wish(drafts) - 4 * spin - self.fuss(drafts)
        value = (
            outlook.attack
            - outlook.threat
            - outlook.risk
            + outlook.goal
            + self._crashes[drafts.met]
            - self.fuss(drafts)
        )
        return outlook, spin, value - spin * (0.6 * outlook.attack + outlook.spin)
