"""The words that most messages about a game are made of."""

import re
from collections.abc import Callable, Iterable, Sequence

from bot.games.actions.loaded import Loaded, load_to_read
from bot.games.store.owed import Prompt
from bot.runtime.database import Reader
from bot.runtime.sentences import Words, unpack
from bot.screens import markup, phone
from bot.screens.mail import Mail
from bot.screens.requests import Request
from bot.screens.screen import Screen
from bot.screens.text import TEXT_LIMIT, lines, pages, size
from rules.core.engine.events import Event
from rules.core.model import SEAT_LETTERS, Seat

_ABRIDGED = "-# More happened: tap **Why?**"


def dotted(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def heading(loaded: Loaded, task: str = "") -> str:
    """Names the game, round and task, for people who are in several games."""
    row = loaded.row
    stage = f"round {row.round}" if row.round else "set-up"
    return dotted(f"**{row.name}**", stage if loaded.game.board else loaded.mode.title.lower(), task)


def where(loaded: Loaded) -> str:
    return markup.channel(loaded.row.thread_id or loaded.row.channel_id)


def seat_name(loaded: Loaded, seat: Seat) -> str:
    return f"**{SEAT_LETTERS[seat]}** {loaded.names[seat]}"


def told(said: Iterable[tuple[Event, Words]]) -> list[str]:
    return [line for _, text in said for line in markup.shown(text).splitlines()]


def brief(said: Iterable[tuple[Event, Words]]) -> list[str]:
    """The story beside a picture. **Why?** and the recap have the rest."""
    worded = [(event, text) for event, text in said if text]
    return told(
        one
        for one in worded
        if one[0].importance == "news" or (one[0].importance == "passing" and one is worded[-1])
    )


async def occasion(db: Reader, loaded: Loaded) -> list[str]:
    """What the open decision comes of, such as the roll that a route must use."""
    latest = await loaded.story(db, max(0, loaded.row.events - 1))
    return told(one for one in latest if one[0].importance == "passing")


def fitted(told: Sequence[str], compose: Callable[[str], Screen]) -> tuple[Screen, Sequence[str]]:
    """A message with as many of a story's last lines as fit in it, and the lines before those."""
    rest = compose("…")
    room = TEXT_LIMIT - size(lines(rest.text, *(section.text for section in rest.sections))) - 20
    latest = pages(reversed(told), room)[0].splitlines()[::-1]
    latest = latest if size(lines(*latest)) <= room else []
    return compose(lines(*latest)), told[: len(told) - len(latest)]


def abridged(told: str, excess: int) -> str:
    """Shorter by `excess` pixels of small print. Its last line stays, and lines in bold are the last to go."""
    # A line that begins with an arrow says what came of the one before.
    parts = re.split(r"\n(?!-# ↳)", phone.small(told))
    kept, excess = dict(enumerate(parts)), excess + phone.text_height(_ABRIDGED)
    for index in sorted(range(len(parts) - 1), key=lambda one: "**" in parts[one]):
        if excess > 0:
            excess -= phone.text_height(kept.pop(index))
    return lines(_ABRIDGED, *kept.values()) if len(kept) < len(parts) else told


async def retold(db: Reader, loaded: Loaded, prompt: Prompt, compose: Callable[[str], Screen]) -> Screen:
    return fitted(brief(await loaded.story(db, prompt.first_event, prompt.end_event)), compose)[0]


def verdict(loaded: Loaded) -> str:
    return markup.shown(unpack(loaded.row.verdict))


def legend(loaded: Loaded) -> list[str]:
    return [f"-# {line}" for line in loaded.game.board.legend.splitlines()] if loaded.game.board else []


async def tapped(request: Request, game_id: int) -> Loaded:
    return await load_to_read(request.host, game_id, request.caller)


async def addressed(mail: Mail) -> Loaded:
    """The game whose lane a letter is in."""
    return await load_to_read(mail.host, mail.envelope.address)


def due(moment: int | None) -> str:
    return f"due {markup.when(moment)}" if moment else ""
