"""Weighs each route by how the rest of the round could go, and each shot by what it does for the score."""

from random import Random

import numpy as np

from rules.core.decisions import Choose, Decision, Steer
from rules.core.geometry.batch import Indices, Numbers
from rules.speed_freeks import odds
from rules.speed_freeks.autopilots import steady
from rules.speed_freeks.autopilots.futures import ROLLS, Future, Futures, Spot, crashes, distinct
from rules.speed_freeks.autopilots.stakes import Stake
from rules.speed_freeks.combat import blow, volley
from rules.speed_freeks.content.model import NONE
from rules.speed_freeks.phases.driving import PIVOTS
from rules.speed_freeks.phases.fight import Strike
from rules.speed_freeks.phases.shooting import Fire
from rules.speed_freeks.planning.search import Search
from rules.speed_freeks.planning.steering import RoutePlanner
from rules.speed_freeks.position import BattleView, profile_of
from rules.speed_freeks.scenarios.victory import last_round

_MOST_ROUTES, _SHORTLIST = 300, 16
NEXT = 0.6
_SPINS = np.exp(1j * np.radians(np.resize(PIVOTS, ROLLS)))


def answer(view: BattleView, decision: Decision, rng: Random) -> str:
    if isinstance(decision, Steer):
        planner = RoutePlanner(view, decision.subject)
        futures = Futures(view, planner.vehicle, rng)
        return planner.best_answer(lambda search: _merits(futures, search))
    if isinstance(decision, Choose) and isinstance(step := view.state.stack[-1], Fire | Strike):
        return _target(view, decision, step)
    return steady.answer(view, decision, rng)


def _merits(futures: Futures, search: Search) -> Numbers:
    """Every route is tried against the replies to the likeliest, and the best against replies of their own."""
    merits, rows = np.full(search.value.shape, -np.inf), distinct(search, 1.0)[:_MOST_ROUTES]
    if not len(rows):
        return merits
    likeliest = futures.after(_spot(search, rows[:1]), {})
    rough = _weighed(futures, search, rows, likeliest)
    rows = np.union1d(rows[:_SHORTLIST], rows[np.argsort(-rough, kind="stable")[:_SHORTLIST]])
    merits[rows] = _weighed(futures, search, rows, futures.after(_spot(search, rows), {}), True)
    return merits


def _spot(search: Search, rows: Indices) -> Spot:
    return Spot(search.ends.z[rows, None], search.ends.heading[rows, None])


def _weighed(futures: Futures, search: Search, rows: Indices, future: Future, deep=False) -> Numbers:
    spot, spin, cards = _spot(search, rows), search.spin[rows], dict(future.cards)
    for key, drawn in crashes(search, rows).items():
        cards[key] = cards.get(key, 0) + drawn[:, None]
    ends = [
        futures.fought(Future(future.spots | {futures.mover.id: end}, cards))
        for end in (spot, Spot(spot.z, spot.u * _SPINS))
    ]
    held, spun = map(futures.value, ends)
    if deep and NEXT and futures.view.state.round < last_round(futures.view):
        more = NEXT * (futures.value(futures.fought(futures.next_round(ends[0]))) - held)
        held, spun = held + more, spun + more - 0.5
    ends, outlook, appraisal = search.ends, search.outlook, search.appraisal
    # A crash also leaves it nose to the thing for its next move.
    stuck = (ends.met >= 0) * (3.0 if appraisal.scenario.course or appraisal.scenario.scroll else 0.3)
    footing = outlook.goal - outlook.risk - ends.fuss - stuck - search.spin * appraisal.spin(ends.z)
    return np.asarray(appraisal.zeal * ((1 - spin) * held + spin * spun) + footing[rows])


def _target(view: BattleView, choice: Choose, step: Fire | Strike) -> str:
    attacker = view.state.vehicles[step.vehicle]

    def gain(key: str) -> float:
        target = view.state.target(key)
        if isinstance(step, Fire):
            attack = volley(view, attacker, profile_of(view, attacker).guns[step.gun], target, step.dice)
        else:
            attack = blow(view, attacker, target)
        return Stake(view, target).of(odds.cards_due(attack))

    return max((option.key for option in choice.options if option.key != NONE), key=gain)
