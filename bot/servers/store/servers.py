"""A server's set-up."""

from dataclasses import dataclass, field

from bot.runtime.database import Reader, Transaction
from bot.runtime.rows import from_row, put

_BULK = {"games": 10, "campaigns": 1, "logbook": 2000}
"""How many rows to delete in one transaction, with all that hangs from them."""


@dataclass
class Server:
    id: int
    organiser_role: int | None = None
    seats_role: int | None = None
    games_channel: int | None = None
    results_channel: int | None = None
    log_channel: int | None = None
    house_rules: dict[str, str] = field(default_factory=dict)
    lobbies_role: int | None = None
    lobbies_pinged_at: int = 0
    welcomed: bool = False


async def get(db: Reader, guild_id: int) -> Server:
    row = await db.one("SELECT * FROM servers WHERE id = ?", guild_id)
    return from_row(Server, row) if row else Server(guild_id)


async def ensure(tx: Transaction, guild_id: int) -> None:
    """Call before storing anything else of a server's."""
    await tx.run("INSERT OR IGNORE INTO servers (id) VALUES (?)", guild_id)


async def save(tx: Transaction, server: Server) -> None:
    await put(tx, "servers", server)


async def ids(db: Reader) -> set[int]:
    return {row["id"] for row in await db.all("SELECT id FROM servers")}


async def delete_some(tx: Transaction, guild_id: int) -> bool:
    """Returns whether any of the server is left."""
    for table, rows in _BULK.items():
        some = f"SELECT id FROM {table} WHERE guild_id = ? LIMIT {rows}"
        if await tx.all(f"DELETE FROM {table} WHERE id IN ({some}) RETURNING 1", guild_id):
            return True
    await tx.run("DELETE FROM servers WHERE id = ?", guild_id)
    await tx.run("DELETE FROM contents WHERE NOT EXISTS (SELECT 1 FROM games WHERE content_hash = hash)")
    return False
