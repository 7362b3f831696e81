import re
from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from bot.dice.screens.odds_text import odds_reply
from bot.dice.screens.roll_text import refusal_reply, roll_reply
from rules.notation import NotationError, odds, roll
from tests.rules.notation.test_rolling import Loaded


def fits(reply):
    return len(reply.encode("utf-16-le")) <= 2 * 2000


def test_a_reply_shows_the_reading_each_die_and_the_total():
    assert roll_reply(roll("3D6!r1 k2*2 Ram", Loaded([1, 4, 6, 2, 5]))).splitlines() == [
        "🎲 **3d6rr1e6kh2 \\* 2** · Ram",
        "-# reroll 1 until gone, explode on 6, keep the highest 2",
        "(~~1~~, ~~4~~, 6!, ~~2~~, 5) \\* 2 = **22**",
    ]


def test_a_test_shows_its_sum_and_whether_it_passes():
    assert roll_reply(roll("1d20+5 DC 15", Loaded([13]))).endswith(
        "(13) + 5 → **18** >= 15 = **1** · ✅ passes"
    )
    assert roll_reply(roll("2d6 9+", Loaded([3, 5]))).endswith("\n(3, 5) → **8** >= 9 = **0** · ❌ fails")
    assert "It passes **27.8%**" in odds_reply(odds("2d6 9+"))


def test_counted_raised_and_compounded_dice_show_what_happened():
    reply = roll_reply(roll("3d6!!mi2>=5", Loaded([1, 6, 3, 5])))
    assert reply.endswith("(1→2, **6+3!**, **5**) = **2**")


@pytest.mark.rule("SF-GEN-9")
def test_speed_freeks_dice_show_symbols_points_hits_and_saves():
    reply = roll_reply(roll("7sf", Loaded([1, 2, 3, 4, 5, 6, 4])))
    assert reply.endswith("💥 🛡️ 🛡️ 🎯 🎯 ⚡ 🎯 = **7** points · 4 hits · 3 saves")


@pytest.mark.parametrize(
    "dice",
    ["5000d1000000", "20x 250d1000000*1000000", "20x 240sf*1000000*1000000", "20x " + "d%/" * 90 + "1"],
)
@pytest.mark.parametrize("filler", ["*", "@", "🎲"])
def test_the_largest_rolls_fit_and_keep_every_total(dice, filler):
    rolled = roll(f"{dice} #".ljust(300, filler), Random(5))
    reply = roll_reply(rolled)
    assert fits(reply)
    assert [int(total) for total in re.findall(r"= \*\*(-?\d+)\*\*", reply)] == rolled.totals


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("`a` ``` b", "\\`a\\` \\`\\`\\` b"),
        ("@everyone", "@\u200beveryone"),
        ("<@&123>", "\\<@\u200b&123\\>"),
        ("[**free**](https://example.com)", "\\[\\*\\*free\\*\\*\\](https\\://example.com)"),
        ("a\n# big ||b||\\", "a \\# big \\|\\|b\\|\\|\\\\"),
    ],
)
def test_a_comment_stays_text(typed, shown):
    assert roll_reply(roll(f"d1 # {typed}", Random(0))) == f"🎲 **1d1** · {shown}\n(1) = **1**"


def test_a_label_stays_text():
    for reply in roll_reply(roll("d6[@here `x`]", Random(0))), odds_reply(odds("d6[@here `x`]")):
        assert "\\[@\u200bhere \\`x\\`\\]" in reply
        assert "@here" not in reply


def test_a_refusal_cannot_be_broken_out_of():
    with pytest.raises(NotationError) as caught:
        roll("d6+``` @everyone", Random(0))
    assert refusal_reply(caught.value).endswith("\n```\nd6+ˋˋˋ @\u200beveryone\n   ^\n```")


def test_odds_come_with_a_chart():
    assert odds_reply(odds("2d2")).splitlines()[1:] == [
        "Totals 2 to 4, average **3.00**",
        "```",
        "Total Chance  Or more",
        "    2  25.0%     100% █████",
        "    3  50.0%    75.0% ██████████",
        "    4  25.0%    25.0% █████",
        "```",
    ]


def test_a_long_chart_groups_totals_and_loses_none():
    rows = re.findall(r"(\d+)\.\.(\d+) ", odds_reply(odds("30d6")))
    assert [total for low, high in rows for total in range(int(low), int(high) + 1)] == list(range(30, 181))


DICE = st.sampled_from(["d6", "4D6", "3d1", "d%", "2dF", "d66", "3sf", "0d4", "7", "0", "1000000", "d20"])
MODIFIERS = st.sampled_from(
    [
        *(
            "",
            "",
            "",
            "kh3",
            "kl",
            "dl1",
            "r1",
            "ro<3",
            "rr>5",
            "!",
            "!!",
            "e2",
            "mi2",
            "ma3",
            ">=2",
            " 4+",
            " adv",
            "[a]",
        )
    ]
)
EXPRESSIONS = st.recursive(
    st.tuples(DICE, MODIFIERS, MODIFIERS).map("".join),
    lambda terms: st.tuples(terms, st.sampled_from("+-*/"), terms).map("".join) | terms.map("-({})".format),
    max_leaves=3,
)
SCRAPS = st.lists(DICE | MODIFIERS | st.sampled_from([*"+-*/()[]#x `@", "3x "]) | st.characters(), max_size=8)


@settings(derandomize=True, deadline=None, max_examples=400)
@given(EXPRESSIONS | SCRAPS.map("".join) | st.text())
@example("-" * 299 + "1")
@example("1" + "[]" * 149)
@example("d6 \ud800")
def test_any_text_gets_a_result_or_a_clear_refusal(text):
    try:
        rolled = roll(text, Random(6))
    except NotationError as error:
        assert error.reason.endswith(".")
        assert fits(refusal_reply(error))
    else:
        assert fits(roll_reply(rolled))
        if len(rolled.read_as) <= 300:
            again = roll(rolled.read_as, Random(6))
            assert (again.read_as, again.totals) == (rolled.read_as, rolled.totals)


@settings(derandomize=True, deadline=None, max_examples=100)
@given(EXPRESSIONS)
def test_any_odds_add_up_and_allow_what_is_rolled(text):
    try:
        [found] = odds(text)
    except NotationError as error:
        assert error.reason.endswith(".")
    else:
        assert sum(found.chances.values()) + found.tail == 1
        assert found.chances[roll(text, Random(7)).totals[0]] > 0
        assert fits(odds_reply([found]))
