"""How `sharp` does against `steady` in Speed Freeks, and the CPU time that it thinks for."""

from collections import Counter
from functools import partial
from statistics import mean
from time import process_time

from rules.speed_freeks.game import SpeedFreeks
from tests.bench.battles import FIRST_SEED, GAMES, battle, percent, tally

MODES = ("brawl", "smash", "horizon", "big-race")


class Timed(SpeedFreeks):
    def __init__(self):
        self.thoughts = []

    def autopilot(self, name, view, decision, rng):
        start = process_time()
        answer = super().autopilot(name, view, decision, rng)
        if name == "sharp":
            self.thoughts.append(process_time() - start)
        return answer


def duel(mode, rival, number) -> dict:
    """Each seed is played from both seats. Only a sole win counts."""
    seat = number % 2
    match = battle(mode, FIRST_SEED + number // 2, [rival, "sharp"] if seat else ["sharp", rival])
    match.game = timed = Timed()
    outcome = match.play().table.state.outcome
    return {
        "won_by": str(outcome.ending) if outcome.winners == [seat] else None,
        "total": sum(timed.thoughts),
        "longest": max(timed.thoughts),
    }


def duels(mode, rival, games) -> dict:
    seen = tally(partial(duel, mode, rival), games)
    return {
        "wins": percent(map(bool, seen["won_by"])),
        "wins_by": dict(Counter(filter(None, seen["won_by"])).most_common()),
        "game_s": round(mean(seen["total"]), 2),
        "longest_decision_s": round(max(seen["longest"]), 2),
    }


def run() -> dict:
    return {f"{mode}_steady": duels(mode, "steady", GAMES) for mode in MODES}
