"""Computer players. Each answers a decision from a view, and from nothing else."""

from random import Random

from rules.core.decisions import Choice, Choose, Decision, Plan
from rules.core.plans import Drafter
from rules.rolling_road.moves import Move, furthest
from rules.rolling_road.planning.drafters import drafter
from rules.rolling_road.planning.driving import DrivingDrafter
from rules.rolling_road.position import RaceView

_CHANGES = 20


def steady(view: RaceView, decision: Decision, rng: Random) -> str:
    """Every default."""
    return decision.default if isinstance(decision, Choose) else Plan.AS_IT_STANDS


def haphazard(view: RaceView, decision: Decision, rng: Random) -> str:
    """Any legal answer, to hunt for dead ends."""
    if isinstance(decision, Choose):
        return decision.any_answer(rng)
    assert isinstance(decision, Plan)
    drafting = drafter(view, decision)
    if isinstance(drafting, DrivingDrafter):
        typed = [
            f"{c.key}={_any_move(drafting, c, rng)}"
            for c in decision.choices
            if c.notation and rng.random() < 0.3
        ]
        return ";".join([decision.any_answer(rng), *typed])
    return _any_legal(drafting, rng)


def _any_move(drafting: DrivingDrafter, choice: Choice, rng: Random) -> Move:
    bearing = rng.randint(-179, 180)
    most = furthest(drafting.view.state.units[choice.key].speed, bearing, brakes=drafting.leg != "hop")
    return Move(rng.randint(1, 10 * most) / 10, bearing, rng.choice((0, bearing)))


def _any_legal(drafting: Drafter, rng: Random) -> str:
    """Random changes, keeping each that leaves the whole plan legal."""
    picks = drafting.picks("")
    for _ in range(_CHANGES):
        choice = rng.choice(rng.choice(drafting.parts(picks)).choices)
        changed = drafting.settled(picks | {choice.key: rng.choice(choice.options).key})
        picks = picks if drafting.review(changed).fault else changed
    return Plan.write(picks)


AUTOPILOTS = {"random": haphazard, "steady": steady}
