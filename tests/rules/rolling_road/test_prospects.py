"""What a plan is said to risk, against what the dice then do."""

from fractions import Fraction

import pytest

from rules.core.content.packs import merging
from rules.core.content.packs.reading import PackError
from rules.rolling_road.attacks import Hit
from rules.rolling_road.phases.driving import StartMoves
from rules.rolling_road.phases.scroll import Scroll
from rules.rolling_road.phases.shooting import StartShooting
from rules.rolling_road.planning.chances import chances
from tests.rules.rolling_road.builder import GAME, Game, Road, packed
from tests.rules.rolling_road.test_plans import planning
from tests.rules.scripted import about, rate


def shown(game, changes):
    drafter = planning(game)
    return drafter.turn(drafter.picks(changes)).prospects["A1"]


def test_the_chance_of_being_lost_to_every_gun_that_bears_is_that_of_the_dice():
    def table():
        game = (
            Road()
            .unit("A1", "buggy", 30)
            .unit("B1", "speeder", 40, 34)
            .unit("B2", "trukk", 36, 16, carrying="boyz")
        )
        return game.unit("B3", "warbikers", 54, 24)

    def lost(game):
        game.state.turn += 1
        return game.shoot("B1 A1; B2 A1; B7 A1")["A1"].fate

    stakes = shown(table(), "A1 stay; A1 hold")
    assert (stakes.wreck, stakes.attackers, stakes.reachers) == (0, ("B1", "B2"), ("B3",))
    assert rate(table(), lost, 150) == about(stakes.lost, 150)


def test_the_chance_of_being_pushed_off_the_back_is_that_of_the_dice_and_carries_a_warning():
    def table():
        return Road().unit("A1", "buggy", 5).piece("barricade", 10)

    stakes = shown(table(), "A1 stay; A1 hold")
    assert rate(table(), lambda game: game.run(Scroll())["A1"].fate, 150) == about(stakes.wreck, 150)
    drafter = planning(table())
    review = drafter.review(drafter.picks("A1 stay; A1 hold"))
    assert review.lines[0].startswith("**A1** ⚠️") and "to wreck itself" in review.warning
    assert not drafter.review(drafter.picks("")).warning


def test_terrain_that_the_scroll_brings_between_them_is_counted_on():
    def attackers(x):
        game = Road().unit("A1", "buggy", 20, 10).unit("B1", "buggy", 20, 40).piece("ruin", x, 25)
        return shown(game, "A1 stay; A1 hold").attackers

    assert (attackers(20), attackers(32)) == (("B1",), ())


def test_units_that_race_on_share_a_line_and_a_changed_one_has_its_own():
    drafter = Game().drafter()
    [together] = [
        line for line in drafter.review(drafter.picks("")).lines if " A" in line.partition("** ")[0]
    ]
    assert "flat out" in together and "to be lost" in together
    unit = together[2:4]
    assert any(
        line.startswith(f"**{unit}** Stay") for line in drafter.review(drafter.picks(f"{unit} stay")).lines
    )


def test_each_move_and_target_on_a_menu_states_what_picking_it_would_win_and_risk():
    game = Road().unit("A1", "buggy", 20).unit("B1", "speeder", 40, 34).piece("barricade", 30)
    drafter = planning(game)
    [part], picks = drafter.plan.parts, drafter.picks("A1 shoot")
    move, guns = (drafter.weighed(part, choice, picks) for choice in part.choices)
    assert len({one.detail for one in move.options}) > 1
    for one in move.options:
        stakes = drafter.turn(picks | {"A1": one.key}).prospects["A1"]
        assert "to hurt B1" in one.detail and one.detail.endswith(stakes.risks[-1])
    assert guns.options[0].detail.startswith("flat out · ")


def test_a_ram_that_is_out_of_reach_closes_in():
    game = Road().unit("A1", "buggy", 20).unit("B1", "buggy", 50).rolling(speed=[6, 6]).run(StartMoves())
    assert game.drafter().picks("A1 ram b1")["A1"] == "6 ahead"


def test_a_huge_volley_has_its_odds_too():
    game = Road().unit("B1", "gargoyles", 40, models=30)
    # 1,440 shots that each kill 1 time in 48 are 30 kills on average.
    harm, kill = chances(game, game["B1"], [(480, Fraction(1, 24), Hit(3, ap=5))] * 3)
    assert harm < 1 and kill == pytest.approx(0.525, abs=0.005)


def test_one_who_is_asked_to_shoot_sees_each_targets_odds():
    game = (
        Road().unit("A1", "buggy", 20, upgrades=["twin-rokkit"]).unit("B1", "trukk", 40).run(StartShooting())
    )
    [part] = game.drafter().parts({})
    assert part.choices[0].options[2].detail.endswith("46% to hurt, 12% to kill")


def test_threats_mark_the_guns_that_will_move_first():
    game = Road().unit("A1", "buggy", 20).unit("B1", "buggy", 40).unit("B2", "rhino", 50, immobilised=True)
    assert [(fan.look, fan.radius) for fan in GAME.board.threats(game.view(0), 0).fans] == [
        ("unmoved", 38.25),
        ("guns", 26.25),
    ]
    assert [fan.radius for fan in GAME.board.reach(game.view(0), "A1").fans if fan.look == "reach"] == [12]


@pytest.mark.parametrize(
    ("typed", "move"), [("to 23,28", "5 left 53"), ("Go to (60, 24)", "6 ahead"), ("to 0 24", "12 back")]
)
def test_a_move_can_be_typed_as_the_spot_to_head_for(typed, move):
    drafter = Road().unit("A1", "buggy", 20).rolling(speed=[6, 6]).run(StartMoves()).drafter()
    assert drafter.picks(f"A1 {typed}")["A1"] == move


def test_a_new_pack_with_a_huge_volley_is_refused_and_a_stored_one_is_played():
    gun = {"name": "Hose", "range": 72, "strength": 4, "shots": 8, "rapid_fire": True}
    pack = {"guns": {"hose": gun}, "squads": {"boyz": {"fewest": 10, "most": 30, "guns": ["hose"] * 3}}}
    with pytest.raises(PackError, match=r"squads\.boyz: its 30 models would have 1,440 shots"):
        merging.playable(GAME, [pack])
    game = Road(content=packed(**pack)).unit("A1", "boyz", 20, models=30).unit("B1", "buggy", 30)
    assert rate(game, lambda game: game.shoot("A1 B1")["B1"].fate, 1) == 1
