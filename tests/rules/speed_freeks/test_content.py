import pytest
from pydantic import ValidationError

from rules.core.engine.game import content_hash
from rules.core.engine.match import Match
from rules.core.engine.setup import Entrant, Setup
from rules.speed_freeks.content.model import Content
from tests.rules.speed_freeks.builder import GAME, STOCK


def changed(path, value):
    data = table = STOCK.model_dump(mode="json")
    *parents, last = path.split(".")
    for key in parents:
        table = table[key]
    table[last] = value
    return Content.model_validate(data)


@pytest.mark.rule("SF-GEN-10")
def test_the_stock_box_is_complete_and_survives_storage():
    assert [len(STOCK.sheets_of("wagon")), len(STOCK.clans), len(STOCK.jobs)] == [6, 6, 14]
    assert [sum(part.count for part in table.values()) for table in (STOCK.trails, STOCK.cards)] == [15, 48]
    assert content_hash(Content.model_validate_json(STOCK.model_dump_json())) == content_hash(STOCK)


@pytest.mark.parametrize(
    "name", ["@everyone", "**Big**", "a:b", "a/b", "a_b", "<#1>", "x" * 31, "", "a\nb", "a\n"]
)
def test_a_name_cannot_carry_markup(name):
    with pytest.raises(ValidationError, match=r"sheets\.dragsta\.name"):
        changed("sheets.dragsta.name", name)
    assert changed("sheets.dragsta.name", "Gork's Вагон 戦車 2!")


@pytest.mark.parametrize(
    ("path", "value", "why"),
    [
        ("sheets.dragsta.guns", ["zzap"], "sheets.dragsta.guns: zzap is not among guns"),
        ("sheets.dragsta.hits", 0, "greater than or equal to 1"),
        ("scenarios.brawl.bikes", ["dragsta"], "not among the bikes"),
        ("scenarios.brawl.most_players", 5, "every player needs a zone"),
        ("scenarios.brawl.victory", "race", "needs a course"),
        ("scenarios.brawl.scroll", {"idle_rounds": 2}, "in a row"),
        ("scenarios.brawl.obstacles", [{"scenery": "pile", "at": [3, 3]}], "clear of the zones"),
        ("trails.long.radius", 3, "or else a radius"),
    ],
)
def test_faults_are_named(path, value, why):
    with pytest.raises(ValidationError, match=why):
        changed(path, value)


@pytest.mark.rule("SF-SCN-1")
def test_a_home_made_scenario_is_a_mode():
    pit = {
        "name": "The Pit", "blurb": "Small.", "goal": "Last.", "most_players": 2, "victory": "survival", "rounds": 1,
        "bikes": ["warbiker"], "boards": [[0, 0, 30, 30]], "zones": [{"box": [0, 0, 9, 9]}, {"box": [21, 21, 30, 30]}],
        "hazards": [{"name": "Spikes", "near": "edge", "reach": 24}],
    }  # fmt: skip
    content = changed("scenarios.pit", pit)
    match = Match(GAME, Setup(mode="pit", entrants=[Entrant(), Entrant()]), content, ["steady"] * 2, 1).play()
    assert (match.table.state.outcome.ending, list(match.table.state.vehicles)) == (
        "time",
        ["A1", "A2", "B1", "B2"],
    )
    assert any(event.values("hazard") for event in match.table.events)


@pytest.mark.parametrize("mode", [mode.key for mode in GAME.modes(STOCK)])
def test_settings_fit_in_menus_uncut(mode):
    setup = Setup(mode=mode, entrants=[Entrant(), Entrant()], settings={"jobs": "picked"})
    for settings in (GAME.table_settings(mode, STOCK), GAME.seat_settings(setup, 1, STOCK), GAME.orders):
        assert len(settings) <= 18
        for setting in settings:
            assert len(setting.key) <= 24
            assert setting.default in [option.key for option in setting.options]
            assert not any("…" in option.label + option.detail for option in setting.options)
