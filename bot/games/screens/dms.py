"""Direct messages. Everything sent here can also be reached from the thread, so a closed DM loses nothing."""

from bot.games.actions.loaded import load_to_read
from bot.games.letters import DirectNotice, DirectPanel
from bot.games.screens import panels
from bot.games.store import owed
from bot.games.store.owed import Prompt
from bot.people import store as people
from bot.runtime.host import Caller
from bot.screens import markup
from bot.screens.mail import Mail, Sent, sender
from bot.screens.screen import Screen


async def send(mail: Mail, message: Screen) -> Sent | None:
    """None if the person cannot be reached."""
    db, user_id = mail.host.db, mail.envelope.address
    channel_id = (await people.get(db.read, user_id)).dm_channel
    if channel_id is None and (channel_id := await mail.chat.open_dm(user_id)):
        async with db.write() as tx:
            person = await people.get(tx, user_id)
            person.dm_channel = channel_id
            await people.save(tx, person)
    return await mail.chat.send_dm(user_id, channel_id, message, mail.envelope.id) if channel_id else None


@sender(DirectNotice)
async def send_direct_notice(mail: Mail, letter: DirectNotice) -> None:
    if (await people.get(mail.host.db.read, mail.envelope.address)).dms:
        await send(mail, Screen(markup.shown(letter.text)))


@sender(DirectPanel)
async def send_direct_panel(mail: Mail, letter: DirectPanel) -> None:
    """Someone who is in the game's thread now is given it there, below the hand-off, and spared a DM."""
    host, user_id = mail.host, mail.envelope.address
    loaded = await load_to_read(host, letter.game)
    decision = next((d for d in loaded.state.owed() if d.id == letter.decision), None)
    if decision is None or loaded.row.status != "playing" or loaded.seats[decision.seat].user_id != user_id:
        return
    if (thread_id := loaded.row.thread_id) and mail.chat.whereabouts(user_id) == thread_id:
        player = Caller(user_id, loaded.seats[decision.seat].name, loaded.row.guild_id, thread_id)
        panel = await panels.deciding(host, loaded, decision, shown_to=player)
        # They may have moved on while it was drawn.
        if mail.chat.whereabouts(user_id) == thread_id and await mail.chat.whisper(user_id, panel):
            return
    if not (await people.get(host.db.read, user_id)).dms:
        return
    if sent := await send(mail, await panels.deciding(host, loaded, decision)):
        async with host.db.write() as tx:
            await owed.add_prompt(
                tx, Prompt(sent.message_id, sent.channel_id, loaded.row.id, decision.id, personal=True)
            )
