"""A turn's route, and how it is typed: `L30 6 L45 6 / L15 12 / 12 swipe B`."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from rules.core.model import SEAT_LETTERS, IllegalAnswerError, Seat

STAY = "stay"
_LONGEST = 200
_WORD = re.compile(
    r"""[\s,;:.+"”°]*(?:
    (?P<side>l|r)(?:eft|ight)?[\s-]*(?P<angle>[0-9]{1,3})(?![0-9])(?:\s*deg(?:ree)?s?)?
    |(?P<length>[0-9]{1,2})(?![0-9]|\.[0-9])(?:\s*in(?:ch(?:es)?)?\b)?
    |(?P<thrust>/|thrust|t(?![a-z]))
    |(?:sideswipe|swipe|rake)\s*(?P<target>[a-h])\b
    |(?P<crawl>crawl)
    |gas|then|and|straight|ahead|stay|stop|$)""",
    re.VERBOSE,
)


class Stretch(NamedTuple):
    """A steer, in degrees to the left, and then inches straight ahead."""

    steer: int
    length: int


@dataclass(frozen=True)
class Route:
    gas: tuple[Stretch, ...] = ()
    thrusts: tuple[Stretch, ...] = ()
    crawl: bool = False
    """Then `gas` is the crawl."""
    swipe: Seat | None = None


def parse(text: str) -> Route:
    """Any draft. Lengths in a row add up, and so do steers."""
    if len(text) > _LONGEST:
        raise IllegalAnswerError(f"A route is at most {_LONGEST} characters.")
    text, place = text.casefold(), 0
    gas: list[Stretch] = []
    thrusts: list[Stretch] = []
    crawl, swipe = False, None
    while place < len(text):
        if not (word := _WORD.match(text, place)):
            unread = re.sub(r"[^\w .]", "", text[place:]).strip()[:12]
            raise IllegalAnswerError(
                f"I can't read that from `{unread or '?'}`. Use whole inches, steers such as `left 30`, and `thrust`."
            )
        place, moves = word.end(), thrusts or gas
        if word["thrust"]:
            thrusts.append(Stretch(0, 0))
        elif word["target"]:
            swipe = SEAT_LETTERS.index(word["target"].upper())
        elif word["crawl"]:
            crawl = True
        elif word["side"] or word["length"]:
            steer = int(word["angle"] or 0) * (1 if word["side"] == "l" else -1)
            if not moves or (steer and moves[-1].length):
                if thrusts:
                    raise IllegalAnswerError(
                        "A thrust can steer only at its start. Begin another with `thrust`."
                    )
                gas.append(Stretch(0, 0))
            moves[-1] = Stretch(moves[-1].steer + steer, moves[-1].length + int(word["length"] or 0))
    return Route(tuple(stretch for stretch in gas if any(stretch)), tuple(thrusts), crawl, swipe)


def code(route: Route) -> str:
    def short(stretch: Stretch) -> str:
        steer = f"{'L' if stretch.steer > 0 else 'R'}{abs(stretch.steer)}" if stretch.steer else ""
        return f"{steer} {stretch.length or ''}".strip()

    moves = "/".join([" ".join(map(short, route.gas)), *map(short, route.thrusts)])
    swipe = "" if route.swipe is None else f"swipe {SEAT_LETTERS[route.swipe]}"
    return " ".join(filter(None, ["crawl" * route.crawl, moves, swipe])) or STAY


def spoken(*stretches: Stretch) -> str:
    parts = []
    for steer, length in stretches:
        parts += [f"{'left' if steer > 0 else 'right'} {abs(steer)}°"] * bool(steer)
        parts += [f'{length}"'] * bool(length)
    return ", ".join(parts)
