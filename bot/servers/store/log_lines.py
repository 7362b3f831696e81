"""The organisers' log."""

from bot.runtime.database import Reader, Transaction
from bot.runtime.sentences import Words, pack, unpack


async def add(tx: Transaction, guild_id: int, words: Words) -> None:
    await tx.run("INSERT INTO logbook (guild_id, at, text) VALUES (?, ?, ?)", guild_id, tx.now, pack(words))


async def newest(db: Reader, guild_id: int, most: int) -> list[tuple[int, Words]]:
    rows = await db.all("SELECT * FROM logbook WHERE guild_id = ? ORDER BY id DESC LIMIT ?", guild_id, most)
    return [(row["at"], unpack(row["text"])) for row in rows]


async def naming(db: Reader, user_id: int) -> list[tuple[int, int, Words]]:
    """Each with its server and its time."""
    sql = "SELECT * FROM logbook WHERE instr(text, ?) OR text GLOB ?"
    rows = await db.all(sql, f"<@{user_id}>", f'*{{"user":{user_id}[,}}]*')
    return [(row["guild_id"], row["at"], unpack(row["text"])) for row in rows]
