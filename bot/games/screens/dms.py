"""Direct messages. Everything sent here can also be reached from the thread, so a closed DM loses nothing."""

from typing import TYPE_CHECKING

import discord
from bot.screens.mail import sender

from bot.chat import delivery
from bot.games.actions.loaded import load
from bot.games.screens import panels
from bot.games.store import owed
from bot.games.store.owed import Prompt
from bot.people import store as people
from bot.runtime import outbox
from bot.runtime.database import Transaction
from bot.runtime.outbox import Envelope
from bot.screens.screen import Screen

if TYPE_CHECKING:
    from bot.chat.client import Speedboss


async def post(tx: Transaction, guild_id: int, user_id: int, kind: str, **body: object) -> None:
    if (await people.get(tx, user_id)).dms:
        await outbox.post(tx, guild_id, outbox.dm_lane(user_id), kind, **body)


async def send(client: "Speedboss", letter: Envelope, message: Screen) -> discord.Message | None:
    """None if the person cannot be reached."""
    db = client.host.db
    try:
        channel_id = (await people.get(db.read, letter.address)).dm_channel
        if channel_id is None:
            channel_id = (await client.create_dm(discord.Object(letter.address))).id
            async with db.write() as tx:
                person = await people.get(tx, letter.address)
                person.dm_channel = channel_id
                await people.save(tx, person)
        return await delivery.send(client, channel_id, message, letter.id)
    except (discord.Forbidden, discord.NotFound):
        return None


@sender("dm-text")
async def _text(client: "Speedboss", letter: Envelope) -> None:
    if (await people.get(client.host.db.read, letter.address)).dms:
        await send(client, letter, Screen(letter.body["text"]))


@sender("dm-panel")
async def _panel(client: "Speedboss", letter: Envelope) -> None:
    host = client.host
    loaded = await load(host, host.db.read, letter.body["game"])
    decision = next((d for d in loaded.state.owed() if d.id == letter.body["decision"]), None)
    if (
        decision is None
        or loaded.row.status != "playing"
        or loaded.seats[decision.seat].user_id != letter.address
    ):
        return
    if sent := await send(client, letter, await panels.deciding(host, loaded, decision)):
        async with host.db.write() as tx:
            await owed.add_prompt(
                tx, Prompt(sent.id, sent.channel.id, loaded.row.id, decision.id, personal=True)
            )
