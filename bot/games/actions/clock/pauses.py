"""Stopping a game's clocks: by agreement, because everyone has left, or because it has nowhere to post."""

from bot.games.actions import progress
from bot.games.actions.clock import allowances
from bot.games.actions.loaded import Loaded, changing, load
from bot.games.letters import PauseProposal
from bot.games.store import games
from bot.games.store.games import GameRow, SeatRow, Status
from bot.games.timers import PauseOver, ProposalLapsed
from bot.runtime import outbox, timers
from bot.runtime.database import Transaction
from bot.runtime.hooks import on_timer
from bot.runtime.host import DAY, Caller, Host
from bot.runtime.sentences import Moment, sentence
from rules.core.model import RefusedError

PAUSE_DAYS = 30
DESERTED_DAYS = 7


async def _halt(tx: Transaction, row: GameRow, status: Status, days: int) -> None:
    row.status = status
    await games.save(tx, row)
    await allowances.stop(tx, row, await games.seats(tx, row.id))
    await progress.stop_clocks(tx, row)
    await timers.start(tx, row.guild_id, PauseOver(game=row.id), tx.now + days * DAY)


async def lift(tx: Transaction, loaded: Loaded) -> None:
    loaded.row.status, loaded.row.prompted = "playing", 0
    await timers.stop(tx, PauseOver(game=loaded.row.id))


async def desert(tx: Transaction, loaded: Loaded) -> None:
    await _halt(tx, loaded.row, "deserted", DESERTED_DAYS)
    closes = Moment(at=tx.now + DESERTED_DAYS * DAY)
    progress.announce(
        loaded, sentence("⏸️ Every player has left, so the game is paused. It closes {at}.", at=closes)
    )


async def block(tx: Transaction, game_id: int) -> bool:
    """Returns whether there was a game in play to pause."""
    await outbox.empty(tx, outbox.game_lane(game_id))
    row = await games.get(tx, game_id)
    if row is None or row.status != "playing":
        return False
    await _halt(tx, row, "blocked", PAUSE_DAYS)
    return True


async def blocked_game(host: Host, caller: Caller) -> GameRow | None:
    """A blocked game may have no thread left to name it by, so it is found from anywhere but another game's."""
    here = await games.in_thread(host.db.read, caller.channel_id)
    mine = await games.open_for(host.db.read, caller.id)
    return next(
        (r for r in mine if r.status == "blocked" and r.guild_id == caller.guild_id and here in (None, r.id)),
        None,
    )


async def agree(host: Host, caller: Caller, game_id: int, *, pause: bool, here: int | None = None) -> bool:
    """Propose or second a pause, or its end. Returns whether everyone has now agreed.
    A blocked game needs no agreement, and moves to the channel `here`."""
    async with changing(host, caller, game_id) as (tx, loaded):
        row, seat = loaded.row, loaded.seat_of(caller.id)
        loaded.require_under_way()
        if seat.resigned:
            raise RefusedError("You have resigned, so this is for the others to settle.")
        if pause:
            loaded.require_playing()
        elif row.status == "playing":
            raise RefusedError("This game is not paused.")
        first = not any(other.agrees for other in loaded.players)
        seat.agrees = True
        if row.status != "blocked" and not all(other.agrees for other in loaded.players):
            await games.save_seat(tx, seat)
            if first:
                await progress.post(tx, row, PauseProposal(seat=seat.seat, pause=pause))
                await timers.start(tx, row.guild_id, ProposalLapsed(game=row.id), tx.now + 3 * DAY)
            return False
        if pause:
            await _halt(tx, row, "paused", PAUSE_DAYS)
            ends = Moment(at=tx.now + PAUSE_DAYS * DAY)
            progress.announce(
                loaded, sentence("⏸️ Paused by agreement. Use `/game resume`, or play resumes {at}.", at=ends)
            )
        else:
            if row.status == "blocked" and here and here != row.channel_id:
                row.channel_id, row.thread_id, row.lobby_message = here, None, None
            await lift(tx, loaded)
            progress.announce(loaded, "▶️ Play resumes.")
        await _forget_proposal(tx, loaded.seats)
        await progress.carry_on(host, tx, loaded, tell=True)
        return True


@on_timer(ProposalLapsed)
async def on_proposal_lapsed(host: Host, tx: Transaction, timer: ProposalLapsed) -> None:
    await _forget_proposal(tx, await games.seats(tx, timer.game))


async def _forget_proposal(tx: Transaction, seats: list[SeatRow]) -> None:
    for seat in seats:
        if seat.agrees:
            seat.agrees = False
            await games.save_seat(tx, seat)


@on_timer(PauseOver)
async def on_pause_over(host: Host, tx: Transaction, timer: PauseOver) -> None:
    loaded = await load(host, tx, timer.game)
    if loaded.row.status == "deserted":
        await progress.end(host, tx, loaded, "Every player left, and nobody took a seat.")
    elif loaded.row.status == "blocked":
        await progress.end(host, tx, loaded, f"It had nowhere to post for {PAUSE_DAYS} days.")
    else:
        await lift(tx, loaded)
        await _forget_proposal(tx, loaded.seats)
        progress.announce(loaded, f"▶️ The pause has lasted {PAUSE_DAYS} days, so play resumes.")
        await progress.carry_on(host, tx, loaded, tell=True)
