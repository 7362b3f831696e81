"""What workers run. A job gets a view without its content, and that content as it is stored."""

from dataclasses import replace
from functools import lru_cache
from random import Random
from typing import Any

from rules.core.board.planner import Suggestion
from rules.core.engine.decisions import Decision, Place, Steer
from rules.core.engine.table import View
from rules.core.model import Model
from rules.registry import GAMES


@lru_cache(maxsize=16)
def _content(game: str, stored: str) -> Model:
    """Games cache by the identity of their content, so a fresh copy for each job would fill the memory."""
    content: Model = GAMES[game].content_type.model_validate_json(stored)
    return content


def think(game: str, content: str, view: View[Any, Any], decision: Decision, pilot: str, rng: Random) -> str:
    return GAMES[game].autopilot(pilot, replace(view, content=_content(game, content)), decision, rng)


def suggest(game: str, content: str, view: View[Any, Any], decision: Steer | Place) -> list[Suggestion]:
    return GAMES[game].planner(replace(view, content=_content(game, content)), decision).suggest()
