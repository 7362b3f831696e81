"""What one expression may ask for. Work is counted, not timed, so the limits are the same on any machine."""

from rules.notation.errors import NotationError

MAX_CHARACTERS = 300
MAX_BRACKETS = 20
MAX_REPEATS = 20
MAX_ROLLS = 10
MAX_ATTACK_DICE = 30
MAX_NUMBER = 1_000_000
MAX_TOTAL = 10**15
ROLL_STEPS = 5_000
ODDS_STEPS = 1_200_000


class StepCount:
    def __init__(self, steps: int, refusal: str) -> None:
        self._left = steps
        self._refusal = refusal

    def spend(self, steps: int) -> None:
        """Call before the work, so that too much is refused without being done."""
        self._left -= steps
        if self._left < 0:
            raise NotationError(self._refusal)
