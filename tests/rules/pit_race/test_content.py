import tomllib

import pytest

from rules.core.content.packs.merging import playable
from rules.core.content.packs.reading import PackError
from rules.core.content.packs.template import template
from rules.pit_race.content.components import LOCATIONS
from rules.pit_race.handling import most_thrust
from tests.rules.pit_race.builder import GAME, STOCK, race


def packed(text):
    pack = tomllib.loads(text)
    pack.pop("game", None)
    return playable(GAME, [pack])


def test_the_template_reads_back_as_the_stock_content():
    assert packed(template(GAME, STOCK)).model_dump() == STOCK.model_dump()


def test_a_pack_adds_a_trait_to_a_vehicle():
    content = packed(
        """
        traits.red-paint = { name = "Red paint", effect = "It goes faster.", adds = { thrust-length = 2 } }
        vehicles.trukk.traits = ["red-paint"]
        """
    )
    game = race(content=content)
    assert most_thrust(game, game["A"], 0) == 14 and GAME.effects(content)["red-paint"] == "It goes faster."


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('mobs.trukk.gun = "zap"', "mobs.trukk.gun: zap is not among weapons"),
        ("vehicles.trukk.seats = 2", "more of them than seats"),
        ("vehicles.bike.width = 3", "cannot be more than the length"),
        ("track.pit = [60, 0, 72, 12]", "north-west quarter"),
        ("track.bays = [[3, 38], [9, 38]]", "one in the pit for each place"),
        ("track.grid = [[33, 14], [33, 13]]", "would overlap"),
        ("track.grid = [[33, 14], [40, 9]]", "west of the line"),
        ("traits.plank.adds.flying = 1", "traits.plank.adds.flying"),
    ],
)
def test_a_faulty_pack_is_refused_with_its_cause(text, cause):
    with pytest.raises(PackError, match=cause):
        packed(text)


@pytest.mark.rule("PIT-H2")
def test_a_pile_up_ends_whatever_the_damage_table():
    row = str([["lurch"] * 3] * 6)
    game = race(content=packed("\n".join(f"damage.{location} = {row}" for location in LOCATIONS)))
    for _ in range(8):
        game.put(A=(10, 10, 0)).damage("A", "engine", 1)
    assert len(game.seen("moved")) == 20
