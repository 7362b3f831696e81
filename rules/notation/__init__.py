"""The /roll language. docs/dice.md describes it."""

from rules.notation.chances import Odds, odds
from rules.notation.errors import NotationError
from rules.notation.rolling import Rolled, roll

__all__ = ["NotationError", "Odds", "Rolled", "odds", "roll"]
