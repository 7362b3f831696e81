"""Autopilots think in a worker, outside any transaction, from a view alone."""

from random import Random
from typing import Any

from bot.play import answers, progress
from bot.play.host import Host
from bot.play.loaded import Loaded, load
from bot.store import timers
from rules.core.decisions import Decision, Place, Steer
from rules.core.dice import whim
from rules.core.planner import Suggestion
from rules.core.table import View
from rules.registry import GAMES

TIMER = progress.AUTOPILOT_TIMER
STAND_IN = "steady"
"""Who plays for someone absent: sensible, but no reason to miss a deadline on purpose."""


def _think(game: str, pilot: str, view: View[Any, Any], decision: Decision, rng: Random) -> str:
    return GAMES[game].autopilot(pilot, view, decision, rng)


def _suggest(game: str, view: View[Any, Any], decision: Steer | Place) -> list[Suggestion]:
    return GAMES[game].planner(view, decision).suggest()


async def suggestions(host: Host, loaded: Loaded, decision: Steer | Place) -> list[Suggestion]:
    return await host.suggestions.get(
        (loaded.row.id, decision.id),
        lambda: host.searchers.run(_suggest, loaded.game.key, loaded.view(decision.seat), decision),
    )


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
        pilot = loaded.seats[thought.seat].autopilot or STAND_IN
        view, rng = loaded.view(thought.seat), whim(loaded.row.seed, thought.id)
        text = await host.thinkers.run(_think, loaded.game.key, pilot, view, thought, rng)
    async with host.db.write() as tx:
        loaded = await load(host, tx, game_id)
        decision = _due(loaded)
        if decision is None:
            await timers.stop(tx, TIMER, game_id)
        elif decision == thought:
            await answers.apply(
                host, tx, loaded, decision, text, cause=f"{game_id}:{decision.id}", in_person=False
            )
