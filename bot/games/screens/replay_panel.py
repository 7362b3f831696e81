"""**Replay**: anyone who can see a game steps through it, while it is played or afterwards."""

from collections.abc import Sequence
from dataclasses import replace

from bot.games.actions import jobs, replays
from bot.games.actions.advice import AnyView
from bot.games.actions.loaded import Loaded
from bot.games.actions.replays import ReplayFrame, ReplayStep
from bot.games.screens import pictures, story
from bot.games.screens.buttons import REPLAY
from bot.render.board.replay import draw_replay
from bot.runtime import workers
from bot.screens.requests import Tap
from bot.screens.screen import Attachment, Component, Screen
from bot.screens.taps import Action, number
from bot.screens.text import lines
from rules.core.engine.decisions import Option
from rules.core.engine.game import AnyGame
from rules.core.model import RefusedError

STEP = Action("replay-step", int, int)  # step
ROUND = Action("replay-round", int)


async def _steps(tap: Tap, game_id: int) -> tuple[Loaded, list[ReplayStep]]:
    loaded = await story.tapped(tap, game_id)
    if not loaded.game.board or loaded.row.snapshot is None:
        raise RefusedError("This game has no moves to replay. Use `/game recap` for its story.")
    return loaded, await replays.steps(tap.host.db.read, loaded)


def _controls(game_id: int, steps: Sequence[ReplayStep], at: int | None) -> list[list[Component]]:
    """With no step in hand, forwards is the start and backwards is the end."""
    last = len(steps) - 1
    back, on = (last, 0) if at is None else (max(at - 1, 0), min(at + 1, last))
    arrows = {"⏮": 0, "◀": back, "▶": on, "⏭": last}
    starts = {step.round: index for index, step in reversed(list(enumerate(steps))) if step.round}
    rounds = [Option(key=str(starts[one]), label=f"Round {one}") for one in sorted(starts)]
    return [
        [STEP.button(arrow, game_id, to, off=to == at) for arrow, to in arrows.items()],
        [ROUND.menu("Go to a round", rounds, game_id)] if len(rounds) > 1 else [],
    ]


async def _step_screen(tap: Tap, loaded: Loaded, steps: Sequence[ReplayStep], wanted: int) -> Screen:
    db, at = tap.host.db.read, min(wanted, len(steps) - 1)
    step = steps[at]
    _, files = await pictures.advised(
        tap.host, loaded, None, replays.scene, await replays.frame(db, loaded, step)
    )
    title = f"**{loaded.row.name}** · " + (f"move {at} of {len(steps) - 1}" if at else "the start")
    screen = Screen("", _controls(loaded.row.id, steps, at), files, picture_first=bool(tap.caller.guild_id))
    told = story.told(await loaded.story(db, step.first_event, step.end_event))
    return story.fitted(told, lambda latest: replace(screen, text=lines(title, latest)))[0]


def _film(game: AnyGame, now: AnyView, frames: Sequence[ReplayFrame], names: Sequence[str]) -> Attachment:
    scenes = replays.scenes(game, now, frames)
    alt = f"An animation of the whole game. At its end: {scenes[-1].alt}"
    return Attachment("replay.gif", draw_replay(scenes, names), alt)


@REPLAY.handler
async def _open(tap: Tap, game_id: int) -> None:
    """A game in play opens at its latest move, and one that has ended as a film."""
    loaded, steps = await _steps(tap, game_id)
    if not loaded.row.ended:
        await tap.reply(await _step_screen(tap, loaded, steps, len(steps)))
        return
    async with tap.host.bulk.take(loaded.row.guild_id):
        frames = [await replays.frame(tap.host.db.read, loaded, step) for step in steps]
        names = [seat.name for seat in loaded.seats]
        try:
            film = await jobs.on_view(tap.host, loaded, None, workers.REPLAY, _film, frames, names)
        except workers.OverBudgetError as error:
            film = Attachment("replay.gif", b"", missing=str(error))
    text = f"**{loaded.row.name}**, move by move. Tap ▶ to step through it."
    await tap.reply(Screen(text, _controls(game_id, steps, None), [film]))


@STEP.handler
async def _step(tap: Tap, game_id: int, wanted: int) -> None:
    await tap.show(await _step_screen(tap, *await _steps(tap, game_id), wanted))


@ROUND.handler
async def _round(tap: Tap, game_id: int) -> None:
    await _step(tap, game_id, number(tap.picked))
