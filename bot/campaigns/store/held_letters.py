"""Letters that a campaign's channel refused."""

from dataclasses import dataclass
from typing import Any

from bot.runtime.database import Reader, Transaction
from bot.runtime.rows import fetch_all, put
from bot.runtime.sentences import unname


@dataclass
class HeldLetter:
    id: int
    guild_id: int
    channel_id: int
    kind: str
    body: dict[str, Any]
    since: int


async def on_server(db: Reader, guild_id: int) -> list[HeldLetter]:
    return await fetch_all(
        db, HeldLetter, "SELECT * FROM held_letters WHERE guild_id = ? ORDER BY id", guild_id
    )


async def posts(db: Reader, guild_id: int) -> set[str]:
    """The keys of those that are kept-up posts."""
    rows = await db.all("SELECT json_extract(body, '$.post') FROM held_letters WHERE guild_id = ?", guild_id)
    return {key for (key,) in rows if key}


async def add(tx: Transaction, letter: HeldLetter) -> None:
    await put(tx, "held_letters", letter)


async def remove(tx: Transaction, letter: HeldLetter) -> None:
    await tx.run("DELETE FROM held_letters WHERE id = ?", letter.id)


async def forget(tx: Transaction, user_id: int) -> None:
    """One that would still ping them goes altogether."""
    await unname(tx, "held_letters", "body", user_id)
    await tx.run(
        "DELETE FROM held_letters WHERE ? IN (SELECT value FROM json_each(body, '$.pings'))", user_id
    )
