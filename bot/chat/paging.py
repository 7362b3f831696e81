"""Menus of more than Discord's 25 options. The last option of each page turns it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from uuid import uuid4

from cachetools import TTLCache

from bot.screens.screen import Component, Menu, Screen
from rules.core.engine.decisions import Option
from rules.core.model import RefusedError

_MOST = 25
_A_PAGE = _MOST - 1
_MORE = "⋯"
_KEPT_SECONDS = 3600
_KEPT_OPTIONS = 60_000
"""In all the lists together, which is about 40 MB."""


@dataclass(frozen=True)
class MenuPick:
    values: Sequence[str] | None
    """None if all that happened is that the page was turned."""
    pages: Mapping[str, int]
    """Where the menu should open next, by its id."""
    screen: Screen | None = None


class Pager:
    """Whole lists are kept in memory alone, so that the names in them are stored nowhere else."""

    def __init__(self) -> None:
        self._shown: TTLCache[str, tuple[Screen, Menu, int]] = TTLCache(
            _KEPT_OPTIONS, _KEPT_SECONDS, getsizeof=lambda kept: len(kept[1].options)
        )

    def cut(self, screen: Screen, pages: Mapping[str, int] | None = None) -> Screen:
        """The screen with one page of each long menu: that of `pages`, or else that of its choice."""
        rows = [[self._page(screen, one, pages or {}) for one in row if _offers(one)] for row in screen.rows]
        return replace(screen, rows=rows)

    def _page(self, screen: Screen, menu: Component, pages: Mapping[str, int]) -> Component:
        if not isinstance(menu, Menu) or len(menu.options) <= _MOST:
            return menu
        count = -(-len(menu.options) // _A_PAGE)
        first = next((at for at, one in enumerate(menu.options) if one.key in menu.chosen), 0)
        page = pages.get(menu.custom_id, first // _A_PAGE if menu.most == 1 else 0) % count
        more = Option(key=_MORE + uuid4().hex, label=f"More… ({page + 1}/{count})")
        self._shown[more.key] = replace(screen, files=None), menu, page
        # A full list of ticks must leave room to turn the page.
        return replace(menu, options=[*_on(menu, page), more], most=menu.most + (menu.most > 1))

    def read(self, offered: Sequence[str], values: Sequence[str]) -> MenuPick:
        """What a pick of `values` means, from a menu that showed the keys `offered`."""
        if len(offered) < 2 or not (more := offered[-1]).startswith(_MORE):
            return MenuPick(values, {})
        if more not in self._shown:
            raise RefusedError("That list has been closed. Open it again.")
        screen, menu, page = self._shown[more]
        turned, here = more in values, {one.key for one in _on(menu, page)}
        picked = [value for value in values if value != more]
        if menu.most > 1:
            picked += [key for key in menu.chosen if key not in here]
        if len(picked) > menu.most:
            raise RefusedError(f"Pick at most {menu.most}, counting those on the list's other pages.")
        only_turned = turned and (menu.most == 1 or set(picked) == set(menu.chosen))
        return MenuPick(None if only_turned else picked, {menu.custom_id: page + turned}, screen)


def _offers(component: Component) -> bool:
    return not isinstance(component, Menu) or bool(component.options)


def _on(menu: Menu, page: int) -> Sequence[Option]:
    return menu.options[page * _A_PAGE :][:_A_PAGE]
