"""A slash command as it is typed: `/roll 2d6`, or `/game new mode: brawl pace: none`."""

import re
from collections.abc import Mapping
from typing import Any

from bot.cli.demo.visitor import Component, Visitor
from rules.core.model import RefusedError

_INTEGER, _BOOLEAN, _NUMBER, _FILE = 4, 5, 10, 11
_PICKERS = {6: 5, 7: 8, 8: 6, 9: 7}
"""For each type of option that names someone or something, the type of menu that offers the same."""

Hint = tuple[str, str, str]
"""The whole line that it makes, its label, and what it is for."""


def _split(line: str, commands: Mapping[str, Component]) -> tuple[str | None, dict[str, str]]:
    """The command, and its options' texts. Text before any option's name belongs to the first option."""
    line = line.strip().removeprefix("/")
    name = max(
        (name for name in commands if f"{line.lower()} ".startswith(f"{name} ")), key=len, default=None
    )
    keys = [option["name"] for option in commands[name]["options"]] if name else []
    if not name or not keys:
        return name, {}
    loose, *named = re.split(rf"\s({'|'.join(keys)}):", line[len(name) :])
    texts = {keys[0]: loose} if loose.strip() else {}
    return name, {
        key: text.strip() for key, text in (texts | dict(zip(named[::2], named[1::2], strict=True))).items()
    }


def _offered(visitor: Visitor, option: Component) -> dict[str, Any]:
    """Its fixed choices, by name."""
    if option["type"] == _BOOLEAN:
        return {"True": True, "False": False}
    if option["type"] in _PICKERS:
        return {handle.name or "": handle for handle in visitor.choices(_PICKERS[option["type"]]).values()}
    return {choice["name"]: choice["value"] for choice in option.get("choices", ())}


def _value(visitor: Visitor, option: Component, text: str) -> Any:
    offered = _offered(visitor, option)
    for name, value in offered.items():
        if text.lstrip("@#").casefold() in (name.casefold(), str(value).casefold()):
            return value
    if offered or option["type"] in _PICKERS:
        raise RefusedError(f"For {option['name']}, choose one of: {', '.join(offered) or 'none here'}.")
    try:
        return int(text) if option["type"] == _INTEGER else float(text) if option["type"] == _NUMBER else text
    except ValueError:
        raise RefusedError(f"For {option['name']}, type a number.") from None


def _commands(visitor: Visitor, place: int) -> dict[str, Component]:
    """The page takes its visitor to their DMs unasked, so the server's commands are offered there too."""
    return visitor.commands(visitor.channels[0].id) | visitor.commands(place)


def _place_for(visitor: Visitor, place: int, name: str) -> int:
    return place if name in visitor.commands(place) else visitor.channels[0].id


async def run(visitor: Visitor, place: int, line: str, file: tuple[str, bytes] | None = None) -> None:
    commands = _commands(visitor, place)
    name, texts = _split(line, commands)
    if name is None:
        raise RefusedError("That is no command here. Type / to see them.")
    options = {}
    for option in commands[name]["options"]:
        key, wants_file = option["name"], option["type"] == _FILE
        if file if wants_file else texts.get(key):
            options[key] = file if wants_file else _value(visitor, option, texts[key])
        elif option.get("required"):
            raise RefusedError(
                f"/{name} needs {'a file: press +' if wants_file else key}. {option['description']}"
            )
    await visitor.slash(_place_for(visitor, place, name), name, options)


async def hints(visitor: Visitor, place: int, line: str) -> list[Hint]:
    """Commands that match, or else values for the option being typed, and then the other options."""
    commands = _commands(visitor, place)
    name, texts = _split(line, commands)
    if name is None:
        typed = line.strip().removeprefix("/").lower()
        matches = sorted(
            (each for each in commands if typed in each), key=lambda each: not each.startswith(typed)
        )
        return [(f"/{each} ", f"/{each}", commands[each]["description"]) for each in matches]
    options = {option["name"]: option for option in commands[name]["options"] if option["type"] != _FILE}
    found: list[Hint] = []
    if texts and (key := [*texts][-1]) in options:
        typed, offered = texts[key], _offered(visitor, options[key])
        values = {label: label for label in offered if typed.casefold() in label.casefold()}
        if options[key].get("autocomplete"):
            filled = {k: _value(visitor, options[k], texts[k]) for k in options if k != key and texts.get(k)}
            choices = await visitor.complete(_place_for(visitor, place, name), name, key, typed, filled)
            values = {choice["name"]: str(choice["value"]) for choice in choices}
        start = line.rstrip().removesuffix(typed).rstrip()
        found = [(f"{start} {value} ", label, "") for label, value in values.items() if value != typed]
    rest = [key for key in options if key not in texts]
    return found + [(f"{line.rstrip()} {key}: ", f"{key}:", options[key]["description"]) for key in rest]
