"""A move as it is typed and stored: "4.5 left 30", "10 back", "stay face left 90"."""

import re
from math import atan2, degrees, dist
from typing import NamedTuple

from rules.core.board.scene import Point
from rules.core.board.sight import wrapped
from rules.core.model import IllegalAnswerError

BRAKING_ARC = 45

_AS_DRAWN = {"up": "left", "down": "right", "straight": "ahead", "stop": "stay"}
_WAY = r"ahead|forwards?|back(?:wards?)?|brake|(?:left|right)(?: \d{1,3})?|\d{1,3} (?:left|right)"
_MOVE = re.compile(rf"(?:(stay|\d{{1,2}}(?:\.\d+)?)(?: |$))??(?:({_WAY})(?: |$))?(?:fac(?:e|ing) ({_WAY}))?")


class Move(NamedTuple):
    """Angles are degrees to the left of straight down the road."""

    distance: float
    bearing: int = 0
    facing: int = 0

    def __str__(self) -> str:
        going = f"{self.distance:g} {_way(self.bearing)}" if self.distance else "stay"
        return going + (f" face {_way(self.facing)}" if self.facing else "")

    @property
    def label(self) -> str:
        if not self.distance:
            return "Stay" + (f", facing {_way(self.facing)}" if self.facing else "")
        side = f"{abs(self.bearing)}° {'left' if self.bearing > 0 else 'right'}"
        going = f" {_way(self.bearing)}" if abs(self.bearing) in (0, 180) else f", {side}"
        return f'{self.distance:g}"{going}'


def _way(angle: int) -> str:
    if abs(angle) in (0, 180):
        return "back" if angle else "ahead"
    return f"{'left' if angle > 0 else 'right'} {abs(angle)}"


def _angle(way: str | None) -> int:
    if not way or way.startswith(("ahead", "forward")):
        return 0
    if way.startswith("b"):
        return 180
    turn = int("".join(filter(str.isdigit, way)) or 90)
    return round(-wrapped(-turn if "left" in way else turn))


def furthest(speed: int, bearing: int, *, brakes: bool) -> int:
    """ROAD-8."""
    return speed * 2 if brakes and abs(bearing) >= 180 - BRAKING_ARC else speed


def towards(start: Point, spot: Point, speed: int, *, brakes: bool) -> Move:
    """As near to the spot as it can get."""
    bearing = round(degrees(atan2(spot[1] - start[1], spot[0] - start[0])))
    distance = round(min(dist(start, spot), furthest(speed, bearing, brakes=brakes)), 1)
    return Move(distance, (180 if bearing == -180 else bearing) if distance else 0)


def read(text: str, speed: int, *, brakes: bool) -> Move:
    """With no distance, it goes as far as it can."""
    plain = re.sub(r"(?<=\d),(?=\d)", ".", text.casefold())
    words = re.findall(r"\d+(?:\.\d+)?|[a-z]+|[^\s,″”\"'°]", plain)
    words = [_AS_DRAWN.get(word, word) for word in words]
    found = _MOVE.fullmatch(" ".join(w for w in words if w not in ("in", "inch", "inches", "degrees")))
    # "4 left" is four inches, and "30 left" thirty degrees.
    if found and not found[1] and (way := re.fullmatch(r"(\d+) (left|right)", found[2] or "")):
        typed, bearing = (way[1], _angle(way[2])) if int(way[1]) < 10 else (None, _angle(way[0]))
    elif found and found[0]:
        typed, bearing = found[1] or (None if found[2] else "stay"), _angle(found[2])
    else:
        raise IllegalAnswerError("Give inches and a way to go, such as: 3 ahead, 4 left 30, 6 back, or stay.")
    most = furthest(speed, bearing, brakes=brakes)
    distance = most if typed is None else 0 if typed == "stay" else float(typed)
    if distance > most:
        raise IllegalAnswerError(f'That unit can go at most {most}" that way.')
    distance = round(distance, 1)
    return Move(distance, bearing if distance else 0, _angle(found[3]))
