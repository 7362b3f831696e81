"""Running a game's rules for a change, without holding the loop or the writer.

Rules may search as they run: to follow a standing order, or to advise on the next question. So `play` gives
up the transaction, a worker plays the change out, and the action is run again to adopt what it found. Dice
come from the seed, so that is just what playing it in place would have given.
"""

from collections.abc import Awaitable, Callable, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import wraps
from typing import Concatenate, NamedTuple, ParamSpec, TypeVar

from bot.games.actions import jobs
from bot.games.actions.clock import pauses
from bot.games.actions.loaded import Loaded
from bot.games.store.games import GameRow
from bot.people import store as people
from bot.runtime.database import Transaction
from bot.runtime.host import Host
from bot.runtime.workers import TURN, Budget, OverBudgetError
from rules.core.engine import runner
from rules.core.engine.dice import SeededDice
from rules.core.engine.events import Event
from rules.core.engine.runner import AnyTable, GameChange, PlayedOn
from rules.core.engine.table import Table
from rules.core.model import RefusedError, Seat
from rules.registry import GAMES

P = ParamSpec("P")
T = TypeVar("T")

_TRIES = 12
"""A try is lost only to another's change to the same game, and a game has at most eight seats."""


@dataclass(frozen=True)
class _Script:
    """All that the result depends on. The snapshot names its content."""

    game: str
    snapshot: str = field(repr=False)
    change: GameChange = field(repr=False)
    seed: bytes = field(repr=False, compare=False)
    """A game that is opened and started in one transaction draws a seed at each try, and keeps the first."""


class _Rehearsal(NamedTuple):
    script: _Script
    snapshot: str
    events: list[Event]
    played: PlayedOn


@dataclass(eq=False)
class _UnrehearsedError(Exception):
    script: _Script
    row: GameRow
    content: str | None = field(repr=False)
    budget: Budget


_REHEARSALS: ContextVar[list[_Rehearsal]] = ContextVar("rehearsals of a @rehearsed action")


def rehearsed(
    action: Callable[Concatenate[Host, P], Awaitable[T]],
) -> Callable[Concatenate[Host, P], Awaitable[T]]:
    """For an action whose one transaction reaches `play`. It may be rolled back and run again."""

    @wraps(action)
    async def run(host: Host, /, *args: P.args, **kwargs: P.kwargs) -> T:
        rehearsals: list[_Rehearsal] = []
        for _ in range(_TRIES):
            token = _REHEARSALS.set(list(rehearsals))
            try:
                return await action(host, *args, **kwargs)
            except _UnrehearsedError as wanted:
                rehearsals.append(await _in_a_worker(host, wanted))
            finally:
                _REHEARSALS.reset(token)
        raise RefusedError("The game kept changing while I worked that out. Nothing is lost: try again.")

    return run


async def _in_a_worker(host: Host, wanted: _UnrehearsedError) -> _Rehearsal:
    row, script = wanted.row, wanted.script
    try:
        found = await host.workers.run(row.guild_id, wanted.budget, _rehearse, script, wanted.content)
    except OverBudgetError:
        if row.snapshot:
            await pauses.stall(host, row.id)
        raise
    return _Rehearsal(script, *found)


def _rehearse(script: _Script, content: str | None) -> tuple[str, list[Event], PlayedOn]:
    game = GAMES[script.game]
    table: AnyTable = Table(
        game.load(script.snapshot), jobs.content_of(script.game, content), SeededDice(script.seed)
    )
    played = runner.play(game, table, script.change)
    return game.save(table.state), table.events, played


async def play(
    tx: Transaction,
    loaded: Loaded,
    *,
    answer: tuple[int, str] | None = None,
    conceding: Sequence[Seat] = (),
    budget: Budget = TURN,
) -> PlayedOn:
    """Play on, by the players' orders, until someone must decide. `loaded.state` may be a new object after it."""
    rehearsals = _REHEARSALS.get()
    game, row, table = loaded.game, loaded.row, loaded.table
    orders = await people.orders(tx, [seat.user_id or 0 for seat in loaded.players], game.key)
    standing = {seat.seat: orders.get(seat.user_id or 0, {}) for seat in loaded.players}
    for_round = {seat.seat: seat.round_orders for seat in loaded.players}
    change = GameChange(standing, row.round, for_round, answer, tuple(conceding))
    # A pack can make any game slow.
    if row.content_hash == game.stock_hash and game.is_quick(table.state):
        return runner.play(game, table, change)
    script = _Script(game.key, game.save(table.state), change, row.seed)
    found = next((one for one in rehearsals if one.script == script), None)
    if found is None:
        raise _UnrehearsedError(script, row, await jobs.content_for_worker(tx, loaded), budget)
    rehearsals.remove(found)
    table.state, row.seed = game.load(found.snapshot), found.script.seed
    table.events += found.events
    return found.played
