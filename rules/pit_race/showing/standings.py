"""How each mob is doing, in a word or two."""

from rules.core.board.track import GATES
from rules.core.wording import ordinal
from rules.pit_race.course import lap_of, running_order
from rules.pit_race.phases.turns import last_round
from rules.pit_race.position import RaceView
from rules.pit_race.state import Car

_OUT = {"crippled": "wrecked", "driverless": "no driver", "conceded": "resigned"}


def caption(view: RaceView) -> str:
    state = view.state
    if state.outcome:
        return f"Over after round {state.round}"
    limit = f" of {last_round(view)}" if last_round(view) - state.round < 5 else ""
    return (
        f"Round {state.round}{limit} · Lap {lap_of(view, state.cars[running_order(view)[0]])} of {state.laps}"
    )


def place(view: RaceView, car: Car) -> str:
    return "out" if car.out else ordinal(running_order(view).index(car.seat) + 1)


def conditions(view: RaceView, car: Car) -> list[str]:
    """What is unusual about it, the most pressing first."""
    if car.out:
        return [_OUT[car.out]]
    facts = {
        "in the pit": car.stay,
        "stuck": car.halted,
        "boarded": any(body.boarder for body in view.state.aboard(car)),
        "driver down": not view.state.manned(car, car.driver),
        "limping": car.limping,
        "dry": car.dry,
        "needs repair": car.owes_repair,
        "drafting": car.drafting,
    }
    return [word for word, holds in facts.items() if holds]


def fuel(car: Car) -> int:
    """Quarters of a lap until it runs dry, and a lap's worth at most."""
    if car.stay or car.stopped:
        return GATES
    if car.dry:
        return 0
    if quarter := car.passed % GATES:
        return GATES + 1 - quarter
    return 1 if car.skipped else GATES
