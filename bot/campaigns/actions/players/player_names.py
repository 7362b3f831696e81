"""Reading players' names as people type them."""

import re
from collections.abc import Callable, Sequence

from bot.campaigns.store.campaigns import PlayerRow
from rules.core import wording
from rules.core.model import RefusedError
from rules.core.spelling import folded

GUEST = " (guest)"
_MENTION = re.compile(r"<@!?([0-9]{1,20})>")
_SEPARATOR = re.compile(r"([,;&]|\band\b)")
_MOST_PIECES = 16
"""In one name, with its separators."""


class UnknownPlayerError(RefusedError):
    def __init__(self, name: str, title: str) -> None:
        super().__init__(
            f"Nobody in {title} is called “{wording.plain(name[:40])}”. Pick from the list, or @mention them. "
            "An organiser enters guests with `/campaign guest`."
        )
        self.name = name


def read(
    typed: str, known: Sequence[PlayerRow], title: str, mentioned: Callable[[int], PlayerRow]
) -> list[PlayerRow]:
    """Names and mentions, in the order typed."""
    index: dict[str, list[PlayerRow]] = {}
    for player in known:
        for name in [player.name, *[player.name + GUEST] * player.guest]:
            index.setdefault(folded(name), []).append(player)
    found = []
    for at, part in enumerate(_MENTION.split(typed)):
        found += [mentioned(int(part))] if at % 2 else _names(part, index, title)
    return found


def _names(typed: str, index: dict[str, list[PlayerRow]], title: str) -> list[PlayerRow]:
    """The longest name wins, so that "Grot and Git" can be one player."""
    pieces, found = _SEPARATOR.split(typed), []
    while pieces:
        lengths = reversed(range(1, min(len(pieces), _MOST_PIECES) + 1, 2))
        length = next((n for n in lengths if folded("".join(pieces[:n])) in index), 1)
        name, pieces = "".join(pieces[:length]).strip(), pieces[length + 1 :]
        if name:
            found.append(_only(name, index.get(folded(name), []), title))
    return found


def _only(name: str, namesakes: list[PlayerRow], title: str) -> PlayerRow:
    if not namesakes:
        raise UnknownPlayerError(name, title)
    if len(namesakes) > 1:
        shown = wording.plain(name[:40])
        guest = f" For the guest, type “{shown}{GUEST}”." if any(one.guest for one in namesakes) else ""
        raise RefusedError(
            f"{len(namesakes)} players are called “{shown}”. Pick from the list, or @mention them.{guest}"
        )
    return namesakes[0]
