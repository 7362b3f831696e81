"""Keeping a screen short enough to be seen whole on a phone of 390 × 750.

Heights are in that phone's pixels. They are estimates, and err on the tall side.
"""

import re
import textwrap
from collections.abc import Sequence
from dataclasses import replace

from bot.screens.screen import Button, Component, Screen, Section, in_rows
from bot.screens.text import lines

_ROOM, _WIDTH = 646, 314
_AUTHOR, _ONLY_YOU, _GAP = 38, 22, 6
_BUTTON, _MENU, _KEPT_PICTURE = 32, 40, 230
_BESIDE_A_BUTTON = 0.77
"""The share of the width that is left for text."""
_SMALL = "-# "
_LINKS = re.compile(r"<(?:@|t:)[^>]+>")
_EMOJI = re.compile("[\u2600-\u2bff\U0001f000-\U0001faff]")


def small(text: str) -> str:
    return lines(*(_SMALL + line.removeprefix(_SMALL) for line in text.splitlines()))


def text_height(text: str, share: float = 1) -> int:
    height = 0
    for line in text.splitlines():
        columns, each = (52, 18) if line.startswith(_SMALL) else (41, 22)
        shown = _EMOJI.sub("xxx", _LINKS.sub("x" * 11, line.removeprefix(_SMALL).replace("*", "")))
        height += each * len(textwrap.wrap(shown, int(columns * share)))
    return height


def row_height(row: Sequence[Component]) -> int:
    height, left = 0, 0.0
    for one in row:
        if not isinstance(one, Button):
            return _MENU + _GAP
        width = max(60, 28 + 6.8 * len(_EMOJI.sub("xxx", one.label)))
        if width > left:
            height, left = height + _BUTTON + _GAP, _WIDTH
        left -= width + 8
    return height


def _pictures_height(screen: Screen) -> int:
    if screen.files is None:
        return _KEPT_PICTURE + _GAP
    # A PNG's header gives its width, then its height.
    sizes = [(int.from_bytes(file.data[16:20]), int.from_bytes(file.data[20:24])) for file in screen.files]
    return sum(_WIDTH * height // width + _GAP for width, height in sizes if width)


def excess(screen: Screen) -> int:
    """By how much it is too tall. Nothing or less, if it fits."""
    height = _AUTHOR + text_height(screen.text) + _pictures_height(screen) + sum(map(row_height, screen.rows))
    if screen.picture_first:
        beside = (text_height(section.text, _BESIDE_A_BUTTON) for section in screen.sections)
        height += _ONLY_YOU + sum(max(one, _BUTTON) + _GAP for one in beside)
    else:
        height += sum(text_height(section.text) for section in screen.sections)
        height += sum(map(row_height, in_rows([section.button for section in screen.sections])))
    return height - _ROOM


def _one_line(section: Section) -> Section:
    return replace(section, text=" · ".join(one.removeprefix(_SMALL) for one in section.text.splitlines()))


def squeezed(screen: Screen, top: str, story: str) -> Screen:
    """With a heading and a story above its text, and as little in small print as lets it fit."""
    whole = replace(screen, text=lines(top, story, screen.text))
    quiet = replace(screen, text=lines(top, small(story), screen.text))
    tries = [whole, quiet]
    if not screen.picture_first:
        listed = [_one_line(section) for section in screen.sections]
        tries.append(replace(quiet, sections=listed))
        tries.append(replace(quiet, sections=[replace(one, text=small(one.text)) for one in listed]))
    tries.append(replace(tries[-1], text=lines(top, small(story), small(screen.text))))
    return next((one for one in tries if excess(one) <= 0), tries[-1])
