"""Words added to a roll change it as they say, or are refused, or are not about dice."""

from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.notation import NotationError, odds, roll

PHRASINGS = [
    line.split(" => ")
    for line in Path(__file__).with_name("phrasings.txt").read_text("utf-8").splitlines()
    if not line.startswith("#")
]


def meaning(text):
    return [(one.reading.repeats, one.chances) for one in odds(text)]


def test_a_phrasing_is_read_as_meant_or_refused():
    read = 0
    for typed, meant in PHRASINGS:
        expected = None if meant == "?" else meaning(meant)
        try:
            assert meaning(typed) == expected, typed
            read += 1
        except NotationError:
            pass
    assert read >= 160


# Each with the notation that it adds to the dice, if there is one.
INSTRUCTIONS = {
    "drop lowest": "dl1", "discard the worst": "dl1", "best 2": "kh2", "keep the lowest two": "kl2",
    "reroll ones": "ro1", "rerolling 1s and 2s": "ro1ro2", "exploding": "!", "hitting on 3s": ">=3",
    "needing 5+": ">=5", "count sixes": "=6", "plus 2": "+2", "minus one": "-1", "times two": "*2", "halved": "/2",
    "doubled": "*2", "repeatedly": None, "with rerolls": None, "vs 7": None, "crit": None, "per model": None,
    "but ignore pairs": None, "HIGHEST only": "kh1", "rerol": None, "3s": None, "odds only": None, "½": "/2",
}  # fmt: skip
STORY = st.lists(
    st.sampled_from(["Gorzag shoots", "fire", "at", "the", "buggy", "damage", "🎲", "sneaky"]), max_size=2
)


@settings(derandomize=True, deadline=None, max_examples=250)
@given(
    st.sampled_from(["3d6", "4d6", "5d8"]),
    STORY,
    st.sampled_from([None, *INSTRUCTIONS]),
    STORY,
    st.sampled_from(["{} {}", "{}, {}", "{} ({})", "{1} {0}", "{1}: {0}", "{} and {}"]),
)
def test_added_words_are_obeyed_or_refused_or_say_nothing(dice, before, instruction, after, layout):
    words = " ".join([*before, *filter(None, [instruction]), *after]) or "go"
    try:
        rolled = roll(layout.format(dice, words), Random(0))
    except NotationError as error:
        assert instruction or layout == "{} and {}", "a story was refused"
        assert not error.offer or roll(error.offer, Random(0)).results[0].reading.comment
    else:
        added = INSTRUCTIONS[instruction] if instruction else ""
        assert added is not None
        assert rolled.read_as == roll(dice + added, Random(0)).read_as


@pytest.mark.parametrize(
    ("typed", "offer"),
    [
        ("4d6kh3 max power", "4d6kh3 # max power"),
        ("1d20+5 - stealth", "1d20+5 # - stealth"),
        ("2d6fire", "2d6 # fire"),
        ("Best of 2d20", "2d20 # Best of"),
        ("d20 2nd try; d8 # axe", "d20 # 2nd try; d8 # axe"),
        ("8d6 fire DC 15", "8d6 # fire DC 15"),
        ("1d20+5 DC 15 crit", "1d20+5 # DC 15 crit"),
        ("5 dice", ""),
        ("d20 2nd try; 1d0", ""),
    ],
)
def test_a_refusal_offers_what_was_read_with_the_rest_as_a_comment(typed, offer):
    with pytest.raises(NotationError) as caught:
        roll(typed, Random(0))
    assert caught.value.offer == offer


@pytest.mark.parametrize(
    ("typed", "comment"),
    [
        ("(Axe) 1d12+4", "Axe"),
        ("[Best axe] 1d12+4", "Best axe"),
        ("Attack 2: 1d12+4 at Zog", "Attack 2: at Zog"),
        ("dwarven axe 1d12+4", "dwarven axe"),
    ],
)
def test_a_label_may_lead(typed, comment):
    reading = roll(typed, Random(0)).results[0].reading
    assert (reading.read_as, reading.comment) == ("1d12 + 4", comment)


@pytest.mark.parametrize(
    "words", ["bursting", "Torrent", "mit Glück", "kill the runt", "take the last", "Advantge"]
)
def test_a_word_that_is_not_known_to_be_harmless_is_no_comment(words):
    with pytest.raises(NotationError, match="could be about the dice"):
        roll(f"3d6 {words}", Random(0))


@pytest.mark.parametrize(
    ("typed", "read_as", "comment"),
    [
        ("1d20+5 Stealth adv", "2d20kh1 + 5", "Stealth"),
        ("Dis 1d20+2 stealth", "2d20kl1 + 2", "stealth"),
        ("1d20+5 attack the goblin with advantage", "2d20kh1 + 5", "attack the goblin"),
        ("1d20+5 dex save DC 15 adv", "(2d20kh1 + 5) >= 15", "dex save"),
        ("Axe: 1d20+5 adv vs AC 12 # 2nd", "(2d20kh1 + 5) >= 12", "Axe: 2nd"),
        ("10d6 4+ +1 to wound", "10d6>=3", ""),
        ("10d6 BS3+ reroll1s", "10d6ro1>=3", ""),
        ("2d6+3>=4", "2d6 + 3 >= 4", ""),
        ("roll a d20 for my honour", "1d20", "for my honour"),
        ("2d6 for the Omnissiah", "2d6", "for the Omnissiah"),
        ("1d20+5 Kael stealth", "1d20 + 5", "Kael stealth"),
        ("1d20+3 @Grim", "1d20 + 3", "@Grim"),
        ("5d6 5+ feel no pain", "5d6>=5", "feel no pain"),
    ],
)
def test_what_is_plainly_meant_is_rolled(typed, read_as, comment):
    reading = roll(typed, Random(0)).results[0].reading
    assert (reading.read_as, reading.comment) == (read_as, comment)


@pytest.mark.parametrize(
    "typed",
    [
        "1d20cs>19+5", "2d20kh1cs>19", "8d6cs>6", "1d20 grant adv", "1d20 not with advantage", "adv 1d20 dis",
        "1d20 adv stealth dis", "1d20 dc 15 dc 12", "1d20 dc 15+2", "1d20 under dc 15", "2d20 dc 15", "1d20 @adv",
        "1d20+3 poisoned", "1d20+4 guided", "4d6 banish the runt",
    ],
)  # fmt: skip
def test_what_only_looks_like_a_check_is_refused(typed):
    with pytest.raises(NotationError):
        roll(typed, Random(0))


def test_what_a_count_is_for_is_a_comment():
    assert roll("10d6 5+ boyz shooting at the trukk", Random(0)).read_as == "10d6>=5"
