"""Keeping a lobby in sight: its message, the role that hears of it, and the warning before it expires."""

from bot.games.actions import progress
from bot.games.actions.loaded import Loaded, load
from bot.games.actions.lobby import lobbies, terms
from bot.games.letters import LobbyCall, RedrawLobby
from bot.games.store import games
from bot.games.timers import LobbyIdle, LobbyUnseen
from bot.runtime import timers
from bot.runtime.database import Transaction
from bot.runtime.hooks import on_timer
from bot.runtime.host import HOUR, Caller, Host
from bot.servers.store import servers

ROLE_REST = HOUR
"""The least time between two pings of a server's lobbies role."""
LONGEST_UNSEEN = HOUR


async def shown(host: Host, game_id: int, message_id: int) -> None:
    async with host.db.write() as tx:
        loaded = await load(host, tx, game_id)
        if loaded.row.lobby_message is None:
            await _call_role(tx, loaded)
        loaded.row.lobby_message = message_id
        await games.save(tx, loaded.row)


async def _call_role(tx: Transaction, loaded: Loaded) -> None:
    """Only for a lobby of one person that anyone may join."""
    server = await servers.get(tx, loaded.row.guild_id)
    wanted = loaded.row.status == "lobby" and len(loaded.seats) == 1 and lobbies.free_seats(loaded)
    if wanted and server.lobbies_role and server.lobbies_pinged_at <= tx.now - ROLE_REST:
        server.lobbies_pinged_at = tx.now
        await servers.save(tx, server)
        await progress.post(tx, loaded.row, LobbyCall(about="open"))


async def show_again(host: Host, caller: Caller) -> None:
    """Post any of the caller's lobbies whose message has been deleted. A lobby may bar another,
    and Discord tells of a deletion only a bot that hears every message."""
    mine = await games.open_for(host.db.read, caller.id, or_invited=True)
    if rows := [r for r in mine if r.status == "lobby" and r.guild_id == caller.guild_id]:
        async with host.db.write() as tx:
            for row in rows:
                await progress.post(tx, row, RedrawLobby())


@on_timer(LobbyUnseen)
async def on_lobby_unseen(host: Host, tx: Transaction, timer: LobbyUnseen) -> None:
    """Redrawing a lobby posts it if it has gone. That is likeliest while it is new, so the wait grows with its age."""
    loaded = await load(host, tx, timer.game)
    row = loaded.row
    await terms.review(tx, loaded)
    await games.save(tx, row)
    await progress.post(tx, row, RedrawLobby())
    await timers.start(tx, row.guild_id, timer, tx.now + min(tx.now - row.created_at, LONGEST_UNSEEN))


async def keep_open(host: Host, caller: Caller, game_id: int) -> Loaded:
    """It is posted again if its message has gone."""
    async with lobbies.changing(host, caller, game_id) as (tx, loaded):
        loaded.seat_of(caller.id).here_at = tx.now
    return loaded


@on_timer(LobbyIdle)
async def on_lobby_idle(host: Host, tx: Transaction, timer: LobbyIdle) -> None:
    loaded = await load(host, tx, timer.game)
    row = loaded.row
    if row.expires_at:
        why = "No opponent came, so it expired." if row.starts_itself else "Nobody started it, so it expired."
        await progress.end(host, tx, loaded, why)
        return
    row.expires_at = tx.now + lobbies.lifetime(row).notice
    await games.save(tx, row)
    await timers.start(tx, row.guild_id, timer, row.expires_at)
    await progress.post(tx, row, RedrawLobby())
    await progress.post(tx, row, LobbyCall(about="expiring"))
