"""What workers work out for a player. Each job is given one seat's view, and nothing else of the game.

A job that returns a scene beside its findings is drawn in the same worker, so that a screen costs one trip.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from rules.core.board.planner import FIRST_SUGGESTIONS, Aiming, Planner, Preview, Suggestion
from rules.core.board.scene import Overlay, Scene
from rules.core.engine.decisions import ANSWER_LENGTH, Option, Place, Split, Steer
from rules.core.engine.events import Event
from rules.core.engine.game import AnyGame
from rules.core.engine.table import View
from rules.core.model import IllegalAnswerError, Seat
from rules.core.spelling import squashed

AnyView = View[Any, Any]


def _scene(
    game: AnyGame, view: AnyView, recent: Sequence[Event], *overlays: Overlay, compact: bool = False
) -> Scene:
    assert game.board
    scene = replace(game.board.scene(view, recent), compact=compact)
    for overlay in overlays:
        scene = scene.under(overlay)
    return scene


def _threats(game: AnyGame, view: AnyView, seat: Seat, wanted: bool = True) -> Overlay:
    return game.board.threats(view, seat) if game.board and wanted else Overlay()


def threats(game: AnyGame, view: AnyView, seat: Seat) -> tuple[bool, Scene]:
    """Finds whether this seat has any."""
    shading = _threats(game, view, seat)
    return shading != Overlay(), _scene(game, view, (), shading)


def reach(game: AnyGame, view: AnyView, vehicle: str) -> tuple[None, Scene]:
    assert game.board
    return None, _scene(game, view, (), game.board.reach(view, vehicle))


def split_buys(game: AnyGame, view: AnyView, decision: Split, counts: Sequence[int]) -> list[str]:
    return game.split_buys(view, decision, counts)


def page_of(offered: Sequence[Suggestion], number: int) -> dict[int, Suggestion]:
    """The suggestions that share a picture with this one, by their numbers. They count from 1."""
    first = (min(number, len(offered)) - 1) // FIRST_SUGGESTIONS * FIRST_SUGGESTIONS
    return dict(enumerate(offered[first : first + FIRST_SUGGESTIONS], first + 1))


def routes(
    game: AnyGame,
    view: AnyView,
    decision: Steer | Place,
    known: list[Suggestion],
    *,
    number: int,
    shaded: bool,
    recent: Sequence[Event],
) -> tuple[list[Suggestion], Scene]:
    """It searches unless they are `known`."""
    offered = known or game.planner(view, decision).suggest()
    page = page_of(offered, number).items()
    numbered = Overlay(
        traces=tuple(replace(one.trace, label=str(n)) for n, one in page if one.trace),
        marks=tuple(replace(one.mark, label=str(n)) for n, one in page if one.mark),
    )
    ground = game.planner(view, decision).preview("").overlay if isinstance(decision, Place) else Overlay()
    shading = _threats(game, view, decision.seat, shaded)
    return offered, _scene(game, view, recent, ground, shading, numbered, compact=True)


def built(
    game: AnyGame, view: AnyView, decision: Steer | Place, draft: str, *, shaded: bool
) -> tuple[tuple[Preview, str], Scene]:
    """Finds the draft's preview, and how to type one."""
    planner = game.planner(view, decision)
    preview, shading = planner.preview(draft), _threats(game, view, decision.seat, shaded)
    scene = _scene(game, view, (), shading, preview.leads, preview.overlay, compact=True)
    return (preview, planner.notation), scene


def described(game: AnyGame, view: AnyView, decision: Steer | Place, answer: str) -> list[str]:
    return game.planner(view, decision).preview(answer).lines


def typed(
    game: AnyGame, view: AnyView, decision: Steer | Place, text: str, known: list[Suggestion]
) -> tuple[str, list[str]]:
    """Typed text as a draft, and how near it comes if an aim. The start of a route is kept, to be built on.

    Text that is neither may be a suggestion's name or number, which are searched for unless they are `known`.
    """
    planner = game.planner(view, decision)
    try:
        if isinstance(planner, Aiming) and (aimed := planner.aim(text)) is not None:
            return aimed.answer, [aimed.note]
        return _route_or_start(planner, text), []
    except IllegalAnswerError:
        for number, one in enumerate(known or planner.suggest(), 1):
            names = (one.label, f"{number}", f"go {number}", f"{number} {one.label}")
            if squashed(text) in map(squashed, names):
                return one.answer, []
        raise


def _route_or_start(planner: Planner, text: str) -> str:
    try:
        return planner.read(text)
    except IllegalAnswerError:
        start = " ".join(text.strip(" ,…").split())
        if 0 < len(start) <= ANSWER_LENGTH and "|" not in start and planner.preview(start).pieces:
            return start
        raise


def completions(game: AnyGame, view: AnyView, decision: Steer | Place, text: str) -> list[Option]:
    planner = game.planner(view, decision)
    if isinstance(planner, Aiming):
        return planner.completions(text)
    listed = (Option(key=one.answer, label=f"{one.label}: {one.answer}") for one in planner.suggest())
    return [one for one in listed if text.strip().casefold() in one.label.casefold()]
