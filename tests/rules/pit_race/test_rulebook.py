"""What is this rulebook's own."""

from tests.rules.pit_race.builder import GAME

BOOK = GAME.rulebook


def test_every_rule_and_ruling_has_an_entry():
    counts = [("printed", "", 24), ("ruling", "R", 14), ("house", "B", 10), ("house", "H", 9)]
    expected = {f"PIT-{mark}{n + 1}": source for source, mark, count in counts for n in range(count)}
    assert {rule.id: rule.source for rule in BOOK.rules} == expected
