"""Dice of one kind and what is done to them, such as `4d6ro1kh3`."""

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple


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
    "d66": tuple(10 * tens + units for tens in range(1, 7) for units in range(1, 7)),
}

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
    faces: Sequence[int] = field(init=False)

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
        """Which of so many dice count, once they are sorted from lowest to highest."""
        ranks = range(dice)
        for keep, highest, number in self.selections:
            cut = max(0, len(ranks) - number) if highest else number
            ranks = ranks[cut:] if keep == highest else ranks[:cut]
        return ranks

    def score(self, value: int) -> int:
        """What a kept die adds to the total."""
        if self.target:
            return int(self.target.holds(value))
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
        return found

    @property
    def words(self) -> list[str]:
        return ["tens and units"] * (self.die == "d66") + [words for _, words in self._modifiers()]

    def __str__(self) -> str:
        return f"{self.count}{self.die}" + "".join([code for code, _ in self._modifiers()])
