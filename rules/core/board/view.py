"""What a game that is played on a board shows of it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic

from rules.core.board.scene import Overlay, Scene
from rules.core.engine.events import Event
from rules.core.engine.table import C, S, View
from rules.core.model import Seat


@dataclass(frozen=True)
class Board(Generic[S, C]):
    scene: Callable[[View[S, C], Sequence[Event]], Scene]
    """The board, with the moves and shots of these recent events traced."""
    legend: str = ""
    """How to read its dice and its board, in a line or two."""
    threats: Callable[[View[S, C], Seat], Overlay] = lambda view, seat: Overlay()
    """The arcs and ranges of this seat's enemies."""
    reach: Callable[[View[S, C], str], Overlay] = lambda view, vehicle: Overlay()
    """One vehicle's arcs and how far it could drive. It is named by the key of its datasheet."""
