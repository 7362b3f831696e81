"""What is this rulebook's own."""

import re
from pathlib import Path

from tests.pit_race.builder import GAME

HERE = Path(__file__).parent
BOOK = GAME.rulebook


def test_every_rule_and_ruling_has_an_entry_and_a_test():
    counts = [("printed", "", 24), ("ruling", "R", 14), ("house", "B", 10), ("house", "H", 9)]
    expected = {f"PIT-{mark}{n + 1}": source for source, mark, count in counts for n in range(count)}
    assert {rule.id: rule.source for rule in BOOK.rules} == expected
    marks = re.findall(r"mark\.rule\((.*)\)", "".join(path.read_text("utf-8") for path in HERE.glob("*.py")))
    assert set(re.findall(r"PIT-\w+", " ".join(marks))) == set(expected)
