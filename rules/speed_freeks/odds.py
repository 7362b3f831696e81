"""Exact chances."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from math import comb
from typing import NamedTuple

Odds = Mapping[int, Fraction]
Pile = tuple[tuple[int, bool, int, int], ...]
"""For each sort of damage card: its damage, whether it is kept, and how many are in the deck and discards."""

HALF, SIXTH = Fraction(1, 2), Fraction(1, 6)


class Attack(NamedTuple):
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


def trap_cards(cards: int, dice: int) -> Odds:
    return {0: Fraction()} | {cards + hits: chance for hits, chance in binomial(dice).items()}


def after_dodges(due: Odds) -> Odds:
    """Cards drawn when a bolt cancels each (SF-KUS-6)."""
    return _summed((n, p * q) for cards, p in due.items() for n, q in binomial(cards, 1 - SIXTH).items())


def kill_chance(cards: Odds, health: int, pile: Pile) -> Fraction:
    return sum((chance * _deals(count, health, pile) for count, chance in cards.items()), Fraction())


@lru_cache(maxsize=1 << 12)
def _deals(cards: int, damage: int, pile: Pile) -> Fraction:
    """The chance that this many draws deal at least this much (R-30)."""
    worths = [1, *(sort[0] for sort in pile)]
    if damage <= cards * min(worths):
        return Fraction(1)
    if damage > cards * max(worths):
        return Fraction(0)
    if cards <= (left := sum(sort[2] for sort in pile)):
        hands = _hands(tuple((worth, count) for worth, _, count, _ in pile), damage)
        return 1 - Fraction(hands.get(cards, 0), comb(left, cards))
    if not left:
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


@lru_cache(maxsize=512)
def _hands(deck: tuple[tuple[int, int], ...], damage: int) -> dict[int, int]:
    """For each size of hand, how many from this deck of (damage, count) deal less than `damage`."""
    ways = {(0, 0): 1}
    for worth, count in deck:
        longer: defaultdict[tuple[int, int], int] = defaultdict(int)
        for (cards, dealt), before in ways.items():
            for n in range(min(count, (damage - 1 - dealt) // worth if worth else count) + 1):
                longer[cards + n, dealt + n * worth] += before * comb(count, n)
        ways = longer
    hands: defaultdict[int, int] = defaultdict(int)
    for (cards, _), count in ways.items():
        hands[cards] += count
    return hands


@lru_cache(maxsize=4096)
def deadliness(most: int, health: int, pile: Pile, dodges: bool) -> tuple[float, ...]:
    """The chance that each number of cards due, below `most`, destroys a vehicle."""
    drawn = [float(_deals(cards, health, pile)) for cards in range(most)]
    if not dodges:
        return tuple(drawn)
    return tuple(sum(float(p) * drawn[n] for n, p in binomial(due, 1 - SIXTH).items()) for due in range(most))


@lru_cache(maxsize=64)
def points(dice: int) -> Odds:
    """Of Cunning or Vroom dice."""
    if not dice:
        return {0: Fraction(1)}
    die = {0: SIXTH, 1: 4 * SIXTH, 2: SIXTH}
    return _summed((total + more, p * q) for total, p in points(dice - 1).items() for more, q in die.items())


@lru_cache(maxsize=256)
def first_chance(dice: int, rivals: int, bonus: int = 0) -> Fraction:
    """That these Cunning dice win the initiative from rivals with one each. Tied leaders roll again (R-06)."""
    if not dice or not rivals:
        return Fraction(not rivals)
    level = [Fraction()] * (rivals + 1)
    for total, chance in points(dice).items():
        equal = points(1).get(total + bonus, Fraction())
        lower = sum((p for rolled, p in points(1).items() if rolled < total + bonus), Fraction())
        for tied in range(rivals + 1):
            level[tied] += chance * comb(rivals, tied) * equal**tied * lower ** (rivals - tied)
    decided = sum((level[tied] * first_chance(dice, tied, bonus) for tied in range(rivals)), Fraction())
    return decided / (1 - level[rivals])


@lru_cache(maxsize=256)
def spin_chance(driving: int, modifier: int) -> Fraction:
    return Fraction(sum(face + modifier > driving for face in range(1, 9)), 8)
