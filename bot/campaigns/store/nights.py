"""Club nights."""

from dataclasses import dataclass, field

from bot.runtime.database import Reader, Transaction
from bot.runtime.rows import from_row, put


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
    row = await db.one("SELECT * FROM nights WHERE id = ?", night_id)
    return from_row(Night, row) if row else None


async def open_in(db: Reader, campaign_id: int) -> list[Night]:
    rows = await db.all("SELECT * FROM nights WHERE campaign_id = ? AND NOT ended", campaign_id)
    return [from_row(Night, row) for row in rows]


async def save(tx: Transaction, night: Night) -> None:
    night.id = await put(tx, "nights", night)
