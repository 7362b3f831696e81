"""How `sharp` does against the other autopilots of Speed Freeks, and the CPU time that it thinks for."""

from statistics import mean
from time import process_time

from rules.speed_freeks.game import SpeedFreeks
from tests.bench.battles import GAMES, battle, percent

OTHER_GAMES = 30


class Timed(SpeedFreeks):
    def __init__(self):
        self.thoughts = []

    def autopilot(self, name, view, decision, rng):
        start = process_time()
        answer = super().autopilot(name, view, decision, rng)
        if name == "sharp":
            self.thoughts.append(process_time() - start)
        return answer


def duels(mode, rival, games):
    """Each seed is played from both seats. Only a sole win counts."""
    wins, totals, longest = [], [], 0
    for number in range(games):
        seat = number % 2
        match = battle(mode, 1 + number // 2, [rival, "sharp"] if seat else ["sharp", rival])
        match.game = timed = Timed()
        wins.append(match.play().table.state.outcome.winners == [seat])
        totals.append(sum(timed.thoughts))
        longest = max(longest, *timed.thoughts)
    return {"wins": percent(wins), "game_s": round(mean(totals), 2), "longest_decision_s": round(longest, 2)}


def run() -> dict:
    figures = {f"brawl_{rival}": duels("brawl", rival, GAMES) for rival in ("steady", "random")}
    return figures | {
        f"{m}_steady": duels(m, "steady", OTHER_GAMES) for m in ("smash", "horizon", "big-race")
    }
