"""Dice as players see them, and how kind they have been."""

from collections.abc import Sequence

from rules.core.engine.dice import Roll
from rules.core.engine.events import Event
from rules.core.engine.luck import Luck
from rules.speed_freeks import faces

_PICKS = ("card", "kustom job")
"""Draws from a list, which may happen to be six long."""
_MEASURES = {
    "Vroom": ("Vroom points", faces.points),
    "attack": ("hits", faces.hits),
    "defence": ("saves", faces.saves),
}


def show_roll(roll: Roll) -> str:
    if roll.label in _PICKS:
        return ", ".join(f"{draw.value} of {draw.sides}" for draw in roll.draws)
    if all(draw.sides == len(faces.FACES) for draw in roll.draws):
        return faces.symbols(roll.values)
    return " ".join(map(str, roll.values))


def luck(events: Sequence[Event]) -> list[Luck]:
    rolls = [roll for event in events for roll in event.rolls]
    found = []
    for seat in sorted({roll.seat for roll in rolls if roll.seat is not None}):
        for label, (what, count) in _MEASURES.items():
            labels = (label, f"{label} re-roll")
            if dice := [
                v for roll in rolls if roll.seat == seat and roll.label in labels for v in roll.values
            ]:
                found.append(Luck(seat, what, count(dice), len(dice) * count(faces.FACES) / len(faces.FACES)))
    return found
