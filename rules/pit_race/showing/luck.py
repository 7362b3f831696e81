"""How kind the dice have been."""

from collections.abc import Sequence

from rules.core.engine.events import Event
from rules.core.engine.luck import Luck
from rules.pit_race.events.driving import ThrustTested
from rules.pit_race.events.fighting import Shot


def luck(events: Sequence[Event]) -> list[Luck]:
    tries = [(e.who.seat, "thrusts", e.passed, e.chance) for e in events if isinstance(e, ThrustTested)]
    shots = [(e.who.seat, "hits", e.hits, e.expected) for e in events if isinstance(e, Shot)]
    totals: dict[tuple[int, str], tuple[float, float]] = {}
    for seat, what, rolled, expected in (*tries, *shots):
        before = totals.get((seat or 0, what), (0, 0))
        totals[seat or 0, what] = before[0] + rolled, before[1] + expected
    return [Luck(seat, what, *total) for (seat, what), total in totals.items() if total[1]]
