"""What a game offers to someone who must steer or place something."""

from dataclasses import dataclass, field
from random import Random
from typing import Protocol

from rules.core.board.scene import Mark, Overlay
from rules.core.engine.decisions import Option

MOST_SUGGESTIONS = 8


@dataclass(frozen=True)
class Suggestion:
    answer: str
    label: str
    """Its intent, in a word or two: "Best shot"."""
    detail: str
    """A few words on what comes of it."""
    mark: Mark | None
    """Where it ends, if on the board. The chat layer numbers it."""


@dataclass(frozen=True)
class Preview:
    lines: list[str]
    overlay: Overlay
    complete: bool
    """Whether the draft is a legal answer as it stands."""
    warning: str = ""
    """Set when the answer is legal but ruinous."""
    pieces: list[Option] = field(default_factory=list)
    """What can be added, 20 at most. Each key is the longer draft."""
    shorter: str | None = None
    """The draft without its last piece."""


class Planner(Protocol):
    @property
    def notation(self) -> str:
        """How to type an answer, with an example that is legal now."""
        ...

    def suggest(self) -> list[Suggestion]:
        """One to eight really different answers, the most sensible first. Always the same for a view."""
        ...

    def best_answer(self) -> str:
        """The first suggestion's, without the cost of the others."""
        ...

    def any_answer(self, rng: Random) -> str:
        """Any legal one, to hunt for dead ends."""
        ...

    def read(self, text: str) -> str:
        """Typed text or a draft as a complete answer. Raises `IllegalAnswerError`."""
        ...

    def preview(self, draft: str) -> Preview:
        """An answer or the start of one; "" is the empty draft. Raises `IllegalAnswerError`."""
        ...
