"""The `random` autopilot: any legal answer, to hunt for dead ends."""

from dataclasses import replace
from random import Random

from rules.core.decisions import Decision, Place, Steer
from rules.core.model import IllegalAnswerError
from rules.speed_freeks.planning.steering import RoutePlanner
from rules.speed_freeks.position import BattleView
from rules.speed_freeks.routes import LEFT, RIGHT, Route
from rules.speed_freeks.spots import Site, written


def answer(view: BattleView, decision: Decision, rng: Random) -> str:
    if isinstance(decision, Steer):
        return _any_route(RoutePlanner(view, decision.subject), rng)
    if isinstance(decision, Place):
        site = Site(view, decision.subject)
        return written(rng.choice([*site.choices, *[None] * site.optional] or [None]))
    return decision.any_answer(rng)


def _any_route(planner: RoutePlanner, rng: Random) -> str:
    kit = planner.kit
    route = Route(skid=rng.choice((0, 0, LEFT, RIGHT)), boosts=rng.randint(0, len(kit.boosts)))
    for _ in range(rng.choice(kit.lengths(route.boosts))):
        longer = [route.plus(laid) for laid in kit.pieces if not kit.fault(route.plus(laid))]
        route = rng.choice(longer or [route])
    try:
        return planner.read(str(replace(route, tunnel=bool(kit.tunnels) and rng.random() < 0.5)))
    except IllegalAnswerError:
        return planner.read(str(route))
