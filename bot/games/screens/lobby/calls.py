"""A lobby's pings. Each is a new message, and takes the buttons off the one before it."""

from collections.abc import Sequence

from bot.games.actions.loaded import Loaded
from bot.games.actions.lobby import lobbies, starting
from bot.games.letters import LobbyCall
from bot.games.screens import story
from bot.games.screens.lobby import message, terms_text
from bot.games.screens.lobby.buttons import KEEP_OPEN, LEAVE, START
from bot.games.store import games
from bot.games.store.games import SeatRow
from bot.screens import markup
from bot.screens.mail import Mail, sender
from bot.screens.screen import Component, Screen
from bot.screens.text import lines
from bot.servers.store import servers


def _to(seats: Sequence[SeatRow], text: str, buttons: Sequence[Component] = ()) -> Screen:
    users = [seat.user_id for seat in seats if seat.user_id]
    return Screen(f"{' '.join(map(markup.mention, users))} {text}", [buttons], pings=users)


async def _open(mail: Mail, loaded: Loaded) -> Screen | None:
    role = (await servers.get(mail.host.db.read, loaded.row.guild_id)).lobbies_role
    if role is None:
        return None
    text = f"{markup.role(role)} {lobbies.creator_name(loaded)} wants a game: {terms_text.brief(loaded)}."
    return Screen(text, [[terms_text.join_from_afar(loaded, "Join", highlight=True)]], role_pings=[role])


async def _ready(mail: Mail, loaded: Loaded) -> Screen | None:
    creator = lobbies.host_seat(loaded)
    others = terms_text.names([seat for seat in lobbies.seated(loaded) if seat is not creator])
    start = START.button("Start", loaded.row.id, highlight=True)
    text = f"{message.link(loaded)} can start, with {others}."
    return _to([creator], text, [start]) if lobbies.has_enough(loaded) else None


async def _asked(mail: Mail, loaded: Loaded) -> Screen | None:
    now = mail.host.db.now()
    waits = await starting.hold_up(mail.host.db.read, loaded, now)
    asked = [seat for seat in waits.seats if seat.asked_at == mail.envelope.posted_at]
    if waits.to_agree:
        text = lines(
            f"{message.link(loaded)} starts if you agree to this:",
            *terms_text.changed(loaded, waits.to_agree),
            markup.shown(waits.stake),
        )
    else:
        text = f"{message.link(loaded)} is a live game, so it starts once you say that you are here."
    refuse = terms_text.way_back(loaded) or (
        [] if loaded.row.campaign_id else [LEAVE.button("Leave", loaded.row.id)]
    )
    return (
        _to(asked, text, [terms_text.agree_button(loaded, waits.to_agree, now), *refuse]) if asked else None
    )


async def _expiring(mail: Mail, loaded: Loaded) -> Screen | None:
    row, can_start = loaded.row, lobbies.has_enough(loaded)
    if row.expires_at is None:
        return None
    buttons = [START.button("Start", row.id, highlight=True)] if can_start else []
    buttons.append(KEEP_OPEN.button("Keep it open", row.id, highlight=not can_start))
    why = "unless it is started" if can_start else "unless someone joins"
    return _to(
        lobbies.seated(loaded),
        f"{message.link(loaded)} expires {markup.when(row.expires_at)}, {why}.",
        buttons,
    )


_WHILE_OPEN = {"open": _open, "ready": _ready, "asked": _asked, "expiring": _expiring}


@sender(LobbyCall)
async def send_lobby_call(mail: Mail, letter: LobbyCall) -> None:
    loaded = await story.addressed(mail)
    row = loaded.row
    if letter.about == "found":
        news = f"You have an opponent. **{row.name}** ({loaded.mode.title}) has started in {story.where(loaded)}."
        await mail.chat.send(row.channel_id, _to(loaded.players, news), mail.envelope.id)
    elif row.status == "lobby" and (call := await _WHILE_OPEN[letter.about](mail, loaded)):
        await message.end_call(mail, loaded)
        sent = await mail.chat.send(row.channel_id, call, mail.envelope.id)
        async with mail.host.db.write() as tx:
            await games.set_call(tx, row.id, sent.message_id)
