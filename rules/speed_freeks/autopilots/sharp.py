"""Weighs each route by how this round and the next could go, and each shot by what it does for the score."""

from random import Random

import numpy as np

from rules.core.board.batch import Indices, Numbers
from rules.core.engine.decisions import Choose, Decision, Split, Steer
from rules.speed_freeks.autopilots import gunnery
from rules.speed_freeks.autopilots.replies import ROLLS, SPINS, Futures, added, crashes, distinct
from rules.speed_freeks.autopilots.skirmish import Cards, Spot
from rules.speed_freeks.phases.cunning import SplitDice
from rules.speed_freeks.phases.fight import Strike
from rules.speed_freeks.phases.shooting import Fire, NextShooter
from rules.speed_freeks.phases.vroom import AssignVroom
from rules.speed_freeks.planning.search import Search
from rules.speed_freeks.planning.steering import RoutePlanner
from rules.speed_freeks.position import BattleView, scenario_of
from rules.speed_freeks.scenarios.victory import last_round

MOST_ROUTES, SHORTLIST = 200, 16
NEXT_ROUND = 0.5
"""How far to trust the rougher guess at the next round."""


def answer(view: BattleView, decision: Decision, rng: Random) -> str | None:
    """None where it does no better than `steady`."""
    step = view.state.stack[-1]
    if isinstance(decision, Steer):
        planner = RoutePlanner(view, decision.subject)
        futures = Futures(view, planner.vehicle, rng)
        return planner.best_answer(lambda search: _merits(futures, search))
    if isinstance(decision, Choose) and isinstance(step, Fire | Strike):
        return gunnery.target(view, decision, step)
    if isinstance(decision, Choose) and isinstance(step, NextShooter):
        return gunnery.next_shooter(view, decision)
    if isinstance(decision, Split) and scenario_of(view).victory == "kills":
        if isinstance(step, SplitDice):
            return _split(view, decision)
        if isinstance(step, AssignVroom):
            # The wagon is listed first, and has the most to gain from a spare die.
            share, rest = divmod(decision.total, len(decision.bins))
            return Split.write([share + (place < rest) for place in range(len(decision.bins))])
    return None


def _split(view: BattleView, split: Split) -> str:
    """Where kills win, the guns get every die that they can use, and the enemy can come to them."""
    state, own = view.state, len(view.state.mob_of(split.seat))
    few = own <= 2
    vroom = 2 * own if few else own + (state.round == 1)
    # The bigger mob moves last whoever has the initiative, so between unequal mobs it is worth having.
    cunning = int(few and own != len(state.enemies_of(split.seat)))
    return Split.write([cunning, vroom, split.total - cunning - vroom])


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
    shooters = skirmish.shooters
    held, spun = (spots | {futures.mover.id: end} for end in (spot, Spot(spot.z, spot.u * SPINS)))
    drawn = skirmish.fought(held, cards, shooters)
    damage = skirmish.value(drawn)
    spin_cost = damage - skirmish.value(skirmish.fought(spun, cards, shooters)) + 0.5 * further
    if further:
        later = skirmish.value(skirmish.fought(futures.next_round(held, drawn), drawn, shooters))
        damage = damage + NEXT_ROUND * (later - damage)
    damage = np.broadcast_to(damage - search.spin[rows, None] * spin_cost, (len(rows), ROLLS)).mean(axis=1)

    ends, outlook, appraisal = search.ends, search.outlook, search.appraisal
    # A crash also leaves it nose to the thing for its next move.
    foes = [index for index, solid in enumerate(search.solids) if skirmish.is_foe(solid.id)]
    stuck = (ends.met >= 0) * (3.0 if _racing(search) else np.where(np.isin(ends.met, foes), 0.2, 1.3))
    footing = outlook.goal - 0.7 * outlook.risk - ends.fuss - stuck - search.spin * appraisal.spin(ends.z)
    return np.asarray(appraisal.zeal * damage + footing[rows])
