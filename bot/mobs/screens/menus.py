"""Menus that may list more than Discord's 25 options."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from bot.mobs.actions.mob_campaign import Camp
from bot.screens import taps
from bot.screens.requests import Tap
from bot.screens.screen import Component, Menu
from bot.screens.taps import Action
from rules.core.engine.decisions import Option
from rules.mobs import sheets
from rules.mobs.roster import Member

MOST = 25
_MORE = "more "


def paged(
    action: Action, placeholder: str, options: Sequence[Option], page: int, *arguments: object
) -> list[Component]:
    """A row, which is empty if there is nothing to pick. Its last option turns the page: see `turned`."""
    if len(options) > MOST:
        count = -(-len(options) // (MOST - 1))
        page %= count
        more = Option(key=f"{_MORE}{page + 1}", label=f"More… ({page + 1}/{count})")
        options = [*options[page * (MOST - 1) :][: MOST - 1], more]
    return [action.menu(placeholder, options, *arguments)] if options else []


def several(menu: Menu, picked: Collection[int], *, least: int = 0, most: int | None = None) -> Menu:
    """Let a menu of members take several of them."""
    return replace(menu, chosen=[str(one) for one in picked], least=least, most=most or len(menu.options))


def turned(tap: Tap) -> int | None:
    """The page asked for, if that is what was picked."""
    return taps.number(tap.picked.removeprefix(_MORE)) if tap.picked.startswith(_MORE) else None


def signed(text: str) -> int:
    """A guest's ids are below 0."""
    return -taps.number(text[1:]) if text.startswith("-") else taps.number(text)


def members(camp: Camp, listed: Iterable[Member]) -> list[Option]:
    content = camp.content
    return [
        Option(
            key=str(one.id),
            label=" · ".join(dict.fromkeys((one.name, sheets.type_name(one, content)))),
            detail=sheets.gear_names(one.gear, content),
        )
        for one in listed
    ]
