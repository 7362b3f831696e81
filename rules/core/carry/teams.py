"""What a game with lasting teams offers to the bot, which stores a team and never looks inside one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from rules.core.board.scene import Sprite
from rules.core.engine.decisions import Option
from rules.core.engine.setup import Setting, StoredTeam


@dataclass(frozen=True)
class Shelf:
    """One menu of a team's panel. Each option's key is a deed."""

    label: str
    options: Sequence[Option]


@dataclass(frozen=True)
class TeamCard:
    vehicle: str
    sprite: Sprite
    wrecked: bool
    figures: Sequence[tuple[str, str]]
    """Four, each a name and a short value."""
    speeds: Sequence[tuple[int, int]]
    """The least and the most in each gear that works."""
    tables: Sequence[tuple[str, Sequence[tuple[str, str]]]]
    """Each has a heading, and lines of a name and a figure."""


@dataclass(frozen=True)
class Meeting:
    """One race of a season's calendar."""

    title: str
    settings: Mapping[str, str]


class Garage(Protocol):
    @property
    def season_settings(self) -> Sequence[Setting]: ...

    def calendar(self, settings: Mapping[str, str]) -> list[Meeting]: ...

    def ready_made(self, number: int) -> StoredTeam:
        """They repeat, so any number will do."""
        ...

    def describe(self, team: StoredTeam, *, lasting: bool) -> list[str]:
        """Lines of Markdown, with the running total. A `lasting` team is a season's."""
        ...

    def card(self, team: StoredTeam) -> TeamCard: ...

    def shelves(self, team: StoredTeam | None) -> list[Shelf]:
        """At most four, none empty."""
        ...

    def advice(self, team: StoredTeam | None) -> Option | None:
        """The deed that most needs doing."""
        ...

    def do(self, team: StoredTeam | None, deed: str) -> StoredTeam:
        """Raises `RefusedError`."""
        ...

    def fault(self, team: StoredTeam) -> str | None:
        """Why it cannot race as it is, if its owner can put that right."""
        ...

    def is_out(self, team: StoredTeam) -> bool:
        """Whether its season is over."""
        ...

    def paid(self, team: StoredTeam, place: int | None) -> tuple[StoredTeam, int]:
        """A team after a race that the bot did not run, and its prize."""
        ...

    def prize(self, place: int | None) -> int: ...

    def credited(self, team: StoredTeam, points: int) -> StoredTeam:
        """A team with more points to spend, or fewer."""
        ...
