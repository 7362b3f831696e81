"""The words and the picture that most messages about a game are made of."""

from collections.abc import Callable, Iterable, Sequence

from async_lru import alru_cache

from bot.games.actions.loaded import Loaded, load
from bot.games.store.owed import Prompt
from bot.render.board.picture import draw_board
from bot.runtime.database import Reader
from bot.runtime.host import Host
from bot.runtime.sentences import Words, unpack
from bot.screens import markup
from bot.screens.mail import Mail
from bot.screens.pictures import drawn
from bot.screens.requests import Request
from bot.screens.screen import Attachment, Screen
from bot.screens.text import TEXT_LIMIT, lines, pages, size
from rules.core.board.scene import Overlay, Scene
from rules.core.engine.events import Event
from rules.core.model import SEAT_LETTERS, Seat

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


def told(said: Iterable[tuple[Event, Words]]) -> list[str]:
    return [line for _, text in said for line in markup.shown(text).splitlines()]


def fitted(told: Sequence[str], compose: Callable[[str], Screen]) -> tuple[Screen, Sequence[str]]:
    """A message with as many of a story's last lines as fit in it, and the lines before those."""
    room = TEXT_LIMIT - size(compose("…").text) - 20
    latest = pages(reversed(told), room)[0].splitlines()[::-1]
    latest = latest if size(lines(*latest)) <= room else []
    return compose(lines(*latest)), told[: len(told) - len(latest)]


async def retold(db: Reader, loaded: Loaded, prompt: Prompt, compose: Callable[[str], Screen]) -> Screen:
    return fitted(told(await loaded.story(db, prompt.first_event, prompt.end_event)), compose)[0]


def verdict(loaded: Loaded) -> str:
    return markup.shown(unpack(loaded.row.verdict))


def legend(loaded: Loaded) -> list[str]:
    return [f"-# {line}" for line in loaded.game.board.legend.splitlines()] if loaded.game.board else []


async def tapped(request: Request, game_id: int) -> Loaded:
    return await load(request.host, request.host.db.read, game_id, request.caller)


async def addressed(mail: Mail) -> Loaded:
    """The game whose lane a letter is in."""
    return await load(mail.host, mail.host.db.read, mail.envelope.address)


def due(moment: int | None) -> str:
    return f"-# Due {markup.when(moment)}, {markup.when(moment, 'f')}." if moment else ""


async def latest(db: Reader, loaded: Loaded) -> list[Event]:
    """Enough events to trace the last moves."""
    events = await loaded.events(db, max(0, loaded.row.events - _RECENT_EVENTS))
    return [event for event in events if event.round >= loaded.row.round - 1]


@alru_cache(maxsize=16)
async def _drawing(host: Host, owner: int, scene: Scene, names: tuple[str, ...]) -> Attachment:
    """A round's DMs all ask for the same board at once, so it is shared before it is finished."""
    return await drawn(host, owner, "board.png", scene.alt, draw_board, scene, names)


async def board(host: Host, loaded: Loaded, recent: Sequence[Event], *overlays: Overlay) -> Attachment:
    assert loaded.game.board
    scene = loaded.game.board.scene(loaded.view(None), recent)
    for overlay in overlays:
        scene = scene.under(overlay)
    names = tuple(seat.name for seat in loaded.seats)
    return await _drawing(host, loaded.row.guild_id, scene, names)
