"""Pieces of message text."""

import re
import unicodedata
from collections.abc import Sequence

_MARKUP = re.compile(r"[\\*_~`|<>#\[\]:]|^[-+]|(?<=^\d)\.")
_BIDI = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def plain(text: str) -> str:
    """Someone's text as one line that shows as it was typed and mentions nobody."""
    line = " ".join("".join(c for c in text if unicodedata.bidirectional(c) not in _BIDI).split())
    return _MARKUP.sub(r"\\\g<0>", line).replace("@", "@\u200b")


def mention(user_id: int) -> str:
    return f"<@{user_id}>"


def channel(channel_id: int) -> str:
    return f"<#{channel_id}>"


def when(moment: int, style: str = "R") -> str:
    """A time that each reader sees in their own zone: R is relative, f in full, D the date."""
    return f"<t:{moment}:{style}>"


def listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def counted(count: int, thing: str) -> str:
    return f"{count} {thing}" if count == 1 else f"{count} {thing}s"
