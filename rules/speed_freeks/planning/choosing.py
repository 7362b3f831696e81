"""Finding the best route for a move, and the best of those that suit some wish."""

from collections.abc import Callable, Iterator
from functools import cache, cached_property, partial
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from rules.core.board.batch import CLEAR, Numbers
from rules.core.board.prospects import RECKLESS
from rules.speed_freeks.planning.appraisal import Appraisal
from rules.speed_freeks.planning.chances import Crossfire
from rules.speed_freeks.planning.forecast import Forecast
from rules.speed_freeks.planning.search import Search
from rules.speed_freeks.position import Position, scenario_of
from rules.speed_freeks.routes import Kit, Route
from rules.speed_freeks.scenarios.victory import last_round
from rules.speed_freeks.state import Vehicle

UNWANTED = -np.inf
_TRIES, _LAST_RESORTS = 6, 120
_WORRYING, _THOUGHTS, _ELSEWHERE = 0.15, 4, 2.0
"""From this chance of being lost, so many routes for each caution are worked out exactly, these inches apart."""
_CAUTIONS = (-1, 2, 20)
"""Extra weights on the enemy's guns, to find the boldest route, a safer one and the safest."""
_STAKE = 0.9
"""What losing a vehicle costs for each of its Hits, in place of the damage that the appraisal counts."""

Judge = Callable[[Search], Numbers]
"""Gives a merit to each route found."""


class Candidate(NamedTuple):
    forecast: Forecast
    merit: float
    threat: float
    """What its merit already allows for the enemy's guns."""


def _as_expected(search: Search, row: int, forecast: Forecast) -> bool:
    met, journey = search.ends.met[row], forecast.journey
    struck = [search.solids[met]] if met >= 0 else []
    return journey.struck == struck and not journey.off_edge and journey.markers >= search.ends.markers[row]


class RouteFinder:
    def __init__(self, at: Position, vehicle: Vehicle) -> None:
        self.at, self.vehicle, self.kit = at, vehicle, Kit(at, vehicle)
        self.crossfire = Crossfire(at, vehicle)
        self.forecast = cache(partial(Forecast, self.kit, self.crossfire))

    @cached_property
    def appraisal(self) -> Appraisal:
        return Appraisal(self.at, self.vehicle)

    @cached_property
    def search(self) -> Search:
        return Search(self.kit, self.appraisal, Route())

    @cached_property
    def tricks(self) -> list[Search]:
        """For each kind of once-a-battle ability that it could spend."""
        stems = [Route(boosts=1)] * bool(self.kit.boosts) + [Route(tunnel=True)] * bool(self.kit.tunnels)
        return [Search(self.kit, self.appraisal, stem) for stem in stems]

    def checked(self, search: Search, merit: Numbers, tries: int = _TRIES) -> Iterator[tuple[int, Forecast]]:
        """The best rows, as they would really turn out, less any that cannot be driven or leave the board."""
        wanted = np.flatnonzero(merit != UNWANTED)
        for row in wanted[np.argsort(-merit[wanted], kind="stable")[:tries]]:
            forecast = self.forecast(search.route(row))
            if not forecast.journey.off_edge and not forecast.blocker:
                yield row, forecast

    def _best_in(self, search: Search, merit: Numbers) -> Iterator[Candidate]:
        """The first that goes as the search expected, or else the best once its crash is counted."""
        found = []
        for row, forecast in self.checked(search, merit):
            if _as_expected(search, row, forecast):
                yield Candidate(forecast, merit[row], search.outlook.threat[row])
                return
            surprise = sum(map(self.appraisal.ram, forecast.journey.struck)) - 2
            found.append(Candidate(forecast, merit[row] + surprise, search.outlook.threat[row]))
        yield from found

    def _second_thoughts(self, search: Search, merit: Numbers) -> Iterator[Candidate]:
        """Good routes that end elsewhere, from the boldest to the safest."""
        for caution in _CAUTIONS:
            for row in search.distinct(merit - caution * search.outlook.threat, _ELSEWHERE)[:_THOUGHTS]:
                if merit[row] != UNWANTED and _as_expected(
                    search, row, one := self.forecast(search.route(row))
                ):
                    yield Candidate(one, merit[row], search.outlook.threat[row])

    def best(self, judge: Judge | None = None) -> Forecast:
        """The most sensible route. A once-a-battle trick has to earn its use.

        With no judge it goes by the appraisal, and checks that against the exact chance of being lost.
        """
        cost = self.appraisal.trick_worth
        merits = [
            (search, (judge(search) if judge else search.value) - cost * (search is not self.search))
            for search in (self.search, *self.tricks)
        ]
        found = [one for search, merit in merits for one in self._best_in(search, merit)]
        if not found:
            return self._careful(merits) or self.forecast(self.kit.filled(Route()))
        best = max(found, key=attrgetter("merit")).forecast
        if best.wreck < RECKLESS if judge else best.lost < _WORRYING:
            return best
        found += self._second_thoughts(*merits[0])
        if not judge:
            stake = _STAKE * self.vehicle.hits
            best = max(
                found, key=lambda one: one.merit - max(0, stake - one.threat) * one.forecast.lost
            ).forecast
        if best.wreck < RECKLESS or not (careful := self._careful(merits)):
            return best
        others = [careful, *(one.forecast for one in found if one.forecast.wreck < RECKLESS)]
        return best if self._worth_the_risk(best, others) else careful

    def _careful(self, merits: list[tuple[Search, Numbers]]) -> Forecast | None:
        """The best that is not reckless, or else the least so."""
        seen = []
        for search, merit in merits:
            # What the judge passed over comes after all that it weighed, and a crash after all that is clear.
            order = np.where(merit == UNWANTED, search.value - 1e3, merit) - 1e4 * (search.ends.met != CLEAR)
            for _, forecast in self.checked(search, order, _LAST_RESORTS):
                if forecast.wreck < RECKLESS:
                    return forecast
                seen.append(forecast)
        return min(seen, key=lambda forecast: forecast.wreck, default=None)

    def _worth_the_risk(self, reckless: Forecast, others: list[Forecast]) -> bool:
        """The vehicle is as likely to be lost on any other route, or a mob that is losing has no other chance."""
        if all(reckless.lost <= other.lost for other in others):
            return True
        state = self.at.state
        losing = state.mobs[self.vehicle.seat].score < max(mob.score for mob in state.mobs)
        if not (losing and scenario_of(self.at).victory == "kills" and state.round >= last_round(self.at)):
            return False
        kills = reckless.chances.on_target[1] * (1 - reckless.wreck)
        return all(kills > other.chances.on_target[1] for other in others)
