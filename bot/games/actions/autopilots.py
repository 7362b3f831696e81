"""Autopilots think in a worker, outside any transaction, from a view alone."""

from contextlib import suppress
from typing import NamedTuple

from bot.games.actions import answers, jobs, progress, rehearsal
from bot.games.actions.clock import pauses
from bot.games.actions.loaded import Loaded, load
from bot.games.timers import AutopilotDue
from bot.runtime import timers
from bot.runtime.hooks import TimerHook
from bot.runtime.host import Host
from bot.runtime.workers import AUTOPILOT, OverBudgetError
from rules.core.engine.decisions import Decision
from rules.core.engine.dice import whim
from rules.core.engine.game import STEADY

_HASTY = "🤖 The autopilot for {seat} ran out of time, so it chose without thinking."


def _due(loaded: Loaded) -> Decision | None:
    if loaded.row.status != "playing":
        return None
    flown = {seat.seat for seat in loaded.seats if seat.user_id is None or seat.covered}
    return next((decision for decision in loaded.state.owed() if decision.seat in flown), None)


class _Thought(NamedTuple):
    decision: Decision
    text: str
    hasty: bool


async def _think(host: Host, loaded: Loaded, decision: Decision) -> _Thought:
    """A pilot that runs over its budget gives way to a cheaper one."""
    seat, rng = decision.seat, whim(loaded.row.seed, decision.id)
    # Someone absent is played sensibly, but not so well that it pays to miss a deadline.
    for pilot in dict.fromkeys([loaded.seats[seat].autopilot or STEADY, STEADY]):
        with suppress(OverBudgetError):
            text = await jobs.on_view(host, loaded, seat, AUTOPILOT, jobs.think, decision, pilot, rng)
            return _Thought(decision, text, hasty=False)
    text = await jobs.on_view(host, loaded, seat, AUTOPILOT, jobs.think_hastily, decision, rng)
    return _Thought(decision, text, hasty=True)


@rehearsal.rehearsed
async def _answer(host: Host, game_id: int, thought: _Thought | None) -> None:
    async with host.db.write() as tx:
        loaded = await load(host, tx, game_id)
        decision = _due(loaded)
        if decision is None:
            await timers.stop(tx, AutopilotDue(game=game_id))
        elif thought and decision == thought.decision:
            if thought.hasty:
                progress.announce(loaded, _HASTY, decision.seat)
            cause = f"{game_id}:{decision.id}"
            await answers.apply(
                host, tx, loaded, decision, thought.text, cause=cause, in_person=False, budget=AUTOPILOT
            )


async def fly(host: Host, game_id: int) -> None:
    """Make one decision. The game's timer stays set for as long as there are more."""
    loaded = await load(host, host.db.read, game_id)
    decision = _due(loaded)
    try:
        await _answer(host, game_id, await _think(host, loaded, decision) if decision else None)
    except OverBudgetError:
        await pauses.stall(host, game_id)


on_autopilot_due = TimerHook(AutopilotDue.kind, AutopilotDue, lambda host, timer: fly(host, timer.game))
