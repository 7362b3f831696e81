"""A route to drive, and how it is typed."""

import re
from dataclasses import dataclass, replace
from math import degrees
from typing import NamedTuple

from rules.core.board.paths import Leg
from rules.core.engine.decisions import ANSWER_LENGTH
from rules.core.model import IllegalAnswerError

LEFT, RIGHT = 1, -1
EASY, FULL, TIGHT = 0.5, 1.0, 2.0
"""How hard a curve is: the speed over its radius."""

_SHORT = {"s": "straight", "l": "left", "r": "right", "t": "tight", "e": "easy", "j": "jump", "f": "face"}
_ALSO = {
    "tl": "tight left", "tr": "tight right", "el": "easy left", "er": "easy right", "@": "radius",
    "degrees": "°", "deg": "°", "º": "°",
    "hard": "tight", "sharp": "tight", "gentle": "easy", "slight": "easy",
    "thrust": "jump", "forward": "straight", "ahead": "straight",
    "go": "", "drive": "", "turn": "", "then": "", "and": "", "on": "", "for": "", "in": "", "inch": "", "inches": "",
}  # fmt: skip
_NUMBER = r"[0-9]{1,3}"
_WORD = re.compile(r"-?[0-9]+(?:\.[0-9]+)?|[^\W\d_]+|[@°]")
_FACE = re.compile(rf"face (-?{_NUMBER}) (?:° )?")
_PIECE = re.compile(
    rf"(?:straight|(?:(?P<how>tight|easy) )?(?P<side>left|right)) "
    rf"(?:(?P<length>{_NUMBER}) )?(?:radius (?P<radius>{_NUMBER}) )?"
)


class Stretch(NamedTuple):
    length: float
    bend: float = 0.0
    """The speed over the radius, and negative to the right. Beyond 1 it is a tight turn (GP-20)."""

    @property
    def side(self) -> int:
        return (self.bend > 0) - (self.bend < 0)

    @property
    def grip(self) -> int:
        """The test that it takes: 1 for a turn and 2 for a tight one, and negative to the right."""
        return self.side * (2 if abs(self.bend) > FULL else 1)

    def allowed_by(self, grip: int) -> bool:
        """Whether the test last passed covers it (GP-R5)."""
        return not self.bend or (self.side * grip > 0 and abs(grip) >= abs(self.grip))

    def leg(self, speed: int) -> Leg:
        turn = degrees(self.length * self.bend / speed) if self.bend else 0.0
        return Leg(self.length, turn, turn)

    def words(self, speed: int) -> str:
        if not self.bend:
            return f"straight {self.length:.0f}"
        how = {EASY: "easy ", FULL: "", TIGHT: "tight "}.get(abs(self.bend))
        radius = f" radius {speed / abs(self.bend):.0f}" if how is None else ""
        return f"{how or ''}{'left' if self.bend > 0 else 'right'} {self.length:.0f}{radius}"


@dataclass(frozen=True)
class Route:
    stretches: tuple[Stretch, ...] = ()
    jump: bool = False
    """It takes off where the stretches end."""
    face: int | None = None
    """The heading that a stopped vehicle sets off on."""

    @property
    def length(self) -> float:
        return sum(stretch.length for stretch in self.stretches)

    def plus(self, stretch: Stretch) -> "Route":
        if stretch.length <= 0:
            return self
        *kept, last = self.stretches or (Stretch(0, stretch.bend),)
        joined = (
            [Stretch(last.length + stretch.length, last.bend)]
            if last.bend == stretch.bend
            else [last, stretch]
        )
        return replace(self, stretches=(*kept, *joined))

    def _parts(self, speed: int) -> list[str]:
        face = [] if self.face is None else [f"face {self.face}"]
        return [*face, *(stretch.words(speed) for stretch in self.stretches), *["jump"] * self.jump]

    def words(self, speed: int) -> str:
        return ", ".join(self._parts(speed))

    def written(self, speed: int) -> str:
        """Short enough for a button: "s6 tl12 j"."""
        parts = (part.replace("radius", "@").split() for part in self._parts(speed))
        return " ".join("".join(word if word.isdigit() else word[0] for word in part) for part in parts)


def read_route(text: str, speed: int, move: int) -> Route:
    """A piece with no length takes all that is left of the move."""
    words = [word.removesuffix(".0") for word in _WORD.findall(text.casefold())]
    rest = "".join(f"{full} " for word in words if (full := _ALSO.get(word, _SHORT.get(word, word))))
    route = Route()
    if face := _FACE.match(rest):
        route, rest = Route(face=int(face[1]) % 360), rest[face.end() :]
    if "°" in rest:
        raise IllegalAnswerError("A turn is given by its length in inches, not in degrees. Such as: left 6.")
    while piece := _PIECE.match(rest):
        length = int(piece["length"]) if piece["length"] else move - route.length
        if route.length + length > move or (length < 1 and not piece["length"]):
            raise IllegalAnswerError(
                f'That route is longer than your move of {move}". Give each piece a length.'
            )
        route, rest = route.plus(Stretch(length, _bend(piece, speed))), rest[piece.end() :]
    if rest == "jump ":
        route = replace(route, jump=True)
    elif rest.startswith("jump "):
        raise IllegalAnswerError("A jump ends a route: there is no turning in the air.")
    elif rest or (text.strip() and not words):
        near = re.sub(r"[^\w.]", "", rest.partition(" ")[0])[:20]
        raise IllegalAnswerError(
            f"I can't read {f'“{near}”' if near else 'that'}. Give pieces in whole inches, such as: "
            "straight 6, left 6, tight right 3."
        )
    if len(route.written(speed)) > ANSWER_LENGTH - 5:
        raise IllegalAnswerError("That route has too many pieces. Use fewer, longer ones.")
    return route


def _bend(piece: re.Match[str], speed: int) -> float:
    if not piece["side"]:
        return 0.0
    side = LEFT if piece["side"] == "left" else RIGHT
    if not piece["radius"]:
        return side * {"tight": TIGHT, "easy": EASY, None: FULL}[piece["how"]]
    if int(piece["radius"]) * TIGHT < speed:
        raise IllegalAnswerError(f'At speed {speed} the tightest radius is {speed / TIGHT:g}".')
    return side * speed / int(piece["radius"])
