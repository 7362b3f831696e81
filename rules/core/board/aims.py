"""Typing a spot, or an aim in place of a route: "ram B", "behind B", "to 20,10"."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from math import dist
from typing import NamedTuple

from rules.core.board.scene import Point, Stance
from rules.core.engine.decisions import Option
from rules.core.model import IllegalAnswerError
from rules.core.spelling import folded
from rules.core.wording import DETAIL_LENGTH, MOST_OPTIONS

_NUMBER = r"(-?[0-9]{1,3}(?:\.[0-9]{1,3})?)\s*(?:[\"”]|′′|in\b)?"
_SPOT = re.compile(rf"[\s(\[`]*(?:x[\s=:]*)?{_NUMBER}[\s,;/]+(?:y[\s=:]*)?{_NUMBER}[\s)\]`.]*")
_ON_THE_SPOT = 1.0
MET = "This is the nearest legal route to your aim."


class Goal(NamedTuple):
    deed: str
    rival: str = ""
    """A seat's letter."""
    spot: Point = (0.0, 0.0)


def spot_in(text: str) -> Point | None:
    """Inches east, then inches north."""
    found = _SPOT.fullmatch(folded(text).replace("−", "-"))
    return (float(found[1]), float(found[2])) if found else None


def read_goal(text: str, deeds: Iterable[str] = ()) -> Goal | None:
    """One of these deeds and a rival's letter, or "to" and a spot."""
    text = folded(text)
    if place := re.fullmatch(r"(?:go )?to\b(.*)", text):
        if spot := spot_in(place[1]):
            return Goal("to", spot=spot)
        raise IllegalAnswerError(
            "After `to`, give inches east (right) and then north (up), such as `to 20,10`."
        )
    deed = re.fullmatch(r"([a-z]+) ([a-z])\W*", text)
    return Goal(deed[1], deed[2].upper()) if deed and deed[1] in deeds else None


def missed(what: str, inches: float) -> str:
    return f'The nearest legal route **misses {what} by {max(1, inches):.0f}"**.'


def how_near(what: str, inches: float, allowed: float = _ON_THE_SPOT) -> str:
    return MET if inches <= allowed else missed(what, inches)


def how_near_spot(spot: Point, mover: str, start: Stance, end: Stance) -> str:
    """A picture may show no corner of the field, so spots are counted from the one that moves."""
    near = how_near(f"{spot[0]:g},{spot[1]:g}", dist(spot, end[:2]))
    return f"{near} {mover} starts at {round(start[0])},{round(start[1])}: inches right, then up."


def completed(text: str, aims: Iterable[str], pieces_after: Callable[[str], list[str]]) -> list[Option]:
    """The aims that begin as the text does, its last piece finished, and the text with one more piece."""
    typed = text.strip(" ,")
    before, _, last = typed.rpartition(",")
    whole = [aim for aim in aims if folded(aim).startswith(folded(typed))]
    for draft, begun in ((before, folded(last)), (typed, "")):
        with suppress(IllegalAnswerError):
            pieces = [piece for piece in pieces_after(draft) if folded(piece).startswith(begun)]
            whole += [f"{draft}, {piece}" if draft else piece for piece in pieces]
    fitting = [one for one in dict.fromkeys(whole) if len(one) <= DETAIL_LENGTH]
    return [Option(key=one, label=one) for one in fitting[:MOST_OPTIONS]]
