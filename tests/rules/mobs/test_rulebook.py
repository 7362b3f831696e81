"""What is this rulebook's own."""

import re
from pathlib import Path

from tests.rules.mobs.builder import CONTENT, GAME

ROOT = Path(__file__).parents[3]
BOOK = GAME.rulebook


def test_every_rule_that_the_code_or_the_tests_cite_has_an_entry():
    sources = [
        *(ROOT / "rules/mobs").rglob("*.py"),
        *(path for path in Path(__file__).parent.rglob("*") if path.suffix != ".pyc"),
    ]
    cited = {
        id for path in sources if path.is_file() for id in re.findall(r"MOB-\w+", path.read_text("utf-8"))
    }
    assert [id for id in cited if not BOOK.rule(id)] == []


def test_a_skills_entry_says_what_the_roster_says():
    for number, table in enumerate(list(CONTENT.skill_tables.values())[:6], 1):
        for face, key in enumerate(table.skills, 1):
            assert BOOK.rule(f"mob-s{number}{face}").text.endswith(CONTENT.skills[key].text)


def test_the_page_credits_the_authors_and_names_the_licence():
    assert all(
        words in BOOK.opening for words in ("Morgan Fox", "Chris Noto", "CC BY-NC-SA 4.0", "unofficial")
    )
