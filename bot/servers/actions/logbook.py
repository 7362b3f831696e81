"""Who may organise, and the record of what they did."""

from bot.runtime import outbox
from bot.runtime.database import Reader, Transaction
from bot.runtime.host import Caller
from bot.runtime.outbox import Notice
from bot.runtime.sentences import Words
from bot.servers.store import log_lines, servers
from rules.core.model import RefusedError


async def is_organiser(db: Reader, caller: Caller) -> bool:
    return caller.manages_server or (await servers.get(db, caller.server)).organiser_role in caller.roles


async def require_organiser(db: Reader, caller: Caller) -> None:
    if not await is_organiser(db, caller):
        raise RefusedError(
            "Only an organiser can do that. Ask someone with Manage Server or the organiser role."
        )


async def log(tx: Transaction, guild_id: int, text: Words) -> None:
    await log_lines.add(tx, guild_id, text)
    if channel_id := (await servers.get(tx, guild_id)).log_channel:
        await outbox.post(tx, guild_id, outbox.channel_lane(channel_id), Notice(text=text))
