"""What is this rulebook's own."""

from rules.core.content.packs import merging
from rules.registry import read_pack
from tests.rules.rolling_road.builder import GAME, Game

BOOK = GAME.rulebook


def test_every_rule_has_an_entry_that_says_whose_it_is():
    counts = {"printed": ("", 25), "house": ("B", 10), "ruling": ("R", 17)}
    expected = {
        f"ROAD-{mark}{n + 1}": source for source, (mark, count) in counts.items() for n in range(count)
    }
    assert {rule.id: rule.source for rule in BOOK.rules} == expected


def test_the_pack_on_the_page_adds_a_unit_to_the_builder():
    game, changes = read_pack(BOOK.opening.partition("```toml")[2].partition("```")[0].encode())
    built = Game(("build:orks", "marines"), merging.playable(game, [changes])).answer("6 Wartrakk")
    assert built["A6"].sheet == "wartrakk"
