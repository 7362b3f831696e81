"""Messages about a game from outside its rules: open seats, pauses, and having nowhere to post."""

from typing import TYPE_CHECKING

import discord
from bot.screens.mail import sender
from bot.screens.requests import Tap

from bot.chat import delivery, permissions
from bot.games.actions import seats
from bot.games.actions.clock import pauses
from bot.games.actions.loaded import load
from bot.games.screens import dms, story, threads
from bot.games.screens.buttons import TAKE_SEAT
from bot.games.store import games
from bot.runtime.outbox import Envelope, game_lane
from bot.screens import markup
from bot.screens.screen import Screen
from bot.screens.taps import Action
from bot.servers.actions import logbook
from rules.core import wording
from rules.core.model import SEAT_LETTERS

if TYPE_CHECKING:
    from bot.chat.client import Speedboss

AGREE = Action("agree", int, int)  # 1 to pause, 0 to resume


@sender("thread-text")
async def _thread_text(client: "Speedboss", letter: Envelope) -> None:
    loaded = await load(client.host, client.host.db.read, letter.address)
    await threads.say(client, loaded, Screen(letter.body["text"]), letter.id)


@sender("open-seat")
async def _open_seat(client: "Speedboss", letter: Envelope) -> None:
    loaded = await load(client.host, client.host.db.read, letter.body["game"])
    seat, role = loaded.seats[letter.body["seat"]], letter.body["role"]
    game = f"**{loaded.row.name}** ({loaded.mode.title}, round {loaded.row.round}) in {story.where(loaded)}"
    if seat.heir_id:
        text = f"🪑 {markup.mention(seat.heir_id)}, {loaded.names[seat.seat]} asks you to take their seat in {game}."
    else:
        text = f"🪑 Seat {SEAT_LETTERS[seat.seat]} is free in {game}. {f'<@&{role}>' if role else ''}"
    if (seat.heir_id or seat.vacant) and not loaded.row.ended:
        take = TAKE_SEAT.button("Take the seat", loaded.row.id, seat.seat, highlight=True)
        pings = [seat.heir_id] if seat.heir_id else []
        message = Screen(text, [[take]], pings=pings, role_pings=[role] if role else [])
        await delivery.send(client, letter.address, message, letter.id)


@TAKE_SEAT.handler
async def _take_seat(tap: Tap, game_id: int, seat: int) -> None:
    loaded = await seats.take(tap.host, tap.caller, game_id, seat)
    if tap.is_public:
        await tap.edit(f"🪑 {loaded.names[seat]} took seat {SEAT_LETTERS[seat]} in {story.where(loaded)}.")
    await tap.show(f"The seat is yours. Go to {story.where(loaded)}, and use `/game recap` to catch up.")


@sender("proposal")
async def _proposal(client: "Speedboss", letter: Envelope) -> None:
    loaded = await load(client.host, client.host.db.read, letter.address)
    pause = letter.body["pause"]
    others = [seat.user_id for seat in loaded.players if seat.user_id and not seat.agrees]
    text = (
        f"**{loaded.row.name}** · {loaded.names[letter.body['seat']]} asks to {'pause' if pause else 'resume'}. "
        f"It happens once everyone agrees: {' '.join(map(markup.mention, others))}"
    )
    button = AGREE.button(f"Agree to {'pause' if pause else 'resume'}", loaded.row.id, pause)
    await threads.say(client, loaded, Screen(text, [[button]], pings=others), letter.id)


@AGREE.handler
async def _agree(tap: Tap, game_id: int, pause: int) -> None:
    if await pauses.agree(tap.host, tap.caller, game_id, pause=bool(pause)):
        await tap.edit(f"Everyone agreed to {'pause' if pause else 'resume'}.")
    else:
        await tap.reply("You have agreed. It happens once the others do.")


async def give_up(client: "Speedboss", letter: Envelope, error: Exception) -> None:
    """A game that cannot post is paused, so that nobody misses a deadline that they never saw."""
    if letter.lane != game_lane(letter.address):
        return
    async with client.host.db.write() as tx:
        row = await games.get(tx, letter.address)
        if row is None or not await pauses.block(tx, row.id):
            return
        if isinstance(error, discord.Forbidden | discord.NotFound):
            needs = wording.listed(permissions.names(permissions.TO_PLAY))
            cause = f"I can't post in {markup.channel(row.channel_id)}. I need {needs} there."
        else:
            cause = f"I couldn't show it. Ask the bot's host to look for `{letter.lane}` in the log."
        text = f"**{row.name}** is paused: {cause} Once that is mended, use `/game resume` on the server."
        await logbook.log(tx, row.guild_id, text)
        for seat in await games.seats(tx, row.id):
            if seat.user_id and not seat.resigned:
                await dms.post(tx, row.guild_id, seat.user_id, "dm-text", text=text)
