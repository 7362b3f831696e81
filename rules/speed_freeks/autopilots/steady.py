"""Plays sensibly and fast: every default, and the first suggestion."""

from random import Random

from rules.core.decisions import Decision, Place, Steer
from rules.speed_freeks.planning.placing import SpotPlanner
from rules.speed_freeks.planning.steering import RoutePlanner
from rules.speed_freeks.position import BattleView


def answer(view: BattleView, decision: Decision, rng: Random) -> str:
    if isinstance(decision, Steer):
        return RoutePlanner(view, decision.subject).best_answer()
    if isinstance(decision, Place):
        return SpotPlanner(view, decision.subject).best_answer()
    return decision.default
