"""The sample club: a server whose ladder is under way, and whose other members the computer plays."""

import asyncio
import signal
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
import simcord

from bot.app import build
from bot.cli.demo import slash
from bot.cli.demo.regular import Regular
from bot.cli.demo.server import serving
from bot.cli.demo.visitor import Visitor
from bot.settings import Settings
from rules.registry import game_with

_REGULARS = ("Gazrukk", "Mad Snikka", "Grubnutz")
_RESULTS = ((1, 0), (2, 1), (0, 2))
"""Winners and losers, by their places in that list."""
_MOST_TAPS = 200


class SampleClub:
    def __init__(self, env: simcord.Env) -> None:
        guild = env.create_guild("Da Speed Kult")
        self.channel = guild.create_text_channel("speedway").id
        organisers = guild.create_role("Organisers", permissions=discord.Permissions(manage_guild=True))
        you, *others = (
            guild.add_member(env.create_user(name), roles=[organisers]) for name in ("Boss", *_REGULARS)
        )
        self.you = Visitor(env, you, others)
        self._members = [
            Visitor(env, other, [you, *(o for o in others if o is not other)]) for other in others
        ]
        self._regulars = [Regular(member, joins=member is self._members[0]) for member in self._members]

    async def open_ladder(self) -> None:
        host = self._members[0]
        await slash.run(host, self.channel, "/ladder create")
        for member in (*self._members, self.you):
            await member.press("Join")
        await host.press("Start")
        for winner, loser in _RESULTS:
            report = f"/ladder report winner: {_REGULARS[winner]} loser: {_REGULARS[loser]}"
            await slash.run(self._members[winner], self.channel, report)
            await self._members[loser].press("Confirm")
        await slash.run(host, self.channel, "/help")
        await host.press("Pin the hub here")
        for regular in self._regulars:
            await regular.let_pass()

    async def start(self, mode: str) -> None:
        if mode == "tutorial":
            await slash.run(self.you, self.channel, "/tutorial")
            return
        await self.you.slash(self.channel, "game new", {"mode": mode, "pace": "none"})
        await self.you.press("Add a computer")
        await self.you.press("Start")

    async def respond(self) -> None:
        """Until nothing waits for a regular."""
        for _ in range(_MOST_TAPS):
            if not any([await regular.answer() for regular in self._regulars]):
                return


@asynccontextmanager
async def sample_club(mode: str | None) -> AsyncIterator[SampleClub]:
    """On its hub, or in a game of that mode against the computer."""
    with TemporaryDirectory() as folder:
        bot = build(Settings(_env_file=None, speedboss_database=Path(folder, "demo.db"), speedboss_shards=1))
        try:
            async with simcord.run(bot, approved_intents=discord.Intents.none(), settle_timeout=30) as env:
                club = SampleClub(env)
                await (club.start(mode) if mode else club.open_ladder())
                yield club
        finally:
            await bot.host.close()


async def _show(mode: str | None) -> None:
    async with sample_club(mode) as club, serving(club.you, club.respond) as address:
        print(f"Play at {address}\nPress the green buttons. Ctrl-C ends the demo.", flush=True)
        await asyncio.to_thread(webbrowser.open, address)
        await asyncio.Event().wait()


def play(mode: str | None) -> None:
    if mode:
        game_with(mode)
    # So that its folder is removed and its workers are stopped, however it is told to end.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        asyncio.run(_show(mode))
