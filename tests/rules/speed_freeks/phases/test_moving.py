"""Trails, collisions, spins and the edge."""

import pytest
from pytest import approx

from rules.core.model import IllegalAnswerError
from rules.speed_freeks.phases.rounds import StartRound
from tests.rules.speed_freeks.builder import BIKE, TARGET, WAGON, brawl


def dice_against(game, *keys):
    return [len(game.rolled(f"against {key}")) for key in keys]


@pytest.mark.rule("SF-VRM-6", "SF-GEN-4", "R-11")
def test_a_move_gains_a_base_length_unless_the_nose_stops_on_the_end():
    assert brawl(A1=(5, 9, 0)).drive("A1", "long")["A1"].pose == approx((9 + 2 * WAGON, 9, 0))
    assert brawl(A2=(5, 9, 0)).drive("A2", "long")["A2"].pose == approx((9 + 2 * BIKE, 9, 0))
    game = brawl(A1=(5, 9, 0), route_end="nose").drive("A1", "corner left")
    assert game["A1"].pose == approx((5 + WAGON + 3, 12 - WAGON, 90))
    game = brawl(A1=(20, 10, 0), route_end="nose").drive("A1", "skid right, long")
    back = 2 * WAGON / 2**0.5
    assert game["A1"].pose == approx((26.4962 - back, 3.5038 + back, 315), abs=0.001)


@pytest.mark.rule("R-10", "SF-VRM-7", "SF-TRL-1")
def test_a_route_takes_every_point_until_the_basic_trails_run_out():
    with pytest.raises(IllegalAnswerError, match="must lay 3 trails"):
        brawl(A2=(3, 9, 0)).planner("A2", 3).read("long long")
    with pytest.raises(IllegalAnswerError, match="only 2 long trails"):
        brawl(A2=(3, 9, 0)).planner("A2", 3).read("3x long")
    assert brawl(A2=(3, 9, 0), stopping="allowed").drive("A2", "long", points=3)["A2"].pose[0] < 10
    basics = "turn left, turn right, bend left, bend right, short, short, long, long"
    assert brawl(A2=(3, 9, 0)).drive("A2", basics, points=10).told("moved")[0].route == basics


@pytest.mark.rule("SF-TRL-2", "SF-TRL-3")
def test_a_spe_trail_is_spent_for_the_mob_for_the_round():
    game = brawl(A2=(3, 5, 0), A3=(3, 9, 0), B2=(3, 13, 0)).drive("A2", "boost, long, long")
    with pytest.raises(IllegalAnswerError, match="already spent its boost"):
        game.planner("A3", 1).read("boost")
    assert game.planner("A3", 2).read("long long")
    assert game.planner("B2", 1).read("boost")
    assert game.do(StartRound()).planner("A3", 1).read("boost")


@pytest.mark.rule("SF-TRL-4", "R-13")
def test_a_klass_trail_takes_a_bolt_and_works_once_for_each_vehicle():
    game = brawl(A2=(3, 5, 0), A3=(3, 9, 0))
    with pytest.raises(IllegalAnswerError, match="needs a bolt"):
        game.planner("A2", 1).read("rokkit")
    with pytest.raises(IllegalAnswerError, match="only one Klass"):
        game.planner("A2", 2, bolt=True).read("rokkit, hairpin left")
    game.drive("A2", "rokkit", bolt=True).drive("A3", "rokkit", bolt=True)
    with pytest.raises(IllegalAnswerError, match="only one Klass"):
        game.do(StartRound()).planner("A2", 1, bolt=True).read("hairpin left")


@pytest.mark.rule("R-15")
def test_a_skid_on_basic_trails_is_tested_only_by_the_house_rule():
    assert not brawl(A2=(9, 9, 0)).drive("A2", "skid left, long").told("piloted")
    assert brawl(A2=(9, 9, 0), skids="tested").drive("A2", "skid left, long").told("piloted")[0].modifier == 1


@pytest.mark.rule("R-16")
def test_a_reverse_comes_first_and_the_rest_follow_it():
    with pytest.raises(IllegalAnswerError, match="first trail"):
        brawl(A2=(20, 9, 0)).drive("A2", "long, reverse")
    assert brawl(A2=(20, 9, 0)).drive("A2", "reverse, long")["A2"].pose == approx((14 - 2 * BIKE, 9, 0))
    assert brawl(A2=(20, 9, 0), reversing="forwards").drive("A2", "reverse, long")["A2"].pose == approx(
        (22, 9, 0)
    )


@pytest.mark.rule("SF-VRM-9", "SF-COL-1", "R-12")
def test_a_crash_ends_the_move_and_trails_laid_beyond_it_still_count():
    game = brawl(A2=(5, 9, 0), B2=(11, 9, 0)).drive("A2", "long, boost")
    assert game["A2"].pose == approx((11 - 2 * BIKE, 9, 0), abs=0.001)
    assert game.told("piloted")
    assert game.state.mobs[0].trails_spent == ["boost"]
    stopped = brawl(A2=(5, 9, 0), B2=(11, 9, 0)).drive("A2", "long", points=3)
    assert stopped.told("moved")[0].route == "long, short, short"


@pytest.mark.rule("R-18")
def test_the_house_rule_puts_every_collision_die_against_the_struck():
    assert dice_against(brawl(A2=(5, 9, 0), B2=(11, 9, 0)).drive("A2", "long"), "A2", "B2") == [1, 2]
    game = brawl(A2=(5, 9, 0), B2=(11, 9, 0), collisions="struck").drive("A2", "long")
    assert dice_against(game, "A2", "B2") == [0, 3]


@pytest.mark.rule("SF-COL-4", "SF-OBS-4", "R-19")
def test_friends_obstacles_and_terrain_all_stop_a_vehicle():
    assert dice_against(brawl(A2=(5, 9, 0), A3=(11, 9, 0)).drive("A2", "long"), "A2", "A3") == [1, 2]
    assert dice_against(brawl(A2=(5, 9, 0)).feature(11, 9).drive("A2", "long"), "A2", "T1") == [1, 0]
    game = brawl(A2=(20, 9, 180)).obstacle("X1", 14, 9).rolling(against_X1=[TARGET] * 2).drive("A2", "long")
    assert dice_against(game, "A2", "X1") == [1, 2]
    assert (game["X1"].lost, game.rolled("card"), game["A2"].pose[0]) == (
        True,
        [],
        approx(15 + BIKE, abs=0.001),
    )


@pytest.mark.rule("R-20")
def test_starting_in_contact_collides_only_when_driving_into_it():
    touching = {"A2": (9, 9, 0), "B2": (9 + 2 * BIKE, 9, 0), "B3": (9, 9 + 1.6536, 0)}
    assert not brawl(**touching).drive("A2", "reverse").told("collided")
    game = brawl(**touching).drive("A2", "long")
    assert [crash.struck for crash in game.told("collided")] == ["B2"]
    assert game["A2"].pose == approx((9, 9, 0), abs=0.001)


@pytest.mark.rule("R-21")
def test_two_contacts_at_once_are_both_resolved_but_the_edge_wins_a_tie():
    game = brawl(A1=(5, 9, 0), B2=(14, 10, 0), B3=(14, 8, 0)).drive("A1", "long")
    assert [crash.struck for crash in game.told("collided")] == ["B2", "B3"]
    game = brawl(A2=(39, 9, 0)).obstacle("X1", 45, 9).drive("A2", "long")
    assert (game["A2"].lost, game.told("collided")) == ("edge", [])


@pytest.mark.rule("SF-PIL-4", "R-24")
def test_a_spin_stops_at_what_it_touches_and_the_spinner_is_the_one_struck():
    game = brawl(A1=(5, 9, 0), B2=(17.5, 12, 0)).rolling(piloting=[8], spin=[7]).drive("A1", "boost")
    assert 0 < game["A1"].pose[2] < 90
    assert dice_against(game, "A1", "B2") == [2, 1]
    game = brawl(A2=(5, 9, 0), B1=(12, 10.5, 0)).rolling(piloting=[8], spin=[7]).drive("A2", "boost")
    assert (len(game.told("collided")), game["A2"].pose[2] < 10) == (1, True)


@pytest.mark.rule("SF-EDG-1")
def test_any_part_over_the_edge_at_any_instant_destroys_it():
    assert brawl(A2=(9, 3, 270)).drive("A2", "hairpin left", bolt=True)["A2"].lost == "edge"
    assert not brawl(A2=(9, 0.8268, 0)).drive("A2", "long")["A2"].lost
    game = brawl(A2=(9, 1, 0)).rolling(piloting=[8], spin=[5]).drive("A2", "boost")
    assert (game["A2"].lost, game.rolled("explosion")) == ("edge", [])


@pytest.mark.rule("R-22", "SF-SCN-BRAWL-4", "R-38")
def test_a_move_goes_collision_test_then_one_nest_roll_unless_it_is_destroyed():
    def position():
        return brawl(A2=(5, 9, 0)).obstacle("X1", 12, 9).obstacle("X2", 10, 12).rolling(hazard=[1])

    game = position().drive("A2", "boost")
    assert [event.kind for event in game.events] == ["moved", "collided", "piloted", "suffered"]
    assert (game.rolled("hazard"), game["A2"].damage) == ([1], 1)
    game = position().set("A2", damage=5).rolling(against_A2=[TARGET]).drive("A2", "boost")
    assert [event.kind for event in game.events] == ["moved", "collided", "destroyed"]
    assert not brawl(A2=(5, 9, 0)).obstacle("X1", 12, 13).drive("A2", "long").rolled("hazard")
