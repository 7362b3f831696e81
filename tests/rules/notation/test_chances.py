import math
from fractions import Fraction
from random import Random
from statistics import fmean

import icepool
import pytest
from icepool import Die, d6, d8, d10, d12, d20, highest, lowest, middle

from rules.notation import NotationError, odds, roll
from tests.rules.notation.test_reading import CASES, REFUSED

COIN = Die([0, 1])


def attack(shots, spare, armour):
    hits = (shots @ COIN).map(lambda first: first + min(spare, shots - first) @ COIN)
    return (hits - armour @ COIN).clip(0, None)


def best_with_extras(die, count, keep):
    """Each die becomes the run of dice that it sets off, of which only the best few can matter."""
    top = die.max_outcome()
    run = Die({(*[top] * n, face): top ** (15 - n) for n in range(16) for face in range(1, top)})
    best = Die([()])
    for _ in range(count):
        best = icepool.map(lambda held, more: tuple(sorted((*held, *more))[-keep:]), best, run, star=False)
    return best.map(sum, star=False)


ICEPOOL = {
    "2d6<=8": (2 @ d6 <= 8).map(lambda hit: int(hit)),
    "8d6+1 4+": 8 @ (d6 + 1 >= 4).map(lambda hit: int(hit)),
    "8d6 4+ -1 to hit reroll misses": 8 @ (d6.reroll([1, 2, 3, 4], depth=1) >= 5).map(lambda hit: int(hit)),
    "5d10 t7 f1": 5 @ d10.map(lambda face: (face >= 7) - (face == 1)),
    "d666": 100 * d6 + 10 * d6 + d6,
    "(1d8, 2d6+1)kh1": highest(d8, 2 @ d6 + 1),
    "{d8, d6, d12}kl2": lowest(d8, d6, d12, keep=2),
    "{d8, d6, d12}dl1dh1": middle(d8, d6, d12),
    "{d8, d6}": d8 + d6,
    "d6-2 min 1": (d6 - 2).clip(1, None),
    "ceil((2d6-5)/3)+1": (2 @ d6 - 5).map(lambda total: math.ceil(total / 3)) + 1,
    "round(d20/4)": d20.map(lambda face: math.floor(face / 4 + 0.5)),
    "5sf vs 3sf": attack(5, 0, 3),
    "4sf reroll 2 vs 2sf": attack(4, 2, 2),
    "2sf reroll 5": attack(2, 5, 0),
    "2d6+3": 2 @ d6 + 3,
    "30d6": 30 @ d6,
    "(1d6+2)*1d8/3-d20": (d6 + 2) * d8 // 3 - d20,
    "-2d6[cold]": -(2 @ d6),
    "2d66": 2 @ (10 * d6 + d6),
    "4dF": 4 @ Die([-1, 0, 1]),
    "5sf": 5 @ Die([0, 1, 1, 1, 1, 2]),
    "1d20 adv": d20.highest(2),
    "4d6kh3": d6.highest(4, 3),
    "6d8kl2": d8.lowest(6, 2),
    "7d6dl1dh3": d6.pool(7)[1:4].sum(),
    "7d6dl3dh1": d6.pool(7)[3:6].sum(),
    "4d6ro<3kh3": d6.reroll([1, 2], depth=1).highest(4, 3),
    "3d6r1r3": 3 @ Die([2, 4, 5, 6]),
    "4d6mi2ma5": 4 @ d6.clip(2, 5),
    "10d6 4+": 10 @ (d6 >= 4).map(lambda hit: int(hit)),
    "5d6kh3<=4": d6.pool(5).highest(3).keep_outcomes([1, 2, 3, 4]).size(),
    "1d20+5>=15": (d20 + 5 >= 15).map(lambda hit: int(hit)),
}
EXPLODING = {
    "4d6!kh3": best_with_extras(d6, 4, 3),
    "2d8!kh3": best_with_extras(d8, 2, 3),
    "3d6!": 3 @ d6.explode(depth=16),
    "2d8e>6": 2 @ d8.explode([7, 8], depth=20),
    "2d6rr1!": 2 @ Die([2, 3, 4, 5, 6]).explode(depth=18),
    "3d6!!kh2": d6.explode(depth=16).highest(3, 2),
    "4d6! 5+": 4 @ (Die([0, 0, 0, 0, 1]) + Die({n: 6 ** (16 - n) for n in range(17)})),
}


def chances(die):
    return {total: Fraction(ways, die.denominator()) for total, ways in die.items()}


@pytest.mark.parametrize("text", ICEPOOL)
def test_odds_equal_icepools(text):
    ours = odds(text)[0]
    assert (ours.chances, ours.mean, ours.tail) == (chances(ICEPOOL[text]), ICEPOOL[text].mean(), 0)


@pytest.mark.parametrize("text", EXPLODING)
def test_exploding_odds_leave_out_only_their_tail(text):
    ours = odds(text)[0]
    assert 0 < ours.tail < 1e-10
    assert sum(ours.chances.values()) + ours.tail == 1
    for total, chance in chances(EXPLODING[text]).items():
        assert abs(ours.chances.get(total, 0) - chance) < 1e-10


@pytest.mark.parametrize("text", [*ICEPOOL, *EXPLODING, "3d6e3dl1", "3d6e>4mi2kl2 3+"])
def test_rolls_average_what_the_odds_say(text):
    expected, rng = odds(text)[0], Random(4)
    variance = sum(
        float(chance) * (total - float(expected.mean)) ** 2 for total, chance in expected.chances.items()
    )
    mean = fmean(roll(text, rng).totals[0] for _ in range(600))
    assert mean == pytest.approx(float(expected.mean), abs=4 * (variance / 600) ** 0.5)


@pytest.mark.parametrize(
    "case",
    [case for case in CASES if case.get("max") not in (None, 6000) and case["expr"] not in REFUSED],
    ids=lambda case: case["expr"],
)
def test_the_cases_reach_both_ends_of_their_range(case):
    [found] = odds(case["expr"])
    totals = list(found.chances)
    assert float(found.mean) == pytest.approx(case.get("mean", found.mean), abs=1e-4)
    assert (totals[0], totals[-1]) == (case["min"], case["max"])


def test_d66_is_tens_and_units():
    assert odds("d66")[0].chances == chances(10 * d6 + d6)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("1000d1000", "too many outcomes"),
        ("1000000d1000000", "too many outcomes"),
        ("500d20kh250", "too many outcomes"),
        ("1000000d6!kh3", "too many outcomes"),
        ("6/(1d2-1)", "divide by zero"),
    ],
)
def test_odds_that_cannot_be_worked_out_are_refused(text, reason):
    with pytest.raises(NotationError, match=reason):
        odds(text)
