"""Whether any fixed split beats the advised one, in Brawls between `steady` autopilots."""

from functools import partial

from rules.core.engine.decisions import Split
from rules.speed_freeks.game import SpeedFreeks
from rules.speed_freeks.state import MOST_VROOM
from tests.bench.battles import FIRST_SEED, GAMES, battle, percent, share_of_win, tally

FIXED = {
    "least_vroom_0_cunning": (0, 1),
    "least_vroom_1_cunning": (1, 1),
    "least_vroom_3_cunning": (3, 1),
    "flat_out": (0, MOST_VROOM),
}
"""Cunning, and Vroom for each vehicle."""


class FixedSplit(SpeedFreeks):
    """One seat keeps to a fixed split, and the other takes the advised one as it stands."""

    def __init__(self, seat, cunning, vroom_each):
        self.seat, self.cunning, self.vroom_each = seat, cunning, vroom_each

    def autopilot(self, name, view, decision, rng):
        if not (isinstance(decision, Split) and decision.secret):
            return super().autopilot(name, view, decision, rng)
        if decision.seat != self.seat:
            return decision.default
        vroom = min(self.vroom_each * len(view.state.mob_of(self.seat)), decision.total - self.cunning)
        return Split.write([self.cunning, vroom, decision.total - self.cunning - vroom])


def duel(plan, number) -> dict:
    """Each seed is played from both seats."""
    match = battle("brawl", FIRST_SEED + number // 2)
    match.game = FixedSplit(number % 2, *plan)
    return {"won": share_of_win(match.play(), number % 2)}


def run() -> dict:
    return {name: percent(tally(partial(duel, plan), 2 * GAMES)["won"]) for name, plan in FIXED.items()}
