"""Lays packs over a game's content, and says exactly what is wrong with the result."""

import difflib
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any
from unicodedata import normalize

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from rules.core.content.packs.reading import DEEPEST, TOO_DEEP, PackError
from rules.core.content.tables import GameContent
from rules.core.engine import runner
from rules.core.engine.dice import SeededDice
from rules.core.engine.game import AnyGame
from rules.core.engine.setup import Entrant, Setup
from rules.core.model import Model
from rules.core.spelling import as_key

_ERRORS_SHOWN, _ERRORS_READ = 5, 100
_SHOWN_AS_TYPED = ("name", "names", "title", "label", "blurb", "goal", "text")


def merged(game: AnyGame, packs: Sequence[Mapping[str, Any]]) -> GameContent:
    """Tables are merged key by key, and anything else is replaced. A later pack wins."""
    content: GameContent = game.stock()
    if not packs:
        return content
    data, words = content.model_dump(mode="json"), _vocabulary(game)
    for pack in packs:
        known = {
            as_key(word): word for word in (*_keys(pack, 0), *_keys(data, 0), *words) if word == word.lower()
        }
        data = laid_over(data, _respelled(pack, known, ""))
    try:
        checked: GameContent = game.content_type.model_validate(data)
    except ValidationError as error:
        stock = content.model_dump(mode="json")
        errors = error.errors(include_url=False)[:_ERRORS_READ]
        faults = list(dict.fromkeys(_misspelt(one, stock) or _fault(one, words) for one in errors))
        more = ["There are more."] if len(faults) > _ERRORS_SHOWN else []
        raise PackError("\n".join([*faults[:_ERRORS_SHOWN], *more])) from None
    return checked


def playable(game: AnyGame, packs: Sequence[Mapping[str, Any]]) -> Model:
    """As `merged`, and every mode must also set up with all its seats filled."""
    content = merged(game, packs)
    for excess in content.excesses():
        raise PackError(excess)
    for mode in game.modes(content):
        if mode.listed:
            setup = Setup(mode=mode.key, entrants=[Entrant() for _ in range(mode.most)])
            runner.begin(game, setup, content, SeededDice(b""))
    return content


def changes(before: Model, after: Model) -> list[str]:
    """The entries that differ, as `table.id`."""
    old, new = before.model_dump(mode="json"), after.model_dump(mode="json")
    found = []
    for table, entries in new.items():
        if isinstance(entries, dict) and isinstance(old[table], dict):
            found += [f"{table}.{key}" for key, entry in entries.items() if entry != old[table].get(key)]
        elif entries != old[table]:
            found.append(table)
    return found


def _keys(value: Any, depth: int) -> Iterator[str]:
    if depth > DEEPEST:
        raise PackError(TOO_DEEP)
    if isinstance(value, Mapping):
        yield from value
        yield from map(as_key, value)
    for inner in value.values() if isinstance(value, Mapping) else value if isinstance(value, list) else ():
        yield from _keys(inner, depth + 1)


@cache
def _vocabulary(game: AnyGame) -> tuple[str, ...]:
    """Every field name and fixed word of the content's models."""

    def words(node: Any) -> Iterator[Any]:
        if isinstance(node, dict):
            yield from (*node.get("properties", ()), *node.get("enum", ()), node.get("const"))
        for inner in node.values() if isinstance(node, dict) else node if isinstance(node, list) else ():
            yield from words(inner)

    return tuple(
        sorted({word for word in words(game.content_type.model_json_schema()) if isinstance(word, str)})
    )


def _respelled(value: Any, known: Mapping[str, str], key: str) -> Any:
    """Keys, ids and fixed words, whatever their case and separators."""
    if isinstance(value, Mapping):
        spelled: dict[str, Any] = {}
        for typed, inner in value.items():
            name = known.get(as_key(typed), typed)
            if name in spelled and not isinstance(inner, Mapping):
                raise PackError(f"{key[:40]}.{name[:40]}: it is given twice, in different spellings")
            spelled[name] = laid_over(spelled.get(name), _respelled(inner, known, name))
        return spelled
    if isinstance(value, list):
        return [_respelled(inner, known, key) for inner in value]
    if isinstance(value, str):
        # A phone puts in spaces that look plain, or that do not show at all. A Mac may split off accents.
        text = re.sub("[\xa0\u202f]", " ", normalize("NFC", value)).replace("\u200b", "").strip()
        return text if key in _SHOWN_AS_TYPED else known.get(as_key(text), text)
    return value


def laid_over(old: Any, new: Any) -> Any:
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return new
    return old | {key: laid_over(old.get(key), value) for key, value in new.items()}


def _misspelt(error: ErrorDetails, stock: Mapping[str, Any]) -> str | None:
    """A slip in an id makes a new entry, of which nearly every field is missing."""
    if error["type"] != "missing" or len(error["loc"]) != 3:
        return None
    table, entry = (str(part)[:40] for part in error["loc"][:2])
    known = list(stock[table]) if isinstance(stock.get(table), dict) else []
    near = difflib.get_close_matches(entry, known, 1, cutoff=0.85)
    if not near or entry in known or "name" in error["input"]:
        return None
    return (
        f"{table}.{entry}: there is no such entry, and a new one needs more fields. Did you mean {near[0]}?"
    )


def _fault(error: ErrorDetails, words: Sequence[str]) -> str:
    place = ".".join(
        f"{part + 1}" if isinstance(part, int) else part[:40] for part in error["loc"] if part != "[key]"
    )
    given = error["input"]
    cause = error["msg"].removeprefix("Value error, ").replace("Input should", "it should")
    if error["type"] == "extra_forbidden":
        near = difflib.get_close_matches(str(error["loc"][-1])[:40], words, 1)
        cause = f"there is no such field{f'. Did you mean {near[0]}?' if near else ''}"
    elif error["type"] == "missing":
        cause = "it is missing, and a new entry needs it"
    else:
        if error["type"] == "string_pattern_mismatch":
            is_id = "a-z" in str(error.get("ctx"))
            cause = (
                "an id is plain letters, digits and dashes"
                if is_id
                else "use letters, digits and plain punctuation"
            )
        if not isinstance(given, dict | list):
            cause += f" (it is {str(given)[:40]})"
    return f"{place}: {cause}" if place else cause
