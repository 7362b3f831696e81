"""What is this rulebook's own."""

from tests.rules.grand_prix.builder import GAME

BOOK = GAME.rulebook


def test_every_rule_ruling_and_table_has_an_entry():
    ids = {
        source: {r.id for r in BOOK.rules if r.source == source} for source in ("printed", "ruling", "house")
    }
    assert ids["printed"] == {f"GP-{n}" for n in range(1, 39)}
    assert ids["ruling"] >= {f"GP-R{n}" for n in range(1, 21)}
    assert ids["house"] >= {f"GP-B{n}" for n in range(1, 9)}
