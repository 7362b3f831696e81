"""Club nights."""

from dataclasses import dataclass, field

from bot.runtime.database import Reader, Transaction
from bot.runtime.rows import fetch_all, fetch_one, put


@dataclass
class Night:
    id: int
    campaign_id: int
    present: list[int]
    rounds: list[list[list[int]]] = field(default_factory=list)
    """The players at each table of each round so far."""
    ended: bool = False
    paired_at: int | None = None


async def get(db: Reader, night_id: int) -> Night | None:
    return await fetch_one(db, Night, "SELECT * FROM nights WHERE id = ?", night_id)


async def open_in(db: Reader, campaign_id: int) -> list[Night]:
    return await fetch_all(db, Night, "SELECT * FROM nights WHERE campaign_id = ? AND NOT ended", campaign_id)


async def save(tx: Transaction, night: Night) -> None:
    night.id = await put(tx, "nights", night)
