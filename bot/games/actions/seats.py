"""Who sits in a game under way: resigning, leaving a seat, and taking one."""

from bot.games.actions import progress, rehearsal
from bot.games.actions.clock import allowances, pauses
from bot.games.actions.loaded import Loaded, changing
from bot.games.actions.lobby import limits
from bot.games.letters import OpenSeat
from bot.games.store import games, holders
from bot.games.store.games import GameRow, SeatRow
from bot.runtime import outbox
from bot.runtime.database import Transaction
from bot.runtime.host import Caller, Host
from bot.runtime.sentences import Mention, sentence
from bot.servers.store import servers
from rules.core.engine.game import STEADY
from rules.core.model import RefusedError, Seat

_LEFT = "🪑 {seat} has left. An autopilot keeps the seat for a substitute."
_LEFT_PAPERWORK = "🪑 {seat} has left. An autopilot keeps the seat to the end."


@rehearsal.rehearsed
async def resign(host: Host, caller: Caller, game_id: int) -> None:
    async with changing(host, caller, game_id) as (tx, loaded):
        seat = loaded.seat_of(caller.id)
        loaded.require_under_way()
        seat.resigned = True
        await rehearsal.play(tx, loaded, conceding=[seat.seat])
        await games.save_seat(tx, seat)
        await _carry_on_without(host, tx, loaded)


async def offer(host: Host, tx: Transaction, loaded: Loaded, seat: SeatRow) -> None:
    """An autopilot keeps the seat until somebody takes it, or to the end of what is not a battle."""
    if loaded.state.decided:
        # Only its spoils are left to pick, and leaving now must not turn a win into a loss.
        await progress.cover(host, tx, loaded, seat)
        return
    await _hand_over(tx, loaded, seat, None, seat.name)
    if not loaded.game.board:
        seat.autopilot = STEADY
        await games.save_seat(tx, seat)
        await progress.carry_on(host, tx, loaded, tell=True)
        return
    await _advertise(tx, loaded.row, seat, (await servers.get(tx, loaded.row.guild_id)).seats_role)
    await _carry_on_without(host, tx, loaded)


async def _advertise(tx: Transaction, row: GameRow, seat: SeatRow, role: int | None) -> None:
    letter = OpenSeat(game=row.id, seat=seat.seat, role=role)
    await outbox.post(tx, row.guild_id, outbox.channel_lane(row.channel_id), letter)


async def _carry_on_without(host: Host, tx: Transaction, loaded: Loaded) -> None:
    deserted = not loaded.players and not loaded.state.outcome
    on_offer = any(seat.vacant and not seat.resigned for seat in loaded.seats)
    if deserted and on_offer:
        await pauses.desert(tx, loaded)
    await progress.carry_on(host, tx, loaded, tell=True)
    if deserted and not on_offer and not loaded.row.ended:
        await progress.end(host, tx, loaded, "Only computers were left in it.")


async def _hand_over(tx: Transaction, loaded: Loaded, seat: SeatRow, user_id: int | None, name: str) -> None:
    # The newcomer neither sees nor inherits a secret: the seat is asked again.
    await allowances.ask_again(tx, loaded, seat.seat)
    await allowances.change_hands(tx, loaded.row, seat, user_id)
    if not seat.vacant:
        await holders.add(tx, seat)
    if user_id:
        await holders.succeed(tx, seat, loaded.row.events + len(loaded.table.events))
    loaded.past_holders = await holders.in_game(tx, loaded.row.id)
    seat.user_id, seat.name, seat.autopilot = user_id, name, None
    seat.abandoned, seat.misses, seat.covered, seat.agrees = True, 0, False, False
    seat.round_orders, seat.heir_id = {}, None
    await games.save_seat(tx, seat)


async def seat_person(
    host: Host,
    tx: Transaction,
    loaded: Loaded,
    seat: SeatRow,
    user_id: int,
    name: str,
    *,
    by_organiser: bool = False,
) -> None:
    loaded.require_under_way()
    if seat.resigned:
        raise RefusedError("That seat has resigned, so nobody can take it.")
    if any(user_id == s.user_id or (user_id == s.first_user_id and s is not seat) for s in loaded.seats):
        raise RefusedError("Nobody can play two seats in one game.")
    await limits.check_new_seat(tx, user_id)
    await _hand_over(tx, loaded, seat, user_id, name)
    if by_organiser or all(past.user_id != user_id for past in loaded.past_holders):
        await allowances.renew(tx, loaded.row, seat, again=by_organiser)
    progress.announce(loaded, "🪑 {seat} takes over this seat.", seat.seat)
    if loaded.row.status == "deserted":
        await pauses.lift(tx, loaded)
    if await allowances.time_is_up(tx, loaded.row, seat.seat):
        await progress.cover(host, tx, loaded, seat)
    else:
        await progress.carry_on(host, tx, loaded, tell=True)


async def take(host: Host, caller: Caller, game_id: int, number: Seat) -> Loaded:
    async with changing(host, caller, game_id) as (tx, loaded):
        seat = next((seat for seat in loaded.seats if seat.seat == number), None)
        if seat is None or not (seat.vacant or seat.heir_id == caller.id):
            raise RefusedError("That seat is not on offer to you. Find another game with `/game list`.")
        await seat_person(host, tx, loaded, seat, caller.id, caller.name)
    return loaded


async def swap(host: Host, caller: Caller, game_id: int, heir_id: int | None) -> None:
    """Ask someone to take over, playing on until they do. With nobody named, leave now."""
    async with changing(host, caller, game_id) as (tx, loaded):
        loaded.require_under_way()
        seat = loaded.seat_of(caller.id)
        if seat.resigned:
            raise RefusedError("You have resigned, so there is no seat to hand over.")
        if heir_id is None:
            progress.announce(loaded, _LEFT if loaded.game.board else _LEFT_PAPERWORK, seat.seat)
            await offer(host, tx, loaded, seat)
            return
        if taken := loaded.find_seat(heir_id):
            raise RefusedError(
                sentence(
                    "{who} is already in this game. Name someone else.",
                    who=Mention(user=heir_id, name=taken.name),
                )
            )
        seat.heir_id = heir_id
        await games.save_seat(tx, seat)
        await _advertise(tx, loaded.row, seat, None)
