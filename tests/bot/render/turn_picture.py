"""Remakes the README's picture of a turn, as three phones show it: `python -m tests.bot.render.turn_picture`."""

import asyncio
import os
import random
import secrets
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import discord
import simcord
from PIL import Image

from tests.bench.turn import have_played
from tests.bot.render.gallery import FOLDER
from tests.club import Club, new_bot, text_of
from tests.screenshots import Album

SEED, GAMES = 2, 6
ZOOM, GAP = 2, 24


def is_telling(screen):
    """A route panel with something to win and something to lose."""
    wanted = ("% to hurt", "% to be lost", "safe")
    return screen and screen.flags.components_v2 and all(words in text_of(screen) for words in wanted)


async def a_turn(club, you, rival):
    """Plays games until one has such a panel."""
    for _ in range(GAMES):
        game, album = await club.game(you, rival), Album(club.env, you, rival)
        await album.add(game.dm(you))
        await game.play_until(lambda game=game: game.over or is_telling(game.prompt_for(you)))
        if not game.over:
            await album.add(game.prompt_for(you))
            await club.tap(you, game.prompt_for(you), "Threats")
            await album.add(game.prompt_for(you))
            return album
    raise LookupError("No game had a route panel worth showing.")


async def photograph(folder):
    async with simcord.run(new_bot(), approved_intents=discord.Intents.none(), settle_timeout=30) as env:
        club = Club(env)
        try:
            await have_played(club, "brawl")
            album = await a_turn(club, club.ann, club.bob)
        finally:
            await club.host.close()
    return [Image.open(shot.path).copy() for shot in await album.save(folder, ZOOM)]


if __name__ == "__main__":
    with (
        TemporaryDirectory() as folder,
        patch.dict(os.environ, SPEEDBOSS_DATABASE=str(Path(folder, "turn.db"))),
        patch.object(secrets, "token_bytes", random.Random(SEED).randbytes),
    ):
        phones = asyncio.run(photograph(folder))
    width, height = phones[0].size
    row = Image.new("RGB", (len(phones) * (width + GAP) - GAP, height))
    for place, phone in enumerate(phones):
        row.paste(phone, (place * (width + GAP), 0))
    row.save(FOLDER / "turn.webp", quality=88, method=6)
