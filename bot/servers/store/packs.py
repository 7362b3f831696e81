"""A server's packs, and the content that they make."""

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


@dataclass
class MergedPacks:
    guild_id: int
    game: str
    stock: str
    body: str | None
    fault: str = ""


async def on_server(db: Reader, guild_id: int) -> list[Pack]:
    return [
        from_row(Pack, row)
        for row in await db.all("SELECT * FROM packs WHERE guild_id = ? ORDER BY id", guild_id)
    ]


async def save(tx: Transaction, pack: Pack) -> None:
    await put(tx, "packs", pack)


async def remove(tx: Transaction, pack: Pack) -> None:
    await tx.run("DELETE FROM packs WHERE id = ?", pack.id)


async def merged(db: Reader, guild_id: int, game: str) -> MergedPacks | None:
    row = await db.one("SELECT * FROM merged_packs WHERE guild_id = ? AND game = ?", guild_id, game)
    return from_row(MergedPacks, row) if row else None


async def save_merged(tx: Transaction, made: MergedPacks) -> None:
    await put(tx, "merged_packs", made)
    await tx.run(
        "DELETE FROM merged_packs WHERE guild_id = ?1 AND game NOT IN (SELECT game FROM packs WHERE guild_id = ?1)",
        made.guild_id,
    )


async def stocks_merged_with(db: Reader) -> list[tuple[int, str, str | None]]:
    """For each server and game with packs, the stock content that they were last laid over."""
    sql = "SELECT DISTINCT guild_id, game, stock FROM packs LEFT JOIN merged_packs USING (guild_id, game)"
    return [(row["guild_id"], row["game"], row["stock"]) for row in await db.all(sql)]
