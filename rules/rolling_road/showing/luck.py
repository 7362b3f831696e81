"""How kind the dice have been."""

from collections.abc import Sequence

from rules.core.engine.events import Event
from rules.core.engine.luck import Luck
from rules.rolling_road.events.combat import Shot
from rules.rolling_road.events.race import SpeedRolled


def _mean_best(dice: int) -> float:
    return sum(1 - (face / 6) ** dice for face in range(6))


def luck(events: Sequence[Event]) -> list[Luck]:
    found = []
    for seat in (0, 1):
        speeds = [r.values for e in events if isinstance(e, SpeedRolled) for r in e.rolls if r.seat == seat]
        shots = [event for event in events if isinstance(event, Shot) and event.seat == seat]
        if speeds:
            found.append(Luck(seat, "inches", sum(map(max, speeds)), sum(_mean_best(len(s)) for s in speeds)))
        if shots:
            found.append(Luck(seat, "hits", sum(s.hits for s in shots), sum(s.expected for s in shots)))
    return found
