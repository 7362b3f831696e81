"""Any legal answer, to hunt for dead ends."""

from random import Random

from rules.core.decisions import Choose, Decision
from rules.pit_race.notation import STAY
from rules.pit_race.planning.steering import RoutePlanner
from rules.pit_race.position import RaceView

_SUGGESTED = 0.4
"""Without some suggested routes it would never reach the pit."""


def answer(view: RaceView, decision: Decision, rng: Random) -> str:
    if isinstance(decision, Choose):
        return decision.any_answer(rng)
    planner = RoutePlanner(view, view.state.cars[decision.seat])
    if rng.random() < _SUGGESTED:
        return rng.choice(planner.suggest()).answer
    draft = ""
    for _ in range(rng.randint(1, 12)):
        if pieces := planner.pieces(draft):
            draft = rng.choice(pieces).key
    while draft and not (preview := planner.preview(draft)).complete:
        draft = preview.shorter or ""
    return draft or STAY
