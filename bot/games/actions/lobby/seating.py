"""Filling and emptying a lobby's seats."""

from bot.games.actions import progress, rehearsal, stakes
from bot.games.actions.loaded import Loaded
from bot.games.actions.lobby import limits, lobbies, starting, terms
from bot.games.actions.lobby.starting import HoldUp
from bot.games.store.games import SeatRow
from bot.runtime.database import Transaction
from bot.runtime.host import Caller, Host
from bot.servers.actions.logbook import is_organiser
from rules.core.model import RefusedError


def _require_free_seat(loaded: Loaded) -> None:
    if loaded.row.campaign_id:
        raise RefusedError("This game's players are fixed. Open your own with `/game new`.")
    if not lobbies.free_seats(loaded):
        raise RefusedError("Every seat is taken or reserved. Open another game with `/game new`.")


@rehearsal.rehearsed
async def join(host: Host, caller: Caller, game_id: int, seen: int | None = None) -> tuple[Loaded, HoldUp]:
    """Joining is a yes to the terms whose checksum is `seen`, or with none to those that stand."""
    async with lobbies.changing(host, caller, game_id) as (tx, loaded):
        return loaded, await sit(host, tx, loaded, caller, seen)


async def sit(host: Host, tx: Transaction, loaded: Loaded, caller: Caller, seen: int | None = None) -> HoldUp:
    seat = loaded.find_seat(caller.id)
    if seat and not seat.reserved:
        raise RefusedError("You already have a seat. Wait for another player, or add a computer.")
    await limits.check_new_seat(tx, caller.id)
    read = terms.current(loaded) if seen is None else terms.as_read(loaded, seen)
    if seat is None:
        _require_free_seat(loaded)
        loaded.seats.append(seat := lobbies.person(caller.id, caller.name))
    seat.reserved, seat.name, seat.terms = False, caller.name, read
    return await be_there(host, tx, loaded, seat)


async def be_there(host: Host, tx: Transaction, loaded: Loaded, seat: SeatRow) -> HoldUp:
    """Note that a seat's player is present. That may be all that a wait for an opponent lacked."""
    seat.here_at = tx.now
    await terms.review(tx, loaded)
    if loaded.row.starts_itself and lobbies.has_enough(loaded):
        return await starting.start_or_ask(host, tx, loaded, seat)
    return await starting.hold_up(tx, loaded, tx.now)


async def leave(host: Host, caller: Caller, game_id: int) -> Loaded:
    async with lobbies.changing(host, caller, game_id) as (tx, loaded):
        seat = loaded.find_seat(caller.id) or loaded.seat_of(caller.id)
        await stakes.ranking(tx).walk_out(tx, loaded.row, caller)
        await vacate(host, tx, loaded, seat)
    return loaded


async def vacate(host: Host, tx: Transaction, loaded: Loaded, seat: SeatRow) -> None:
    """Take a seat out of a lobby. The next person inherits it from its creator."""
    row = loaded.row
    others = [other.user_id for other in loaded.players if other is not seat and not other.reserved]
    if row.campaign_id or not others:
        await progress.end(host, tx, loaded, "It was cancelled.")
        return
    loaded.seats.remove(seat)
    if seat.user_id == row.creator_id:
        row.creator_id, row.ready_at = others[0] or 0, None


@rehearsal.rehearsed
async def add_computer(host: Host, caller: Caller, game_id: int) -> None:
    async with lobbies.changing(host, caller, game_id) as (tx, loaded):
        lobbies.require_creator(loaded, caller, "add a computer")
        _require_free_seat(loaded)
        loaded.seats.append(lobbies.computer())
        terms.accept(loaded, seat := loaded.seat_of(caller.id))
        await be_there(host, tx, loaded, seat)


async def remove(host: Host, caller: Caller, game_id: int, user_id: int | None) -> None:
    """With no `user_id`, a computer."""
    async with lobbies.changing(host, caller, game_id) as (tx, loaded):
        lobbies.require_creator(loaded, caller, "remove someone")
        await stakes.ranking(tx).walk_out(tx, loaded.row, caller)
        seat = next((seat for seat in reversed(loaded.seats) if seat.user_id == user_id), None)
        if seat is None:
            raise RefusedError("They have already left.")
        mine = loaded.seat_of(caller.id)
        await vacate(host, tx, loaded, seat)
        await terms.review(tx, loaded)
        terms.accept(loaded, mine)


async def cancel(host: Host, caller: Caller, game_id: int) -> None:
    async with lobbies.changing(host, caller, game_id) as (tx, loaded):
        if not await is_organiser(tx, caller):
            lobbies.require_creator(loaded, caller, "cancel it")
        await stakes.ranking(tx).walk_out(tx, loaded.row, caller)
        await progress.end(host, tx, loaded, "It was cancelled.")
