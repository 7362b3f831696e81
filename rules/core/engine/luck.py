"""How a seat's dice ran, against what was to be expected."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rules.core.engine.events import Event
from rules.core.model import Seat


@dataclass(frozen=True)
class Luck:
    seat: Seat
    what: str
    rolled: float
    expected: float


def totalled(throws: Iterable[Luck]) -> list[Luck]:
    """One for each seat and measure, by seat, less those of which nothing was expected."""
    totals: dict[tuple[Seat, str], tuple[float, float]] = {}
    for throw in sorted(throws, key=lambda throw: throw.seat):
        rolled, expected = totals.get((throw.seat, throw.what), (0, 0))
        totals[throw.seat, throw.what] = rolled + throw.rolled, expected + throw.expected
    return [Luck(seat, what, *total) for (seat, what), total in totals.items() if total[1]]


def pips(events: Sequence[Event]) -> list[Luck]:
    """On each seat's D6s."""
    dice = ((roll.seat, draw) for event in events for roll in event.rolls for draw in roll.draws)
    return totalled(
        Luck(seat, "pips", draw.value, 3.5) for seat, draw in dice if seat is not None and draw.sides == 6
    )
