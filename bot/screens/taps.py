"""Buttons and menus that hold no state: a `custom_id` names an action and its arguments.

Posted buttons must keep working, so an action's name and arguments never change once released.
"""

import re
from collections.abc import Awaitable, Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import wraps
from typing import TypeVar

from bot.runtime.wiring import Hook, Wiring
from bot.screens.requests import Tap
from bot.screens.screen import Button, Component, Menu, Reply, Rows, Screen
from bot.screens.text import TEXT_LIMIT, lines, pages, size
from rules.core.engine.decisions import Option
from rules.core.model import RefusedError

T = TypeVar("T")
Handler = Callable[..., Awaitable[None]]

_NUMBER = re.compile("[0-9]{1,19}")
_UNKNOWN = "I don't know that button. Use `/turn` to see what you owe."


class Action:
    def __init__(self, name: str, *types: type[int] | type[str], modal: bool = False) -> None:
        """With `modal` the tap is not acknowledged first, so its handler must only read, then answer."""
        self.name, self.types, self.modal = name, types, modal

    def handler(self, handle: Handler) -> "TapHook":
        """Decorates `async def handle(tap, *arguments)`, which must check who is tapping."""
        return TapHook(self.name, self, handle)

    def runs(self, work: Callable[..., Awaitable[Reply | None]]) -> "TapHook":
        """Handle it with `work(host, caller, *arguments)`, and show whatever that returns."""

        @wraps(work)
        async def handle(tap: Tap, *arguments: object) -> None:
            if reply := await work(tap.host, tap.caller, *arguments):
                await tap.show(reply)

        return self.handler(handle)

    def id(self, *arguments: object) -> str:
        return "|".join([self.name, *(str(kind(a)) for kind, a in zip(self.types, arguments, strict=True))])  # type: ignore[call-overload]

    def button(
        self, label: str, *arguments: object, highlight: bool = False, danger: bool = False, off: bool = False
    ) -> Button:
        return Button(self.id(*arguments), label, highlight, danger, off)

    def menu(
        self, placeholder: str, options: Sequence[Option], *arguments: object, chosen: str | None = None
    ) -> Menu:
        return Menu(self.id(*arguments), placeholder, options, () if chosen is None else (chosen,))

    def checklist(
        self, placeholder: str, options: Sequence[Option], *arguments: object, chosen: Collection[str]
    ) -> Menu:
        """A menu that takes any number of its options."""
        return Menu(self.id(*arguments), placeholder, options, chosen, 0, len(options))


@dataclass
class TapHook(Hook):
    key: str
    action: Action
    handle: Handler

    async def __call__(self, tap: Tap, *arguments: object, **named: object) -> None:
        await self.handle(tap, *arguments, **named)


def read_custom_id(wiring: Wiring, custom_id: str) -> tuple[TapHook, list[int | str]]:
    name, *parts = custom_id.lstrip("~").split("|")
    hook = wiring[TapHook].get(name)
    if hook is None or len(parts) != len(hook.action.types):
        raise RefusedError(_UNKNOWN)
    return hook, [
        number(one) if kind is int else one for kind, one in zip(hook.action.types, parts, strict=True)
    ]


def number(text: str) -> int:
    """A number from a component, small enough for the database."""
    if not (_NUMBER.fullmatch(text) and int(text) < 2**63):
        raise RefusedError(_UNKNOWN)
    return int(text)


def page_buttons(action: Action, page: int, count: int, *arguments: object) -> list[Component]:
    """For an action whose last argument is a page, from 0."""
    if count < 2:
        return []
    return [
        action.button("◀ Earlier", *arguments, max(page - 1, 0), off=page == 0),
        action.button(f"More ▶ ({page + 1}/{count})", *arguments, page + 1, off=page + 1 >= count),
    ]


def paged(
    items: Sequence[T], size: int, action: Action, page: int, *arguments: object
) -> tuple[Sequence[T], list[Component]]:
    """That page of the items, or the last that there is, with the buttons that turn it."""
    count = max(1, -(-len(items) // size))
    page = min(page, count - 1)
    return items[page * size : (page + 1) * size], page_buttons(action, page, count, *arguments)


def paged_text(
    action: Action, parts: Iterable[str], page: int, *arguments: object, title: str = "", rows: Rows = ()
) -> Screen:
    """One page of these lines, for an action whose last argument is a page."""
    every = pages(parts, TEXT_LIMIT - 100 - size(title))
    page = min(page, len(every) - 1)
    return Screen(lines(title, every[page]), [page_buttons(action, page, len(every), *arguments), *rows])
