"""Exact chances."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import comb

Odds = Mapping[int, Fraction]
Pile = tuple[tuple[int, bool, int, int], ...]
"""For each sort of damage card: its damage, whether it is kept, and how many are in the deck and discards."""

HALF, SIXTH = Fraction(1, 2), Fraction(1, 6)


@dataclass(frozen=True)
class Attack:
    dice: int
    armour: int
    rerolls: int = 0
    rerolls_stars: bool = False
    defence_rerolls: int = 0
    damage: int = 1


def _summed(chances: Iterable[tuple[int, Fraction]]) -> Odds:
    odds: defaultdict[int, Fraction] = defaultdict(Fraction)
    for outcome, chance in chances:
        odds[outcome] += chance
    return dict(sorted(odds.items()))


@lru_cache(maxsize=512)
def binomial(dice: int, chance: Fraction = HALF) -> Odds:
    return {n: comb(dice, n) * chance**n * (1 - chance) ** (dice - n) for n in range(dice + 1)}


@lru_cache(maxsize=512)
def successes(dice: int, rerolls: int = 0, rerolls_stars: bool = False) -> Odds:
    """Attack and defence dice both succeed on half their faces. A third of failed attack dice are stars."""
    return _summed(
        (dice - failed + more, p * q * r)
        for failed, p in binomial(dice).items()
        for free, q in binomial(failed if rerolls_stars else 0, Fraction(1, 3)).items()
        for more, r in binomial(min(failed, free + rerolls)).items()
    )


@lru_cache(maxsize=2048)
def net_hits(attack: Attack) -> Odds:
    return _summed(
        (max(0, hits - saves), p * q)
        for hits, p in successes(attack.dice, attack.rerolls, attack.rerolls_stars).items()
        for saves, q in successes(attack.armour, attack.defence_rerolls).items()
    )


@lru_cache(maxsize=2048)
def mean_cards(attack: Attack) -> float:
    return float(sum(net * chance for net, chance in net_hits(attack).items())) * attack.damage


def cards_due(attack: Attack) -> Odds:
    return {net * attack.damage: chance for net, chance in net_hits(attack).items()}


def after_dodges(due: Odds) -> Odds:
    """Cards drawn when a bolt cancels each (SF-KUS-6)."""
    return _summed((n, p * q) for cards, p in due.items() for n, q in binomial(cards, 1 - SIXTH).items())


def kill_chance(cards: Odds, health: int, pile: Pile) -> Fraction:
    return sum((chance * _deals(count, health, pile) for count, chance in cards.items()), Fraction())


@lru_cache(maxsize=1 << 15)
def _deals(cards: int, damage: int, pile: Pile) -> Fraction:
    """The chance that this many draws deal at least this much (R-30)."""
    worths = [1, *(sort[0] for sort in pile)]
    if damage <= cards * min(worths):
        return Fraction(1)
    if damage > cards * max(worths):
        return Fraction(0)
    if not any(sort[2] for sort in pile):
        pile = tuple((worth, kept, discards, 0) for worth, kept, _, discards in pile)
    left = sum(sort[2] for sort in pile)
    if not left:
        return Fraction(cards >= damage)
    chance = Fraction()
    for index, (worth, kept, count, discards) in enumerate(pile):
        if count:
            rest = (*pile[:index], (worth, kept, count - 1, discards + (not kept)), *pile[index + 1 :])
            chance += count * _deals(cards - 1, damage - worth, rest)
    return chance / left


def spin_chance(driving: int, modifier: int) -> Fraction:
    return Fraction(sum(face + modifier > driving for face in range(1, 9)), 8)
