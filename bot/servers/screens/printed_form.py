"""Typing in what the box prints: a list of entries, a panel for each, and its form."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from cachetools import TTLCache

from bot.runtime.host import HOUR
from bot.screens import markup
from bot.screens.requests import Request, Tap
from bot.screens.screen import Component, Menu, Modal, Screen, TextBox
from bot.screens.taps import Action
from bot.screens.text import lines
from bot.servers.actions import content, logbook, pack_changes
from rules.core.content.printed import Blank, PrintedTable
from rules.core.engine.decisions import Option
from rules.core.model import RefusedError
from rules.registry import MAIN_GAME

OPEN_PRINTED = Action("printed")
OPEN_ENTRY = Action("printed-entry", str, str)  # the table, and the entry
LIST = Action("printed-list")
PICK = Action("printed-pick", str)  # the table
FORM = Action("printed-form", str, str, str, modal=True)  # and the entry, if it is not new, and a refused try
SAVE = Action("printed-save", str, str)
TICK = Action("printed-tick", str, str, str)  # and the field

_TABLES = {table.key: table for table in MAIN_GAME.printed_tables}
_GONE = "That entry is no longer here. Open the list again, from `/pack list`."
_refused: TTLCache[tuple[int, str], Mapping[str, str]] = TTLCache(1024, HOUR)
"""What was typed into a form that was refused, so that it need not be typed again."""


async def _content(tap: Tap) -> Any:
    await logbook.require_organiser(tap.host.db.read, tap.caller)
    return await content.for_server(tap.host.db.read, tap.caller.server, MAIN_GAME)


def _find(held: Any, name: str, key: str) -> tuple[PrintedTable, Any]:
    """With no key, the entry is yet to be made."""
    table = _TABLES.get(name)
    if table is None or not (key in table.entries(held) or (table.can_grow and not key)):
        raise RefusedError(_GONE)
    return table, table.entries(held).get(key)


async def offer(request: Request, entry_id: str) -> list[Component]:
    """For an organiser who has looked up an entry that is still house content."""
    name, _, key = entry_id.partition(".")
    if (
        name in _TABLES
        and request.caller.guild_id
        and await logbook.is_organiser(request.host.db.read, request.caller)
    ):
        return [OPEN_ENTRY.button("Enter the printed values", name, key)]
    return []


def _options(entries: Mapping[str, Any]) -> list[Option]:
    return [
        Option(key=key, label=entry.name, detail="House values" if entry.house else "As printed")
        for key, entry in entries.items()
    ]


def _list(held: Any) -> Screen:
    tables = _TABLES.values()
    entries = [entry for table in tables for entry in table.entries(held).values()]
    text = lines(
        f"**Enter the printed {MAIN_GAME.title}** · {sum(not one.house for one in entries)} of {len(entries)} done",
        "Our datasheets, guns and cards are house content. If you own the box, pick one and type in what it prints.",
        f"-# It is saved as the pack **{pack_changes.PRINTED}**, for this server's new lobbies. "
        "To take a card out of the deck, give it a Count of 0.",
    )
    menus = [[PICK.menu(f"Pick a {one.noun}", _options(one.entries(held)), one.key)] for one in tables]
    new = [FORM.button(f"New {one.noun}", one.key, "", "") for one in tables if one.can_grow]
    return Screen(text, [*menus, new])


def _panel(held: Any, name: str, key: str, note: str = "") -> Screen:
    table, entry = _find(held, name, key)
    if entry is None:
        raise RefusedError(_GONE)
    about = next(rule for rule in MAIN_GAME.reference(held) if rule.id == f"{name}.{key}")
    rows: list[list[Component]] = []
    for field, source in table.picked.items():
        options = _options(getattr(held, source))
        ticks = TICK.checklist(f"Its {field}", options, name, key, field, chosen=getattr(entry, field))
        rows.append([replace(ticks, most=table.most(field))])
    form = FORM.button("Enter the printed values", name, key, "", highlight=entry.house)
    rows.append([form, LIST.button("Back to the list", highlight=not entry.house)])
    source = "house values" if entry.house else "as printed"
    return Screen(lines(note, f"**{about.title}** · {source}", about.text), rows)


def _field(table: PrintedTable, blank: Blank, value: str) -> TextBox | Menu:
    label = blank.key.capitalize()
    if not blank.options:
        return TextBox(blank.key, label, value, blank.hint, length=30)
    options = [
        Option(key=one, label=one.capitalize(), detail=table.meanings.get(one, "")) for one in blank.options
    ]
    return Menu(blank.key, label, options, value.split(","), most=blank.most)


@OPEN_PRINTED.handler
async def _open(tap: Tap) -> None:
    await tap.reply(_list(await _content(tap)))


@OPEN_ENTRY.handler
async def _open_entry(tap: Tap, name: str, key: str) -> None:
    await tap.show(_panel(await _content(tap), name, key))


@LIST.handler
async def _back(tap: Tap) -> None:
    await tap.show(_list(await _content(tap)))


@PICK.handler
async def _pick(tap: Tap, name: str) -> None:
    await tap.show(_panel(await _content(tap), name, tap.picked))


@FORM.handler
async def _form(tap: Tap, name: str, key: str, tried: str) -> None:
    table, entry = _find(await _content(tap), name, key)
    typed = _refused.get((tap.caller.id, tried), {})
    fields = [_field(table, blank, typed.get(blank.key, blank.value)) for blank in table.blanks(entry)]
    await tap.ask(Modal(SAVE.id(name, key), entry.name if entry else f"New {table.noun}", fields))


@SAVE.handler
async def _save(tap: Tap, name: str, key: str) -> None:
    table, _ = _find(held := await _content(tap), name, key)
    try:
        values = table.read(tap.fields)
        saved_as = table.key_for(values["name"], held, key)
        await pack_changes.enter(tap.host, tap.caller, MAIN_GAME.key, name, saved_as, values)
    except RefusedError as refusal:
        _refused[tap.caller.id, tap.id] = tap.fields
        buttons = [
            FORM.button("Try again", name, key, tap.id, highlight=True),
            LIST.button("Back to the list"),
        ]
        await tap.show(Screen(lines(markup.reason(refusal), "Nothing is saved."), [buttons]))
    else:
        await tap.show(_panel(await _content(tap), name, saved_as, "✅ Saved. New lobbies use it."))


@TICK.handler
async def _tick(tap: Tap, name: str, key: str, field: str) -> None:
    table, entry = _find(await _content(tap), name, key)
    if entry is None or field not in table.picked:
        raise RefusedError(_GONE)
    # Some kustom jobs go on the first gun, so those that stay keep their order.
    kept = [one for one in getattr(entry, field) if one in tap.all_picked]
    picked = kept + [one for one in tap.all_picked if one not in kept]
    await pack_changes.enter(tap.host, tap.caller, MAIN_GAME.key, name, key, {field: picked})
    await tap.show(_panel(await _content(tap), name, key, "✅ Saved. New lobbies use it."))
