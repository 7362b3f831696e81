"""The chronicle in words. A long one takes seconds, so these are jobs for a worker."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from itertools import accumulate, groupby
from pathlib import Path
from typing import NamedTuple

from bot.mobs.store.chronicle_rows import ChronicleLine, chronicle
from bot.screens import markup
from bot.screens.text import pages
from rules.core import wording

_FOOT = "-# Add to it with `/mob note`."


class ChroniclePage(NamedTuple):
    text: str
    number: int
    of: int
    notes: list[ChronicleLine]


def _date(moment: int) -> str:
    return datetime.fromtimestamp(moment, UTC).date().isoformat()


def _told(
    lines: Sequence[ChronicleLine], numbers: Mapping[int, int], day: Callable[[int], str]
) -> Iterator[tuple[str, ChronicleLine | None]]:
    """Markdown lines, the oldest first, under a heading for each battle and for each day between them."""
    for (battle_id, _), group in groupby(lines, lambda line: (line.battle_id, _date(line.at))):
        first, *rest = group
        yield f"### {f'Battle {numbers[battle_id]} · ' if battle_id in numbers else ''}{day(first.at)}", None
        for line in (first, *rest):
            if line.author_id:
                yield f"- *{wording.plain(line.author)} writes:* {wording.plain(line.text)}", line
            else:
                yield f"- {line.text}", None


def page(path: Path, campaign_id: int, numbers: Mapping[int, int], wanted: int, room: int) -> ChroniclePage:
    told = list(_told(chronicle(path, campaign_id), numbers, lambda at: markup.when(at, "D")))
    every = pages([*(text for text, _ in told), _FOOT], room)
    number = min(wanted, len(every) - 1)
    # Each line is followed by a line break, or by the end of its page.
    start = sum(len(earlier) + 1 for earlier in every[:number])
    ends = accumulate(len(text) + 1 for text, _ in told)
    notes = [
        note
        for (_, note), end in zip(told, ends, strict=True)
        if note and 0 < end - start <= len(every[number]) + 1
    ]
    return ChroniclePage(every[number], number, len(every), notes)


def markdown(path: Path, campaign_id: int, numbers: Mapping[int, int], head: str, foot: str) -> bytes:
    story = (
        f"\n{text[1:]}\n" if text.startswith("###") else text
        for text, _ in _told(chronicle(path, campaign_id), numbers, _date)
    )
    return "\n".join([head, *story, foot]).encode()
