"""Answering a decision. One answer is one transaction."""

from dataclasses import dataclass, replace

from bot.games.actions import progress, rehearsal
from bot.games.actions.clock import allowances, pauses
from bot.games.actions.loaded import Loaded, changing
from bot.games.letters import HandOff
from bot.games.store import games, goes, history, owed
from bot.games.store.history import Answer
from bot.games.store.owed import Prompt
from bot.runtime.database import Transaction
from bot.runtime.host import Caller, Host
from bot.runtime.workers import TURN, Budget
from rules.core.engine import runner
from rules.core.engine.decisions import Decision
from rules.core.engine.runner import StaleAnswerError
from rules.core.model import RefusedError


@dataclass(frozen=True)
class Answered:
    loaded: Loaded
    decision: Decision
    continues: bool
    undoable: bool
    prompt: Prompt | None = None
    """The posted prompt that was tapped. Whoever answers the tap takes its buttons away."""


def own_decision(loaded: Loaded, caller: Caller, decision_id: int) -> Decision:
    seat = loaded.seat_of(caller.id)
    loaded.require_playing()
    decision = runner.open_decision(loaded.state, decision_id)
    if decision.seat != seat.seat:
        raise RefusedError(
            f"That choice is {loaded.names[decision.seat]}'s. I'll ping you when it is your go."
        )
    return decision


@rehearsal.rehearsed
async def answer(
    host: Host,
    caller: Caller,
    game_id: int,
    decision_id: int,
    text: str,
    *,
    cause: str,
    tapped: int | None = None,
) -> Answered:
    async with changing(host, caller, game_id) as (tx, loaded):
        decision = own_decision(loaded, caller, decision_id)
        seat = loaded.seats[decision.seat]
        if seat.misses or seat.covered:
            seat.misses, seat.covered = 0, False
            await games.save_seat(tx, seat)
        await pauses.play_on(tx, loaded)
        prompt = await owed.take_prompt(tx, tapped) if tapped else None
        done = await apply(host, tx, loaded, decision, text, cause=cause, in_person=True)
    return replace(done, prompt=prompt)


async def apply(
    host: Host,
    tx: Transaction,
    loaded: Loaded,
    decision: Decision,
    text: str,
    *,
    cause: str,
    in_person: bool,
    budget: Budget = TURN,
) -> Answered:
    if await history.was_answered(tx, cause):
        raise StaleAnswerError("That has been done already.")
    row = loaded.row
    before, drawn, changed_lock = row.snapshot or "", loaded.state.drawn, decision.answered
    played = await rehearsal.play(tx, loaded, answer=(decision.id, text), budget=budget)
    decision, state = decision.model_copy(update={"answer": played.answer, "answered": True}), loaded.state
    # An order that has been carried out may have given away what its owner had planned.
    revealed = played.obeyed or decision.secret
    undoable = in_person and state.drawn == drawn and not revealed and not state.outcome
    record = Answer(
        id=0,
        game_id=row.id,
        cause=cause,
        seat=decision.seat,
        decision_id=decision.id,
        text=decision.answer or text,
        in_person=in_person,
        is_move=decision.is_move,
        undoable=undoable,
        events_before=row.events,
        before=Answer.pack(before),
        user_id=loaded.seats[decision.seat].user_id if in_person else None,
        due=await allowances.stamp(tx, row, decision.seat) if undoable else None,
    )
    await (history.change_answer if changed_lock else history.add_answer)(tx, record)
    if decision.secret:
        await goes.keep_draft(tx, row.id, decision.id, None)
    continues = await progress.carry_on(host, tx, loaded, sitting=None if decision.secret else decision.seat)
    return Answered(loaded, decision, continues, undoable)


async def unlock(host: Host, caller: Caller, game_id: int, decision_id: int) -> Loaded:
    """Take back a secret answer, and keep it as the draft to start from."""
    async with changing(host, caller, game_id) as (tx, loaded):
        decision = own_decision(loaded, caller, decision_id)
        if (locked := decision.answer) is not None:
            if await allowances.time_is_up(tx, loaded.row, decision.seat):
                raise RefusedError("The time for this go is up, so what you locked in stands.")
            await allowances.ask_again(tx, loaded, decision.seat)
            await progress.carry_on(host, tx, loaded)
            await goes.keep_draft(tx, game_id, loaded.state.asked, locked)
    return loaded


async def keep_draft(host: Host, game_id: int, decision_id: int, draft: str) -> None:
    """Remember where a panel was, so that it reopens there."""
    async with host.db.write() as tx:
        await goes.keep_draft(tx, game_id, decision_id, draft)


async def tell_thread(host: Host, loaded: Loaded) -> None:
    """Hand off now, though the same player's go carries on."""
    async with host.db.write() as tx:
        await progress.post(tx, loaded.row, HandOff())


async def set_round_order(
    host: Host, caller: Caller, game_id: int, in_round: int, key: str, value: str
) -> None:
    async with changing(host, caller, game_id) as (tx, loaded):
        seat = loaded.seat_of(caller.id)
        loaded.require_playing()
        if loaded.row.round != in_round:
            raise RefusedError("That round is over. Use `/orders` in the game's thread for this one.")
        seat.round_orders[key] = value
        await games.save_seat(tx, seat)
