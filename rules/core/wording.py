"""Turns of phrase that events, prompts and datasheets share."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from fractions import Fraction

from rules.core.engine.decisions import Option

LABEL_LENGTH, DETAIL_LENGTH, MOST_OPTIONS = 30, 100, 25
COMPASS = ("east", "north-east", "north", "north-west", "west", "south-west", "south", "south-east")

_MARKUP = re.compile(r"[\\*_~`|<>#\[\]:]|^[-+]|(?<=^\d)\.")
# Discord links these even with no scheme before them.
_BARE_LINK = re.compile(r"(?<=\w)\.(?=[a-z]{2,}/)|(?<=\bwww)\.", re.IGNORECASE)
_BIDI = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def plain(text: str) -> str:
    """Someone's text as one line that shows as it was typed, mentions nobody and links nowhere."""
    line = " ".join("".join(c for c in text if unicodedata.bidirectional(c) not in _BIDI).split())
    return _BARE_LINK.sub(".\u200b", _MARKUP.sub(r"\\\g<0>", line)).replace("@", "@\u200b")


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def listed(items: Iterable[str], joint: str = "and") -> str:
    *most, last = list(items) or [""]
    return f"{', '.join(most)} {joint} {last}" if most else last


def tallied(items: Iterable[str]) -> str:
    return ", ".join(item if count == 1 else f"{item} ×{count}" for item, count in Counter(items).items())


def percent(chance: Fraction | float) -> str:
    """Only a certainty is shown as 0% or 100%."""
    rounded = round(chance * 100)
    if rounded in (0, 100) and 0 < chance < 1:
        return "<1%" if rounded == 0 else ">99%"
    return f"{rounded}%"


def ordinal(place: int) -> str:
    return f"{place}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(place, 'th') }"


def compass(heading: float) -> str:
    return COMPASS[round(heading / 45) % 8]


def clipped(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[: length - 1]}…"


def option(key: str, label: str, detail: str = "") -> Option:
    return Option(key=key, label=clipped(label, LABEL_LENGTH), detail=clipped(detail, DETAIL_LENGTH))
