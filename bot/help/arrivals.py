"""One welcome for each time that the bot is added to a server."""

from collections.abc import Set

from bot.help.letters import Welcome
from bot.runtime import outbox
from bot.runtime.hooks import Listener
from bot.runtime.host import Host
from bot.servers.store import servers


class Arrivals(Listener):
    key = "help"

    async def joined(self, host: Host, guild_id: int) -> None:
        async with host.db.write() as tx:
            server = await servers.get(tx, guild_id)
            if not server.welcomed:
                server.welcomed = True
                await servers.save(tx, server)
                await outbox.post(tx, guild_id, outbox.server_lane(guild_id), Welcome())

    async def left(self, host: Host, guild_id: int) -> None:
        async with host.db.write() as tx:
            server = await servers.get(tx, guild_id)
            server.welcomed = False
            await servers.save(tx, server)

    async def roll_call(self, host: Host, present: Set[int]) -> None:
        """Catch those that added the bot while it was down, and have not yet used it."""
        for guild_id in present - await servers.ids(host.db.read):
            await self.joined(host, guild_id)
