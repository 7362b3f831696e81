"""The organisers' log."""

from bot.runtime.database import Database, Reader, Transaction
from bot.runtime.rows import stretches
from bot.runtime.sentences import Words, pack, unname, unpack

_AT_ONCE = 1000


async def add(tx: Transaction, guild_id: int, words: Words) -> None:
    await tx.run("INSERT INTO logbook (guild_id, at, text) VALUES (?, ?, ?)", guild_id, tx.now, pack(words))


async def newest(db: Reader, guild_id: int, most: int) -> list[tuple[int, Words]]:
    rows = await db.all("SELECT * FROM logbook WHERE guild_id = ? ORDER BY id DESC LIMIT ?", guild_id, most)
    return [(row["at"], unpack(row["text"])) for row in rows]


async def naming(db: Reader, user_id: int) -> list[tuple[int, int, Words]]:
    """Each with its server and its time."""
    found: list[tuple[int, int, Words]] = []
    for among in await stretches(db, "logbook", _AT_ONCE):
        sql = f"SELECT * FROM logbook WHERE id {among} AND (instr(text, ?) OR text GLOB ?)"
        rows = await db.all(sql, f"<@{user_id}>", f'*{{"user":{user_id}[,}}]*')
        found += ((row["guild_id"], row["at"], unpack(row["text"])) for row in rows)
    return found


async def forget(db: Database, user_id: int) -> None:
    for among in await stretches(db.read, "logbook", _AT_ONCE):
        async with db.write() as tx:
            await unname(tx, "logbook", "text", user_id, f"id {among}")
