"""A game's thread: opening it, greeting the table, and replacing it if it is lost."""

from contextlib import suppress
from typing import TYPE_CHECKING, Final

import discord
from bot.screens.text import lines

from bot.chat import delivery
from bot.games.actions import progress
from bot.games.actions.clock import pace
from bot.games.actions.loaded import Loaded
from bot.games.actions.lobby import options
from bot.games.screens import lobby_message
from bot.games.screens.buttons import BOARD, TURN
from bot.games.store import games
from bot.screens.screen import Screen
from rules.core.dice import fingerprint

if TYPE_CHECKING:
    from bot.chat.client import Speedboss

_ARCHIVED, _LOCKED, _CHANNEL_GONE, _MESSAGE_GONE, _HAS_THREAD = 50083, 160005, 10003, 10008, 160004
_WEEK: Final = 10080


async def say(client: "Speedboss", loaded: Loaded, message: Screen, nonce: object) -> discord.Message:
    row = loaded.row
    if row.thread_id:
        try:
            return await _send_or_reopen(client, row.thread_id, message, nonce)
        except discord.HTTPException as error:
            if error.code not in (_ARCHIVED, _LOCKED, _CHANNEL_GONE):
                raise
    return await delivery.send(client, await _open(client, loaded), message, nonce)


async def _send_or_reopen(
    client: "Speedboss", thread_id: int, message: Screen, nonce: object
) -> discord.Message:
    try:
        return await delivery.send(client, thread_id, message, nonce)
    except discord.HTTPException as error:
        if error.code != _ARCHIVED:
            raise
    await client.http.edit_channel(thread_id, archived=False)
    return await delivery.send(client, thread_id, message, nonce)


async def _open(client: "Speedboss", loaded: Loaded) -> int:
    row = loaded.row
    thread_id = await _create(client, loaded)
    greeting = await delivery.send(client, thread_id, _greeting(loaded), f"t{thread_id}")
    with suppress(discord.Forbidden):
        await greeting.pin()
    row.thread_id, row.threads = thread_id, row.threads + 1
    async with client.host.db.write() as tx:
        await games.set_thread(tx, row)
        if row.lobby_message:
            await progress.post(tx, row, "lobby")
    return thread_id


async def _create(client: "Speedboss", loaded: Loaded) -> int:
    row = loaded.row
    name = f"{row.name} · {loaded.mode.title}"
    if row.lobby_message and not row.threads:
        # A thread under a message has that message's id, so trying twice makes only one.
        try:
            await client.http.start_thread_with_message(
                row.channel_id, row.lobby_message, name=name, auto_archive_duration=_WEEK
            )
            return row.lobby_message
        except discord.HTTPException as error:
            if error.code == _HAS_THREAD:
                return row.lobby_message
            if error.code != _MESSAGE_GONE:
                raise
    thread = await client.http.start_thread_without_message(
        row.channel_id, name=name, auto_archive_duration=_WEEK, type=discord.ChannelType.public_thread.value
    )
    return int(thread["id"])


def _greeting(loaded: Loaded) -> Screen:
    row, setup = loaded.row, lobby_message.as_started(loaded)
    text = lines(
        f"## {row.name}: {loaded.mode.title}",
        "The old thread was closed, so the game carries on here." if row.threads else None,
        f"**How to win:** {loaded.mode.goal}" if loaded.game.is_battle else loaded.mode.goal,
        *lobby_message.seat_lines(loaded, setup),
        *options.unusual(loaded),
        options.departures(loaded, setup),
        f"Pace: {pace.PACE.chosen(row.settings).label.lower()}. {'' if row.ended else row.verdict}",
        "I'll ping you when it is your go. The green button is always a sensible move.",
        *(f"-# {line}" for line in loaded.game.legend.splitlines()),
        f"-# The dice are fixed already. Their seed's SHA-256: `{fingerprint(row.seed)}`",
    )
    board = BOARD.button("Board" if loaded.game.is_battle else "How it stands", row.id)
    return Screen(text, [[board, TURN.button("My turn", row.id)]])
