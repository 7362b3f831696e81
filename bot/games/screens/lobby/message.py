"""The lobby's message."""

from bot.games.actions.clock import pace
from bot.games.actions.loaded import Loaded
from bot.games.actions.lobby import lobbies, options, starting, terms, visibility
from bot.games.letters import RedrawLobby
from bot.games.screens import last_message, story
from bot.games.screens.lobby import terms_text
from bot.games.screens.lobby.buttons import ADD_COMPUTER, CANCEL, JOIN_ON_TERMS, LEAVE, START
from bot.games.store import games
from bot.games.store.games import SeatRow
from bot.runtime.host import Host
from bot.screens import forms, markup
from bot.screens.mail import Mail, sender
from bot.screens.screen import Component, Screen
from bot.screens.text import lines
from rules.core import wording
from rules.core.engine.setup import Entrant, Setup
from rules.core.model import SEAT_LETTERS

_PICKS_SHOWN = 2
_RANKED_IF = "🏅 Ranked if both players are on a ladder for it when it starts."


def as_started(loaded: Loaded) -> Setup:
    """From the options and picks that the game started with."""
    entrants = [Entrant(picks=seat.picks) for seat in loaded.seats]
    return Setup(mode=loaded.row.mode, entrants=entrants, settings=loaded.row.settings)


def seat_lines(loaded: Loaded, setup: Setup) -> list[str]:
    shown = []
    for number, seat in enumerate(loaded.seats):
        picks = setup.entrants[number].picks
        chosen = [
            setting.chosen(picks)
            for setting in loaded.game.seat_settings(setup, number, loaded.content)
            if loaded.row.status == "lobby" or setting.key in picks
        ]
        mob = ", ".join([option.label for option in chosen if option.key != "none"][:_PICKS_SHOWN])
        who = loaded.names[number] if seat.user_id else f"🤖 {loaded.names[number]}"
        note = "seat reserved" if seat.reserved else mob
        shown.append(f"**{SEAT_LETTERS[number]}** {who}{f' · {note}' if note else ''}")
    return shown


def title(loaded: Loaded) -> str:
    return f"**{loaded.row.name}** · {loaded.mode.title} · {wording.listed(loaded.names)}"


def link(loaded: Loaded) -> str:
    """Its name, as a link to its message once it has one."""
    row = loaded.row
    if row.lobby_message is None:
        return f"**{row.name}**"
    return (
        f"[**{row.name}**](https://discord.com/channels/{row.guild_id}/{row.channel_id}/{row.lobby_message})"
    )


def _closed(loaded: Loaded) -> Screen:
    if loaded.row.status == "over":
        news = f"🏆 {last_message.winners(loaded)}. See {story.where(loaded)}."
    else:
        news = story.verdict(loaded) if loaded.row.ended else f"🏁 Under way in {story.where(loaded)}."
    return Screen(lines(title(loaded), news))


def _length(loaded: Loaded, expected: Setup) -> str:
    if lobbies.has_enough(loaded) and len(loaded.players) == 1:
        # More computers give the one person no more to do.
        duel = expected.model_copy(update={"entrants": expected.entrants[:2]})
        goes = loaded.game.usual_waits(duel, loaded.content) // 2
        return f"the computer answers at once, so {pace.one_sitting(goes)} in all"
    return pace.estimate(loaded.row.settings, loaded.game.usual_waits(expected, loaded.content))


def _next_step(loaded: Loaded) -> str:
    creator, opens = lobbies.creator_name(loaded), starting.anyones_from(loaded)
    if loaded.row.starts_itself:
        return "It starts as soon as there is an opponent."
    if not lobbies.has_enough(loaded):
        return "Tap Join to play." + (f" {creator} can add a computer." if lobbies.free_seats(loaded) else "")
    if opens == 0:
        return "Any player can start it."
    if opens is None:
        return f"{creator} starts it."
    return f"{creator} starts it. From {markup.when(opens, 'f')}, any player can."


def _buttons(loaded: Loaded, doubters: list[SeatRow], now: int) -> list[list[Component]]:
    row, seen = loaded.row, terms.checksum(terms.current(loaded))
    dms = forms.OPEN.button("DMs", "dms", "")
    if row.starts_itself and not lobbies.has_enough(loaded):
        play = JOIN_ON_TERMS.button("Join", row.id, seen, highlight=True)
        return [
            [
                play,
                LEAVE.button("Stop waiting", row.id),
                ADD_COMPUTER.button("Play the computer", row.id),
                dms,
            ]
        ]
    ready = lobbies.has_enough(loaded) and not any(seat.reserved for seat in loaded.seats)
    seats: list[Component] = [
        JOIN_ON_TERMS.button("Join", row.id, seen, highlight=not ready and not doubters),
        LEAVE.button("Leave", row.id),
        *([] if row.campaign_id else [ADD_COMPUTER.button("Add a computer", row.id)]),
    ]
    choices: list[Component] = [
        forms.OPEN.button(loaded.game.force.title(), "mob", row.id),
        forms.OPEN.button("Options", "table", row.id),
        dms,
    ]
    last: list[Component] = [
        START.button("Start", row.id, highlight=ready and not doubters),
        CANCEL.button("Cancel", row.id),
    ]
    answers: list[Component] = [terms_text.agree_button(loaded, doubters, now)] if doubters else []
    return [answers + terms_text.way_back(loaded), seats, choices, last]


async def new_message(host: Host, loaded: Loaded) -> Screen:
    """It pings those who are expected. An edit cannot, so it names them only in their seats."""
    row, drawn = loaded.row, await _message(host, loaded)
    invited = [s.user_id for s in loaded.seats if s.user_id and (s.reserved or row.campaign_id)]
    news = (
        "Your lobby is open." if row.campaign_id else f"{lobbies.creator_name(loaded)} has kept you a seat."
    )
    top = f"{' '.join(map(markup.mention, invited))} {news}" if invited else None
    return Screen(lines(top, drawn.text), drawn.rows, pings=invited)


async def _message(host: Host, loaded: Loaded) -> Screen:
    row, mode, now = loaded.row, loaded.mode, host.db.now()
    if row.status != "lobby":
        return _closed(loaded)
    setup, stake = await options.setup(host.db.read, loaded)
    doubters = (await starting.hold_up(host.db.read, loaded, now)).to_agree
    lone_wait = row.starts_itself and not lobbies.has_enough(loaded)
    free = 0 if row.starts_itself else lobbies.free_seats(loaded)
    expected = setup.model_copy(
        update={"entrants": setup.entrants + [Entrant()] * (mode.fewest - len(loaded.seats))}
    )
    text = lines(
        f"🔎 {lobbies.creator_name(loaded)} is looking for an opponent." if row.starts_itself else None,
        f"## {row.name}: {mode.title}",
        mode.goal,
        *seat_lines(loaded, setup),
        f"{wording.counted(free, 'seat')} free." if free else None,
        *options.unusual(loaded),
        options.departures(loaded, expected),
        f"⏱️ {pace.PACE.chosen(setup.settings).label}: {_length(loaded, expected)}.",
        _RANKED_IF if lone_wait and pace.seconds(row.settings) else markup.shown(stake.line),
        f"✋ It counts, so {terms_text.names(doubters)} must first agree to this:" if doubters else None,
        *terms_text.changed(loaded, doubters),
        f"⌛ It expires {markup.when(row.expires_at)}." if row.expires_at else None,
        f"-# {_next_step(loaded)} You need not know the rules.",
        "-# Secret choices come by DM. To turn that off, tap DMs or use `/settings dms: False`.",
    )
    return Screen(text, _buttons(loaded, doubters, now))


async def end_call(mail: Mail, loaded: Loaded) -> None:
    """Take the buttons off the lobby's latest ping."""
    if loaded.row.call_message:
        await mail.chat.edit(loaded.row.channel_id, loaded.row.call_message, None)
        async with mail.host.db.write() as tx:
            await games.set_call(tx, loaded.row.id, None)


@sender(RedrawLobby)
async def send_redraw_lobby(mail: Mail, letter: RedrawLobby) -> None:
    loaded = await story.addressed(mail)
    row = loaded.row
    edited = row.lobby_message and await mail.chat.edit(
        row.channel_id, row.lobby_message, await _message(mail.host, loaded)
    )
    if row.status != "lobby":
        await end_call(mail, loaded)
    elif not edited:
        sent = await mail.chat.send(row.channel_id, await new_message(mail.host, loaded), mail.envelope.id)
        await visibility.shown(mail.host, row.id, sent.message_id)
