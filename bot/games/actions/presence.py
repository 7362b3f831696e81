"""What to do when Discord takes something away: a thread, or a whole server."""

from collections.abc import Set

from bot.games.actions import progress
from bot.games.actions.clock import pauses
from bot.games.letters import HandOff
from bot.games.store import games
from bot.games.timers import ServerGone
from bot.runtime import timers
from bot.runtime.hooks import Listener, TimerHook
from bot.runtime.host import DAY, Host
from bot.servers.store import servers

KEPT_DAYS = 30
"""How long a server's data outlasts the bot's removal from it."""
_AT_ONCE = 50


class Presence(Listener):
    key = "games"

    async def thread_lost(self, host: Host, thread_id: int) -> None:
        if game_id := await games.in_thread(host.db.read, thread_id):
            async with host.db.write() as tx:
                row = await games.get(tx, game_id)
                if row and row.status == "playing" and row.thread_id == thread_id:
                    row.thread_id, row.prompted = None, 0
                    await games.save(tx, row)
                    await progress.post(tx, row, HandOff())

    async def left(self, host: Host, guild_id: int) -> None:
        open_games = [row.id for row in await games.open_on(host.db.read, guild_id)]
        for start in range(0, len(open_games), _AT_ONCE):
            async with host.db.write() as tx:
                for game_id in open_games[start : start + _AT_ONCE]:
                    await pauses.block(tx, game_id)
        # Last, so that after a crash the roll call does all this again.
        async with host.db.write() as tx:
            await servers.ensure(tx, guild_id)
            await timers.start(
                tx, guild_id, ServerGone(server=guild_id), tx.now + KEPT_DAYS * DAY, by_calendar=True
            )

    async def joined(self, host: Host, guild_id: int) -> None:
        async with host.db.write() as tx:
            await timers.stop(tx, ServerGone(server=guild_id))

    async def roll_call(self, host: Host, present: Set[int]) -> None:
        """Catch the removals and returns that happened while the bot was down."""
        leaving = {timer.server for timer in await timers.running(host.db.read, ServerGone)}
        for guild_id in await servers.ids(host.db.read) - present - leaving:
            await self.left(host, guild_id)
        for guild_id in leaving & present:
            await self.joined(host, guild_id)


async def _delete_server(host: Host, timer: ServerGone) -> None:
    """A little at a time. The timer goes with the server, so a restart carries on."""
    async with host.db.write() as tx:
        if not await timers.claim(tx, timer):
            return
        await timers.start(tx, timer.server, timer, tx.now, by_calendar=True)
    more = True
    while more:
        async with host.db.write() as tx:
            more = await servers.delete_some(tx, timer.server)


on_server_gone = TimerHook(ServerGone.kind, ServerGone, _delete_server)
