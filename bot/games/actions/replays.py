"""A game move by move, from the snapshot that was kept before each."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.games.actions.advice import AnyView
from bot.games.actions.loaded import Loaded
from bot.games.store import history
from bot.games.store.history import Answer
from bot.runtime.database import Reader
from rules.core.board.scene import Scene
from rules.core.engine.game import AnyGame
from rules.core.engine.table import view_of


@dataclass(frozen=True)
class ReplayStep:
    """The events that led to one position."""

    first_event: int
    end_event: int
    round: int
    answer_id: int | None
    """The move that was made from it. None for the position as it is now."""


@dataclass(frozen=True)
class ReplayFrame:
    """A step as it is stored, for a worker to read."""

    packed: bytes | None
    events: list[str]


async def steps(db: Reader, loaded: Loaded) -> list[ReplayStep]:
    """The start, then one for each move."""
    stops = [*await history.moves(db, loaded.row.id), (None, loaded.row.events, loaded.row.round)]
    starts = [0, *(end for _, end, _ in stops)]
    return [
        ReplayStep(first, end, number, move)
        for first, (move, end, number) in zip(starts, stops, strict=False)
    ]


async def frame(db: Reader, loaded: Loaded, step: ReplayStep) -> ReplayFrame:
    stored = await history.events(db, loaded.row.id, step.first_event, step.end_event)
    packed = await history.packed_before(db, step.answer_id) if step.answer_id else None
    return ReplayFrame(packed, [body for body, abandoned in stored if not abandoned])


def scenes(game: AnyGame, now: AnyView, frames: Sequence[ReplayFrame]) -> list[Scene]:
    """A job for a worker. Each is what an onlooker saw."""
    assert game.board
    return [
        game.board.scene(
            view_of(game.load(Answer.unpack(one.packed)), now.content, None) if one.packed else now,
            list(map(game.event_reader.validate_json, one.events)),
        )
        for one in frames
    ]


def scene(game: AnyGame, now: AnyView, shown: ReplayFrame) -> tuple[None, Scene]:
    return None, scenes(game, now, [shown])[0]
