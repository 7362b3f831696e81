"""How the battle stands, in the few words that a status strip has room for."""

from rules.core.model import Seat
from rules.core.standings import places
from rules.core.wording import counted, ordinal
from rules.speed_freeks.position import Position, scenario_of
from rules.speed_freeks.scenarios.victory import laps, last_round, merit, scores


def caption(at: Position) -> str:
    state, scenario = at.state, scenario_of(at)
    if state.phase == "Set-up":
        return state.phase
    if state.phase == "Over":
        return f"Over after {counted(state.round, 'round')}"
    distant = (scenario.scroll or scenario.course) and state.round + 3 < last_round(at)
    return f"Round {state.round}{'' if distant else f' of {last_round(at)}'} · {state.phase}"


def score_and_note(at: Position, seat: Seat) -> tuple[str, str]:
    state, scenario, score = at.state, scenario_of(at), scores(at)[seat]
    clan = state.mobs[seat].clan
    note = "gave up" if seat in state.conceded else at.content.clans[clan].name if clan else ""
    if scenario.victory == "kills":
        return counted(score, "pt"), note
    if scenario.victory == "demolition" and state.attacker is not None:
        attacking = seat == state.attacker
        return (f"{score}/{len(state.obstacles)}", "attacker") if attacking else (f"{score} left", "defender")
    if not state.mob_of(seat):
        return "out", note
    if not state.round:
        return "", note
    if not scenario.course:
        return f"{len(state.mob_of(seat))} left", note
    place = places({racer: merit(at, racer) for racer in state.in_play()})[seat]
    lap, step = divmod(score, len(scenario.course.steps))
    if lap >= laps(at):
        return ordinal(place), "finished"
    return ordinal(place), f"lap {lap + 1}, next M{step + 1}" if laps(at) > 1 else f"next M{step + 1}"
