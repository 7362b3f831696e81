"""Whom an event is about."""

from rules.core.model import SEAT_LETTERS, Model, Names, Seat
from rules.core.wording import plain


class Who(Model):
    """A vehicle, a warrior or, with no seat, a beast."""

    seat: Seat | None
    name: str

    def told(self, names: Names) -> str:
        return plain(self.name) if self.seat is None else f"{names[self.seat]}'s {plain(self.name)}"

    def __str__(self) -> str:
        """For a label, which has seat letters and no Markdown."""
        return self.name if self.seat is None else f"{SEAT_LETTERS[self.seat]}'s {self.name}"
