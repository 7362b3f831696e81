"""What is this rulebook's own."""

import re
from pathlib import Path

from tests.grand_prix.builder import GAME

HERE = Path(__file__).parent
BOOK = GAME.rulebook


def test_every_rule_ruling_and_table_has_an_entry_and_a_test():
    ids = {
        source: {r.id for r in BOOK.rules if r.source == source} for source in ("printed", "ruling", "house")
    }
    assert ids["printed"] == {f"GP-{n}" for n in range(1, 39)}
    assert ids["ruling"] >= {f"GP-R{n}" for n in range(1, 21)}
    assert ids["house"] >= {f"GP-B{n}" for n in range(1, 9)}
    marks = [
        mark
        for path in HERE.glob("*.py")
        for mark in re.findall(r"mark\.rule\((.*)\)", path.read_text("utf-8"))
    ]
    assert set(re.findall(r"GP-\w+", " ".join(marks))) == {rule.id for rule in BOOK.rules}
