"""Dice of one kind and what is done to them, such as `4d6ro1kh3`."""

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import Literal, NamedTuple

from lark import Token


class Symbol(NamedTuple):
    name: str
    emoji: str
    points: int
    hit: bool
    save: bool


_SHIELD = Symbol("shield", "🛡️", 1, hit=False, save=True)
_TARGET = Symbol("target", "🎯", 1, hit=True, save=False)
SYMBOLS = {
    1: Symbol("star", "💥", 0, hit=False, save=False),
    2: _SHIELD,
    3: _SHIELD,
    4: _TARGET,
    5: _TARGET,
    6: Symbol("bolt", "⚡", 2, hit=True, save=True),
}
"""The faces of a Speed Freeks die."""

SPEED_FREEKS = "sf"
_SPECIAL_FACES: dict[str, Sequence[int]] = {
    SPEED_FREEKS: tuple(SYMBOLS),
    "dF": (-1, 0, 1),
    **{f"d{'6' * n}": tuple(int("".join(digits)) for digits in product("123456", repeat=n)) for n in (2, 3)},
}
_PLACES = {"d66": "tens and units", "d666": "hundreds, tens and units"}
_OPPOSITES = {"<": ">=", ">": "<=", "<=": ">", ">=": "<"}

_SIGNS: dict[str, tuple[Callable[[int, int], bool], str]] = {
    "=": (operator.eq, "{}"),
    "<": (operator.lt, "under {}"),
    ">": (operator.gt, "over {}"),
    "<=": (operator.le, "{} or less"),
    ">=": (operator.ge, "{} or more"),
}


class Comparison(NamedTuple):
    sign: str
    number: int

    def holds(self, value: int) -> bool:
        return _SIGNS[self.sign][0](value, self.number)

    @property
    def opposites(self) -> tuple["Comparison", ...]:
        return tuple(
            Comparison(sign, self.number) for sign in ([_OPPOSITES[self.sign]] if self.sign != "=" else "<>")
        )

    @property
    def words(self) -> str:
        return _SIGNS[self.sign][1].format(self.number)

    def __str__(self) -> str:
        return f"{self.sign}{self.number}"


class Selection(NamedTuple):
    keep: bool
    highest: bool
    number: int

    @property
    def words(self) -> str:
        return (
            f"{'keep' if self.keep else 'drop'} the {'highest' if self.highest else 'lowest'} {self.number}"
        )

    def __str__(self) -> str:
        return f"{'k' if self.keep else 'd'}{'h' if self.highest else 'l'}{self.number}"


def kept_ranks(selections: Sequence[Selection], among: int) -> range:
    """Which of so many values count, once they are sorted from lowest to highest."""
    ranks = range(among)
    for keep, highest, number in selections:
        cut = max(0, len(ranks) - number) if highest else number
        ranks = ranks[cut:] if keep == highest else ranks[:cut]
    return ranks


@dataclass(slots=True)
class Pool:
    """The modifiers apply in the order of these fields, however they were written."""

    count: int
    die: str
    rerolls: tuple[Comparison, ...] = ()
    reroll_once: bool = False
    explodes: Comparison | None = None
    compounds: bool = False
    least: int | None = None
    most: int | None = None
    selections: tuple[Selection, ...] = ()
    target: Comparison | None = None
    failure: Comparison | None = None
    counts: Literal["hit", "save"] | None = None
    """In an attack with Speed Freeks dice, which successes. Otherwise they score points."""
    spare: int = 0
    """How many misses of such an attack are rolled again."""
    faces: Sequence[int] = field(init=False)
    # How it was written, which decides what may follow it.
    at: int | None = None
    is_wargamers: bool = False
    """Its target is written like `4+`."""
    rerolls_misses: bool = False
    total_bound: Token | None = None
    """A closing `min` or `max` that no single die could be meant by."""

    def __post_init__(self) -> None:
        self.faces = _SPECIAL_FACES.get(self.die) or range(1, int(self.die[1:]) + 1)

    def is_rerolled(self, face: int) -> bool:
        return any(reroll.holds(face) for reroll in self.rerolls)

    def is_explosive(self, face: int) -> bool:
        return self.explodes is not None and self.explodes.holds(face)

    def clamp(self, face: int) -> int:
        if self.least is not None and face < self.least:
            return self.least
        return self.most if self.most is not None and face > self.most else face

    def kept_ranks(self, dice: int) -> range:
        return kept_ranks(self.selections, dice)

    def telling_faces(self, *more: Comparison | None) -> Sequence[int]:
        """Enough faces to meet every case of its comparisons and these, without listing a million."""
        if not isinstance(self.faces, range):
            return self.faces
        numbers = [on.number for on in (*self.rerolls, self.explodes, *more) if on]
        near = {number + step for number in numbers for step in (-1, 0, 1)}
        return [face for face in {1, self.faces[-1], *near} if face in self.faces]

    def tells_apart(self, target: Comparison) -> bool:
        """Whether one die can both meet this and miss it."""
        values = [self.clamp(face) for face in self.telling_faces(target)]
        if self.compounds and target.number >= min(values):
            values += [target.number, target.number + 1]
        return len(set(map(target.holds, values))) == 2

    def score(self, value: int) -> int:
        """What a kept die adds to the total."""
        if self.target:
            return self.target.holds(value) - bool(self.failure and self.failure.holds(value))
        if self.counts:
            return int(SYMBOLS[value].hit if self.counts == "hit" else SYMBOLS[value].save)
        return SYMBOLS[value].points if self.die == SPEED_FREEKS else value

    def _modifiers(self) -> list[tuple[str, str]]:
        """Each modifier as notation and in words."""
        found = []
        for on in self.rerolls:
            code, how = ("ro", "once") if self.reroll_once else ("rr", "until gone")
            found.append((code + str(on).removeprefix("="), f"reroll {on.words} {how}"))
        if self.explodes:
            code, how = ("!!", " into the same die") if self.compounds else ("e", "")
            found.append(
                (code + str(self.explodes).removeprefix("="), f"explode on {self.explodes.words}{how}")
            )
        if self.least is not None:
            found.append((f"mi{self.least}", f"each die at least {self.least}"))
        if self.most is not None:
            found.append((f"ma{self.most}", f"each die at most {self.most}"))
        for selection in self.selections:
            found.append((str(selection), selection.words))
        if self.target:
            found.append((str(self.target), f"count dice showing {self.target.words}"))
        if self.failure:
            found.append((f"f{self.failure}", f"take one off for each showing {self.failure.words}"))
        if self.spare:
            found.append((f" reroll {self.spare}", f"reroll up to {self.spare} of the misses"))
        return found

    @property
    def words(self) -> list[str]:
        return ([_PLACES[self.die]] if self.die in _PLACES else []) + [
            words for _, words in self._modifiers()
        ]

    def __str__(self) -> str:
        return f"{self.count}{self.die}" + "".join([code for code, _ in self._modifiers()])
