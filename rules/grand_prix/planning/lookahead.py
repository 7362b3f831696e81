"""Weighs many routes at once, roughly, by the rounds that each leaves to the flag.

Places and unit headings are complex numbers. A vehicle is taken for a disc, so what wins here is checked
by `forecast` before anyone is offered it.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from math import pi
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.core.board.batch import Indices, Numbers, Vectors, to_boxes
from rules.core.board.shapes import rectangle
from rules.core.board.track import GATES
from rules.core.engine import combat
from rules.grand_prix import odds
from rules.grand_prix.content.parts import SLOWEST
from rules.grand_prix.ground import ROUGH, difficult, is_parked
from rules.grand_prix.position import Position, base_of, laps_of, to_flag, track_of
from rules.grand_prix.routes import EASY, FULL, TIGHT
from rules.grand_prix.state import Racer

_PACE = 16.0
"""Inches of the middle of the track in a usual round."""
_AIM_AHEAD, _ASKEW, _STOP, _NEAR_WALL, _MISSED_TURN, _SAMPLES = 16.0, 0.7, 2.0, 0.3, 0.3, 5
_MOVES = np.array(
    [(0, 0), (0, EASY), (0, FULL), (0, TIGHT), (0.5, FULL), (0.5, TIGHT), (0, -EASY), (0, -FULL), (0, -TIGHT)]
)
"""The share of a later round that is driven straight first, and the bend after that."""


class Shapes(NamedTuple):
    """Routes from the origin, heading east: a row of points each, and the heading that it ends on."""

    points: Vectors
    turn: Vectors


def shapes(straight: Numbers, curvature: Numbers, curve: Numbers, distances: Numbers) -> Shapes:
    """Each goes `straight`, turns for `curve` inches and goes straight again."""
    before, rate, during = straight[:, None], curvature[:, None], curve[:, None]
    bent = np.clip(distances - before, 0, during)
    half = rate * bent / 2
    arc = bent * np.sinc(half / pi) * np.exp(1j * half)
    points = (
        np.minimum(distances, before) + arc + np.maximum(distances - before - during, 0) * np.exp(2j * half)
    )
    return Shapes(points, np.exp(2j * half[:, -1]))


@lru_cache(maxsize=512)
def _usual_moves(speed: float, turbo: float) -> Shapes:
    straight, count = _MOVES[:, 0] * speed, _SAMPLES + bool(turbo)
    distances = np.linspace(0, speed + turbo, count + 1)[1:]
    return shapes(straight + turbo, _MOVES[:, 1] / speed, speed - straight, distances)


class Swept(NamedTuple):
    """For each start and each route from it."""

    cost: Numbers
    """All of it, if the route ends early or finishes the race."""
    over: NDArray[np.bool_]
    z: Vectors
    u: Vectors
    to_go: Numbers

    def only(self, indices: Indices) -> "Swept":
        """These routes, counted through every start in turn."""
        parts: list[NDArray[Any]] = [part.ravel()[indices] for part in self]
        return Swept(*parts)


class Lookahead:
    def __init__(self, at: Position, racer: Racer) -> None:
        self.at, self.racer, self.track = at, racer, track_of(at)
        base, self.middle = base_of(at, racer), (self.track.infield + self.track.reach) / 2
        self.lap = self.track.length(self.middle)
        self.to_go = to_flag(at, racer.gates, racer.pose)
        if racer.gates < laps_of(at) * GATES:
            # A missed gate makes progress run backwards, and the way on is the way to it.
            self.to_go = max(self.to_go, self.lap / GATES)
        self.radius = (base.a + 2 * base.b) / 3 + 0.3
        self.solids = [*map(rectangle, self.track.boulders)]
        self.parked = [base_of(at, rival) for rival in at.state.rivals(racer.seat) if is_parked(rival)]
        self.patches = difficult(at)
        self.damage = odds.damage_cost(at, racer)
        self.top_gear, self.handling = racer.team.top_gear(at.content), racer.team.handling(at.content)
        self.skill = racer.team.pools["skill"]
        self.risk = cache(self._risk)
        self._moves = cache(self._moves_in)

    def _risk(self, gear: int, modifier: int = 0, extra: float = 0.0) -> float:
        """What a test costs on average. Skill points are cheaper the more there are for the distance left."""
        need, failure = min(odds.HARDEST, gear - modifier - self.handling), odds.OUT_OF_CONTROL + extra
        point = min(0.8, 0.1 + self.to_go / _PACE / (6 * self.skill)) if self.skill else 0.0
        saved = sum(
            max(0.0, failure - gap * point)
            for gap in range(1, min(need - 1, odds.USUAL_SPEND, self.skill) + 1)
        )
        return float(1 - combat.chance(need)) * failure - saved / 6

    def turn_risk(self, gear: int, bends: Numbers) -> Numbers:
        plain, tight = (self.risk(gear, modifier, _MISSED_TURN) for modifier in (0, -1))
        return np.asarray(np.where(abs(bends) > FULL, tight, plain) * (bends != 0))

    def _polar(self, z: Vectors) -> tuple[Numbers, Vectors]:
        """`Track._from_spine`, for many places."""
        z = z - complex(self.track.width, self.track.height) / 2
        along = np.minimum(np.maximum(z.real, -self.track.straight / 2), self.track.straight / 2)
        return along, z - along

    def _offset(self, z: Vectors) -> Numbers:
        return np.asarray(np.abs(self._polar(z)[1]))

    def _station(self, z: Vectors) -> Numbers:
        along, out = self._polar(z)
        turned = np.angle(out * -1j) + pi
        turned = np.where(out.real == 0, pi * (out.imag > 0), turned)
        return np.asarray(np.where(turned < pi, along, self.track.straight - along) + turned * self.middle)

    def _room(self, z: Vectors, offset: Numbers, *, now: bool) -> Numbers:
        solids = [*self.solids, *(self.parked if now else ())]
        room = offset - self.track.infield
        return np.minimum(room, to_boxes(z.ravel(), solids).reshape(z.shape)) if solids else room

    def _to_fence(self, z: Vectors) -> Numbers:
        width, height = self.track.width / 2, self.track.height / 2
        return np.asarray(np.minimum(width - abs(z.real - width), height - abs(z.imag - height)))

    def sweep(self, z: Vectors, u: Vectors, to_go: Numbers, routes: Shapes, gear: int, *, now: bool) -> Swept:
        points = z[:, None, None] + u[:, None, None] * routes.points
        offset, count = self._offset(points), points.shape[2]
        gained = (
            self._station(points) - self._station(z)[:, None, None] + self.lap / 2
        ) % self.lap - self.lap / 2
        left, room = to_go[:, None, None] - gained, self._room(points, offset, now=now)
        # One that starts closer than a disc allows may stay as close.
        spare = np.minimum(self.radius, self._room(z, self._offset(z), now=now) - 0.05)[:, None, None]
        crashes = room < spare
        fenced = self._to_fence(points) < np.minimum(self.radius, self._to_fence(z) - 0.05)[:, None, None]
        ends = crashes | fenced | (left <= 0)
        over = np.asarray(ends.any(axis=2))
        last = np.where(over, ends.argmax(axis=2), count - 1)[..., None]
        driven = np.arange(count) <= last
        at_end = np.arange(over.size).reshape(over.shape) * count + last[..., 0]

        crossed = self.racer.crossed if now else ()
        tests = np.zeros(over.shape)
        if self.track.outer is not None and ROUGH not in crossed:
            tests += ((offset > self.track.outer - self.radius) & driven).any(axis=2)
        for key, patch in self.patches.items():
            if key not in crossed:
                local = (points - complex(patch.x, patch.y)) * np.exp(-1j * np.radians(patch.heading))
                inside = (abs(local.real) < patch.a + self.radius) & (abs(local.imag) < patch.b + self.radius)
                tests += (inside & driven).any(axis=2)
        short, hit = left.take(at_end), crashes.take(at_end)
        closeness = np.clip(1 - (np.where(driven, room, np.inf).min(axis=2) - self.radius) / 3, 0, 1)
        cost = tests * self.risk(gear) + closeness * _NEAR_WALL * (
            1 - float(combat.chance(gear - self.handling)) + 0.2
        )
        home = (short <= 0) & ~hit
        ending = np.where(home, (last[..., 0] + 1) / count + short / _PACE, 1 + short / _PACE + _STOP)
        cost += np.where(over, ending, 1) + hit * (0.5 + gear * self.damage)
        return Swept(cost, over, points[..., -1], u[:, None] * routes.turn, short)

    def total(self, swept: Swept, gear: int | None) -> Numbers:
        """With a `gear`, the round after is searched too."""
        going, after = ~swept.over, np.zeros(swept.cost.shape)
        z, u, to_go = swept.z[going], swept.u[going], swept.to_go[going]
        if gear is None:
            after[going] = self._guess(z, u, to_go)
        elif z.size:
            gears = range(max(1, gear - 1), min(self.top_gear, gear + 1) + 1)
            after[going] = np.min([self.in_gear(z, u, to_go, one) for one in gears], axis=0)
        return np.asarray(swept.cost + after)

    def in_gear(
        self, z: Vectors, u: Vectors, to_go: Numbers, gear: int, *, turbo: float = 0.0, deep: bool = False
    ) -> Numbers:
        """The best that can be done from each start, on average over a low and a high roll for speed."""
        routes, risks = self._moves(gear, turbo)
        totals = self.total(self.sweep(z, u, to_go, routes, gear, now=False), gear if deep else None)
        return np.asarray((totals.reshape(len(z), -1, len(_MOVES)) + risks).min(axis=2).mean(axis=1))

    def _moves_in(self, gear: int, turbo: float) -> tuple[Shapes, Numbers]:
        """The usual moves at each roll, and what each one's turn costs."""
        base, dice = self.racer.team.speed(self.at.content, gear)
        speeds = sorted({max(SLOWEST, base + 3.5 * dice + way * 1.9 * dice**0.5) for way in (-1, 1)})
        moves = [_usual_moves(speed, turbo) for speed in speeds]
        routes = Shapes(*(np.concatenate(part) for part in zip(*moves, strict=True)))
        return routes, self.turn_risk(gear, _MOVES[:, 1])

    def _guess(self, z: Vectors, u: Vectors, to_go: Numbers) -> Numbers:
        """The distance left, and the turn that it would take to head for the middle of the track."""
        half, side = self.track.straight / 2, self.lap / 2
        far, run = np.divmod((self._station(z) + _AIM_AHEAD + half) % self.lap, side)
        turned = np.maximum(0, run - 2 * half) / self.middle
        aim = (np.minimum(run, 2 * half) - half - 1j * self.middle * np.exp(1j * turned)) * (1 - 2 * far)
        askew = abs(np.angle((aim + complex(self.track.width, self.track.height) / 2 - z) / u))
        return np.asarray(to_go / _PACE + _ASKEW * askew * np.minimum(1, to_go / _AIM_AHEAD))


def start(poses: Sequence[tuple[float, float, float]]) -> tuple[Vectors, Vectors]:
    x, y, heading = np.array(poses).T
    return x + 1j * y, np.exp(1j * np.radians(heading))
