"""The words and the picture that most messages about a game are made of."""

from collections.abc import Iterable, Sequence

from async_lru import alru_cache

from bot.games.actions.loaded import Loaded
from bot.render.board.picture import draw_board
from bot.runtime.database import Reader
from bot.runtime.painters import paint
from bot.screens import markup
from bot.screens.screen import Attachment
from rules.core.board.scene import Overlay, Scene
from rules.core.engine import runner
from rules.core.engine.dice import SeededDice
from rules.core.engine.events import Event
from rules.core.engine.setup import Entrant, Setup
from rules.core.model import SEAT_LETTERS, Seat
from rules.registry import MAIN_GAME

_RECENT_EVENTS = 30


def heading(loaded: Loaded, task: str = "") -> str:
    """Names the game, round and task, for people who are in several games."""
    row = loaded.row
    stage = f"round {row.round}" if row.round else "set-up"
    return " · ".join(
        filter(None, [f"**{row.name}**", stage if loaded.game.board else loaded.mode.title.lower(), task])
    )


def where(loaded: Loaded) -> str:
    return markup.channel(loaded.row.thread_id or loaded.row.channel_id)


def seat_name(loaded: Loaded, seat: Seat) -> str:
    return f"**{SEAT_LETTERS[seat]}** {loaded.names[seat]}"


def told(said: Iterable[tuple[Event, str]]) -> list[str]:
    return [line for _, text in said for line in text.splitlines()]


def due(moment: int | None) -> str:
    return f"-# Due {markup.when(moment)}, {markup.when(moment, 'f')}." if moment else ""


async def latest(db: Reader, loaded: Loaded) -> list[Event]:
    """Enough events to trace the last moves."""
    events = await loaded.events(db, max(0, loaded.row.events - _RECENT_EVENTS))
    return [event for event in events if event.round >= loaded.row.round - 1]


@alru_cache(maxsize=16)
async def _drawing(game_id: int, scene: Scene, names: tuple[str, ...], passing: bool) -> bytes:
    """A round's DMs all ask for the same board at once, so it is shared before it is finished."""
    return await paint(lambda: draw_board(scene, names, passing))


async def board(loaded: Loaded, recent: Sequence[Event], *overlays: Overlay) -> Attachment:
    assert loaded.game.board
    scene = loaded.game.board.scene(loaded.view(None), recent)
    for overlay in overlays:
        scene = scene.under(overlay)
    drawing = _drawing(loaded.row.id, scene, tuple(seat.name for seat in loaded.seats), bool(overlays))
    return Attachment("board.png", await drawing, scene.alt)


def warm_up() -> None:
    """The first picture in a process takes seconds, so it should not be a player's."""
    game = MAIN_GAME
    mode = game.modes(game.stock())[0]
    setup = Setup(mode=mode.key, entrants=[Entrant() for _ in range(mode.most)])
    table = runner.begin(game, setup, game.stock(), SeededDice(b""))
    draw_board(game.board.scene(table.view(None), ()), SEAT_LETTERS)
