"""The routes worth offering: a straight, one curve and a straight again, ranked by `Lookahead`."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, reduce
from itertools import chain, islice
from math import ceil

import numpy as np

from rules.core.board.batch import Numbers, to_boxes
from rules.core.board.scene import Point
from rules.core.board.search import alike, different
from rules.core.board.shapes import rectangle
from rules.grand_prix import odds
from rules.grand_prix.ground import can_jump, clear_spot
from rules.grand_prix.planning.danger import cornered
from rules.grand_prix.planning.forecast import Forecast, forecast
from rules.grand_prix.planning.lookahead import Lookahead, Swept, shapes, start
from rules.grand_prix.planning.traffic import crowding
from rules.grand_prix.position import Position, to_flag, track_of
from rules.grand_prix.routes import EASY, FULL, TIGHT, Route, Stretch
from rules.grand_prix.state import Racer

_BENDS = (EASY, FULL, TIGHT, -EASY, -FULL, -TIGHT)
_FACINGS = (0, 20, 40, -20, -40, 70, -70, 110, -110)
_SEARCHED, _TRIED, _OFFERED = 48, 8, 6
_BUMP = 1.5
"""Rounds lost to a collision, besides its test. The queue behind it costs more than the hit."""
_SENSIBLE = 2.0
"""Rounds lost against the best route, beyond which a route is not offered."""


class Search:
    def __init__(self, at: Position, racer: Racer) -> None:
        self.at, self.racer, self.move = at, racer, ceil(racer.left)
        track, (x, y, _) = track_of(at), racer.pose
        self.faces = (
            [round(track.direction((x, y)) + by) % 360 for by in _FACINGS] if racer.stopped else [None]
        )
        self.curves = [(0, 0.0, 0)] + [
            (before, bend, during)
            for before in range(0, self.move - 1, max(3, self.move // 5))
            for bend in _BENDS
            for during in sorted({ceil((self.move - before) * share / 3) for share in (1, 2, 3)} - {1})
        ]
        self._forecasts: dict[int, Forecast] = {}

    def _curve(self, index: int) -> tuple[int, float, int]:
        return self.curves[index % len(self.curves)]

    def _tests(self, index: int) -> int:
        return abs(Stretch(1, self._curve(index)[1]).grip)

    def route(self, index: int) -> Route:
        before, bend, during = self._curve(index)
        route = (
            Route(face=self.faces[index // len(self.curves)])
            .plus(Stretch(before))
            .plus(Stretch(during, bend))
        )
        return route.plus(Stretch(self.move - before - during))

    def seen(self, index: int) -> Forecast:
        if index not in self._forecasts:
            self._forecasts[index] = forecast(self.at, self.racer, self.route(index))
        return self._forecasts[index]

    @cached_property
    def _weighed(self) -> tuple[Numbers, Numbers, Swept]:
        at, racer, ahead = self.at, self.racer, Lookahead(self.at, self.racer)
        before, bends, during = np.array(self.curves).T
        reach = racer.turbo + racer.left
        distances = np.linspace(0, reach, ceil(reach / 1.5) + 1)[1:]
        routes = shapes(before + racer.turbo, bends / racer.speed, during, distances)
        z, u = start(
            [racer.pose if f is None else clear_spot(at, racer, (*racer.pose[:2], f)) for f in self.faces]
        )
        swept = ahead.sweep(z, u, np.full(len(z), ahead.to_go), routes, racer.gear, now=True)
        tested = [not Stretch(1, bend).allowed_by(racer.grip) for bend in bends.tolist()]
        # A shade against curves, so that of two routes that do as well the plainer wins.
        cost = swept.cost + ahead.turn_risk(racer.gear, bends) * tested + 0.02 * abs(bends)
        points = z[:, None, None] + u[:, None, None] * routes.points
        cost += sum(crowding(at, racer, points, distances).values()) * (_BUMP + ahead.risk(racer.gear))
        swept = swept._replace(cost=cost).only(np.arange(cost.size))
        # Only the more promising are searched a round further on.
        rough = ahead.total(swept, None)
        kept = np.argsort(rough, kind="stable")[:_SEARCHED]
        totals = rough + odds.DESTROYED
        totals[kept] = ahead.total(swept.only(kept), racer.gear)
        return totals, rough, swept

    @cached_property
    def ranked(self) -> list[int]:
        return [int(index) for index in np.argsort(self._weighed[0], kind="stable")]

    def _clean(
        self, indices: Iterable[int], wanted: Callable[[Forecast], bool] = lambda seen: True
    ) -> Iterator[Forecast]:
        """Those that neither crash nor leave a crash for the next round."""
        tried = filter(wanted, map(self.seen, islice(indices, _TRIED)))
        return (seen for seen in tried if not seen.stop and not cornered(self.at, self.racer, seen))

    def best(self) -> Forecast:
        # Close to a wall the ranking can be wrong, and the way out is to turn hard at once.
        escapes = (i for i in self.ranked if self._curve(i)[0] == 0 and abs(self._curve(i)[1]) == TIGHT)
        clean = next(chain(self._clean(self.ranked), self._clean(escapes)), None)
        if clean and clean.home and clean.chance < 1:
            # Ground beyond the line is worth nothing, so the surest way over it is the best.
            gentlest = sorted(self.ranked, key=self._tests)
            over = [i for i in gentlest if not self._curve(i)[1] or self._weighed[2].to_go[i] <= 0]
            return max([clean, *self._clean(over, lambda seen: seen.home)], key=lambda seen: seen.chance)
        unstopped = (seen for seen in self._forecasts.values() if not seen.stop)
        return clean or next(unstopped, None) or self.seen(self.ranked[0])

    def nearest(self, spot: Point) -> Forecast:
        """The route that ends nearest, and if possible without a crash."""
        order = np.argsort(abs(self._weighed[2].z - complex(*spot)), kind="stable").tolist()
        return next(self._clean(order), None) or self.seen(order[0])

    def offers(self) -> list[tuple[str, Forecast]]:
        (_, rough, swept), track, best = self._weighed, track_of(self.at), self.best()
        sound = [index for index in self.ranked if rough[index] <= rough.min() + _SENSIBLE]

        def offset(index: int) -> float:
            return track.offset((swept.z[index].real, swept.z[index].imag))

        def to_go(index: int) -> float:
            return float(swept.to_go[index])

        def gain(seen: Forecast) -> float:
            return track.progress(seen.gates, seen.end) - track.progress(best.gates, best.end)

        def aside(side: int) -> Iterator[Forecast]:
            found = [index for index in sound if side * (offset(index) - track.offset(best.end)) > 1]
            found.sort(key=lambda index: -side * offset(index))
            return self._clean(
                found, lambda seen: side * (track.offset(seen.end) - track.offset(best.end)) > 1
            )

        gentler = [
            index
            for index in self.ranked
            if self._tests(index) == 1 or (index in sound and not self._tests(index))
        ]
        here = to_flag(self.at, best.gates, best.end)
        further = sorted((index for index in sound if to_go(index) < here and not best.home), key=to_go)
        intents = [
            ("No way clear" if best.stop else "Racing line", [best]),
            ("Safer", self._clean(gentler * (best.chance < 1), lambda seen: seen.chance > best.chance)),
            ("Further", self._clean(further, lambda seen: gain(seen) > 1)),
            ("Jump", self._jumps()),
            ("Straight on", self._clean([] if self.racer.stopped else [0])),
            ("Inside", aside(-1)),
            ("Outside", aside(1)),
        ]

        def same(one: Forecast, other: Forecast) -> bool:
            return (
                one.route.jump == other.route.jump
                and one.chance <= other.chance
                and alike(one.end, other.end, 1.5)
            )

        return list(different(intents, same, _OFFERED))

    def _jumps(self) -> Iterator[Forecast]:
        """Off a ramp, or for a skimmer over something that is in its way."""
        at, racer, track = self.at, self.racer, track_of(self.at)
        skims = racer.team.chassis(at.content).skims
        [to_ramp] = to_boxes(start([racer.pose])[0], [*map(rectangle, track.ramps)])
        if racer.gear == 1 or not (skims or to_ramp < racer.turbo + racer.left):
            return
        for index in [0, *self.ranked[: _TRIED if skims else _SEARCHED]]:
            if skims and not (self.seen(index).bad_ground or self.seen(index).stop):
                continue
            inches = [
                Stretch(1, bend) for length, bend in self.route(index).stretches for _ in range(int(length))
            ]
            pose = Stretch(racer.turbo).leg(racer.speed).pose(racer.pose, 1)
            for count, inch in enumerate(inches):
                if can_jump(at, racer, pose) and not (skims and any(later.bend for later in inches[count:])):
                    run_up = reduce(Route.plus, inches[:count], Route())
                    seen = forecast(at, racer, Route(run_up.stretches, jump=True))
                    onward = track.progress(seen.gates, seen.end) > track.progress(racer.gates, racer.pose)
                    if onward and not seen.stop and can_jump(at, racer, forecast(at, racer, run_up).end):
                        yield seen
                    break
                pose = inch.leg(racer.speed).pose(pose, 1)
