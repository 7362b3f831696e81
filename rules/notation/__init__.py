"""The /roll language. docs/dice.md describes it."""

from rules.notation.chances import Odds, odds
from rules.notation.errors import NotationError
from rules.notation.rolling import RollResult, roll

__all__ = ["NotationError", "Odds", "RollResult", "odds", "roll"]
