"""What holds for every game's rulebook. Run this module to write the pages in docs/rules again."""

from pathlib import Path

import pytest

from rules.core.content.rule_search import RuleIndex
from rules.registry import GAMES
from tests.rules.pit_race.tables import tables

PAGES = Path(__file__).parents[2] / "docs/rules"
FIGURES = "\n## Balance\n"
each_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def page_of(game):
    return PAGES / f"{'mob-campaign' if game.key == 'mobs' else game.key}.md"


def written(game):
    """Pit Race's page goes on with its tables, and then its measured figures, which are kept as they are."""
    if game.key != "pit-race":
        return game.rulebook.markdown()
    return (
        game.rulebook.markdown() + tables() + "".join(page_of(game).read_text("utf-8").partition(FIGURES)[1:])
    )


@each_game
def test_the_page_is_up_to_date(game):
    assert page_of(game).read_text("utf-8") == written(game), (
        "Stale page. Run: python -m tests.rules.test_rulebooks"
    )


@each_game
def test_every_entry_comes_first_for_its_own_id_and_title(game):
    index = RuleIndex.of(game.rulebook)
    for rule in game.rulebook.rules:
        assert index.search(rule.id)[0].rule == rule
        assert index.search(rule.title)[0].rule.title == rule.title


if __name__ == "__main__":
    for one in GAMES.values():
        page_of(one).write_text(written(one), "utf-8")
