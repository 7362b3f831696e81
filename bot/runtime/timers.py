"""Things to do at a time, and the record of how long the bot has been down."""

import json
from collections.abc import Iterable
from typing import ClassVar, NamedTuple, Self, TypeVar

from bot.runtime.database import Reader, Transaction
from rules.core.model import Model


class Timer(Model):
    """What falls due. Its fields, in order, make its stored key."""

    kind: ClassVar[str]

    @property
    def key(self) -> str:
        return ":".join(str(value) for _, value in self)

    @classmethod
    def from_key(cls, key: str) -> Self:
        names = cls.model_fields
        return cls.model_validate(dict(zip(names, key.split(":", len(names) - 1), strict=True)))


class TimerRow(NamedTuple):
    kind: str
    key: str
    guild_id: int


T = TypeVar("T", bound=Timer)


async def start(tx: Transaction, guild_id: int, timer: Timer, due: int, *, by_calendar: bool = False) -> None:
    """Set or move a timer. It runs late by as long as the bot is down meanwhile, unless `by_calendar`."""
    await tx.run(
        "INSERT OR REPLACE INTO timers SELECT ?, ?, ?, ?, CASE WHEN NOT ? THEN downtime END FROM uptime",
        *(timer.kind, timer.key, guild_id, due, by_calendar),
    )
    tx.dues.append(due)


async def stop(tx: Transaction, *stopped: Timer) -> None:
    await tx.many("DELETE FROM timers WHERE kind = ? AND key = ?", [(one.kind, one.key) for one in stopped])


async def call_off(tx: Transaction, timer: Timer) -> None:
    """Stop a short timer, which the sweep's alarm is likely set for, and have the sweep set it for the next."""
    if await tx.one("DELETE FROM timers WHERE kind = ? AND key = ? RETURNING 1", timer.kind, timer.key):
        tx.dues.append(tx.now)


async def running(db: Reader, shape: type[T]) -> list[T]:
    return [
        shape.from_key(row["key"])
        for row in await db.all("SELECT key FROM timers WHERE kind = ?", shape.kind)
    ]


async def due(db: Reader, now: int, most: int, but_on: Iterable[int] = ()) -> list[TimerRow]:
    rows = await db.all(
        "SELECT kind, key, guild_id FROM timers WHERE due <= ? AND guild_id NOT IN (SELECT value FROM json_each(?)) "
        "ORDER BY due LIMIT ?",
        *(now, json.dumps(list(but_on)), most),
    )
    return [TimerRow(*row) for row in rows]


async def next_due(db: Reader, after: int) -> int | None:
    soonest: int | None = await db.value("SELECT min(due) FROM timers WHERE due > ?", after)
    return soonest


async def claim(tx: Transaction, timer: Timer) -> bool:
    """Take a timer that is still due once downtime has been added to it."""
    later = await tx.value(
        "UPDATE timers SET due = due + uptime.downtime - timers.downtime, downtime = uptime.downtime "
        "FROM uptime WHERE kind = ? AND key = ? AND timers.downtime < uptime.downtime RETURNING due",
        *(timer.kind, timer.key),
    )
    if later:
        tx.dues.append(later)
    taken = await tx.one(
        "DELETE FROM timers WHERE kind = ? AND key = ? AND due <= ? RETURNING 1",
        timer.kind,
        timer.key,
        tx.now,
    )
    return taken is not None


async def last_heartbeat(db: Reader) -> int | None:
    heartbeat: int | None = await db.value("SELECT heartbeat FROM uptime")
    return heartbeat


async def downtime(db: Reader) -> int:
    """All the seconds that the bot has ever been down."""
    seconds: int = await db.value("SELECT downtime FROM uptime")
    return seconds


async def beat(tx: Transaction, down_for: int = 0) -> None:
    await tx.run("UPDATE uptime SET heartbeat = ?, downtime = downtime + ?", tx.now, down_for)
