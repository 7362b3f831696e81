"""Typing an aim in place of a route: "ram B", "behind B", "to 20,10"."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from rules.core.board.scene import Point
from rules.core.engine.decisions import Option
from rules.core.wording import DETAIL_LENGTH, MOST_OPTIONS

_NUMBER = r"([0-9]{1,3}(?:\.[0-9]{1,3})?)"
_SPOT = re.compile(rf"(?:go )?to \W*(?:x\W*)?{_NUMBER}[\s,;]+(?:y\W*)?{_NUMBER}\W*")


class Goal(NamedTuple):
    deed: str
    rival: str = ""
    """A seat's letter."""
    spot: Point = (0.0, 0.0)


def read_goal(text: str, deeds: Iterable[str]) -> Goal | None:
    """One of these deeds and a rival's letter, or "to" and a spot."""
    text = " ".join(text.casefold().split())
    if spot := _SPOT.fullmatch(text):
        return Goal("to", spot=(float(spot[1]), float(spot[2])))
    deed = re.fullmatch(rf"({'|'.join(deeds)}) ?([a-z])\W*", text)
    return Goal(deed[1], deed[2].upper()) if deed else None


def completed(text: str, aims: Iterable[str], pieces: Iterable[str]) -> list[Option]:
    """The aims that begin as the text does, then the text with each piece that could follow it."""
    typed = text.strip(" ,")
    whole = [aim for aim in aims if aim.casefold().startswith(typed.casefold())]
    whole += [f"{typed}, {piece}" if typed else piece for piece in pieces]
    return [Option(key=one, label=one) for one in whole if len(one) <= DETAIL_LENGTH][:MOST_OPTIONS]
