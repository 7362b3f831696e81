"""Going back: a player's undo and an organiser's rewind."""

from bot.games.actions import progress, rehearsal
from bot.games.actions.clock import allowances
from bot.games.actions.loaded import Loaded, changing
from bot.games.store import goes, history
from bot.games.store.history import Answer
from bot.runtime.database import Transaction
from bot.runtime.host import Caller, Host
from rules.core.engine import runner
from rules.core.engine.decisions import Plan, Split
from rules.core.model import RefusedError


async def undo(host: Host, caller: Caller, game_id: int, decision_id: int | None = None) -> Loaded:
    async with changing(host, caller, game_id) as (tx, loaded):
        seat = loaded.seat_of(caller.id)
        loaded.require_playing()
        held = loaded.decision_of(seat.seat)
        if held and held.answered:
            raise RefusedError("No need: use `/turn` to change what you locked in.")
        last = await history.latest_answer(tx, game_id, [one.seat for one in loaded.seats])
        if last is None or last.seat != seat.seat or decision_id not in (None, last.decision_id):
            raise RefusedError(
                "Too late to undo: you can undo only the game's latest answer, if it was yours."
            )
        earlier = loaded.game.load(last.snapshot)
        if (
            not last.undoable
            or earlier.drawn != loaded.state.drawn
            or earlier.conceded != loaded.state.conceded
        ):
            raise RefusedError("Too late to undo: dice have been rolled or something revealed since.")
        await go_back(tx, loaded, last)
        if again := loaded.decision_of(seat.seat):
            await allowances.go_back(tx, loaded.row, last, again.id)
            if isinstance(again, Plan | Split):
                await goes.keep_draft(tx, game_id, again.id, last.text)
        progress.announce(loaded, "↩️ {seat} took back their last choice.", seat.seat)
        await progress.carry_on(
            host, tx, loaded, sitting=seat.seat, tell=loaded.row.told > last.events_before
        )
    return loaded


async def go_back(tx: Transaction, loaded: Loaded, answer: Answer) -> None:
    """To just before `answer`. Whoever has resigned since stays out."""
    now = loaded.state
    loaded.table.state = runner.rewound(loaded.game.load(answer.snapshot), now)
    await history.abandon_from(tx, answer)
    if resigned := [seat for seat in now.conceded if seat not in loaded.state.conceded]:
        await rehearsal.play(tx, loaded, conceding=resigned)
