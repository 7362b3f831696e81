"""The exact odds of a dice expression, counted in whole numbers of ways."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from math import comb
from typing import NamedTuple

from rules.notation.limits import ODDS_STEPS, StepCount
from rules.notation.pool import Pool
from rules.notation.reading import Reading, read
from rules.notation.terms import Group, Operation, Term, Wrapped, calculate

_TOO_MUCH = "That has too many outcomes to work out exactly. Use fewer or smaller dice."
_NEGLIGIBLE = Fraction(1, 10**10)
"""Explosions are followed until a pool's chance of going further is less than this."""


@dataclass(frozen=True)
class Odds:
    reading: Reading
    chances: dict[int, Fraction]
    """By total, from lowest to highest. With `tail` they add up to 1."""
    mean: Fraction
    """The mean of `chances`."""
    tail: Fraction
    """The chance of the very long runs of explosions that are left out."""


class _Spread(NamedTuple):
    ways: dict[int, int]
    out_of: int

    @property
    def bits(self) -> int:
        return self.out_of.bit_length()

    def mapped(self, change: Callable[[int], int]) -> "_Spread":
        changed: dict[int, int] = defaultdict(int)
        for value, ways in self.ways.items():
            changed[change(value)] += ways
        return _Spread(changed, self.out_of)


def odds(text: str) -> list[Odds]:
    """For each roll in the text, the odds of one total, however many times it repeats."""
    counter = _Counter()
    return [_odds(reading, counter) for reading in read(text)]


def _odds(reading: Reading, counter: "_Counter") -> Odds:
    spread = counter.spread(reading.term)
    # Reducing a fraction costs several multiplications.
    counter.spend(12 * len(spread.ways), spread.bits, spread.bits // 6)
    counted = sum(spread.ways.values())
    return Odds(
        reading,
        chances={total: Fraction(spread.ways[total], spread.out_of) for total in sorted(spread.ways)},
        mean=Fraction(sum(total * ways for total, ways in spread.ways.items()), counted),
        tail=1 - Fraction(counted, spread.out_of),
    )


class _Counter:
    def __init__(self) -> None:
        self._budget = StepCount(ODDS_STEPS, _TOO_MUCH)

    def spend(self, products: int, bits: int = 0, by_bits: int = 0) -> None:
        """A step is one small multiplication and addition. Long numbers cost more."""
        self._budget.spend(products + products * (bits + 60) * (by_bits + 60) // 60_000)

    def spread(self, term: Term) -> _Spread:
        match term:
            case Pool():
                return self._pool(term)
            case Operation():
                return self._combined(self.spread(term.left), term.sign, self.spread(term.right))
            case Wrapped():
                inner = self.spread(term.term)
                self.spend(2 * len(inner.ways), inner.bits)
                return inner.mapped(lambda value: term.factor * value)
            case Group():
                return self._grouped(term)
            case _:
                return _Spread({term: 1}, 1)

    def _combined(self, left: _Spread, sign: str, right: _Spread) -> _Spread:
        self.spend(3 * len(left.ways) * len(right.ways), left.bits, right.bits)
        ways: dict[int, int] = defaultdict(int)
        for a, a_ways in left.ways.items():
            for b, b_ways in right.ways.items():
                ways[calculate(a, sign, b)] += a_ways * b_ways
        return _Spread(ways, left.out_of * right.out_of)

    def _grouped(self, group: Group) -> _Spread:
        """Follows the members' totals in order, forgetting those that can no longer be kept."""
        ranks = group.kept_ranks
        from_top = len(group.members) - ranks.start < ranks.stop
        depth = len(group.members) - ranks.start if from_top else ranks.stop
        hands, out_of = {tuple[int, ...](): 1}, 1
        for member in map(self.spread, group.members):
            self.spend((6 + depth) * len(hands) * len(member.ways), out_of.bit_length(), member.bits)
            longer: dict[tuple[int, ...], int] = defaultdict(int)
            for (hand, ways), (value, its_ways) in product(hands.items(), member.ways.items()):
                longer[tuple(sorted((*hand, value), reverse=from_top)[:depth])] += ways * its_ways
            hands, out_of = longer, out_of * member.out_of
        totals: dict[int, int] = defaultdict(int)
        for hand, ways in hands.items():
            totals[sum(hand[-len(ranks) :])] += ways
        return _Spread(totals, out_of)

    def _with_spare_dice(self, pool: Pool) -> _Spread:
        """Half of a Speed Freeks die's faces hit."""
        totals: dict[int, int] = defaultdict(int)
        for hits in range(pool.count + 1):
            again = min(pool.spare, pool.count - hits)
            for more in range(again + 1):
                totals[hits + more] += comb(pool.count, hits) * comb(again, more) << pool.spare - again
        return _Spread(totals, 1 << pool.count + pool.spare)

    def _pool(self, pool: Pool) -> _Spread:
        if pool.count == 0:
            return _Spread({0: 1}, 1)
        if pool.spare:
            return self._with_spare_dice(pool)
        die = self._rerolled(pool)
        if pool.explodes and not pool.compounds:
            if pool.selections:
                return self._selected_with_extras(pool, die)
            return self._summed(self._exploded(pool, die, lambda f: pool.score(pool.clamp(f))), pool.count)
        die = self._exploded(pool, die, pool.clamp) if pool.explodes else die.mapped(pool.clamp)
        return (
            self._selected(pool, die) if pool.selections else self._summed(die.mapped(pool.score), pool.count)
        )

    def _rerolled(self, pool: Pool) -> _Spread:
        sides = len(pool.faces)
        self.spend(sides * (10 + 3 * len(pool.rerolls)))
        standing = dict.fromkeys((face for face in pool.faces if not pool.is_rerolled(face)), 1)
        lost = sides - len(standing)
        if not (pool.reroll_once and lost):
            return _Spread(standing, len(standing))
        return _Spread({face: lost + sides * (face in standing) for face in pool.faces}, sides * sides)

    def _exploded(self, pool: Pool, die: _Spread, worth: Callable[[int], int]) -> _Spread:
        """One die with all the dice that it sets off."""
        again, stop = (
            _Spread(
                {f: w for f, w in die.ways.items() if pool.is_explosive(f) == explosive}, die.out_of
            ).mapped(worth)
            for explosive in (True, False)
        )
        chain = stop
        while chain.out_of - sum(chain.ways.values()) > chain.out_of * _NEGLIGIBLE / pool.count:
            self.spend(100 + 2 * len(stop.ways), chain.bits, chain.bits)
            shorter, chain = chain, self._combined(again, "+", chain)
            for value, ways in stop.ways.items():
                chain.ways[value] += ways * shorter.out_of
        return chain

    def _summed(self, die: _Spread, count: int) -> _Spread:
        """A power of the die's polynomial by J. C. P. Miller's recurrence: each total from those below it."""
        if count == 1:
            return die
        (lowest, first), *others = sorted(die.ways.items())
        span = (max(die.ways) - lowest) * count
        self.spend(1, die.bits * count, die.bits * count)
        self.spend((span + 1) * (len(others) + 5), die.bits * count, die.bits)
        steps = [(value - lowest, ways) for value, ways in others]
        totals = [first**count]
        for k in range(1, span + 1):
            weighted = sum((j * (count + 1) - k) * ways * totals[k - j] for j, ways in steps if j <= k)
            totals.append(weighted // (k * first))
        return _Spread({lowest * count + k: ways for k, ways in enumerate(totals) if ways}, die.out_of**count)

    def _selected(self, pool: Pool, die: _Spread) -> _Spread:
        """Deals the dice out to the values in order, from the nearer end, until the kept ranks are filled."""
        ranks = pool.kept_ranks(pool.count)
        from_top = pool.count - ranks.start < ranks.stop
        start, stop = (
            (pool.count - ranks.stop, pool.count - ranks.start) if from_top else (ranks.start, ranks.stop)
        )
        scores = [pool.score(value) for value in die.ways]
        bits = die.bits * pool.count
        self.spend(3 * len(scores) * stop * (stop + 3), bits, bits)
        self.spend(len(scores) * (max(scores) - min(scores)) * len(ranks) ** 3 // 8, bits, bits // 8)

        totals: dict[int, int] = defaultdict(int)
        dealt: list[dict[int, int]] = [defaultdict(int) for _ in range(stop)]
        dealt[0][0] = 1
        later = sum(die.ways.values())
        for value, ways in sorted(die.ways.items(), reverse=from_top):
            later -= ways
            score = pool.score(value)
            # Downwards, so that what this value adds to a longer deal is not dealt to again.
            for used in reversed(range(stop)):
                left = pool.count - used
                filling = (ways + later) ** left - later**left
                for more in range(1, stop - used):
                    choices = comb(left, more) * ways**more
                    filling -= choices * later ** (left - more)
                    gain = score * max(0, used + more - max(used, start))
                    _add(dealt[used + more], dealt[used], gain, choices)
                _add(totals, dealt[used], score * (stop - max(used, start)), filling)
        return _Spread({total: ways for total, ways in totals.items() if ways}, die.out_of**pool.count)

    def _selected_with_extras(self, pool: Pool, die: _Spread) -> _Spread:
        """However they fall, `pool.count` dice end on a face that does not explode. The rest are the extras."""
        self.spend(1, die.bits * pool.count, die.bits * pool.count)
        totals: dict[int, int] = defaultdict(int)
        out_of, extras = die.out_of**pool.count, 0
        while True:
            orders = comb(pool.count + extras - 1, extras)
            _add(totals, self._dealt(pool, die, extras), 0, orders)
            if out_of - sum(totals.values()) < out_of * _NEGLIGIBLE:
                return _Spread(totals, out_of)
            totals = defaultdict(int, {total: ways * die.out_of for total, ways in totals.items()})
            out_of, extras = out_of * die.out_of, extras + 1

    def _dealt(self, pool: Pool, die: _Spread, extras: int) -> dict[int, int]:
        """The ways of each total, dealing both sorts of dice out to their faces from the highest down."""
        ranks, bits = pool.kept_ranks(pool.count + extras), die.bits * (pool.count + extras)
        last_faces = {pool.is_explosive(face): face for face in sorted(die.ways, reverse=True)}
        left: dict[tuple[int, int], dict[int, int]] = {(pool.count, extras): {0: 1}}
        for face, ways in sorted(die.ways.items(), reverse=True):
            explodes, score = pool.is_explosive(face), pool.score(pool.clamp(face))
            after: dict[tuple[int, int], dict[int, int]] = defaultdict(lambda: defaultdict(int))
            for (plain, extra), sums in left.items():
                held, top = extra if explodes else plain, plain + extra
                shares = range(held if face == last_faces[explodes] else 0, held + 1)
                self.spend(len(shares) * (len(sums) + 12), bits)
                for share in shares:
                    kept = max(0, min(top, ranks.stop) - max(top - share, ranks.start))
                    rest = (plain, extra - share) if explodes else (plain - share, extra)
                    _add(after[rest], sums, score * kept, comb(held, share) * ways**share)
            left = after
        return left[0, 0]


def _add(into: dict[int, int], sums: dict[int, int], gain: int, choices: int) -> None:
    for total, ways in sums.items():
        into[total + gain] += ways * choices
