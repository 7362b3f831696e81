"""How a seat's dice ran, against what was to be expected."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.core.engine.events import Event
from rules.core.model import Seat


@dataclass(frozen=True)
class Luck:
    seat: Seat
    what: str
    rolled: float
    expected: float


def pips(events: Sequence[Event]) -> list[Luck]:
    """On each seat's D6s."""
    rolled: dict[Seat, list[int]] = {}
    for roll in (roll for event in events for roll in event.rolls):
        if roll.seat is not None:
            rolled.setdefault(roll.seat, []).extend(draw.value for draw in roll.draws if draw.sides == 6)
    return [Luck(seat, "pips", sum(dice), 3.5 * len(dice)) for seat, dice in sorted(rolled.items()) if dice]
