"""Laps, places, and when the pit is open."""

from rules.core.board.track import GATES, lap
from rules.core.model import Seat
from rules.pit_race.position import Position
from rules.pit_race.state import Car

WEST_GATE = 3
"""The gates that have been passed, in any lap, on coming to the pit."""


def lap_of(at: Position, car: Car) -> int:
    return min(at.state.laps, lap(car.passed))


def last_lap(at: Position, passed: int) -> bool:
    return lap(passed) >= at.state.laps


def progress(at: Position, car: Car) -> float:
    return at.content.track.progress(car.passed, at.content.track.exit if car.stay else car.pose)


def _how_far(at: Position, car: Car) -> tuple[float, ...]:
    """A stop is part of the way: whoever has left the pit leads those still in it, wherever the exit set it."""
    track, here = at.content.track, progress(at, car)
    if car.stay:
        return here, False, not car.stay.waits
    return max(here, track.progress(car.passed, track.exit)) if car.stopped else here, True, here


def running_order(at: Position) -> list[Seat]:
    """The winner, then those still in the race, then the rest, each by how far they have come."""
    state = at.state

    def merit(seat: Seat) -> tuple[float, ...]:
        car = state.cars[seat]
        return seat == state.first_home, not car.out, seat not in state.conceded, *_how_far(at, car)

    return sorted(state.order or range(len(state.cars)), key=merit, reverse=True)


def pit_open(car: Car, passed: int) -> bool:
    """Whether it could stop, were it to come this far without another lap's stop in between."""
    return passed % GATES == WEST_GATE and not (car.stopped and passed == car.passed)


def must_pit(at: Position, car: Car, passed: int) -> bool:
    return car.limping and pit_open(car, passed) and not last_lap(at, passed)
