"""The sample club: a server whose ladder is under way, and whose other members the computer plays."""

import asyncio
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
import simcord

from bot.app import build
from bot.cli.demo import slash
from bot.cli.demo.server import serving
from bot.cli.demo.visitor import SeenMessage, Visitor, walk
from bot.settings import Settings
from rules.registry import game_with

_REGULARS = ("Gazrukk", "Mad Snikka", "Grubnutz")
_RESULTS = ((1, 0), (2, 1), (1, 0))
"""Winners and losers, by their places in that list."""
_HIGHLIGHTS = (discord.ButtonStyle.primary.value, discord.ButtonStyle.success.value)
_MOST_TAPS = 200


async def _press(visitor: Visitor, label: str) -> None:
    """The newest button with that label."""
    for post in reversed(await visitor.posts()):
        for button in walk(post.components):
            if button.get("label") == label and "custom_id" in button:
                return await visitor.tap(post.id, button["custom_id"])
    raise LookupError(f"No button says {label}.")


class SampleClub:
    def __init__(self, env: simcord.Env) -> None:
        guild = env.create_guild("Da Speed Kult")
        self.channel = guild.create_text_channel("speedway").id
        organisers = guild.create_role("Organisers", permissions=discord.Permissions(manage_guild=True))
        you, *others = (
            guild.add_member(env.create_user(name), roles=[organisers]) for name in ("Boss", *_REGULARS)
        )
        self.you = Visitor(env, you, others)
        self._regulars = [
            Visitor(env, other, [you, *(o for o in others if o is not other)]) for other in others
        ]
        self._pressed: set[tuple[int, int, str]] = set()

    async def open_ladder(self) -> None:
        host = self._regulars[0]
        await slash.run(host, self.channel, "/ladder create")
        for member in (*self._regulars, self.you):
            await _press(member, "Join")
        await _press(host, "Start")
        for winner, loser in _RESULTS:
            report = f"/ladder report winner: {_REGULARS[winner]} loser: {_REGULARS[loser]}"
            await slash.run(self._regulars[winner], self.channel, report)
            await _press(self._regulars[loser], "Confirm")
        await slash.run(self.you, self.channel, "/help")

    async def start(self, mode: str) -> None:
        if mode == "tutorial":
            await slash.run(self.you, self.channel, "/tutorial")
            return
        await self.you.slash(self.channel, "game new", {"mode": mode, "pace": "none"})
        await _press(self.you, "Add a computer")
        await _press(self.you, "Start")

    async def respond(self) -> None:
        """The regulars press the highlighted button of whatever asks them, until nothing does."""
        for _ in range(_MOST_TAPS):
            if not any([await self._answers(regular) for regular in self._regulars]):
                return

    async def _answers(self, regular: Visitor) -> bool:
        def asks(post: SeenMessage) -> bool:
            return (
                post.private
                or regular.is_dm(post.place)
                or regular.member.mention in post.text.partition("\n")[0]
            )

        for post in [post for post in await regular.posts() if asks(post)][-1:]:
            for button in walk(post.components):
                press = (regular.member.id, post.id, button.get("custom_id", ""))
                # Whether to play again is the visitor's choice.
                wanted = button.get("style") in _HIGHLIGHTS and button.get("label") != "Rematch"
                if wanted and not button.get("disabled") and press not in self._pressed:
                    self._pressed.add(press)
                    await regular.tap(post.id, press[2])
                    return True
        return False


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
    with suppress(KeyboardInterrupt):
        asyncio.run(_show(mode))
