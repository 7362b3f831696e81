"""Victory points, and when the game ends."""

from rules.core.model import Seat
from rules.rolling_road.events.race import Tally
from rules.rolling_road.position import Position, is_infantry
from rules.rolling_road.state import Unit

EXIT_POINTS, KILL_BONUS = 2, 2


def running(at: Position, unit: Unit) -> bool:
    """ROAD-R4: passengers are as their transport is, and infantry on foot never count."""
    carrier = at.state.carrier(unit)
    return bool(carrier.pose) and not (
        carrier.immobilised or carrier.falling_back or is_infantry(at, carrier)
    )


def kills(at: Position, seat: Seat) -> int:
    lost = [unit for unit in at.state.units.values() if unit.fate in ("destroyed", "left behind")]
    return sum(unit.seat != seat and not unit.wave for unit in lost)


def tally(at: Position, seat: Seat) -> Tally:
    """As if the game ended now."""
    own = [unit for unit in at.state.units.values() if unit.seat == seat]
    return Tally(
        exits=EXIT_POINTS * sum(unit.fate == "exited" for unit in own),
        running=sum(running(at, unit) for unit in own),
        kills=KILL_BONUS * (kills(at, seat) > kills(at, 1 - seat)),
        objectives=at.state.sides[seat].objectives,
    )


def racers_left(at: Position) -> bool:
    return any(not is_infantry(at, unit) for unit in at.state.on_table())
