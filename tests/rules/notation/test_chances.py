from fractions import Fraction
from random import Random
from statistics import fmean

import pytest
from icepool import Die, d6, d8, d20

from rules.notation import NotationError, odds, roll
from tests.rules.notation.test_reading import CASES

ICEPOOL = {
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
    ours = odds(text)
    assert (ours.chances, ours.mean, ours.tail) == (chances(ICEPOOL[text]), ICEPOOL[text].mean(), 0)


@pytest.mark.parametrize("text", EXPLODING)
def test_exploding_odds_leave_out_only_their_tail(text):
    ours = odds(text)
    assert 0 < ours.tail < 1e-10
    assert sum(ours.chances.values()) + ours.tail == 1
    for total, chance in chances(EXPLODING[text]).items():
        assert abs(ours.chances.get(total, 0) - chance) < 1e-10


@pytest.mark.parametrize("text", [*ICEPOOL, *EXPLODING])
def test_rolls_average_what_the_odds_say(text):
    expected, rng = odds(text), Random(4)
    variance = sum(
        float(chance) * (total - float(expected.mean)) ** 2 for total, chance in expected.chances.items()
    )
    mean = fmean(roll(text, rng).totals[0] for _ in range(600))
    assert mean == pytest.approx(float(expected.mean), abs=4 * (variance / 600) ** 0.5)


@pytest.mark.parametrize(
    "case", [case for case in CASES if case.get("max") not in (None, 6000)], ids=lambda case: case["expr"]
)
def test_the_cases_reach_both_ends_of_their_range(case):
    totals = list(odds(case["expr"]).chances)
    assert (totals[0], totals[-1]) == (case["min"], case["max"])


def test_d66_is_tens_and_units():
    assert odds("d66").chances == chances(10 * d6 + d6)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("1000d1000", "too many outcomes"),
        ("1000000d1000000", "too many outcomes"),
        ("500d20kh250", "too many outcomes"),
        ("4d6!kh3", "explode into extra dice"),
        ("6/(1d2-1)", "divide by zero"),
    ],
)
def test_odds_that_cannot_be_worked_out_are_refused(text, reason):
    with pytest.raises(NotationError, match=reason):
        odds(text)
