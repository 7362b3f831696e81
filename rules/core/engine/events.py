"""Public records of what happened."""

from typing import ClassVar, Literal

from pydantic import Field, JsonValue

from rules.core.engine.dice import Roll
from rules.core.engine.kinds import Tagged
from rules.core.model import Names, Seat

Importance = Literal["news", "passing", "routine"]
"""Beside a picture, the story leaves out what is `routine`, and what is `passing` once anything else is told."""


class Event(Tagged):
    """An event holds all that its words need."""

    RULES: ClassVar[tuple[str, ...]] = ()

    # The table fills these in. Dice stand only here, so that checking them checks what was shown.
    round: int = 0
    rules: list[str] = Field(default_factory=list)
    rolls: list[Roll] = Field(default_factory=list)

    def values(self, label: str) -> list[int]:
        return [value for roll in self.rolls if roll.label == label for value in roll.values]

    def words(self, names: Names) -> str | None:
        """A short line of Markdown, or None for what is not worth telling."""
        return None

    @property
    def importance(self) -> Importance:
        return "news"


class Rolled(Event, kind="rolled"):
    """Dice that no other event claimed."""


class LockedIn(Event, kind="locked_in"):
    seat: Seat


class Announced(Event, kind="announced"):
    """Something done to a game from outside its rules, such as a deadline or an undo."""

    text: str
    seat: Seat | None = None
    blanks: dict[str, JsonValue] = Field(default_factory=dict)
    """With these, `text` is a template that the bot fills in."""

    def words(self, names: Names) -> str:
        return self.text if self.seat is None else self.text.replace("{seat}", names[self.seat])
