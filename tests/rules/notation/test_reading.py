import json
import re
from pathlib import Path
from random import Random
from statistics import fmean, stdev

import pytest

from rules.notation import NotationError, odds, roll
from rules.notation.parsing import parse
from rules.notation.reading import read

CASES = [
    case
    for name in ("dice.json", "dice-as-typed.json")
    for case in json.loads(Path(__file__).with_name(name).read_text("utf-8"))
]
REFUSED = {"8d6 4+ with rerolls", "2d6 min 5", "d6 plus one", "2d12+3 d1", "+d12"}
"""Of the cases that may be refused, those that are."""


def refusal(text):
    with pytest.raises(NotationError) as caught:
        roll(text, Random(0))
    return caught.value


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["expr"])
def test_what_people_bring_from_other_bots(case):
    if case.get("refused") or (case.get("or_refused") and case["expr"] in REFUSED):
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
    "1d3 + 1": ["D3+1", "d3\u00a0+\u202f1", "d3 + +1", "d3 plus 1", "1W3+1"],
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
    "(2d6) <= 8": ["2d6<=8", "2d6 8 or less", "(2d6)<=8"],
    "(1d20 + 1d4) >= 15": ["1d20+1d4>=15", "1d20+1d4 15+", "d20+d4 needing 15"],
    "8d6>=3": ["8d6+1 4+", "8d6+1>=4", "8d6 4+, +1 to hit", "8d6 2+ to hit -1 to hit", "8d6 hits on threes"],
    "8d6ro<4>=4": ["8d6 4+ reroll misses", "8d6 4+ to hit, re-rolling failures", "8d6 reroll fails 4+"],
    "5d10>=7f<=1": ["5d10 t7 f1", "5d10>=7f1"],
    "{1d8, 1d6}kh1": ["(1d8, 1d6)kh1", "{d8,d6}k1", "max(d8, d6)", "(d8, d6) keep highest"],
    "{2d6, 5}kh1": ["(2d6) min 5"],
    "{2d6, 10}kl1": ["2d6 max 10", "min(2d6, 10)"],
    "ceil(1d6 / 2)": ["d6/2 round up", "(d6/2) rounded up", "d6//2 (rounding up)"],
    "4sf reroll 2 vs 2sf": [
        "4sf vs 2sf reroll 2",
        "4SF with 2 rerolls against armour 2",
        "4sf v 2, re-roll 2",
    ],
    "1d20 + 5; 2x 1d8": ["d20+5;d8 x2;", "Hit: d20+5 # at last; (Axe) d8 2 times"],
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
        *(
            "dex save",
            "keep going",
            "disarm",
            "death save",
            "with my axe",
            "take cover!",
            "at <@123>",
        ),
        *("(stealth)", "dégâts", "two-handed", "Gorzag's go; then yours", "x-ray", "k thx", "🎲"),
        *("# 2d6+3 adv", "! kh1", "hit #2 +3"),
    ],
)
@pytest.mark.parametrize("dice", ["1d20", "1d20+6", "4d6kh3"])
def test_a_comment_changes_nothing(dice, comment):
    bare, commented = roll(dice, Random(3)), roll(f"{dice} {comment}", Random(3))
    assert (commented.read_as, commented.totals) == (bare.read_as, bare.totals)
    assert commented.results[0].reading.comment == comment.lstrip("#! ")


@pytest.mark.parametrize(
    "marked",
    [
        *("2^d", "1^.5d6", "2d6^fire", "2d6 ^d6", "2d6^²", "1d20+5 ^3", "1d20+^", "(2d6^", "2d6^)", "3d6 ^!"),
        *(
            "1d20 ^fire + 2d6 cold",
            "1d20 ^and 1d6",
            "1d20 ^dex +5",
            "1d20 ^plus five",
            "1d20+5 ^hide to get adv",
        ),
        *("^10d6 f1", "4d6 ^stats kh3", "4d6+1 ^kh3", "4d6 ^keep the good ones", "2d6 ^rr", "1d20, ^1d6"),
        *(
            "3d6!^p",
            "4sf^kh3",
            "^2d6>=7+1",
            "8d6 4+ ^-1",
            "8d6 ^reroll 2",
            "3d6+^2d8 5+",
            "1d20 ^take highest",
            "^ceil(d6/2*3)",
            "2d6^kh0",
            "2d6^dl2",
            "3d6 ^adv",
            "1d6r1^ro2",
            "1d6mi5^ma2",
        ),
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
        ("3000d6; 3000d6", "too much"),
        ("d6;" * 11, "too many rolls"),
        ("20x d6; d6", "too many totals"),
        ("31sf vs 2sf", "at most 30"),
        ("9d1000000rr>1", "too much"),
        ("9d1000000e>1", "too much"),
        ("1000000*1000000*1000000", "smaller numbers"),
    ],
    ids=lambda value: value[:20],
)
def test_limits_are_on_total_work(text, reason):
    assert reason in refusal(text).reason


def test_every_form_in_the_manuals_table_is_rolled_and_has_odds():
    page = (Path(__file__).parents[3] / "docs" / "dice.md").read_text("utf-8")
    table = page.partition("## Notation")[2].partition("\n## ")[0]
    forms = [form for cell in re.findall(r"(?m)^\| (.*?) \|", table) for form in re.findall("`(.*?)`", cell)]
    assert len(forms) > 50
    for form in forms:
        assert roll(form, Random(0)).totals[0] in odds(form)[0].chances, form


@pytest.mark.parametrize("dice", ["d1", "2d66", "99d999", "4d6kh3", "2d20kl9"])
@pytest.mark.parametrize("more", ["", "+0", " - 012"])
def test_the_usual_roll_is_read_as_the_parser_reads_it(dice, more):
    assert read(dice + more)[0].term == parse(dice + more).term
