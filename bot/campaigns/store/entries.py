"""A campaign's history."""

from dataclasses import dataclass
from functools import cached_property

from bot.runtime.database import Reader, Transaction
from bot.runtime.rows import fetch_all, put
from rules.campaigns.history import ENTRY, Entry

_FROM = "FROM campaign_history WHERE campaign_id = ?"
_THEIRS = "NOT voided AND ? IN (SELECT value FROM json_each(body, '$.players'))"


@dataclass
class EntryRow:
    id: int
    campaign_id: int
    number: int | None
    body: str
    fixture_id: int | None = None
    game_id: int | None = None
    voided: bool = False

    @cached_property
    def entry(self) -> Entry:
        return ENTRY.validate_json(self.body)


async def save(tx: Transaction, row: EntryRow) -> None:
    row.id = await put(tx, "campaign_history", row)


async def standing(db: Reader, campaign_id: int) -> list[tuple[int | None, str]]:
    """The number and body of all that has not been voided, in order."""
    rows = await db.all(f"SELECT number, body {_FROM} AND NOT voided ORDER BY id", campaign_id)
    return [(number, body) for number, body in rows]


async def last_number(db: Reader, campaign_id: int) -> int:
    number: int | None = await db.value(f"SELECT max(number) {_FROM}", campaign_id)
    return number or 0


async def numbered(db: Reader, campaign_id: int, first: int, last: int) -> list[EntryRow]:
    return await fetch_all(
        db, EntryRow, f"SELECT * {_FROM} AND number BETWEEN ? AND ? ORDER BY number", campaign_id, first, last
    )


async def last_result(db: Reader, campaign_id: int, *, void_too: bool = False) -> int | None:
    number: int | None = await db.value(
        f"SELECT number {_FROM} AND voided <= ? AND json_extract(body, '$.kind') = 'played' ORDER BY id DESC LIMIT 1",
        *(campaign_id, void_too),
    )
    return number


async def naming(db: Reader, campaign_id: int, player_id: int) -> list[EntryRow]:
    return await fetch_all(
        db, EntryRow, f"SELECT * {_FROM} AND {_THEIRS} ORDER BY id", campaign_id, player_id
    )


async def played_near(db: Reader, campaign_id: int, player_id: int, at: int, within: int) -> list[EntryRow]:
    """A player's results from about that time, the newest first."""
    sql = f"SELECT * {_FROM} AND json_extract(body, '$.at') BETWEEN ? AND ? AND {_THEIRS} ORDER BY +id DESC"
    return await fetch_all(db, EntryRow, sql, campaign_id, at - within, at + within, player_id)


async def has_game(db: Reader, game_id: int) -> bool:
    return await db.one("SELECT 1 FROM campaign_history WHERE game_id = ?", game_id) is not None
