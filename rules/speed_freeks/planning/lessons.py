"""Routes for the tutorial. None needs what has yet to be taught, and the first is plainly the best."""

from collections.abc import Iterator
from itertools import product
from math import dist

import numpy as np

from rules.core.board.batch import CLEAR, Numbers
from rules.core.board.planner import FIRST_SUGGESTIONS
from rules.speed_freeks.content.tutorial import DANGER, STUNTS
from rules.speed_freeks.planning.choosing import UNWANTED, Judge
from rules.speed_freeks.planning.forecast import Forecast
from rules.speed_freeks.planning.search import Search
from rules.speed_freeks.planning.steering import RoutePlanner
from rules.speed_freeks.planning.suggestions import different_routes
from rules.speed_freeks.position import Position
from rules.speed_freeks.routes import Route
from rules.speed_freeks.scenarios.tutorial import PractiseMove

_FAIR_ODDS = 90
"""The percentage to survive from which a shot comes before safety."""
_APART = 2.0
"""Inches between the ends of routes."""


def _plain_merit(forecast: Forecast) -> tuple[int, ...]:
    """As a newcomer reads it: a shot at fair odds, then the fewest risks, then the best shot."""
    figures = forecast.figures
    return (figures.attack > 0 and figures.survival >= _FAIR_ODDS, *figures[2:], figures.attack)


class LessonPlanner(RoutePlanner):
    def __init__(self, at: Position, vehicle: str) -> None:
        super().__init__(at, vehicle)
        step = at.state.stack[-1] if at.state.stack else None
        self.step = step if isinstance(step, PractiseMove) else None
        """None in the round that is played for real."""

    def _taught(self, search: Search) -> Numbers:
        if not self.step:
            return np.zeros_like(search.value)
        plain = (search.spin == 0) & (search.ends.skid == 0) | (self.step.lesson == STUNTS)
        return np.where(plain & (search.ends.met == CLEAR), 0, UNWANTED)

    def _detours(self) -> Iterator[Forecast]:
        """Plain routes that the search passes over, for when all that it keeps are as good as each other."""
        for trails in product(self.kit.pieces, repeat=min(self.vehicle.points, 3)):
            if not self.kit.fault(route := Route(trails=trails)) and not self.kit.spin_chance(
                self.kit.test(route)
            ):
                forecast = self.finder.forecast(self.kit.filled(route))
                if not forecast.stopped:
                    yield forecast

    def best(self, judge: Judge | None = None) -> Forecast:
        return super().best(judge) if judge else self.routes()[0]

    def routes(self) -> list[Forecast]:
        """One whose figures equal the first's is left out."""
        if self.step and self.step.ram:
            return different_routes(self.finder, self.finder.forecast(self.kit.filled(Route())))
        caution = 20 if self.step and self.step.lesson == DANGER else 0
        advised = self.best(
            lambda search: search.value - caution * search.outlook.threat + self._taught(search)
        )
        found = different_routes(self.finder, advised, self._taught)
        best = max(found, key=_plain_merit)
        others = [one for one in found if _plain_merit(one) < _plain_merit(best)]
        detours = self._detours()
        while len(others) < FIRST_SUGGESTIONS - 1 and (one := next(detours, None)):
            apart = min(dist(one.base[:2], taken.base[:2]) for taken in (best, *others))
            if apart >= _APART and _plain_merit(one) < _plain_merit(best):
                others.append(one)
        return [best, *others]
