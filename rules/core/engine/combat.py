"""The D6 rolls to hit, wound and save that several games share, and their exact odds."""

from fractions import Fraction
from functools import cache
from itertools import product
from typing import Any

from rules.core.engine.table import Table
from rules.core.model import Seat

HARDEST = 9
"""Needing 7, 8 or 9 is a 6 and then 4+, 5+ or 6. More than that cannot be rolled."""


def to_hit(ballistic_skill: int, modifier: int = 0) -> int:
    return 7 - ballistic_skill - modifier


def to_wound(strength: int, toughness: int) -> int | None:
    """None where the blow is too weak to wound at all."""
    need = 4 + toughness - strength
    return None if need > 7 else max(2, min(6, need))


@cache
def chance(need: int | None, *, reroll: bool = False) -> Fraction:
    """Of one success, as `successes` rolls it."""
    if need is None or need > HARDEST:
        return Fraction(0)
    once = Fraction(7 - max(1, need), 6) if need <= 6 else chance(need - 3) / 6
    return 1 - (1 - once) ** 2 if reroll else once


@cache
def at_most(total: int, dice: int = 2) -> Fraction:
    """The chance that so many D6 add up to `total` or less, as in a Leadership test."""
    return Fraction(sum(sum(faces) <= total for faces in product(range(1, 7), repeat=dice)), 6**dice)


def confirmed(table: Table[Any, Any], label: str, need: int, rolled: list[int], seat: Seat | None) -> int:
    """How many of these dice succeed. Above a need of 6, each 6 is rolled again."""
    if need <= 6:
        return sum(value >= need for value in rolled)
    again = table.roll(f"{label}, second die", 6, rolled.count(6) if need <= HARDEST else 0, seat)
    return sum(value >= need - 3 for value in again)


def successes(
    table: Table[Any, Any],
    label: str,
    need: int | None,
    count: int,
    seat: Seat | None,
    *,
    reroll: bool = False,
) -> int:
    """Roll `count` D6 for `need` or more, and with `reroll` the misses once more. A foregone roll is not made."""
    if need is None or need > HARDEST:
        return 0
    if need <= 1:
        return count
    made = confirmed(table, label, need, table.roll(label, 6, count, seat), seat)
    return made + (successes(table, f"{label} re-roll", need, count - made, seat) if reroll else 0)
