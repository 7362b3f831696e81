"""Those who have left a seat."""

from dataclasses import dataclass

from bot.games.store.games import SeatRow
from bot.runtime.database import Reader, Transaction
from bot.runtime.rows import from_row


@dataclass(frozen=True)
class PastHolder:
    seat: int
    user_id: int | None
    name: str
    end_event: int | None
    """The first that is told under the next name. None until the seat is taken."""


async def in_game(db: Reader, game_id: int) -> list[PastHolder]:
    """The earliest first."""
    rows = await db.all("SELECT * FROM past_holders WHERE game_id = ? ORDER BY id", game_id)
    return [from_row(PastHolder, row) for row in rows]


async def add(tx: Transaction, seat: SeatRow) -> None:
    await tx.run(
        "INSERT INTO past_holders (game_id, seat, user_id, name) VALUES (?, ?, ?, ?)",
        *(seat.game_id, seat.seat, seat.user_id, seat.name),
    )


async def succeed(tx: Transaction, seat: SeatRow, first_event: int) -> None:
    await tx.run(
        "UPDATE past_holders SET end_event = ? WHERE game_id = ? AND seat = ? AND end_event ISNULL",
        *(first_event, seat.game_id, seat.seat),
    )
