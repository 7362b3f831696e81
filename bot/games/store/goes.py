"""The go that each seat is in: its clock and its draft."""

from dataclasses import dataclass, replace

from bot.runtime import timers
from bot.runtime.database import Reader, Transaction
from bot.runtime.rows import from_row, put


@dataclass
class Go:
    """Everything that one seat is asked in a row."""

    game_id: int
    seat: int
    first_decision: int
    decision_id: int
    draft: str | None = None
    due: int | None = None
    seconds_left: int | None = None
    """In place of `due` while the game is paused."""
    notice: int = 0
    """How long before the deadline the reminder comes."""
    graced: bool = False
    renewed: bool = False
    """A substitute has been given its time afresh."""
    # Its player's quiet hours as they were when it began, so that changing them moves nothing.
    user_id: int | None = None
    time_zone: str = "UTC"
    quiet_from: int | None = None
    quiet_until: int | None = None


def _later(go: Go, seconds: int) -> Go:
    return go if go.due is None else replace(go, due=go.due + seconds)


async def in_game(db: Reader, game_id: int) -> dict[int, Go]:
    """By seat."""
    rows = await db.all("SELECT goes.*, downtime FROM goes, uptime WHERE game_id = ?", game_id)
    return {row["seat"]: _later(from_row(Go, row), row["downtime"]) for row in rows}


async def of(db: Reader, game_id: int, seat: int) -> Go | None:
    return (await in_game(db, game_id)).get(seat)


async def save(tx: Transaction, go: Go) -> None:
    await put(tx, "goes", _later(go, -await timers.downtime(tx)))


async def remove(tx: Transaction, game_id: int, seat: int | None = None) -> None:
    await tx.run("DELETE FROM goes WHERE game_id = ?1 AND (?2 ISNULL OR seat = ?2)", game_id, seat)


async def move_on(tx: Transaction, game_id: int, seat: int, decision_id: int) -> None:
    """The same go, at another decision."""
    await tx.run(
        "UPDATE goes SET decision_id = ?, draft = NULL WHERE game_id = ? AND seat = ?",
        *(decision_id, game_id, seat),
    )


async def draft(db: Reader, game_id: int, decision_id: int) -> str | None:
    kept: str | None = await db.value(
        "SELECT draft FROM goes WHERE game_id = ? AND decision_id = ?", game_id, decision_id
    )
    return kept


async def keep_draft(tx: Transaction, game_id: int, decision_id: int, draft: str | None) -> None:
    await tx.run(
        "UPDATE goes SET draft = ? WHERE game_id = ? AND decision_id = ?", draft, game_id, decision_id
    )
