"""The lobby's message."""

from bot.games.actions.clock import pace
from bot.games.actions.loaded import Loaded
from bot.games.actions.lobby import lobbies, options
from bot.games.letters import RedrawLobby
from bot.games.screens import last_message, story
from bot.runtime.host import Host
from bot.screens import forms, markup
from bot.screens.mail import Mail, sender
from bot.screens.screen import Component, Screen
from bot.screens.taps import Action
from bot.screens.text import lines
from rules.core import wording
from rules.core.engine.setup import Entrant, Setup
from rules.core.model import SEAT_LETTERS

JOIN = Action("join", int)
LEAVE = Action("leave", int)
ADD_COMPUTER = Action("add-computer", int)
START = Action("start", int)
CANCEL = Action("cancel", int)

_PICKS_SHOWN = 2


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
        who = markup.mention(seat.user_id) if seat.user_id else f"🤖 {loaded.names[number]}"
        note = "seat reserved" if seat.reserved else mob
        shown.append(f"**{SEAT_LETTERS[number]}** {who}{f' · {note}' if note else ''}")
    return shown


async def message(host: Host, loaded: Loaded) -> Screen:
    row, mode = loaded.row, loaded.mode
    title = f"**{row.name}** · {mode.title}"
    if row.status != "lobby":
        players = wording.listed(loaded.names)
        if row.status == "over":
            return Screen(
                f"{title} · {players}\n🏆 {last_message.winners(loaded)}. See {story.where(loaded)}."
            )
        news = story.verdict(loaded) if row.ended else f"🏁 Under way in {story.where(loaded)}."
        return Screen(f"{title} · {players}\n{news}")
    setup, stake = await options.setup(host.db.read, loaded)
    seated = sum(not seat.reserved for seat in loaded.seats)
    free = 0 if row.campaign_id else mode.most - len(loaded.seats)
    expected = setup.model_copy(
        update={"entrants": setup.entrants + [Entrant()] * (mode.fewest - len(loaded.seats))}
    )
    ready = seated >= mode.fewest and seated == len(loaded.seats)
    if ready and len(loaded.players) == 1:
        # More computers give the one person no more to do.
        duel = setup.model_copy(update={"entrants": setup.entrants[:2]})
        goes = loaded.game.usual_waits(duel, loaded.content) // 2
        length = f"the computer answers at once, so {pace.one_sitting(goes)} in all"
    else:
        length = pace.estimate(row.settings, loaded.game.usual_waits(expected, loaded.content))
    starter = "Any player" if row.campaign_id else markup.mention(row.creator_id)
    text = lines(
        f"## {row.name}: {mode.title}",
        mode.goal,
        *seat_lines(loaded, setup),
        f"{wording.counted(free, 'seat')} free." if free else None,
        *options.unusual(loaded),
        options.departures(loaded, expected),
        f"⏱️ {pace.PACE.chosen(row.settings).label}: {length}.",
        markup.shown(stake.line),
        f"-# {starter} starts the game. You need not know the rules."
        if seated >= mode.fewest
        else "-# Tap Join to play. You need not know the rules."
        + (f" {starter} can add a computer and start now." if free else ""),
    )
    seats: list[Component] = [JOIN.button("Join", row.id, highlight=not ready), LEAVE.button("Leave", row.id)]
    if not row.campaign_id:
        seats.append(ADD_COMPUTER.button("Add a computer", row.id))
    table = [
        forms.OPEN.button(loaded.game.force.title(), "mob", row.id),
        forms.OPEN.button("Options", "table", row.id),
        START.button("Start", row.id, highlight=ready),
        CANCEL.button("Cancel", row.id),
    ]
    invited = [s.user_id for s in loaded.seats if s.user_id and (s.reserved or row.campaign_id)]
    return Screen(text, [seats, table], pings=invited)


@sender(RedrawLobby)
async def send_redraw_lobby(mail: Mail, letter: RedrawLobby) -> None:
    loaded = await story.addressed(mail)
    row = loaded.row
    drawn = await message(mail.host, loaded)
    edited = row.lobby_message and await mail.chat.edit(row.channel_id, row.lobby_message, drawn)
    if not edited and row.status == "lobby":
        sent = await mail.chat.send(row.channel_id, drawn, mail.envelope.id)
        await lobbies.shown(mail.host, row.id, sent.message_id)
