"""Stopping a game's clocks: by agreement, or because it has no players, nowhere to post, or too much to work out."""

from typing import Literal

from bot.games.actions import progress
from bot.games.actions.clock import allowances
from bot.games.actions.loaded import Loaded, changing, load
from bot.games.letters import PauseProposal, ThreadNotice
from bot.games.store import games
from bot.games.store.games import GameRow, SeatRow, Status
from bot.games.timers import PauseOver, ProposalLapsed, StallOver
from bot.runtime import outbox, timers
from bot.runtime.database import Transaction
from bot.runtime.hooks import on_timer
from bot.runtime.host import DAY, Caller, Host
from bot.runtime.sentences import Mention, Moment, sentence
from rules.core.model import RefusedError

PAUSE_DAYS = 30
DESERTED_DAYS = 7
_REQUEST_DAYS = 3
Agreement = Literal["asked", "agreed", "withdrawn"]


async def _halt(
    tx: Transaction,
    row: GameRow,
    seats: list[SeatRow],
    status: Status,
    days: int,
    then: type[PauseOver | StallOver] = PauseOver,
) -> None:
    row.status = status
    await games.save(tx, row)
    await _drop_request(tx, row, seats)
    await allowances.stop(tx, row, seats)
    await progress.stop_clocks(tx, row)
    await timers.start(tx, row.guild_id, then(game=row.id), tx.now + days * DAY)


async def lift(tx: Transaction, loaded: Loaded) -> None:
    loaded.row.status, loaded.row.prompted = "playing", 0
    await _drop_request(tx, loaded.row, loaded.seats)
    for shape in (PauseOver, StallOver):
        await timers.stop(tx, shape(game=loaded.row.id))


async def desert(tx: Transaction, loaded: Loaded) -> None:
    await _halt(tx, loaded.row, loaded.seats, "deserted", DESERTED_DAYS)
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
    await _halt(tx, row, await games.seats(tx, game_id), "blocked", PAUSE_DAYS)
    return True


async def stall(host: Host, game_id: int) -> None:
    """The game has run over its budget. Nobody's time runs meanwhile, and only its players have it tried again."""
    async with host.db.write() as tx:
        loaded = await load(host, tx, game_id)
        if loaded.row.status != "playing":
            return
        await _halt(tx, loaded.row, loaded.seats, "paused", PAUSE_DAYS, StallOver)
        text = (
            "⏸️ The next step is more than I can work out within my limits, so the game is paused. "
            "Use `/game resume` to try again, or it closes with no result {at}."
        )
        progress.announce(loaded, sentence(text, at=Moment(at=tx.now + PAUSE_DAYS * DAY)))
        await progress.carry_on(host, tx, loaded, tell=True)


@on_timer(StallOver)
async def on_stall_over(host: Host, tx: Transaction, timer: StallOver) -> None:
    await progress.end(host, tx, await load(host, tx, timer.game), "It was too much for me to work out.")


async def blocked_game(host: Host, caller: Caller) -> GameRow | None:
    """A blocked game may have no thread left to name it by, so it is found from anywhere but another game's."""
    here = await games.in_thread(host.db.read, caller.channel_id)
    mine = await games.open_for(host.db.read, caller.id)
    return next(
        (r for r in mine if r.status == "blocked" and r.guild_id == caller.guild_id and here in (None, r.id)),
        None,
    )


async def ask(host: Host, caller: Caller, game_id: int, *, pause: bool, here: int | None = None) -> Agreement:
    """Ask for a pause or its end, or take back a request for the opposite.
    A blocked game needs no agreement, and moves to the channel `here`."""
    async with changing(host, caller, game_id) as (tx, loaded):
        row, seat = loaded.row, _voter(loaded, caller)
        if seat.agrees and pause != (row.status == "playing"):
            await _drop_request(tx, row, loaded.seats)
            news = "{who} no longer wants to resume." if pause else "{who} no longer wants to pause."
            await progress.post(
                tx, row, ThreadNotice(text=sentence(news, who=Mention(user=caller.id, name=caller.name)))
            )
            return "withdrawn"
        if row.status == "blocked" and here and here != row.channel_id:
            row.channel_id, row.thread_id, row.lobby_message = here, None, None
        return await _agree(host, tx, loaded, seat, pause=pause)


async def second(host: Host, caller: Caller, game_id: int, *, pause: bool) -> Agreement:
    """Agree to a request that still stands."""
    async with changing(host, caller, game_id) as (tx, loaded):
        seat = _voter(loaded, caller)
        if not any(other.agrees for other in loaded.players):
            raise RefusedError(
                "That request no longer stands. Ask afresh with `/game pause` or `/game resume`."
            )
        return await _agree(host, tx, loaded, seat, pause=pause)


def _voter(loaded: Loaded, caller: Caller) -> SeatRow:
    seat = loaded.seat_of(caller.id)
    loaded.require_under_way()
    if seat.resigned:
        raise RefusedError("You have resigned, so this is for the others to settle.")
    return seat


async def _agree(host: Host, tx: Transaction, loaded: Loaded, seat: SeatRow, *, pause: bool) -> Agreement:
    row = loaded.row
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
            await timers.start(tx, row.guild_id, ProposalLapsed(game=row.id), tx.now + _REQUEST_DAYS * DAY)
        return "asked"
    if pause:
        await _halt(tx, row, loaded.seats, "paused", PAUSE_DAYS)
        ends = Moment(at=tx.now + PAUSE_DAYS * DAY)
        progress.announce(
            loaded, sentence("⏸️ Paused by agreement. Use `/game resume`, or play resumes {at}.", at=ends)
        )
    else:
        await lift(tx, loaded)
        progress.announce(loaded, "▶️ Play resumes.")
    await progress.carry_on(host, tx, loaded, tell=True)
    return "agreed"


async def play_on(tx: Transaction, loaded: Loaded) -> None:
    """A request to pause was for the position that it was made in."""
    if any(seat.agrees for seat in loaded.players):
        await _drop_request(tx, loaded.row, loaded.seats)
        progress.announce(loaded, "▶️ Play has gone on, so the request to pause has lapsed.")


@on_timer(ProposalLapsed)
async def on_proposal_lapsed(host: Host, tx: Transaction, timer: ProposalLapsed) -> None:
    if row := await games.get(tx, timer.game):
        await _drop_request(tx, row, await games.seats(tx, row.id))


async def _drop_request(tx: Transaction, row: GameRow, seats: list[SeatRow]) -> None:
    await timers.stop(tx, ProposalLapsed(game=row.id))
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
        progress.announce(loaded, f"▶️ The pause has lasted {PAUSE_DAYS} days, so play resumes.")
        await progress.carry_on(host, tx, loaded, tell=True)
