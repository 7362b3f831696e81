"""Ways into a game that need no lobby to be filled by hand."""

from bot.games.actions import progress, rehearsal
from bot.games.actions.clock import pace
from bot.games.actions.loaded import Loaded, load
from bot.games.actions.lobby import lobbies, seating
from bot.games.store import games
from bot.games.store.games import SeatRow
from bot.runtime.database import Reader, Transaction
from bot.runtime.host import Caller, Host
from bot.runtime.sentences import ChannelLink, sentence
from rules.core.model import RefusedError
from rules.registry import TUTORIAL_MODE


async def waiting(db: Reader, caller: Caller) -> list[games.GameRow]:
    """The lobbies of those who wait for an opponent where the caller can see, the longest wait first."""
    return [row for row in await games.starting_themselves(db, caller.server) if caller.sees(row.channel_id)]


async def lobbies_to_join(host: Host, caller: Caller, mode: str, most: int) -> list[Loaded]:
    """Other people's lobbies and waits of this mode that have a seat for the caller, the newest first."""
    db, found = host.db.read, list[Loaded]()
    for row in await games.open_on(db, caller.server):
        alike = (row.status, row.mode, row.campaign_id) == ("lobby", mode, None)
        if alike and caller.sees(row.channel_id) and len(found) < most:
            loaded = await load(host, db, row.id)
            if lobbies.free_seats(loaded) and not loaded.find_seat(caller.id):
                found.append(loaded)
    return found


@rehearsal.rehearsed
async def find_opponent(host: Host, caller: Caller, channel_id: int, mode_name: str, pace_key: str) -> Loaded:
    """Join whoever has waited longest for this mode and pace, or else wait."""
    async with host.db.write() as tx:
        _, _, mode = await lobbies.find_mode(tx, caller.server, mode_name, listed_only=True)
        alike = [
            await load(host, tx, row.id)
            for row in await waiting(tx, caller)
            if (row.mode, pace.PACE.chosen(row.settings).key) == (mode.key, pace_key)
        ]
        if loaded := next((one for one in alike if one.find_seat(caller.id)), None):
            await seating.be_there(host, tx, loaded, loaded.seat_of(caller.id))
        elif loaded := next((one for one in alike if not lobbies.has_enough(one)), None):
            await seating.sit(host, tx, loaded, caller)
        else:
            seats, paced = [lobbies.person(caller.id, caller.name)], {pace.PACE.key: pace_key}
            return await lobbies.open_lobby(
                host, tx, caller.server, channel_id, mode.key, seats, settings=paced, starts_itself=True
            )
        await lobbies.keep(tx, loaded, caller.id)
    return loaded


@rehearsal.rehearsed
async def against_computer(
    host: Host, caller: Caller, channel_id: int, mode_name: str, pace_key: str
) -> Loaded:
    async with host.db.write() as tx:
        _, _, mode = await lobbies.find_mode(tx, caller.server, mode_name, listed_only=True)
        return await _start_alone(host, tx, caller, channel_id, mode.key, pace_key, mode.fewest - 1)


@rehearsal.rehearsed
async def tutorial(host: Host, caller: Caller, channel_id: int) -> Loaded:
    """It replaces the caller's unfinished one."""
    async with host.db.write() as tx:
        for row in await games.open_for(tx, caller.id):
            if row.mode == TUTORIAL_MODE and row.guild_id == caller.server:
                await progress.end(host, tx, await load(host, tx, row.id), "A new tutorial took its place.")
        return await _start_alone(host, tx, caller, channel_id, TUTORIAL_MODE, pace.NONE, 1)


async def _start_alone(
    host: Host, tx: Transaction, caller: Caller, channel_id: int, mode: str, pace_key: str, computers: int
) -> Loaded:
    seats = [lobbies.person(caller.id, caller.name), *(lobbies.computer() for _ in range(computers))]
    loaded = await lobbies.open_lobby(
        host, tx, caller.server, channel_id, mode, seats, settings={pace.PACE.key: pace_key}, post=False
    )
    await lobbies.begin(host, tx, loaded)
    return loaded


async def rematch(host: Host, caller: Caller, game_id: int) -> Loaded:
    """A lobby like the last, with seats kept for the same people. After a tutorial, a real game."""
    async with host.db.write() as tx:
        old = await load(host, tx, game_id, caller)
        mine = old.seat_of(caller.id)
        earlier = await games.get(tx, old.row.rematch_id) if old.row.rematch_id else None
        if earlier and not earlier.ended:
            where = ChannelLink(channel=earlier.channel_id)
            raise RefusedError(
                sentence("The rematch is **{name}**, in {where}.", name=earlier.name, where=where)
            )
        seats = [
            SeatRow(0, 0, s.name, s.user_id, None, s.autopilot, bool(s.user_id) and s is not mine, s.picks)
            for s in sorted(old.seats, key=lambda seat: seat is not mine)
            if not s.vacant
        ]
        row = old.row
        mode, settings = (
            (row.mode, row.settings) if old.mode.listed else (old.game.modes(old.content)[0].key, {})
        )
        new = await lobbies.open_lobby(host, tx, row.guild_id, row.channel_id, mode, seats, settings=settings)
        row.rematch_id = new.row.id
        await games.save(tx, row)
    return new
