"""How kind the dice have been."""

from collections.abc import Sequence

from rules.core.engine.events import Event
from rules.core.engine.luck import Luck, totalled
from rules.pit_race.events.driving import ThrustTested
from rules.pit_race.events.fighting import Shot


def luck(events: Sequence[Event]) -> list[Luck]:
    tries = [
        Luck(e.who.seat or 0, "thrusts", e.passed, e.chance) for e in events if isinstance(e, ThrustTested)
    ]
    shots = [Luck(e.who.seat or 0, "hits", e.hits, e.expected) for e in events if isinstance(e, Shot)]
    return totalled([*tries, *shots])
