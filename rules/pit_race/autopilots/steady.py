"""Plays as the highlighted buttons do."""

from random import Random

from rules.core.decisions import Choose, Decision
from rules.pit_race.notation import code
from rules.pit_race.planning.steering import RoutePlanner
from rules.pit_race.position import RaceView


def answer(view: RaceView, decision: Decision, rng: Random) -> str:
    if isinstance(decision, Choose):
        return decision.default
    return code(RoutePlanner(view, view.state.cars[decision.seat]).best().route)
