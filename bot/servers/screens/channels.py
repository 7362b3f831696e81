"""Which of a server's channels a request's messages go to."""

from bot.screens.requests import Need, Request
from bot.servers.store import servers


async def games_channel(request: Request) -> int:
    """Where a lobby asked for here belongs. Refuses if the caller could not play a game there."""
    server = await servers.get(request.host.db.read, request.caller.guild_id or 0)
    request.require(channel_id := server.games_channel or request.parent_channel, Need.PLAY)
    await request.require_access(channel_id, [request.caller.id])
    return channel_id


async def results_channel(request: Request) -> int:
    """Where results asked for here belong. Refuses if they could not be posted there."""
    server = await servers.get(request.host.db.read, request.caller.guild_id or 0)
    request.require(channel_id := server.results_channel or request.parent_channel, Need.POST)
    return channel_id
