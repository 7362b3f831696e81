"""How kind the dice have been."""

from collections.abc import Sequence

from rules.core.engine.events import Event
from rules.core.engine.luck import Luck, totalled
from rules.rolling_road.events.combat import Shot
from rules.rolling_road.events.race import SpeedRolled


def _mean_best(dice: int) -> float:
    return sum(1 - (face / 6) ** dice for face in range(6))


def luck(events: Sequence[Event]) -> list[Luck]:
    rolls = [roll for event in events if isinstance(event, SpeedRolled) for roll in event.rolls]
    speeds = [
        Luck(roll.seat or 0, "inches", max(roll.values), _mean_best(len(roll.values))) for roll in rolls
    ]
    shots = [Luck(e.seat, "hits", e.hits, e.expected) for e in events if isinstance(e, Shot)]
    return totalled([*speeds, *shots])
