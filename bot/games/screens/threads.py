"""A game's thread: opening it, greeting the table, and replacing it if it is lost."""

from bot.games.actions import progress
from bot.games.actions.clock import pace
from bot.games.actions.loaded import Loaded
from bot.games.actions.lobby import options
from bot.games.letters import RedrawLobby
from bot.games.screens import story
from bot.games.screens.buttons import BOARD, REPLAY, TURN
from bot.games.screens.lobby import message as lobby_message
from bot.games.store import games
from bot.screens.mail import Mail, Sent
from bot.screens.screen import Screen
from bot.screens.text import lines
from rules.core.engine.dice import fingerprint


async def say(mail: Mail, loaded: Loaded, message: Screen, nonce: object) -> Sent:
    thread_id = loaded.row.thread_id
    sent = await mail.chat.send_in_thread(thread_id, message, nonce) if thread_id else None
    return sent or await mail.chat.send(await _open(mail, loaded), message, nonce)


async def _open(mail: Mail, loaded: Loaded) -> int:
    """Always under a message, whose id it takes: so however often this is tried, there is one thread."""
    row = loaded.row
    thread_id = row.thread_starter or (None if row.threads else row.lobby_message)
    name = f"{row.name} · {loaded.mode.title}"
    if not (thread_id and await mail.chat.open_thread(row.channel_id, name, thread_id)):
        starter = Screen(lobby_message.title(loaded))
        thread_id = (await mail.chat.send(row.channel_id, starter, f"s{row.id}.{row.threads}")).message_id
        row.thread_starter = thread_id
        async with mail.host.db.write() as tx:
            await games.set_thread(tx, row)
        await mail.chat.open_thread(row.channel_id, name, thread_id)
    greeting = await mail.chat.send(thread_id, _greeting(loaded), f"t{thread_id}")
    await mail.chat.pin(greeting)
    row.thread_id, row.threads, row.thread_starter = thread_id, row.threads + 1, None
    async with mail.host.db.write() as tx:
        await games.set_thread(tx, row)
        if row.lobby_message:
            await progress.post(tx, row, RedrawLobby())
    return thread_id


def _greeting(loaded: Loaded) -> Screen:
    row, setup = loaded.row, lobby_message.as_started(loaded)
    text = lines(
        f"## {row.name}: {loaded.mode.title}",
        "The old thread was closed, so the game carries on here." if row.threads else None,
        f"**How to win:** {loaded.mode.goal}" if loaded.game.board else loaded.mode.goal,
        *lobby_message.seat_lines(loaded, setup),
        *options.unusual(loaded),
        options.departures(loaded, setup),
        f"Pace: {pace.PACE.chosen(row.settings).label.lower()}. {'' if row.ended else story.verdict(loaded)}",
        "I'll ping you when it is your go. The green button is always a sensible move.",
        *story.legend(loaded),
        f"-# The dice are fixed already. Their seed's SHA-256: `{fingerprint(row.seed)}`",
    )
    board = BOARD.button("Board" if loaded.game.board else "How it stands", row.id)
    replay = [REPLAY.button("Replay", row.id)] if loaded.game.board else []
    return Screen(text, [[board, TURN.button("My turn", row.id), *replay]])
