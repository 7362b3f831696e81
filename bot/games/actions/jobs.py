"""A game's work in a worker. A job gets one seat's view, and so no secret of another's."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial
from random import Random
from typing import Any, Concatenate, ParamSpec, TypeVar

from bot.games.actions.loaded import Loaded
from bot.games.store import games
from bot.runtime.database import Reader
from bot.runtime.host import Host
from bot.runtime.workers import Budget
from rules.core.engine.decisions import Decision
from rules.core.engine.game import Game
from rules.core.engine.table import View
from rules.core.model import Model, Seat
from rules.registry import GAMES

P = ParamSpec("P")
T = TypeVar("T")
Job = Callable[Concatenate[Game[Any, Any], View[Any, Any], P], T]


async def on_view(
    host: Host,
    loaded: Loaded,
    seat: Seat | None,
    budget: Budget,
    job: Job[P, T],
    *args: P.args,
    **kwargs: P.kwargs,
) -> T:
    content = await content_for_worker(host.db.read, loaded)
    view = replace(loaded.view(seat), content=None)
    work = partial(_with_content, loaded.game.key, content, view, job, *args, **kwargs)
    return await host.workers.run(loaded.row.guild_id, budget, work)


def _with_content(
    game: str, stored: str | None, view: View[Any, Any], job: Job[P, T], *args: P.args, **kwargs: P.kwargs
) -> T:
    return job(GAMES[game], replace(view, content=content_of(game, stored)), *args, **kwargs)


async def content_for_worker(db: Reader, loaded: Loaded) -> str | None:
    """As it is stored, which costs the loop less than pickling it. None for the stock, which workers have."""
    stock = loaded.row.content_hash == loaded.game.stock_hash
    return None if stock else await games.content(db, loaded.row.content_hash)


@lru_cache(maxsize=16)
def content_of(game: str, stored: str | None) -> Model:
    """Games cache by the identity of their content, so a fresh copy for each job would fill the memory."""
    content: Model = GAMES[game].content_type.stored(stored) if stored else GAMES[game].stock()
    return content


def think(game: Game[Any, Any], view: View[Any, Any], decision: Decision, pilot: str, rng: Random) -> str:
    return game.autopilot(pilot, view, decision, rng)


def think_hastily(game: Game[Any, Any], view: View[Any, Any], decision: Decision, rng: Random) -> str:
    return game.hasty(view, decision, rng)
