"""A table of content whose printed values can be typed into a form, an entry at a time."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from pydantic import TypeAdapter, ValidationError

from rules.core.content.fields import Entry, Name
from rules.core.model import Model, RefusedError
from rules.core.spelling import folded, unaccented
from rules.core.wording import plain

NONE = "none"
_NUMBER = re.compile(r"([0-9]{1,3}(?:[.,][0-9]{1,2})?) ?(?:[\"”′']*|in|inch|inches|ps|\+)")


@dataclass(frozen=True)
class Blank:
    """One thing to fill in. With `options` it is picked, and several picks have commas between them."""

    key: str
    value: str
    hint: str
    options: Sequence[str] = ()
    most: int = 1


@dataclass(frozen=True)
class PrintedTable:
    key: str
    noun: str
    entry: type[Entry]
    typed: Sequence[str]
    """The fields of its form: at most five, with the name first."""
    picked: Mapping[str, str] = field(default_factory=dict)
    """Its lists of ids, each with the table that they come from."""
    meanings: Mapping[str, str] = field(default_factory=dict)
    """Of the options that their names do not explain."""
    can_grow: bool = True
    """Whether the form has all that a new entry needs."""

    @cached_property
    def _fields(self) -> dict[str, dict[str, Any]]:
        fields: dict[str, dict[str, Any]] = self.entry.model_json_schema()["properties"]
        return fields

    def entries(self, content: Model) -> dict[str, Any]:
        entries: dict[str, Any] = getattr(content, self.key)
        return entries

    def only_gains_print(self, stock: Model, content: Model) -> bool:
        """Whether all that differs from the stock entries is printed values, in place of house ones or none."""
        before = self.entries(stock)
        return all(
            entry == before.get(key) or (not entry.house and (key not in before or before[key].house))
            for key, entry in self.entries(content).items()
        )

    def most(self, name: str) -> int:
        return int(self._fields[name].get("maxItems", 1))

    def _options(self, name: str) -> list[str]:
        about = self._fields[name]
        kinds = about.get("anyOf") or [about.get("items", about)]
        return [one for kind in kinds for one in ([NONE] if kind["type"] == "null" else kind.get("enum", ()))]

    def _range(self, name: str) -> str:
        about = self._fields[name]
        return f"{about.get('minimum', 1):g} to {about['maximum']:g}"

    def blanks(self, entry: Entry | None) -> list[Blank]:
        """Filled in as the entry stands."""
        blanks = []
        for name in self.typed:
            about, options = self._fields[name], self._options(name)
            value = getattr(entry, name) if entry else about.get("default", "")
            shown = ",".join(value) if isinstance(value, tuple) else NONE if value is None else str(value)
            hint = f"{self._range(name)}. {about['description']}" if "maximum" in about else ""
            blanks.append(Blank(name, shown.removesuffix(".0"), hint, options, self.most(name)))
        return blanks

    def read(self, typed: Mapping[str, str]) -> dict[str, Any]:
        """The values of a form that has been filled in. They are no longer house content."""
        return {name: self._value(name, " ".join(typed.get(name, "").split())) for name in self.typed} | {
            "house": False
        }

    def _value(self, name: str, typed: str) -> Any:
        about, label = self._fields[name], name.capitalize()
        if options := self._options(name):
            picks = [pick for pick in options if pick in typed.split(",")]
            if not picks:
                raise RefusedError(f"Pick something for {label}.")
            return picks if "items" in about else None if picks == [NONE] else picks[0]
        if about["type"] == "string":
            try:
                return TypeAdapter(Name).validate_python(typed.replace("\u200b", ""))
            except ValidationError:
                raise RefusedError(
                    "A name is up to 30 letters, digits, spaces and plain punctuation."
                ) from None
        found = _NUMBER.fullmatch(folded(typed))
        number = float(found[1].replace(",", ".")) if found else -1.0
        is_whole = about["type"] == "integer"
        if not about.get("minimum", 1) <= number <= about["maximum"] or (
            is_whole and not number.is_integer()
        ):
            kind = "a whole number" if is_whole else "a number"
            raise RefusedError(f"{label} is “{plain(typed[:20])}”. Give {kind} from {self._range(name)}.")
        return int(number) if is_whole else number

    def key_for(self, name: str, content: Model, editing: str = "") -> str:
        """A new entry that is entered twice is still one entry. An old one cannot take another's name."""
        entries = self.entries(content)
        same = [key for key, entry in entries.items() if folded(entry.name) == folded(name)]
        if editing and same and editing not in same:
            raise RefusedError(f"Another {self.noun} is called “{plain(name)}”. Pick it from the list.")
        if editing or same:
            return editing or same[0]
        stem = "-".join(re.findall("[a-z0-9]+", unaccented(folded(name))[:20])) or self.noun
        return next(key for n in range(1, len(entries) + 2) if (key := f"{stem}-{n}") not in entries)
