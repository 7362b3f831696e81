import json
from pathlib import Path
from random import Random
from statistics import fmean, stdev

import pytest

from rules.notation import NotationError, roll

CASES = json.loads(Path(__file__).with_name("dice.json").read_text("utf-8"))


def refusal(text):
    with pytest.raises(NotationError) as caught:
        roll(text, Random(0))
    return caught.value


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["expr"])
def test_what_people_bring_from_other_bots(case):
    if case.get("refused"):
        assert refusal(case["expr"]).reason
        return
    rng = Random(1)
    times = 1500 if "mean" in case else 30
    totals = [total for _ in range(times) for total in roll(case["expr"], rng).totals]
    assert case["min"] <= min(totals)
    assert case["max"] is None or max(totals) <= case["max"]
    if "mean" in case:
        assert fmean(totals) == pytest.approx(case["mean"], abs=4 * stdev(totals) / times**0.5)


SPELLINGS = {
    "2d6": [
        "2D6",
        " 2 d 6\n",
        "/roll 2d6",
        "/roll dice:2d6",
        "!r 2d6",
        "!R2d6",
        "`2d6`",
        "２ｄ６",
        "2d6\u200b",
    ],
    "1d3 + 1": ["D3+1", "d3\u00a0+\u202f1", "+d3 + +1"],
    "1d20 - 2": ["1d20−2", "1d20 – 2"],
    "2d6 * 3": ["2d6×3", "2d6x3", "2d6 x 3", "2D6X3"],
    "3x 2d6": ["3x2d6", "3 X 2d6", "2d6 x3", "3#2d6", "3 2d6"],
    "2d20kh1 + 5": ["1d20+5 adv", "d20adv+5", "d20 + 5 with Advantage", "2d20+5 adv", "2d20k+5"],
    "1d4 + 2d20kl1": ["1d4+1d20 dis", "1d4+1d20 disadvantage"],
    "4d6kh3": ["4d6KH3", "4d6 k3", "4d6 kh 3", "4d6 keep 3", "4d6 keep the highest 3", "4d6 keep 3 highest"],
    "4d6kl1": ["4d6kl", "4d6 keep lowest", "4d6 keep the lowest"],
    "4d6dl1": ["4d6pl1", "4d6d1", "4d6 d1", "4d6dl", "4d6 drop lowest", "4d6 drop 1", "4d6 drop the lowest"],
    "4d6dh2": ["4d6ph2", "4d6 drop highest 2"],
    "2d6ro1": ["2d6ro=1", "2d6 reroll 1s", "2d6 re-roll 1", "2d6 r1 once"],
    "2d6rr<=2": ["2d6r<=2", "2d6 rr ≤ 2"],
    "2d6rr1rr2": ["2d6r1r2"],
    "8d6mi2ma5": ["8d6 max 5 min 2"],
    "3d6e6": ["3d6!", "3d6e", "3d6 e6", "3d6 ie6", "3d6!6", "3d6 exploding", "3d6 explode on 6"],
    "3d6e>4": ["3d6!>4"],
    "3d6e6 + 1": ["3d6!+1", "3d6 e + 1"],
    "3d6!!6": ["3d6!!"],
    "10d6>=4": ["10d6 t4", "10d6 4+", "10d6 ≥ 4", "10d6cs>=4", "10d6 hitting on 4+", "10d6 4+ to hit"],
    "10d6ro1>=3": ["10d6 3+ reroll 1s"],
    "10d6e6>=4": ["10d6! 4+", "10d6 t4 e6"],
    "4dF<=-1": ["4df <= −1"],
    "4sf": ["4 sf", "4SF", "4dsf"],
    "1d100": ["d%"],
    "(2d6[Fire] + 1)": ["[[2D6 [Fire]+1]]"],
}


@pytest.mark.parametrize("plain", SPELLINGS)
def test_other_spellings_roll_as_the_plain_one(plain):
    expected = roll(plain, Random(2)).totals
    for spelling in SPELLINGS[plain]:
        rolled = roll(spelling, Random(2))
        assert (rolled.read_as, rolled.totals) == (plain, expected), spelling


@pytest.mark.parametrize(
    "comment",
    [
        *("dex save", "keep going", "drop the sword", "disarm", "death save", "exploding barrel", "e poi"),
        *("vs DC 15", "(stealth)", "dégâts", "max power", "reroll the dungeon", "x-ray", "k thx", "🎲"),
        *("# 2d6+3 adv", "! kh1", "hit #2 +3"),
    ],
)
@pytest.mark.parametrize("dice", ["1d20", "1d20+6", "4d6kh3"])
def test_a_comment_changes_nothing(dice, comment):
    bare, commented = roll(dice, Random(3)), roll(f"{dice} {comment}", Random(3))
    assert (commented.read_as, commented.totals) == (bare.read_as, bare.totals)
    assert commented.reading.comment == comment.lstrip("#! ")


@pytest.mark.parametrize(
    "marked",
    [
        *("2^d", "1^.5d6", "2d6^fire", "2d6 ^d6", "2d6^²", "1d20+5 ^3", "1d20+^", "(2d6^", "2d6^)", "3d6 ^!"),
        *("1d20 fire ^+ 2d6 cold", "1d20 and ^1d6", "1d20 dex ^+5", "1d20 ^plus 5", "1d20+5 stealth ^adv"),
        *("10d6 t4 ^f1", "4d6 stats ^kh3", "4d6+1 ^kh3", "4d6 ^keep best 3", "2d6 ^rr", "1d20^, 1d6"),
        *("3d6!^p", "4sf^kh3", "^2d6>=7", "2d6^kh0", "2d6^dl2", "3d6 ^adv", "1d6r1^ro2", "1d6mi5^ma2"),
        *("^21x d6", "2x d6 ^x2", "^1d6rr<6!", "^1d2r1r2", "1d20 - ^str"),
    ],
)
def test_nothing_is_partly_read_and_the_refusal_points_at_the_place(marked):
    text = marked.replace("^", "")
    assert str(refusal(text)).endswith(f"\n{text}\n{' ' * marked.index('^')}^")


def test_a_pointer_into_long_text_stays_under_its_place():
    shown, caret = refusal("1+" * 60 + "?" + "+1" * 60).pointer.splitlines()
    assert shown[caret.index("^")] == "?"
    assert len(shown) <= 50


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("9999999d999999999", "too big"),
        ("1d1e1", "never stop"),
        ("1d6rr<7", "never stop"),
        ("1000d6" + "kh999" * 18, "too much"),
        ("(" * 400 + "1" + ")" * 400, "too long"),
        ("(" * 21 + "1" + ")" * 21, "brackets"),
        ("5001d6", "too much"),
        ("20x 251d6", "too much"),
        ("9d1000000rr>1", "too much"),
        ("9d1000000e>1", "too much"),
        ("1000000*1000000*1000000", "smaller numbers"),
    ],
    ids=lambda value: value[:20],
)
def test_limits_are_on_total_work(text, reason):
    assert reason in refusal(text).reason
