"""What a game offers to someone who must steer or place something."""

from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple, Protocol, runtime_checkable

from rules.core.board.prospects import Prospect
from rules.core.board.scene import Mark, Overlay, Trace
from rules.core.engine.decisions import Option

MOST_SUGGESTIONS, FIRST_SUGGESTIONS = 8, 4
"""The first few share a picture, and the rest are shown on request."""


@dataclass(frozen=True)
class Suggestion:
    answer: str
    label: str
    """Its intent, in a word or two: "Best shot"."""
    detail: str
    """A few words on what comes of it. For a route, its prospect's."""
    mark: Mark | None
    """Where it ends, if on the board. The chat layer numbers it."""
    trace: Trace | None = None
    """A route's path."""
    prospect: Prospect | None = None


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
    prospect: Prospect | None = None
    """Of a complete route."""
    leads: Overlay = field(default_factory=Overlay)
    """Where each of `pieces` would lead, for the builder's picture."""


class Aimed(NamedTuple):
    answer: str
    note: str
    """For the player: by how much it misses the aim, if it does."""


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


@runtime_checkable
class Aiming(Protocol):
    """A planner that also helps with typing."""

    def aim(self, text: str) -> Aimed | None:
        """The legal answer nearest to an aim such as "ram B2", or None if the text is no aim.

        It searches, so it is a job for a worker. Raises `IllegalAnswerError`.
        """
        ...

    def completions(self, text: str) -> list[Option]:
        """Up to 25 ways to carry on typing, each key the whole text. It does not search, and never raises."""
        ...
