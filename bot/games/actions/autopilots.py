"""Autopilots think in a worker, outside any transaction, from a view alone."""

from bot.games.actions import answers, jobs
from bot.games.actions.loaded import Loaded, load
from bot.games.timers import AutopilotDue
from bot.runtime import timers
from bot.runtime.hooks import TimerHook
from bot.runtime.host import Host
from bot.runtime.workers import ADVICE, AUTOPILOT
from rules.core.board.planner import Suggestion
from rules.core.engine.decisions import Decision, Place, Steer
from rules.core.engine.dice import whim
from rules.core.engine.game import STEADY


async def suggestions(host: Host, loaded: Loaded, decision: Steer | Place) -> list[Suggestion]:
    key = loaded.row.id, decision.id
    if key not in host.suggestions:
        host.suggestions[key] = await jobs.on_view(
            host, loaded, decision.seat, ADVICE, jobs.suggest, decision
        )
    return host.suggestions[key]


def _due(loaded: Loaded) -> Decision | None:
    if loaded.row.status != "playing":
        return None
    flown = {seat.seat for seat in loaded.seats if seat.user_id is None or seat.covered}
    return next((decision for decision in loaded.state.owed() if decision.seat in flown), None)


async def fly(host: Host, game_id: int) -> None:
    """Make one decision. The game's timer stays set for as long as there are more."""
    loaded = await load(host, host.db.read, game_id)
    thought = _due(loaded)
    text = ""
    if thought:
        # Someone absent is played sensibly, but not so well that it pays to miss a deadline.
        pilot = loaded.seats[thought.seat].autopilot or STEADY
        rng = whim(loaded.row.seed, thought.id)
        text = await jobs.on_view(host, loaded, thought.seat, AUTOPILOT, jobs.think, thought, pilot, rng)
    async with host.db.write() as tx:
        loaded = await load(host, tx, game_id)
        decision = _due(loaded)
        if decision is None:
            await timers.stop(tx, AutopilotDue(game=game_id))
        elif decision == thought:
            await answers.apply(
                host, tx, loaded, decision, text, cause=f"{game_id}:{decision.id}", in_person=False
            )


on_autopilot_due = TimerHook(AutopilotDue.kind, AutopilotDue, lambda host, timer: fly(host, timer.game))
