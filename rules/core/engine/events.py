"""Public records of what happened."""

from typing import ClassVar, Literal

from pydantic import Field

from rules.core.engine.dice import Roll
from rules.core.model import Model, Names, Seat


class Event(Model):
    """Subclasses give `kind` a literal. An event holds all that its words need."""

    RULES: ClassVar[tuple[str, ...]] = ()

    kind: str
    # The table fills these in. Dice stand only here, so that checking them checks what was shown.
    round: int = 0
    rules: list[str] = Field(default_factory=list)
    rolls: list[Roll] = Field(default_factory=list)

    def values(self, label: str) -> list[int]:
        return [value for roll in self.rolls if roll.label == label for value in roll.values]

    def words(self, names: Names) -> str | None:
        """A short line of Markdown for the thread, or None for what is not worth telling."""
        return None


class Rolled(Event):
    """Dice that no other event claimed."""

    kind: Literal["rolled"] = "rolled"


class LockedIn(Event):
    kind: Literal["locked_in"] = "locked_in"
    seat: Seat


class Announced(Event):
    """Something done to a game from outside its rules, such as a deadline or an undo."""

    kind: Literal["announced"] = "announced"
    text: str
    seat: Seat | None = None

    def words(self, names: Names) -> str:
        return self.text if self.seat is None else self.text.replace("{seat}", names[self.seat])
