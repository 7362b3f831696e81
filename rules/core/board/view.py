"""What a game that is played on a board shows of it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic

from rules.core.board.scene import Scene
from rules.core.engine.events import Event
from rules.core.engine.table import C, S, View


@dataclass(frozen=True)
class Board(Generic[S, C]):
    scene: Callable[[View[S, C], Sequence[Event]], Scene]
    """The board, with the moves and shots of these recent events traced."""
    legend: str = ""
    """How to read its dice and its board, in a line or two."""
