"""A person's own settings, which hold on every server."""

import json
from dataclasses import dataclass, field

from bot.runtime.database import Reader, Transaction
from bot.runtime.outbox import dm_lane
from bot.runtime.rows import fetch_all, from_row, put
from bot.runtime.sentences import unname


@dataclass
class Person:
    id: int
    time_zone: str = "UTC"
    quiet_from: int | None = None
    quiet_until: int | None = None
    dms: bool = True
    dm_channel: int | None = None
    orders: dict[str, dict[str, str]] = field(default_factory=dict)
    """Standing orders, by game."""


async def get(db: Reader, user_id: int) -> Person:
    row = await db.one("SELECT * FROM people WHERE id = ?", user_id)
    return from_row(Person, row) if row else Person(user_id)


async def orders(db: Reader, user_ids: list[int], game: str) -> dict[int, dict[str, str]]:
    """The standing orders of those who have given any."""
    sql = "SELECT * FROM people WHERE id IN (SELECT value FROM json_each(?))"
    return {
        one.id: one.orders.get(game, {}) for one in await fetch_all(db, Person, sql, json.dumps(user_ids))
    }


async def save(tx: Transaction, person: Person) -> None:
    await put(tx, "people", person)


async def away_until(db: Reader, user_id: int) -> int:
    """When their latest absence ends or ended; 0 if they have had none."""
    until: int = await db.value("SELECT coalesce(max(until), 0) FROM absences WHERE user_id = ?", user_id)
    return until


async def seconds_away(db: Reader, user_id: int, since: int) -> int:
    seconds: int = await db.value(
        "SELECT coalesce(sum(until - max(since, ?1)), 0) FROM absences WHERE user_id = ?2 AND until > ?1",
        *(since, user_id),
    )
    return seconds


async def come_back(tx: Transaction, user_id: int) -> None:
    await tx.run("UPDATE absences SET until = ?1 WHERE user_id = ?2 AND until > ?1", tx.now, user_id)


async def go_away(tx: Transaction, user_id: int, until: int) -> None:
    await tx.run("INSERT OR REPLACE INTO absences VALUES (?, ?, ?)", user_id, tx.now, until)


async def absences(db: Reader, user_id: int) -> list[dict[str, int]]:
    return [dict(row) for row in await db.all("SELECT since, until FROM absences WHERE user_id = ?", user_id)]


async def forget(tx: Transaction, user_id: int) -> None:
    await tx.run("DELETE FROM outbox WHERE lane = ?", dm_lane(user_id))
    await unname(tx, "outbox", "body", user_id)
    await tx.run("DELETE FROM absences WHERE user_id = ?", user_id)
    await tx.run("DELETE FROM people WHERE id = ?", user_id)
