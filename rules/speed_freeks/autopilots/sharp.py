"""Weighs each route by how this round and the next could go, and each shot by what it does for the score."""

from random import Random

import numpy as np

from rules.core.board.batch import Indices, Numbers
from rules.core.engine.decisions import Choose, Decision, Split, Steer
from rules.speed_freeks.autopilots import gunnery, vroom_dice
from rules.speed_freeks.autopilots.breakaway import Breakaway, runner, runner_first
from rules.speed_freeks.autopilots.demolition import Demolition
from rules.speed_freeks.autopilots.racing_line import RacingLine
from rules.speed_freeks.autopilots.replies import ROLLS, SPINS, Futures, added, crashes
from rules.speed_freeks.autopilots.skirmish import Cards, Skirmish, Spot
from rules.speed_freeks.phases.cunning import SplitDice
from rules.speed_freeks.phases.fight import Strike
from rules.speed_freeks.phases.shooting import Fire, NextShooter
from rules.speed_freeks.phases.vroom import AssignVroom
from rules.speed_freeks.planning.search import Search
from rules.speed_freeks.planning.steering import RoutePlanner
from rules.speed_freeks.position import BattleView, scenario_of
from rules.speed_freeks.scenarios.victory import last_round
from rules.speed_freeks.splitting import finish_in_reach, varied
from rules.speed_freeks.state import MOST_VROOM

MOST_ROUTES, SHORTLIST = 200, 16
NEXT_ROUND = 0.5
"""How far to trust the rougher guess at the next round."""


def answer(view: BattleView, decision: Decision, rng: Random) -> str | None:
    """None where it does no better than `steady`."""
    step = view.state.stack[-1]
    if isinstance(decision, Steer):
        planner = RoutePlanner(view, decision.subject)
        if course := scenario_of(view).course:
            planner.finder.appraisal = RacingLine(view, planner.vehicle, course)
        elif scenario_of(view).scroll and planner.vehicle is runner(view, view.state.mob_of(decision.seat)):
            planner.finder.appraisal = Breakaway(view, planner.vehicle)
        futures = Futures(_skirmish(view, decision.subject), planner.vehicle, rng)
        return planner.best_answer(lambda search: _merits(futures, search))
    if isinstance(decision, Choose) and isinstance(step, Fire | Strike):
        return gunnery.target(_skirmish(view, step.vehicle), decision, step)
    if isinstance(decision, Choose) and isinstance(step, NextShooter):
        return gunnery.next_shooter(_skirmish(view, decision.default), decision)
    if isinstance(decision, Split) and isinstance(step, SplitDice):
        return _split(view, decision, rng)
    if isinstance(decision, Split) and isinstance(step, AssignVroom):
        return _assignment(view, decision)
    return None


def _split(view: BattleView, split: Split, rng: Random) -> str:
    state, (cunning, vroom, _) = view.state, split.counts(split.default)
    if scenario_of(view).course and finish_in_reach(view, split.seat):
        # Whoever moves first gets home first, and the guns would fire too late.
        cunning = split.total - vroom
    elif scenario_of(view).scroll:
        vroom = min(split.total, max(vroom, MOST_VROOM + len(state.mob_of(split.seat)) - 1))
        cunning = min(cunning, split.total - vroom)
    elif state.round == 1 and state.attacker not in (None, split.seat):
        # The attackers start within range, so the defender's guns are worth more than its speed.
        vroom = max(len(state.mob_of(split.seat)), vroom - 2)
    return varied([cunning, vroom, split.total - vroom - cunning], rng)


def _assignment(view: BattleView, split: Split) -> str | None:
    if scenario_of(view).victory == "kills":
        # The wagon is listed first, and has the most to gain from a spare die.
        share, rest = divmod(split.total, len(split.bins))
        return Split.write([share + (place < rest) for place in range(len(split.bins))])
    mob = view.state.mob_of(split.seat)
    if scenario_of(view).scroll:
        return Split.write(runner_first(view, mob, split.total))
    if view.state.attacker is not None:
        skirmish = _skirmish(view, mob[0].id)
        if all(vehicle.id in skirmish.things for vehicle in mob):
            return Split.write(vroom_dice.shares(skirmish, mob, split.total))
    return None


def _skirmish(view: BattleView, key: str) -> Skirmish:
    return (Skirmish if view.state.attacker is None else Demolition)(view, view.state.vehicles[key])


def _merits(futures: Futures, search: Search) -> Numbers:
    """Every route is tried against the replies to the likeliest, and the best against replies of their own."""
    merits, rows = np.full(search.value.shape, -np.inf), search.distinct(search.value, 1.0)[:MOST_ROUTES]
    if not len(rows):
        return merits
    rough = _weighed(futures, search, rows, *futures.after(_spot(search, rows[:1])), further=False)
    rows = np.union1d(rows[:SHORTLIST], rows[np.argsort(-rough, kind="stable")[:SHORTLIST]])
    view = futures.view
    further = view.state.round < last_round(view) and view.state.attacker is None and not _racing(search)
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
    damage = skirmish.value(drawn, held)
    spin_cost = damage - skirmish.value(skirmish.fought(spun, cards, shooters), spun) + 0.5 * further
    if further:
        moved = futures.next_round(held, drawn)
        later = skirmish.value(skirmish.fought(moved, drawn, shooters), moved)
        damage = damage + NEXT_ROUND * (later - damage)
    damage = np.broadcast_to(damage - search.spin[rows, None] * spin_cost, (len(rows), ROLLS)).mean(axis=1)

    ends, outlook, appraisal = search.ends, search.outlook, search.appraisal
    # A crash also leaves it nose to the thing for its next move.
    foes = [index for index, solid in enumerate(search.solids) if skirmish.is_foe(solid.id)]
    stuck = (ends.met >= 0) * (3.0 if _racing(search) else np.where(np.isin(ends.met, foes), 0.2, 1.3))
    footing = outlook.goal - 0.7 * outlook.risk - search.fuss(ends) - stuck - search.spin * outlook.spin
    return np.asarray(appraisal.zeal * damage + footing[rows])
