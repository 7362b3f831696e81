"""How long a game waits for someone who is away.

A person has so many days a year. A seat that changes hands has as many for the whole game, among all who
hold it, so that neither substitutes nor deleting one's data can keep a rival waiting for longer.
"""

from bot.games.store import games
from bot.games.store.games import GameRow, SeatRow
from bot.people import store as people
from bot.runtime.database import Transaction
from bot.runtime.host import DAY
from rules.core.model import Seat

AWAY_DAYS = 30


async def seconds_left(tx: Transaction, user_id: int) -> int:
    return AWAY_DAYS * DAY - await people.seconds_away(tx, user_id, tx.now - 365 * DAY)


async def waits_until(tx: Transaction, row: GameRow, seat: Seat, user_id: int | None) -> int:
    """When the time of this seat's player starts to count: now, on their return, or when its days run out."""
    back = await people.away_until(tx, user_id or 0)
    if back > tx.now and (held := (await games.seats(tx, row.id))[seat]).held_since:
        spent = held.seconds_away + await people.seconds_away(tx, user_id or 0, held.held_since)
        back -= max(0, spent - AWAY_DAYS * DAY)
    return max(tx.now, back)


async def charge(tx: Transaction, row: GameRow, seat: SeatRow) -> None:
    """The seat is changing hands, and keeps count of the time that its player has been away."""
    user_id = seat.user_id or 0
    booked = await people.seconds_away(tx, user_id, seat.held_since or row.created_at)
    seat.seconds_away += booked - await people.seconds_away(tx, user_id, tx.now)
    seat.held_since = tx.now
    await games.save_seat(tx, seat)
