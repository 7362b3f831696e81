"""What crossing a gate does to the lap, the tank and the pit."""

from collections.abc import Sequence

from rules.core.board.scene import Point
from rules.core.board.track import GATES, finished, lap
from rules.pit_race.course import WEST_GATE, last_lap
from rules.pit_race.position import Race, note
from rules.pit_race.state import Car


def cross_gates(table: Race, car: Car, track: Sequence[Point]) -> None:
    state = table.state
    for _ in table.content.track.crossings(car.passed, track):
        if car.out or state.first_home is not None:
            return
        if car.passed % GATES == WEST_GATE:
            _leave_corner_three(table, car)
        car.passed += 1
        if finished(car.passed, state.laps):
            state.first_home = car.seat
            note(table, "home", car)
        elif car.passed % GATES == 1 and car.passed > 1:
            note(table, "lap", car, amount=lap(car.passed))
            if car.skipped and not car.dry:
                car.dry = True
                note(table, "dry", car)


def _leave_corner_three(table: Race, car: Car) -> None:
    car.skipped, car.stopped = not car.stopped, False
    if car.skipped and not last_lap(table, car.passed):
        note(table, "skipped", car)
        if car.owes_repair:
            limp(table, car)


def limp(table: Race, car: Car) -> None:
    if not car.limping:
        car.limping = True
        note(table, "limping", car)
