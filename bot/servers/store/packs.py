"""A server's packs."""

from dataclasses import dataclass

from bot.runtime.database import Reader, Transaction
from bot.runtime.rows import from_row, put


@dataclass
class Pack:
    id: int
    guild_id: int
    name: str
    game: str
    changes: str


async def on_server(db: Reader, guild_id: int) -> list[Pack]:
    return [
        from_row(Pack, row)
        for row in await db.all("SELECT * FROM packs WHERE guild_id = ? ORDER BY id", guild_id)
    ]


async def save(tx: Transaction, pack: Pack) -> None:
    await put(tx, "packs", pack)


async def remove(tx: Transaction, pack: Pack) -> None:
    await tx.run("DELETE FROM packs WHERE id = ?", pack.id)
