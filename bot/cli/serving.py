"""Runs the bot until it is told to stop."""

import asyncio
import gc
import signal

import aiohttp
import discord
import filelock

from bot.app import build
from bot.chat.permissions import invite_link
from bot.runtime import holds
from bot.settings import Settings
from rules.core.model import RefusedError
from rules.registry import GAMES

BAD_TOKEN = "Discord refused DISCORD_TOKEN. Reset it on the application's Bot page, and copy it whole."


async def serve(settings: Settings, token: str) -> None:
    discord.utils.setup_logging()
    loop = asyncio.get_running_loop()
    bot = build(settings)
    for game in GAMES.values():
        # Each takes tens of milliseconds the first time, which should not be on a player's tap.
        _ = game.stock(), game.rulebook, game.step_reader, game.event_reader
    # Else every full collection walks all that was imported, and holds the loop meanwhile.
    gc.freeze()
    holds.watch(loop)
    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))

    async def invite() -> None:
        await bot.wait_until_ready()
        print(
            f"Speedboss is running. Invite it to a server: {invite_link(bot.application_id or 0)}", flush=True
        )
        await stop.wait()

    async with bot:
        running = asyncio.create_task(bot.start(token))
        others = [asyncio.create_task(invite()), asyncio.create_task(stop.wait())]
        await asyncio.wait([running, *others], return_when=asyncio.FIRST_COMPLETED)
        for task in others:
            task.cancel()
        if not running.done():
            return
        try:
            running.result()
        except filelock.Timeout:
            path = settings.speedboss_database
            raise RefusedError(f"Another Speedboss is already using {path}. Stop that one first.") from None
        except discord.LoginFailure:
            raise RefusedError(BAD_TOKEN) from None
        except (aiohttp.ClientError, discord.HTTPException) as error:
            raise RefusedError(f"Could not reach Discord: {error}") from None
