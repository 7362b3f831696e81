"""What is this rulebook's own."""

import re
from importlib.resources import files

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from rules.core.content.rule_search import RuleIndex
from rules.core.content.rulebook import Rulebook

SOURCE = (files("rules.speed_freeks") / "content/rulebook.toml").read_text("utf-8")
BOOK = Rulebook.read(SOURCE)
INDEX = RuleIndex.of(BOOK)

NUMBERED = (
    "GEN:10 DAT:3 ARC:3 CUN:6 VRM:9 TRL:5 SKD:2 COL:6 PIL:4 EDG:1 SHO:8 DMG:4 FIG:3 OBS:5 SCN:6 "
    "SCN-SMASH:10 SCN-BRAWL:8 SCN-HORIZON:8 SCN-RACE:9 CLAN:1 KUS:6 CAMP:1 CAMP-NARRATIVE:1 "
    "CAMP-LADDER:4 CAMP-LEAGUE:2 CAMP-LINEAR:5 CAMP-ROSTER:1"
)
CLANS = ["EVILSUNZ", "BADMOONS", "DEATHSKULLS", "GOFFS", "SNAKEBITES", "BLOODAXES"]


def test_every_rule_and_ruling_has_an_entry():
    groups = re.findall(r"(\S+):(\d+)", NUMBERED)
    printed = {f"SF-{group}-{n + 1}" for group, count in groups for n in range(int(count))}
    printed |= {f"SF-CLAN-{clan}" for clan in CLANS}
    ours = {f"R-{n:02}" for n in range(1, 51)} | {f"C-{n}" for n in range(3, 10)}
    assert {rule.id for rule in BOOK.rules if rule.source == "printed"} == printed
    assert {rule.id for rule in BOOK.rules if rule.source != "printed"} == ours


def test_entries_are_short_and_use_the_players_words():
    for rule in BOOK.rules:
        assert 1 <= len(re.findall(r"\.(?: |$)|!$", rule.text)) <= 3, rule.id
        assert len(f"{rule.id}: {rule.title}") <= 100, "Discord's limit for an autocomplete choice"
        assert not re.search(r"\b(model|customisation)", rule.title + rule.text, re.IGNORECASE), rule.id
        assert all(BOOK.rule(cited) for cited in re.findall(r"\b[RC]-\d+", rule.text)), rule.id


def test_the_page_says_whose_rules_are_whose():
    page = BOOK.markdown()
    assert "unofficial" in page
    assert f"{BOOK.rule('R-01').text} *Our ruling.*\n" in page
    assert f"{BOOK.rule('C-7').text} *Our house content.*\n" in page
    assert f"{BOOK.rule('SF-GEN-1').text}\n" in page


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("sfvrm4", "SF-VRM-4"),
        ("vrm 4", "SF-VRM-4"),
        ("SF–GEN–1", "SF-GEN-1"),
        ("sf-col", "SF-COL-1"),
        ("r1", "R-01"),
        ("c7", "C-7"),
        ("SPE", "SF-TRL-3"),
        ("spé", "SF-TRL-3"),
        ("ca krame", "SF-DMG-4"),
        ("colision", "SF-COL-1"),
        ("collis", "SF-COL-1"),
        ("head on", "SF-COL-5"),
        ("initative", "SF-CUN-5"),
        ("how does ramming work?", "SF-COL-1"),
        ("off the board", "SF-EDG-1"),
        ("line of sight", "R-04"),
        ("jammed gun", "C-7"),
        ("evilsunz", "SF-CLAN-EVILSUNZ"),
        ("customization", "SF-KUS-1"),
    ],
)
def test_search_forgives(typed, first):
    assert INDEX.search(typed)[0].rule.id == first


def test_what_is_not_there_is_not_found():
    assert BOOK.rule("SF-GEN-99") is None
    assert INDEX.search("zzzqqq") == []


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.text())
def test_any_search_gives_distinct_rules(text):
    found = INDEX.search(text)
    assert len({match.rule.id for match in found}) == len(found)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [('id = "R-02"', 'id = "R-01"', "used twice: R-01"), ('"C-7",', '"C-70",', "not rules: C-70")],
)
def test_a_book_with_a_wrong_id_is_refused(old, new, message):
    with pytest.raises(ValidationError, match=message):
        Rulebook.read(SOURCE.replace(old, new))
