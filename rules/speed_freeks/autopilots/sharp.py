"""Weighs each route by how this round and the next could go, and each shot by what it does for the score."""

from random import Random

import numpy as np

from rules.core.decisions import Choose, Decision, Split, Steer
from rules.core.geometry.batch import Indices, Numbers
from rules.speed_freeks import odds
from rules.speed_freeks.autopilots import steady
from rules.speed_freeks.autopilots.futures import ROLLS, SPINS, Futures, added, crashes, distinct
from rules.speed_freeks.autopilots.skirmish import Cards, Spot
from rules.speed_freeks.autopilots.stakes import Stake, firepower
from rules.speed_freeks.combat import blow, prospects, volley
from rules.speed_freeks.content.model import NONE
from rules.speed_freeks.phases.cunning import SplitDice
from rules.speed_freeks.phases.fight import Strike
from rules.speed_freeks.phases.shooting import Fire
from rules.speed_freeks.planning.search import Search
from rules.speed_freeks.planning.steering import RoutePlanner
from rules.speed_freeks.position import BattleView, profile_of, scenario_of
from rules.speed_freeks.scenarios.victory import last_round
from rules.speed_freeks.state import Vehicle

MOST_ROUTES, SHORTLIST = 200, 16
RISK = 0.7
NEXT_ROUND = 0.7
"""How far to trust the rougher guess at the next round."""


def answer(view: BattleView, decision: Decision, rng: Random) -> str:
    step = view.state.stack[-1]
    if isinstance(decision, Steer):
        planner = RoutePlanner(view, decision.subject)
        futures = Futures(view, planner.vehicle, rng)
        return planner.best_answer(lambda search: _merits(futures, search))
    if isinstance(decision, Choose) and isinstance(step, Fire | Strike):
        return _target(view, decision, step)
    if isinstance(decision, Split) and isinstance(step, SplitDice) and scenario_of(view).victory == "kills":
        # Let the enemy spend dice on closing in, and meet it with every gun.
        least = len(view.state.mob_of(decision.seat))
        return Split.write([0, least, decision.total - least])
    return steady.answer(view, decision, rng)


def _merits(futures: Futures, search: Search) -> Numbers:
    """Every route is tried against the replies to the likeliest, and the best against replies of their own."""
    merits, rows = np.full(search.value.shape, -np.inf), distinct(search, 1.0)[:MOST_ROUTES]
    if not len(rows):
        return merits
    rough = _weighed(futures, search, rows, *futures.after(_spot(search, rows[:1])), further=False)
    rows = np.union1d(rows[:SHORTLIST], rows[np.argsort(-rough, kind="stable")[:SHORTLIST]])
    further = futures.view.state.round < last_round(futures.view) and not _racing(search)
    merits[rows] = _weighed(futures, search, rows, *futures.after(_spot(search, rows)), further=further)
    return merits


def _racing(search: Search) -> bool:
    return bool(search.appraisal.scenario.course or search.appraisal.scenario.scroll)


def _spot(search: Search, rows: Indices) -> Spot:
    return Spot(search.ends.z[rows, None], search.ends.heading[rows, None])


def _weighed(
    futures: Futures, search: Search, rows: Indices, spots: dict[str, Spot], cards: Cards, further: bool
) -> Numbers:
    skirmish, spot, cards = futures.skirmish, _spot(search, rows), added(cards, crashes(search, rows))
    held, spun = (spots | {futures.mover.id: end} for end in (spot, Spot(spot.z, spot.u * SPINS)))
    drawn = skirmish.fought(held, cards)
    damage = skirmish.value(drawn)
    spin_cost = damage - skirmish.value(skirmish.fought(spun, cards)) + 0.5 * further
    if further:
        later = skirmish.value(skirmish.fought(futures.next_round(held, drawn), drawn))
        damage = damage + NEXT_ROUND * (later - damage)
    damage = np.broadcast_to(damage - search.spin[rows, None] * spin_cost, (len(rows), ROLLS)).mean(axis=1)

    ends, outlook, appraisal = search.ends, search.outlook, search.appraisal
    # A crash also leaves it nose to the thing for its next move.
    stuck = (ends.met >= 0) * (3.0 if _racing(search) else 0.3)
    footing = outlook.goal - RISK * outlook.risk - ends.fuss - stuck - search.spin * appraisal.spin(ends.z)
    return np.asarray(appraisal.zeal * damage + footing[rows])


def _target(view: BattleView, choice: Choose, step: Fire | Strike) -> str:
    attacker = view.state.vehicles[step.vehicle]

    def gain(key: str) -> float:
        target = view.state.target(key)
        if isinstance(step, Fire):
            attack = volley(view, attacker, profile_of(view, attacker).guns[step.gun], target, step.dice)
        else:
            attack = blow(view, attacker, target)
        due = odds.cards_due(attack)
        # A vehicle that is wrecked before its turn never fires.
        silenced = firepower(view, target) if isinstance(target, Vehicle) and target.shooting else 0
        return Stake(view, target).of(due) + silenced * float(prospects(view, target, due)[1])

    return max((option.key for option in choice.options if option.key != NONE), key=gain)
