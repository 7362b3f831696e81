"""What people see, as plain data. `bot/chat/layout.py` turns it into Discord's."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeVar

from bot.runtime.sentences import Words
from rules.core.engine.decisions import Option

T = TypeVar("T")

_MOST_ROWS = 5


@dataclass(frozen=True)
class Attachment:
    name: str
    data: bytes
    alt: str | None = None
    missing: str = ""
    """Why it has no data. The screen is sent with this line in its place."""


@dataclass(frozen=True)
class Button:
    custom_id: str
    label: str
    highlight: bool = False
    danger: bool = False
    off: bool = False


@dataclass(frozen=True)
class Menu:
    """It takes any number of options, and pages by itself past Discord's 25. With none it is left out."""

    custom_id: str
    placeholder: str
    options: Sequence[Option]
    chosen: Collection[str] = ()
    least: int = 1
    most: int = 1


@dataclass(frozen=True)
class Picker:
    """A menu that Discord fills with the server's own members, roles or text channels."""

    custom_id: str
    placeholder: str
    of: Literal["members", "roles", "channels"]
    chosen: Collection[int] = ()
    least: int = 1


Component = Button | Menu | Picker
Rows = Sequence[Sequence[Component]]


@dataclass(frozen=True)
class Section:
    """A choice with its button beside it. A classic message lists these, then has their buttons in rows."""

    text: str
    button: Button


@dataclass
class Screen:
    text: str
    rows: Rows = ()
    files: Sequence[Attachment] | None = ()
    """In an edit, None keeps what is there."""
    pings: Sequence[int] = ()
    role_pings: Sequence[int] = ()
    sections: Sequence[Section] = ()
    picture_first: bool = False
    """Components V2, except in a new DM or a ping, where that would make an empty notification."""


Reply = Screen | Words


@dataclass(frozen=True)
class TextBox:
    key: str
    label: str
    value: str = ""
    hint: str = ""
    required: bool = True
    length: int = 100


@dataclass(frozen=True)
class Modal:
    """A form of at most five fields. A menu's key is its `custom_id`, and its label its placeholder."""

    custom_id: str
    title: str
    fields: Sequence[TextBox | Menu]


def in_rows(items: Sequence[T], width: int = 5) -> list[list[T]]:
    return [list(items[start : start + width]) for start in range(0, len(items), width)]


def with_buttons(screen: Screen, *buttons: Component) -> Screen:
    """Added to its last row, which may be empty. Those that Discord has no room for are left out."""
    *rows, last = screen.rows or [[]]
    room = _MOST_ROWS - len(in_rows(screen.sections))
    return replace(screen, rows=[*filter(None, rows), *in_rows([*last, *buttons])][:room])
