"""Routes for the tutorial, which offer nothing that has yet to be taught."""

import numpy as np

from rules.core.board.batch import CLEAR, Numbers
from rules.speed_freeks.content.tutorial import DANGER, STUNTS
from rules.speed_freeks.planning.choosing import UNWANTED, Judge
from rules.speed_freeks.planning.forecast import Forecast
from rules.speed_freeks.planning.search import Search
from rules.speed_freeks.planning.steering import RoutePlanner
from rules.speed_freeks.planning.suggestions import different_routes
from rules.speed_freeks.position import Position
from rules.speed_freeks.routes import Route
from rules.speed_freeks.scenarios.tutorial import WAGON, PractiseMove


class LessonPlanner(RoutePlanner):
    def __init__(self, at: Position, step: PractiseMove) -> None:
        super().__init__(at, WAGON)
        self.step = step

    def _taught(self, search: Search) -> Numbers:
        plain = (search.spin == 0) & (search.ends.skid == 0) | (self.step.lesson == STUNTS)
        return np.where(plain & (search.ends.met == CLEAR), 0, UNWANTED)

    def best(self, judge: Judge | None = None) -> Forecast:
        if self.step.ram:
            return self.finder.forecast(self.kit.filled(Route()))
        caution = 20 if self.step.lesson == DANGER else 0
        return super().best(
            lambda search: search.value - caution * search.outlook.threat + self._taught(search)
        )

    def routes(self) -> list[Forecast]:
        return super().routes() if self.step.ram else different_routes(self.finder, self.best(), self._taught)
