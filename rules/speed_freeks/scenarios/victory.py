"""Who has won, by each kind of victory."""

from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from rules.core.board.shapes import dot, gap
from rules.core.model import SEAT_LETTERS, Seat
from rules.core.standings import leaders
from rules.speed_freeks.content.scenario import MarkerCourse, Victory
from rules.speed_freeks.content.tutorial import TUTORIAL
from rules.speed_freeks.journey import next_marker
from rules.speed_freeks.position import Position, scenario_of, shape_of
from rules.speed_freeks.settings import RACE_LENGTH, agreed
from rules.speed_freeks.state import Vehicle

Merit = tuple[float, ...]


class Ending(StrEnum):
    TIME = "time"
    LAST_MOB = "last-mob"
    WIPEOUT = "wipeout"
    DEMOLISHED = "demolished"
    FINISH = "finish"
    CONCEDED = "conceded"


class Verdict(NamedTuple):
    winners: list[Seat]
    ending: Ending
    summary: str
    rules: tuple[str, ...]


def laps(at: Position) -> int:
    course = scenario_of(at).course
    return course.laps if course and agreed(at.state, RACE_LENGTH) else 1


def last_round(at: Position) -> int:
    return scenario_of(at).rounds * laps(at)


def contenders(at: Position) -> list[Seat]:
    return [seat for seat in range(len(at.state.mobs)) if seat not in at.state.conceded]


def verdict(at: Position, round_over: bool) -> Verdict | None:
    if len(contenders(at)) < 2:
        return conceded(at)
    if at.state.mode == TUTORIAL and at.state.round < last_round(at):
        return None
    return _VERDICTS[scenario_of(at).victory](at, round_over and at.state.round >= last_round(at))


def conceded(at: Position) -> Verdict:
    return Verdict(contenders(at), Ending.CONCEDED, "Everyone else gave up.", ("R-49",))


def _best(merits: Mapping[Seat, Merit]) -> list[Seat]:
    return sorted(leaders(merits))


def _kills(at: Position, time_up: bool) -> Verdict | None:
    left = len(at.state.in_play())
    if left > 1 and not time_up:
        return None
    ending, why = {
        0: (Ending.WIPEOUT, "Every vehicle is wrecked"),
        1: (Ending.LAST_MOB, "Only one mob is left"),
    }.get(left, (Ending.TIME, "The last round is over"))
    winners = _best({seat: (at.state.mobs[seat].score,) for seat in contenders(at)})
    rules = ("SF-SCN-BRAWL-5", "SF-SCN-BRAWL-8", "R-37")
    return Verdict(winners, ending, f"{why}.", rules)


def _demolition(at: Position, time_up: bool) -> Verdict | None:
    state = at.state
    attacker = state.attacker or 0
    attack, defence = ("SF-SCN-SMASH-8", "SF-SCN-SMASH-9"), ("SF-SCN-SMASH-8", "SF-SCN-SMASH-10")
    if all(obstacle.lost for obstacle in state.obstacles.values()):
        return Verdict([attacker], Ending.DEMOLISHED, "Every obstacle is smashed.", attack)
    if not state.mob_of(attacker):
        ending = Ending.LAST_MOB if state.in_play() else Ending.WIPEOUT
        return Verdict([1 - attacker], ending, "The attackers are wiped out.", (*defence, "R-34"))
    if not state.mob_of(1 - attacker):
        return Verdict([attacker], Ending.LAST_MOB, "The defenders are wiped out.", (*attack, "R-34"))
    if time_up:
        return Verdict([1 - attacker], Ending.TIME, "Time is up, and an obstacle still stands.", defence)
    return None


def _last_rolling(at: Position, alone: str, together: str) -> Verdict | None:
    left = at.state.in_play()
    if len(left) == 1:
        return Verdict(left, Ending.LAST_MOB, "Only one mob is still rolling.", (alone,))
    if not left:
        final = [seat for seat in contenders(at) if seat in at.state.fallen]
        return Verdict(final, Ending.WIPEOUT, "The last vehicles were lost together.", (together, "R-31"))
    return None


def _survival(at: Position, time_up: bool) -> Verdict | None:
    found = _last_rolling(at, "SF-SCN-HORIZON-7", "SF-SCN-HORIZON-8")
    if found or not time_up:
        return found
    why = "the vehicle furthest east" if scenario_of(at).scroll else "the biggest mob"
    winners = _best({seat: merit(at, seat) for seat in at.state.in_play()})
    return Verdict(winners, Ending.TIME, f"Time is up, and {why} wins.", ("R-40",))


def _race(at: Position, time_up: bool) -> Verdict | None:
    course = scenario_of(at).course
    distance = laps(at) * len(course.steps if course else ())
    if home := [v.seat for v in at.state.vehicles.values() if v.passed >= distance]:
        return Verdict(home, Ending.FINISH, "First past the last marker.", ("SF-SCN-RACE-8",))
    found = _last_rolling(at, "SF-SCN-RACE-8", "SF-SCN-RACE-9")
    if found or not time_up:
        return found
    winners = _best({seat: merit(at, seat) for seat in at.state.in_play()})
    return Verdict(winners, Ending.TIME, "Time is up, and the leader wins.", ("R-41",))


def progress(at: Position, course: MarkerCourse, vehicle: Vehicle) -> Merit:
    return vehicle.passed, -round(gap(shape_of(at, vehicle), dot(next_marker(course, vehicle.passed))), 3)


def merit(at: Position, seat: Seat) -> Merit:
    """How well a mob in play stands in a race or a survival. More is better."""
    scenario, mob = scenario_of(at), at.state.mob_of(seat)
    if scenario.course:
        return max(progress(at, scenario.course, vehicle) for vehicle in mob)
    return (round(max(vehicle.pose[0] for vehicle in mob), 3) if scenario.scroll else len(mob),)


def scores(at: Position) -> list[int]:
    """Kill points, obstacles smashed or kept, vehicles left, or markers passed."""
    state, seats = at.state, range(len(at.state.mobs))
    match scenario_of(at).victory:
        case "kills":
            return [mob.score for mob in state.mobs]
        case "demolition":
            return [
                sum(o.lost == (seat == state.attacker) for o in state.obstacles.values()) for seat in seats
            ]
        case "survival":
            return [len(state.mob_of(seat)) for seat in seats]
        case "race":
            return [max(v.passed for v in state.vehicles.values() if v.seat == seat) for seat in seats]


def final_score(at: Position, winners: Sequence[Seat]) -> str:
    """In words, from the winner down."""
    state, points, victory = at.state, scores(at), scenario_of(at).victory
    if victory == "demolition":
        smashed = sum(obstacle.lost for obstacle in state.obstacles.values())
        return f"Obstacles smashed: {smashed} of {len(state.obstacles)}."

    def rank(seat: Seat) -> tuple[bool, bool, Merit]:
        racing = victory == "race" and bool(state.mob_of(seat))
        return seat in winners, seat not in state.conceded, merit(at, seat) if racing else (points[seat],)

    order = sorted(range(len(state.mobs)), key=rank, reverse=True)
    if victory == "race":
        home = [SEAT_LETTERS[seat] for seat in order if state.mob_of(seat) or seat in winners]
        out = [SEAT_LETTERS[seat] for seat in order if SEAT_LETTERS[seat] not in home]
        return f"Finishing order: {', '.join(home)}." + (f" Out: {', '.join(out)}." if out else "")
    figures = ", ".join(f"{SEAT_LETTERS[seat]} {points[seat]}" for seat in order)
    return f"Kill points: {figures}." if victory == "kills" else f"Vehicles left: {figures}."


_VERDICTS: dict[Victory, Callable[[Position, bool], Verdict | None]] = {
    "kills": _kills,
    "demolition": _demolition,
    "survival": _survival,
    "race": _race,
}
