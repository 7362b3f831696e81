"""People's saved and recent rolls."""

from dataclasses import dataclass

from bot.runtime.database import Reader, Transaction
from bot.runtime.rows import from_row


@dataclass
class SavedRoll:
    user_id: int
    key: str
    name: str
    dice: str


async def saved(db: Reader, user_id: int) -> dict[str, SavedRoll]:
    rows = await db.all("SELECT * FROM saved_rolls WHERE user_id = ? ORDER BY key", user_id)
    return {row["key"]: from_row(SavedRoll, row) for row in rows}


async def save(tx: Transaction, roll: SavedRoll) -> None:
    await tx.run(
        "INSERT OR REPLACE INTO saved_rolls VALUES (?, ?, ?, ?)", roll.user_id, roll.key, roll.name, roll.dice
    )


async def remove(tx: Transaction, user_id: int, key: str) -> None:
    await tx.run("DELETE FROM saved_rolls WHERE user_id = ? AND key = ?", user_id, key)


async def recent(db: Reader, user_id: int) -> list[str]:
    """Newest first."""
    rows = await db.all("SELECT dice FROM recent_rolls WHERE user_id = ? ORDER BY id DESC", user_id)
    return [row["dice"] for row in rows]


async def add_recent(tx: Transaction, user_id: int, digest: str, dice: str, most: int) -> None:
    await tx.run(
        "INSERT OR REPLACE INTO recent_rolls (user_id, digest, dice) VALUES (?, ?, ?)", user_id, digest, dice
    )
    older = "SELECT id FROM recent_rolls WHERE user_id = ? ORDER BY id DESC LIMIT -1 OFFSET ?"
    await tx.run(f"DELETE FROM recent_rolls WHERE id IN ({older})", user_id, most)


async def with_digest(db: Reader, digest: str) -> str | None:
    dice: str | None = await db.value("SELECT dice FROM recent_rolls WHERE digest = ? LIMIT 1", digest)
    return dice


async def clear_recent(tx: Transaction, user_id: int) -> None:
    await tx.run("DELETE FROM recent_rolls WHERE user_id = ?", user_id)


async def forget(tx: Transaction, user_id: int) -> None:
    await tx.run("DELETE FROM saved_rolls WHERE user_id = ?", user_id)
    await clear_recent(tx, user_id)
