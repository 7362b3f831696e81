"""Computer players. Each answers a decision from a view, and from nothing else."""

from random import Random

from rules.core.decisions import Choose, Decision, Place, Steer
from rules.grand_prix.planning.placing import FanPlanner
from rules.grand_prix.planning.steering import RoutePlanner
from rules.grand_prix.position import RaceView


def steady(view: RaceView, decision: Decision, rng: Random) -> str:
    """Every default, and the first suggestion."""
    if isinstance(decision, Steer):
        return RoutePlanner(view, view.state.racers[decision.seat]).best_answer()
    if isinstance(decision, Place):
        return FanPlanner(view, decision).suggest()[0].answer
    return decision.default


def haphazard(view: RaceView, decision: Decision, rng: Random) -> str:
    """Any legal answer, to hunt for dead ends."""
    if isinstance(decision, Place):
        return rng.choice(FanPlanner(view, decision).suggest()).answer
    if isinstance(decision, Choose):
        return decision.any_answer(rng)
    planner, draft = RoutePlanner(view, view.state.racers[decision.seat]), ""
    while not (route := planner.draft(draft)).jump and route.length < planner.move:
        draft = rng.choice(planner.pieces(route)).key
    return draft
