"""Speed, braking, flat out, edges and rams."""

from fractions import Fraction
from itertools import product

import pytest

from rules.core.model import IllegalAnswerError
from rules.rolling_road import moves
from rules.rolling_road.moves import Move
from rules.rolling_road.phases.driving import StartMoves, roll_speeds
from rules.rolling_road.position import FRONT, SIDE, armour_of, movers, ram_strength
from tests.rules.rolling_road.builder import GAME, Road, packed


@pytest.mark.rule("ROAD-5")
@pytest.mark.parametrize("sheet", ["rhino", "warbikers", "gargoyles"])
def test_a_racer_moves_up_to_one_die_in_any_direction(sheet):
    game = Road().unit("A1", sheet, 20).move("A1 left", 4)
    assert (game.at("A1"), game.dice("A1 speed")) == ((20, 28), [4])
    assert game.move("A1 2.5 ahead", 4).at("A1") == (22.5, 28)
    with pytest.raises(IllegalAnswerError, match='at most 4"'):
        game.move("A1 4.1 ahead", 4)


@pytest.mark.rule("ROAD-5")
@pytest.mark.parametrize("gait", ["beast", "cavalry"])
def test_beasts_and_cavalry_race_too(gait):
    game = Road(packed(squads={"warbikers": {"gait": gait}})).unit("A1", "warbikers", 20)
    assert game.move("A1 ahead", 3, 6).x("A1") == 23


@pytest.mark.rule("ROAD-6", "ROAD-8")
def test_a_fast_vehicle_that_rolls_2_and_5_goes_5_or_10_braking():
    assert Road().unit("A1", "buggy", 20).move("A1 ahead", 2, 5).x("A1") == 25
    assert Road().unit("A1", "buggy", 20).move("A1 brake", 2, 5).x("A1") == 10


@pytest.mark.rule("ROAD-6", "ROAD-23")
def test_an_eldar_jetbike_takes_the_best_of_three_and_a_harpy_of_two():
    assert Road().unit("A1", "windriders", 20).move("A1 ahead", 1, 4, 6).x("A1") == 26
    assert Road().unit("A1", "harpy", 20).move("A1 ahead", 1, 4, 6).x("A1") == 24


def speeds(sheet, dice, leg="move"):
    """What the game makes of every roll."""
    game, found = Road().unit("A1", sheet, 20), []
    for faces in product(range(1, 7), repeat=dice):
        roll_speeds(game.rolling(speed=faces), [game["A1"]], leg)
        found.append(game["A1"].speed)
    return found


@pytest.mark.parametrize(
    ("sheet", "dice", "mean"), [("rhino", 1, "7/2"), ("buggy", 2, "161/36"), ("windriders", 3, "119/24")]
)
def test_mean_moves(sheet, dice, mean):
    assert Fraction(sum(speeds(sheet, dice)), 6**dice) == Fraction(mean)


@pytest.mark.parametrize(
    ("sheet", "dice", "turns", "percent"),
    [("rhino", 1, 8, 64), ("buggy", 2, 6, 53), ("windriders", 3, 4, 52)],
)
def test_the_chance_of_covering_54_inches_flat_out(sheet, dice, turns, percent):
    turn = [speeds(sheet, dice), speeds(sheet, dice, "flat-out")]
    turn += [speeds(sheet, 1, "hop")] * (sheet == "windriders")
    chances = {0: 1.0}
    for rolls in turn * turns:
        after = dict.fromkeys(range(max(chances) + 7), 0.0)
        for (covered, chance), speed in product(chances.items(), set(rolls)):
            after[covered + speed] += chance * rolls.count(speed) / len(rolls)
        chances = after
    assert round(100 * sum(chance for covered, chance in chances.items() if covered >= 54)) == percent


@pytest.mark.rule("ROAD-7", "ROAD-R2", "ROAD-B4")
def test_flat_out_is_a_fresh_roll_of_the_same_dice_in_place_of_all_shooting():
    game = Road().unit("A1", "trukk", 20, carrying="boyz").unit("B1", "buggy", 26, 30).move("A1 ahead", 1, 2)
    game.rolling(speed=[6, 3]).shoot("A1 flat; A6 B1").answer("A1 ahead")
    assert (game.x("A1"), game.dice("A1 speed")) == (28, [1, 2, 6, 3])
    assert not game.told("shot")
    game["A1"].flat_out = False
    assert game.rolling(speed=[6, 3]).shoot("A1 flat").answer("A1 back").x("A1") == 16


@pytest.mark.rule("ROAD-8")
@pytest.mark.parametrize(("way", "inches"), [("left 135", 6), ("right 135", 6), ("left 134", 3), ("back", 6)])
def test_braking_doubles_within_45_degrees_of_straight_back(way, inches):
    game = Road().unit("A1", "rhino", 20).move(f"A1 {way}", 3)
    assert game.told("moved")[0].tracks[0].inches == pytest.approx(inches)


@pytest.mark.rule("ROAD-9", "ROAD-R2")
def test_only_eldar_jetbikes_move_in_the_assault_phase_and_never_twice_as_far():
    game = Road().unit("A1", "windriders", 20, flat_out=True).unit("A2", "warbikers", 20, 40)
    game.rolling(speed=[4, 6, 6]).assault("A1 hop")
    assert [part.key for part in game.asked.parts] == ["A1"]
    assert game.answer("A1 back").x("A1") == 16


@pytest.mark.rule("ROAD-10", "ROAD-R12")
def test_infantry_cannot_move_and_nobody_gets_on_or_off():
    game = Road().unit("A1", "boyz", 20).unit("A2", "trukk", 20, 30, carrying="boyz").unit("A3", "trukk", 27)
    assert {unit.id for unit in movers(game, 0)} == {"A2", "A3"}
    assert [part.key for part in game.run(StartMoves()).asked.parts] == ["A2", "A3"]


@pytest.mark.rule("ROAD-R2", "ROAD-R15")
def test_facing_is_free_where_there_is_room():
    assert Road().unit("A1", "rhino", 20).move("A1 2 ahead face back", 3)["A1"].pose == (22, 24, 180)
    assert Road().unit("A1", "rhino", 20, 1.6).move("A1 stay face left", 3)["A1"].pose == (20, 1.6, 0)
    assert Road().unit("A1", "rhino", 20, 1.6).move("A1 left face left", 3)["A1"].pose == (20, 4.6, 90)


@pytest.mark.rule("ROAD-R15")
def test_leaders_move_first_and_a_friend_stops_a_move():
    game = Road().unit("A1", "rhino", 20).unit("A2", "rhino", 26).move("A1 ahead; A2 ahead", 2, 6)
    assert (game.x("A2"), game.x("A1")) == (28, 23.5)
    assert not game.told("collided")


@pytest.mark.rule("ROAD-R4", "ROAD-2")
def test_a_unit_exits_when_its_centre_reaches_the_far_edge():
    game = Road().unit("A1", "rhino", 69, carrying="marines").unit("A2", "rhino", 68.9, 10)
    game.move("A1 ahead; A2 ahead", 3, 3)
    assert [game[key].fate for key in ("A1", "A6", "A2")] == ["exited", "exited", None]
    assert game.told("left")[0].points == 4


@pytest.mark.rule("ROAD-R5")
def test_the_back_edge_loses_a_unit_and_the_long_edges_are_walls():
    game = Road().unit("A1", "rhino", 4).unit("A2", "rhino", 3, 45).unit("A3", "rhino", 4, 10)
    game.move("A1 4.1 back; A2 left; A3 4 back", 6, 6, 6)
    assert (game["A1"].fate, game.at("A2"), game.at("A3")) == ("left behind", (3, 46.5), (0, 10))


@pytest.mark.rule("ROAD-16", "ROAD-B7")
@pytest.mark.parametrize(("die", "trukk", "rhino"), [(1, 0, 0), (2, 1, 0), (4, 1, 0), (5, 1, 1)])
def test_a_rhino_rams_a_trukk_at_strength_8_and_takes_6(die, trukk, rhino):
    game = (
        Road()
        .unit("A1", "rhino", 20)
        .unit("B1", "trukk", 25.5)
        .rolling(armour=[die, die])
        .move("A1 ahead", 6)
    )
    assert (game["B1"].damage, game["A1"].damage, game.x("A1")) == (trukk, rhino, 21)


@pytest.mark.rule("ROAD-B7")
def test_a_ram_uses_the_touching_facings_and_goes_on_if_the_target_explodes():
    side_on = Road().unit("A1", "buggy", 20, 20).unit("B1", "rhino", 21, 24).rolling(armour=[4, 2])
    side_on.move("A1 left", 6, 6)
    assert (side_on["B1"].damage, side_on["A1"].damage) == (0, 1)
    from_behind = (
        Road().unit("A1", "buggy", 20).unit("B1", "rhino", 25).rolling(armour=[4, 2]).move("A1 ahead", 6, 6)
    )
    assert (from_behind["B1"].damage, from_behind["A1"].damage) == (1, 0)
    game = (
        Road()
        .unit("A1", "rhino", 20)
        .unit("B1", "buggy", 25)
        .rolling(armour=[6], damage=[5])
        .move("A1 ahead", 6)
    )
    assert (game["B1"].fate, game.x("A1")) == ("destroyed", 26)


@pytest.mark.rule("ROAD-B7", "ROAD-R3")
def test_a_rammer_fires_snap_shots_but_any_other_move_keeps_full_skill():
    for plan, hits in (("A1 ahead", 0), ("A1 left", 2)):
        game = Road().unit("A1", "rhino", 20).unit("B1", "buggy", 25).move(plan, 6)
        before = len(game.dice("armour"))
        assert len(game.rolling(to_hit=[3, 5]).shoot("A1 B1").dice("armour")) - before == hits


@pytest.mark.rule("ROAD-B7", "ROAD-B8", "ROAD-16")
@pytest.mark.parametrize(
    ("sheet", "upgrades", "shocks"),
    [("rhino", [], True), ("buggy", [], False), ("buggy", ["reinforced-ram"], True)],
)
def test_only_a_tank_or_a_ram_ploughs_through_a_squad(sheet, upgrades, shocks):
    game = Road().unit("A1", sheet, 20, upgrades=upgrades).unit("B1", "bikers", 25).rolling(morale=[6, 3])
    game.move("A1 ahead", 6, 6)
    assert (game.x("A1"), game["B1"].falling_back, game.at("B1") != (25, 24)) == (
        26 if shocks else 21,
        shocks,
        shocks,
    )


@pytest.mark.rule("ROAD-R17")
def test_flat_out_stops_at_an_enemy_and_does_not_ram_it():
    game = Road().unit("A1", "rhino", 20).unit("B1", "buggy", 26).rolling(speed=[6]).shoot("A1 flat")
    assert game.answer("A1 ahead").x("A1") == 21.5
    assert not game.told("collided")


@pytest.mark.rule("ROAD-15", "ROAD-R7")
def test_driving_into_terrain_stops_unless_it_penetrates():
    def driven(die):
        game = Road().unit("A1", "buggy", 20, upgrades=["red-paint"]).piece("barricade", 23)
        return game.rolling(armour=[die, 4]).move("A1 ahead", 6, 6)

    glanced, pierced = driven(4), driven(5)
    assert (glanced.x("A1"), glanced["A1"].damage, glanced["T1"].damage) == (20.2, 1, 1)
    assert (pierced.x("A1"), pierced["A1"].damage, pierced["T1"].damage) == (27, 1, 1)


@pytest.mark.rule("ROAD-R8")
@pytest.mark.parametrize("sheet", ["speeder", "windriders", "harpy", "gargoyles"])
def test_flyers_cross_terrain_but_cannot_land_on_it(sheet):
    over = Road().unit("A1", sheet, 20, models=1).piece("barricade", 23).move("A1 ahead", 6, 6, 6)
    short = Road().unit("A1", sheet, 20, models=1).piece("ruin", 27).move("A1 ahead", 6, 6, 6)
    assert over.x("A1") == 26
    assert 21 < short.x("A1") < 23
    assert not over.told("collided") + short.told("collided")


@pytest.mark.rule("ROAD-B10")
def test_red_paint_adds_an_inch_and_a_ram_two_armour():
    assert Road().unit("A1", "trukk", 20, upgrades=["red-paint"]).move("A1 ahead", 3, 3).x("A1") == 24
    game = Road().unit("A1", "trukk", 20, upgrades=["reinforced-ram"]).unit("B1", "buggy", 25)
    game.rolling(armour=[2, 5]).move("A1 ahead", 6, 6)
    assert (game["B1"].damage, game["A1"].damage) == (1, 0)


@pytest.mark.rule("ROAD-B7", "ROAD-B10")
def test_a_reinforced_ram_is_only_the_front_in_collisions_and_no_ram_passes_strength_10():
    game = Road(packed(vehicles={"rhino": {"armour": [13, 10, 10]}}))
    tank = game.unit("A1", "rhino", 20, upgrades=["reinforced-ram"])["A1"]
    assert [armour_of(game, tank, side, collision=True) for side in (FRONT, SIDE)] == [15, 10]
    assert (armour_of(game, tank, FRONT), ram_strength(game, tank, FRONT)) == (13, 10)


def test_a_ram_in_reach_is_on_the_menu():
    game = Road().unit("A1", "rhino", 20).unit("B1", "buggy", 24, 29).rolling(speed=[6]).run(StartMoves())
    assert game.answer("A1 ram b1").told("collided")[0].how == "rams"


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        ("4 left 30", Move(4, 30)),
        (" 4.5″, 30° RIGHT ", Move(4.5, -30)),
        ("4,5 ahead", Move(4.5)),
        ("3 inches forward", Move(3)),
        ("3", Move(3)),
        ("4 left", Move(4, 90)),
        ("30 left", Move(5, 30)),
        ("left 30", Move(5, 30)),
        ("3 up", Move(3, 90)),
        ("Down 20", Move(5, -20)),
        ("brake", Move(10, 180)),
        ("right 180", Move(10, 180)),
        ("left 350", Move(5, -10)),
        ("0 left 30", Move(0)),
        ("Stay facing back", Move(0, 0, 180)),
        ("face right", Move(0, 0, -90)),
    ],
)
def test_moves_as_people_type_them(typed, move):
    assert moves.read(typed, 5, brakes=True) == moves.read(str(move), 5, brakes=True) == move


@pytest.mark.parametrize(
    "typed", ["", "sideways", "-3 ahead", "4 left right", "6 ahead", "11 back", "1e9", "3 ahead!"]
)
def test_other_text_is_refused(typed):
    with pytest.raises(IllegalAnswerError):
        moves.read(typed, 5, brakes=True)


def test_the_suggested_plan_dodges_and_says_why_and_warns_of_a_ruinous_change():
    game = Road().unit("A1", "rhino", 4, 22).piece("ruin", 18).rolling(speed=[6]).run(StartMoves())
    drafter = game.drafter()
    [suggested] = drafter.chosen(drafter.plan.choices[0], drafter.picks(""))
    assert suggested.label.endswith("right") and suggested.detail.startswith("to avoid T1")
    assert "struck by T1 Ruin this turn" in drafter.review(drafter.picks("A1 ahead; A1 hold")).lines[0]
    assert drafter.review(drafter.picks("A1 brake")).warning == "A1 would be lost off the back."
    assert not game.answer().obeying().shoot("A1 flat").answer().scroll().told("collided")


def test_luck_counts_inches_and_hits():
    game = Road().unit("A1", "speeder", 20).unit("B1", "buggy", 40).move("A1 ahead", 2, 5)
    luck = GAME.luck(game.rolling(to_hit=[3, 2, 1]).shoot("A1 B1").events)
    assert [(one.what, one.rolled, round(one.expected, 2)) for one in luck] == [
        ("inches", 5, 4.47),
        ("hits", 1, 2),
    ]
