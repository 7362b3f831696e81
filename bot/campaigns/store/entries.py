"""A campaign's history."""

import json
from collections.abc import Sequence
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
    proposed: str | None = None
    """A correction that waits for its organiser's yes."""

    @cached_property
    def entry(self) -> Entry:
        return ENTRY.validate_json(self.body)


async def save(tx: Transaction, row: EntryRow) -> None:
    row.id = await put(tx, "campaign_history", row)


async def standing(
    db: Reader, campaign_id: int, after: int = 0, through: int = 2**62
) -> list[tuple[int | None, str]]:
    """The number and body of all that has not been voided, in order, between two ids."""
    sql = f"SELECT number, body {_FROM} AND id > ? AND id <= ? AND NOT voided ORDER BY id"
    return [(number, body) for number, body in await db.all(sql, campaign_id, after, through)]


async def ids_after(db: Reader, campaign_id: int, after: int) -> list[int]:
    return [one for (one,) in await db.all(f"SELECT id {_FROM} AND id > ? ORDER BY id", campaign_id, after)]


async def draws_after(db: Reader, campaign_id: int, after: int) -> list[EntryRow]:
    """The pairings and seedings that stand, from later than that id."""
    drawn = (
        "number IS NULL AND +id > ? AND NOT voided AND json_extract(body, '$.kind') IN ('paired', 'seeded')"
    )
    return await fetch_all(db, EntryRow, f"SELECT * {_FROM} AND {drawn} ORDER BY +id", campaign_id, after)


async def of_fixtures(db: Reader, campaign_id: int, after: int, fixture_ids: Sequence[int]) -> list[EntryRow]:
    """Their results that stand, from later than that id."""
    theirs = "id > ? AND NOT voided AND fixture_id IN (SELECT value FROM json_each(?))"
    sql = f"SELECT * {_FROM} AND {theirs} ORDER BY id"
    return await fetch_all(db, EntryRow, sql, campaign_id, after, json.dumps(fixture_ids))


async def void_all(tx: Transaction, rows: Sequence[EntryRow]) -> None:
    await tx.many("UPDATE campaign_history SET voided = 1 WHERE id = ?", [(row.id,) for row in rows])


async def listed(db: Reader, campaign_id: int) -> list[tuple[int, bool, str]]:
    """The number of all that have one, whether it is void, and its body."""
    rows = await db.all(
        f"SELECT number, voided, body {_FROM} AND number NOTNULL ORDER BY number", campaign_id
    )
    return [(number, bool(voided), body) for number, voided, body in rows]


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


async def naming(db: Reader, campaign_id: int, player_id: int) -> list[str]:
    """The bodies of a player's entries that stand."""
    sql = f"SELECT body {_FROM} AND instr(body, ?) AND {_THEIRS} ORDER BY id"
    return [body for (body,) in await db.all(sql, campaign_id, str(player_id), player_id)]


async def played_near(db: Reader, campaign_id: int, player_id: int, at: int, within: int) -> list[EntryRow]:
    """A player's results from about that time, the newest first."""
    sql = f"SELECT * {_FROM} AND json_extract(body, '$.at') BETWEEN ? AND ? AND {_THEIRS} ORDER BY +id DESC"
    return await fetch_all(db, EntryRow, sql, campaign_id, at - within, at + within, player_id)


async def has_game(db: Reader, game_id: int) -> bool:
    return await db.one("SELECT 1 FROM campaign_history WHERE game_id = ?", game_id) is not None
