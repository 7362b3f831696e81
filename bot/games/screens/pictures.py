"""A game's pictures, drawn in workers."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Concatenate, ParamSpec, TypeVar

from async_lru import alru_cache

from bot.games.actions import jobs
from bot.games.actions.advice import AnyView
from bot.games.actions.loaded import Loaded
from bot.render.board.picture import draw_board
from bot.runtime.database import Reader
from bot.runtime.host import Host
from bot.runtime.workers import ADVICE
from bot.screens.pictures import drawn
from bot.screens.screen import Attachment
from rules.core.board.scene import Scene
from rules.core.engine.events import Event
from rules.core.engine.game import AnyGame
from rules.core.model import Seat

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

_NAME = "board.png"
_RECENT_EVENTS = 30


async def latest(db: Reader, loaded: Loaded) -> list[Event]:
    """Enough events to trace the last moves."""
    events = await loaded.events(db, max(0, loaded.row.events - _RECENT_EVENTS))
    return [event for event in events if event.round >= loaded.row.round - 1]


async def board(
    host: Host, loaded: Loaded, recent: Sequence[Event], *, compact: bool = False
) -> list[Attachment]:
    """As an onlooker sees it. Nothing, in a game with no board."""
    if not loaded.game.board:
        return []
    scene = replace(loaded.game.board.scene(loaded.view(None), recent), compact=compact)
    return [await _shared(host, loaded.row.guild_id, scene, tuple(seat.name for seat in loaded.seats))]


@alru_cache(maxsize=8)
async def _shared(host: Host, owner: int, scene: Scene, names: tuple[str, ...]) -> Attachment:
    """A round's secret panels all ask for the same board at once, so it is shared before it is finished."""
    return await drawn(host, owner, _NAME, scene.alt, draw_board, scene, names)


async def advised(
    host: Host,
    loaded: Loaded,
    seat: Seat | None,
    job: Callable[Concatenate[AnyGame, AnyView, P], tuple[T, Scene | None]],
    *args: P.args,
    **kwargs: P.kwargs,
) -> tuple[T, list[Attachment]]:
    """What a job of advice finds, and its scene drawn by the same worker. Raises `OverBudgetError`."""
    names = [seat.name for seat in loaded.seats]
    return await jobs.on_view(host, loaded, seat, ADVICE, _and_draw, job, names, *args, **kwargs)


def _and_draw(
    game: AnyGame,
    view: AnyView,
    job: Callable[..., tuple[T, Scene | None]],
    names: Sequence[str],
    /,
    *args: object,
    **kwargs: object,
) -> tuple[T, list[Attachment]]:
    found, scene = job(game, view, *args, **kwargs)
    try:
        return found, [Attachment(_NAME, draw_board(scene, names), scene.alt)] if scene else []
    except Exception:
        log.exception("Could not draw a board of %s", game.key)
        return found, [Attachment(_NAME, b"", missing="I couldn't draw the picture.")]
