"""Which way to drive. Everything is valued in inches of road."""

from collections.abc import Iterator
from math import floor
from typing import NamedTuple

from rules.core.board.shapes import gap
from rules.rolling_road.attacks import impact
from rules.rolling_road.layout import Layout, Passage, towards
from rules.rolling_road.moves import Move, furthest
from rules.rolling_road.planning.odds import INCHES_A_POINT, breakthrough, collision_cost, ram_value
from rules.rolling_road.position import FRONT, REAR, hops, meeting, ram_strength, speed_bonus, speed_dice
from rules.rolling_road.state import LENGTH, SCROLL, WIDTH, Leg, Unit
from rules.rolling_road.sweeps import unit_vector

BEARINGS = (0, 15, -15, 30, -30, 45, -45, 65, -65, 90, -90, 135, -135, 180)
_ONWARD = [unit_vector(bearing) for bearing in (0, 25, -25, 50, -50, 85, -85)]
_ROLLS = {1: (2.0, 5.0), 2: (3.3, 5.6), 3: (4.1, 5.8)}
"""The mean of the worse half and of the better half of the rolls, by the number of dice."""
_EXIT, _LOST = 30.0, -60.0
_EXPOSED = 2 * SCROLL
"""A unit stands through two scrolls between its turns."""


class RacingLine(NamedTuple):
    value: float
    move: Move
    course: Passage


class _Threat(NamedTuple):
    west: float
    south: float
    east: float
    north: float
    holds: float
    """The chance that it stops the unit."""
    cost: float


class Lookout:
    """The road ahead of one unit."""

    def __init__(self, layout: Layout, unit: Unit) -> None:
        self.layout, self.unit = layout, unit
        at, shape = layout.at, layout.shapes[unit.id]
        self.start = shape
        self._rolls = [roll + speed_bonus(at, unit) for roll in _ROLLS[speed_dice(at, unit)]]
        turns = at.content.rounds - at.state.round + 1
        reach = turns * (sum(self._rolls) + 3.5 * hops(at, unit)) / (LENGTH - shape.x)
        self.hurry = 0.2 if reach < 0.75 else 1.0
        """What an inch is worth: little, once the exit is out of reach."""
        self._margin = shape.b
        self._threats = []
        for key in layout.scrolling:
            west, south, east, north = layout.shapes[key].bounds()
            thing = at.state.find(key)
            if thing and east > shape.x - 16 and south - 18 < shape.y < north + 18:
                box = (west - shape.a, south - shape.b - 0.05, east + shape.a, north + shape.b + 0.05)
                holds = 1 - breakthrough(at, thing, impact(at, thing, REAR, ram_strength(at, unit, FRONT)))
                self._threats.append(_Threat(*box, holds, collision_cost(at, unit)))

    def lines(self, leg: Leg, *, more_to_come: bool = False) -> list[RacingLine]:
        """The best first. With `more_to_come`, each is judged by where going flat out could lead from it."""
        value = self._onward if more_to_come else self._standing
        found = []
        for move in self._moves(leg):
            course = self.layout.course(self.unit, move)
            if self._cut_short(move, course, leg):
                inches = floor(course.length * 10) / 10
                move = Move(inches, move.bearing) if inches >= 0.5 else Move(0)
                course = self.layout.course(self.unit, move)
            if course.leaves:
                worth = LENGTH + _EXIT - abs(move.bearing) / 360 if course.leaves == "exited" else _LOST
            else:
                worth = value(*course.end[:2]) + self._bump(course, leg)
            found.append(RacingLine(worth, move, course))
        return sorted(found, key=lambda line: -line.value)

    def _cut_short(self, move: Move, course: Passage, leg: Leg) -> bool:
        """By a wall or a unit that it cannot ram. Such a move is offered at its true length."""
        other = self.layout.at.state.find(course.met or "")
        if other:
            return meeting(self.layout.at, self.unit, other, leg) == "stops at"
        return not course.leaves and course.length < move.distance

    def _moves(self, leg: Leg) -> Iterator[Move]:
        speed = self.unit.speed
        yield from (Move(furthest(speed, bearing, brakes=leg != "hop"), bearing) for bearing in BEARINGS)
        yield Move(0)
        yield from self.rams(leg).values()

    def rams(self, leg: Leg) -> dict[str, Move]:
        """For each enemy in reach, the move that hits it nose first."""
        at, ours, found = self.layout.at, self.layout.shapes[self.unit.id], {}
        for enemy in at.state.on_table(1 - self.unit.seat):
            theirs, reach = self.layout.shapes[enemy.id], 2 * self.unit.speed
            if meeting(at, self.unit, enemy, leg) != "stops at" and gap(ours, theirs, reach) < reach:
                bearing = towards(ours, theirs)[1]
                move = Move(furthest(self.unit.speed, bearing, brakes=True), bearing, bearing)
                if self.layout.course(self.unit, move).met == enemy.id:
                    found[enemy.id] = move
        return found

    def _bump(self, course: Passage, leg: Leg) -> float:
        at = self.layout.at
        other = at.state.find(course.met) if course.met else None
        how = meeting(at, self.unit, other, leg) if other else None
        if other and how == "rams":
            return INCHES_A_POINT * ram_value(at, self.unit, other)
        return -collision_cost(at, self.unit) if how == "hits" else 0.0

    def _onward(self, x: float, y: float) -> float:
        low, high = self._margin, WIDTH - self._margin
        return sum(
            max(self._standing(x + dx * roll, min(high, max(low, y + dy * roll))) for dx, dy in _ONWARD)
            for roll in self._rolls
        ) / len(self._rolls)

    def _standing(self, x: float, y: float) -> float:
        if x >= LENGTH:
            return LENGTH + _EXIT
        value = LENGTH - self.hurry * (LENGTH - x)
        for west, south, east, north, holds, cost in self._threats:
            if south < y < north and east > x:
                ahead, aside = max(0.0, west - x), min(y - south, north - y)
                if ahead < _EXPOSED:
                    pushed = holds * (SCROLL - ahead + holds * SCROLL if ahead < SCROLL else _EXPOSED - ahead)
                    value -= cost + pushed * (self.hurry + 2 * (pushed > x)) + 0.3 * aside
                elif ahead < 2 * _EXPOSED + SCROLL:
                    value -= 0.35 * aside
        for loot_x, loot_y in self.layout.at.state.objectives:
            if 0 < loot_x - x < _EXPOSED and abs(loot_y - y) < self._margin:
                value += INCHES_A_POINT
        return value
