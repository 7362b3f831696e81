"""A campaign's standings as they were after one entry, so that reading them never replays it all."""

from dataclasses import dataclass

from bot.runtime.database import Reader, Transaction
from bot.runtime.rows import fetch_one, put


@dataclass
class Checkpoint:
    campaign_id: int
    through: int = 0
    """The id of the last entry in it."""
    body: str = ""


async def get(db: Reader, campaign_id: int) -> Checkpoint:
    kept = await fetch_one(db, Checkpoint, "SELECT * FROM checkpoints WHERE campaign_id = ?", campaign_id)
    return kept or Checkpoint(campaign_id)


async def through(db: Reader, campaign_id: int) -> int:
    return await db.value("SELECT through FROM checkpoints WHERE campaign_id = ?", campaign_id) or 0


async def is_behind(db: Reader, campaign_id: int, entries: int) -> bool:
    """By more than that many."""
    later = await db.one(
        "SELECT 1 FROM campaign_history WHERE campaign_id = ?1 "
        "AND id > coalesce((SELECT through FROM checkpoints WHERE campaign_id = ?1), 0) LIMIT 1 OFFSET ?2",
        *(campaign_id, entries),
    )
    return later is not None


async def save(tx: Transaction, checkpoint: Checkpoint) -> None:
    await put(tx, "checkpoints", checkpoint)
