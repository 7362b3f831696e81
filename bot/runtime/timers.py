"""Things to do at a time, and the record of how long the bot has been down."""

from dataclasses import dataclass

from bot.runtime.database import Reader, Transaction
from bot.runtime.rows import from_row


@dataclass(frozen=True)
class Timer:
    kind: str
    key: str
    guild_id: int


async def start(
    tx: Transaction, guild_id: int, kind: str, key: object, due: int, *, by_calendar: bool = False
) -> None:
    """Set or move a timer. It runs late by as long as the bot is down meanwhile, unless `by_calendar`."""
    await tx.run(
        "INSERT OR REPLACE INTO timers SELECT ?, ?, ?, ?, CASE WHEN NOT ? THEN downtime END FROM uptime",
        *(kind, str(key), guild_id, due, by_calendar),
    )
    tx.dues.append(due)


async def stop(tx: Transaction, kind: str, key: object) -> None:
    await tx.run("DELETE FROM timers WHERE kind = ? AND key = ?", kind, str(key))


async def keys(db: Reader, kind: str) -> list[str]:
    return [row["key"] for row in await db.all("SELECT key FROM timers WHERE kind = ?", kind)]


async def due(db: Reader, now: int, most: int) -> list[Timer]:
    rows = await db.all("SELECT * FROM timers WHERE due <= ? ORDER BY due LIMIT ?", now, most)
    return [from_row(Timer, row) for row in rows]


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
