"""What a turn asks of a player: two people who have played before press only green, under simcord."""

import asyncio
import os
import random
import re
import secrets
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import discord
import simcord

from bot.games.screens import pictures
from bot.games.store import history
from rules.registry import GAMES
from tests.club import Club, answer_to, buttons, new_bot, text_of

GAMES_A_MODE = 3
_FREE = re.compile("/(interactions|webhooks)/")


def words(text):
    """Runs between spaces that hold a letter or a digit. A time is counted as it is shown."""
    shown = re.sub(r"<t:\d+:\w>", "in 3 hours", text)
    return sum(any(map(str.isalnum, run)) for run in shown.split())


async def have_played(club, mode):
    game = await club.game(mode=mode)
    await club.tap(club.bob, answer_to(await club.bob.slash(game.thread, "game resign")), "Resign")


async def tapped_screens(game):
    """Plays to the end, and gives each player and screen before its green button is pressed."""
    while not game.over:
        player = next(player for player in game.players if game.prompt_for(player))
        yield player, game.prompt_for(player)
        await game.step(player)


async def _measure(mode):
    sums, longest = Counter(), 0

    def count_picture(*_):
        sums["pictures"] += 1
        return b"picture"

    async with simcord.run(new_bot(), approved_intents=discord.Intents.none(), settle_timeout=30) as env:
        club = Club(env)
        await have_played(club, mode)
        for _ in range(GAMES_A_MODE):
            game, requests = await club.game(mode=mode), len(env.http_requests)
            with patch.object(pictures, "draw_board", count_picture):
                async for _, screen in tapped_screens(game):
                    count = words(text_of(screen))
                    sums.update(taps=1, words=count, labels=words(" ".join(buttons(screen))))
                    longest = max(longest, count)
            made = await history.answers(club.host.db.read, (await game.loaded()).row.id)
            sums["moves"] += sum(answer.is_move for answer in made)
            sums["requests"] += sum(not _FREE.search(one.path) for one in env.http_requests[requests:])
        await env.bot.sweep.sleep()
        await club.host.close()
    return {
        "words_per_screen": round(sums["words"] / sums["taps"], 1),
        "button_words_per_screen": round(sums["labels"] / sums["taps"], 1),
        "most_words": longest,
        "taps_per_game": round(sums["taps"] / GAMES_A_MODE),
        **{
            f"{key}_per_move": round(sums[key] / sums["moves"], 2) for key in ("taps", "pictures", "requests")
        },
    }


async def _measure_all():
    figures = {}
    for mode in (mode.key for game in GAMES.values() for mode in game.modes(game.stock()) if mode.listed):
        with (
            TemporaryDirectory() as folder,
            patch.dict(os.environ, SPEEDBOSS_DATABASE=str(Path(folder, "turn.db"))),
            patch.object(secrets, "token_bytes", random.Random(1).randbytes),
        ):
            figures[mode] = await _measure(mode)
    return figures


def run():
    return asyncio.run(_measure_all())
