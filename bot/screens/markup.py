"""Pieces of message text."""

from rules.core.wording import counted as counted
from rules.core.wording import listed as listed
from rules.core.wording import plain as plain


def mention(user_id: int) -> str:
    return f"<@{user_id}>"


def channel(channel_id: int) -> str:
    return f"<#{channel_id}>"


def when(moment: int, style: str = "R") -> str:
    """A time that each reader sees in their own zone: R is relative, f in full, D the date."""
    return f"<t:{moment}:{style}>"
