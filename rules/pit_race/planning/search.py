"""Looks for the routes that can be expected to gain the most ground."""

from cmath import rect
from collections.abc import Callable, Iterator
from math import ceil, radians
from typing import NamedTuple

from rules.core.board.search import beam, cell
from rules.core.board.sight import wrapped
from rules.core.board.track import finished
from rules.core.engine.combat import at_most
from rules.pit_race.advice import next_pit
from rules.pit_race.course import pit_open
from rules.pit_race.handling import (
    CRAWL,
    LEAST_SPEED,
    MOST_THRUSTS,
    STEER,
    STEERS_APART,
    first_steer,
    most_gas,
    most_thrust,
    thrust_chance,
)
from rules.pit_race.notation import Route, Stretch
from rules.pit_race.planning.chart import Chart
from rules.pit_race.position import Position, shape_of
from rules.pit_race.state import Car
from rules.pit_race.travel import ahead, near_track

# All in inches of track.
_WIN, _STOP, _MISSED_PIT, _DAMAGE, _SPUN = 60.0, 22, 60, 14, 4
_FUSS, _BODY = 0.15, 0.45
_GAS_KEPT, _WIDTH, _SLACK = 8, 5, 2
_OVERSHOOTS = [1 - float(at_most(inches)) for inches in range(13)]


class Node(NamedTuple):
    route: Route
    z: complex
    heading: float
    passed: int
    station: float
    wanted: float
    ground: float = 0.0
    """Gained by getting here."""
    worth: float = 0.0
    """The ground, allowing for how it faces and what it has reached."""
    odds: float = 1.0
    expected: float = 0.0
    over: bool = False


def _expected(node: Node) -> float:
    return node.expected


def _place(node: Node) -> object:
    return cell((node.z.real, node.z.imag, node.heading))


class Search:
    def __init__(self, at: Position, car: Car, *, pitting: bool, spares_own: bool = True) -> None:
        self.at, self.car, self.pitting, self.chart = at, car, pitting, Chart(at, car)
        self._track, self._laps = at.content.track, at.state.laps
        z = complex(*car.pose[:2])
        start = Node(Route(), z, car.pose[2], car.passed, *self.chart.way(z, pitting))
        worth = -self.chart.awkwardness(z, start.heading, start.wanted)
        self.start = start._replace(worth=worth, expected=worth)
        self._chances = [
            [float(thrust_chance(at, car, made, steers)) for steers in (False, True)]
            for made in range(MOST_THRUSTS)
        ]
        self._most = [most_thrust(at, car, made) for made in range(MOST_THRUSTS)]
        self._own = [body.at for body in at.state.on_foot() if spares_own and body.seat == car.seat]
        gas = (node for node in self._gas() if self._spares_own(node.route))
        self.sure = sorted([self.start, *gas], key=lambda node: -node.expected)
        """Every route that takes no test, best first."""

    def _spares_own(self, route: Route) -> bool:
        """Whether it passes clear of the mob's own riders on foot."""
        if not self._own:
            return True
        pose, shape = self.car.pose, shape_of(self.at, self.car)
        track = [pose[:2]]
        for steer, length in (*route.gas, *route.thrusts):
            pose = ahead((pose[0], pose[1], pose[2] + steer), length)
            track.append(pose[:2])
        track.append(ahead(pose, shape.a - shape.b)[:2])
        return all(near_track(track, spot) > shape.b + _BODY for spot in self._own)

    def _go(self, node: Node, steer: int, length: float, met: str = "") -> Node:
        heading = node.heading + steer
        z = node.z + rect(length, radians(heading))
        passed = node.passed
        while self._track.crossing(passed, (node.z.real, node.z.imag), (z.real, z.imag)) is not None:
            passed += 1
        station, wanted = self.chart.way(z, self.pitting)
        lap = self.chart.lap
        ground = node.ground + (station - node.station + lap / 2) % lap - lap / 2
        if finished(passed, self._laps):
            worth, over = _WIN, True
        elif met == "pit":
            worth, over = ground + _STOP - length / 100, True
        elif self.pitting and passed > next_pit(self.car):
            worth, over = -_MISSED_PIT, True
        else:
            worth, over = ground - self.chart.awkwardness(z, heading, wanted), False
        # Of routes that are as good, the one with fewer steers is easier to read.
        worth -= _FUSS * bool(steer)
        return Node(node.route, z, heading, passed, station, wanted, ground, worth, node.odds, worth, over)

    def _steers(self, node: Node, most: int = STEER, *, wide: bool = True) -> set[int]:
        aim = 5 * round(wrapped(node.wanted - node.heading) / 5)
        near = [aim, aim - 15, aim - 35, 0, *([aim - 5, aim + 15, STEER, -STEER] if wide else [])]
        return {max(-most, min(most, steer)) for steer in near}

    def _reaches(self, node: Node, steer: int, most: int) -> tuple[int, Node]:
        """As far as it can go untouched, or into the pit."""
        room, thing = self.chart.clear(node.z, node.heading + steer)
        if thing == "pit" and self.pitting and room + 0.4 < most:
            there = self._go(node, steer, room, "pit")
            if pit_open(self.car, there.passed):
                return min(most, max(LEAST_SPEED, ceil(room + _SLACK))), there
        length = min(most, int(room))
        return length, self._go(node, steer, length)

    def _gas(self) -> Iterator[Node]:
        start, car = self.start, self.car
        if car.gassed:
            return
        most = most_gas(car)
        for steer in sorted(self._steers(start, first_steer(self.at, car))) if most else ():
            reach, node = self._reaches(start, steer, most)
            yield node._replace(route=Route((Stretch(steer, reach),)))
            for first in (
                length for length in {STEERS_APART, most // 2, most - 3} if STEERS_APART <= length <= reach
            ):
                turning = self._go(start, steer, first)
                for second in sorted(self._steers(turning, wide=False) - {0}) if not turning.over else ():
                    rest, node = self._reaches(turning, second, most - first)
                    yield node._replace(route=Route((Stretch(steer, first), Stretch(second, rest))))
        for steer in {
            5 * round(wrapped(start.wanted - start.heading + side) / 5) for side in (0, -30, 30, -70)
        }:
            length, node = self._reaches(start, steer, CRAWL)
            yield node._replace(
                route=Route((Stretch(steer, length),), crawl=True), over=True, expected=node.expected - 1
            )

    def _thrusts(self, node: Node) -> Iterator[Node]:
        made = self.car.thrusts + len(node.route.thrusts)
        if node.over or made == MOST_THRUSTS:
            return
        room, thing = self.chart.clear(node.z, node.heading)
        hurt = _DAMAGE * _OVERSHOOTS[min(12, int(room))] if thing in ("infield", "car") else 0
        slid = self._go(node, 0, min(7, room)).worth - hurt - node.worth
        for steer in sorted(self._steers(node)):
            chance, failed = self._chances[made][bool(steer)], slid if steer else slid / 2 - _SPUN / 2
            length, longest = self._reaches(node, steer, self._most[made])
            tried = [(length, longest)]
            if length >= 9 and not longest.over and longest.worth < longest.ground - 3:
                tried.append((length - 5, self._go(node, steer, length - 5)))
            for length, there in tried:
                gain = chance * (there.worth - node.worth) + (1 - chance) * failed
                if length < LEAST_SPEED or gain <= 0:
                    continue
                route = Route(node.route.gas, (*node.route.thrusts, Stretch(steer, length)))
                if self._spares_own(route):
                    yield there._replace(
                        route=route, odds=node.odds * chance, expected=node.expected + node.odds * gain
                    )

    def routes(self) -> list[Node]:
        """Whole routes, best first."""
        starts: dict[object, Node] = {}
        for node in self.sure:
            starts.setdefault(_place(node), node)
        kept = list(starts.values())[:_GAS_KEPT]
        if self.start not in kept:
            kept += [self.start] * (self.car.dry or self.car.gassed)
        return beam(kept, self._thrusts, _expected, _place, _WIDTH)

    def keeping(self, keeps: Callable[[Node], bool]) -> list[Node]:
        """Routes that gain ground, and of which every stretch ends where it is wanted. It looks only a little."""
        starts = [node for node in self.sure if node.ground > 0 and keeps(node)][:1]
        return beam(starts, lambda node: filter(keeps, self._thrusts(node)), _expected, _place, 1)
