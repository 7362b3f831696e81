"""Tests, turns, jumps, terrain and going out of control."""

from fractions import Fraction
from math import cos, dist, sin

import pytest

from rules.core.board.shapes import overlap
from rules.core.engine import combat
from rules.core.model import IllegalAnswerError
from rules.grand_prix import odds
from rules.grand_prix.phases.mishaps import LoseControl, Settle
from rules.grand_prix.phases.rounds import StartPhase
from rules.grand_prix.planning.forecast import forecast
from rules.grand_prix.position import base_of, track_of
from tests.rules.grand_prix.builder import STOCK, Race, team


def alone(vehicle="marine-bike", **fields):
    return Race(vehicle).put("A", 20, 40, **{"speed": 18, **fields}).put("B", 20, 180)


def on_the_bowl(*pose, vehicle="marine-bike", **fields):
    return Race(vehicle, content=STOCK).put("A", *pose, **fields).put("B", 10, 30)


@pytest.mark.rule("GP-17")
@pytest.mark.parametrize(("roll", "mishaps"), [(4, 0), (3, 1)])
def test_a_test_must_reach_the_gear(roll, mishaps):
    race = alone(gear=4).rolling(test=[roll]).drive(1, A="left")
    assert len(race.told("lost_control")) == mishaps


@pytest.mark.rule("GP-5", "GP-R6")
def test_example_1_three_skill_points_make_a_3_a_6():
    race = (
        alone(team("marine-bike", skill=4), gear=6).orders("A", skill="3").rolling(test=[3]).drive(A="left")
    )
    assert (race["A"].team.pools["skill"], race.told("lost_control")) == (1, [])
    assert race["A"].pose[2] == pytest.approx(57.3, abs=0.01)
    assert race.next_round()["A"].team.pools["skill"] == 1


@pytest.mark.rule("GP-5")
@pytest.mark.parametrize(("held", "order", "left"), [(2, "always", 2), (4, "2", 4), (4, "always", 1)])
def test_skill_points_are_spent_only_if_they_close_the_gap_within_the_order(held, order, left):
    race = alone(team("marine-bike", skill=held), gear=6).orders("A", skill=order).rolling(test=[3])
    assert race.drive(1, A="left")["A"].team.pools["skill"] == left
    assert bool(race.told("lost_control")) == (left == held)


@pytest.mark.rule("GP-18")
@pytest.mark.parametrize(("first", "second", "passed"), [(6, 4, True), (6, 3, False), (5, 6, False)])
def test_example_6_a_seven_is_a_six_and_then_a_four(first, second, passed):
    race = alone(gear=6).rolling(test=[first], second=[second]).drive(1, A="tight left")
    assert [(event.need, event.passed) for event in race.told("tested")] == [(7, passed)]


@pytest.mark.rule("GP-R4")
def test_a_need_of_one_is_not_rolled_and_one_above_seven_is_seven():
    assert alone(gear=1).drive(A="left").dice("test") == []
    race = alone(team("marine-bike", skill=2, damage=[5, 5]), gear=6).orders("A", skill="2").rolling(test=[5])
    assert race.drive(A="tight left").tests() == [("tight turn", 7)]
    assert (race["A"].team.pools["skill"], race.told("lost_control")) == (0, [])


@pytest.mark.rule("GP-19", "GP-20")
@pytest.mark.parametrize(
    ("route", "radius", "need", "turned"), [("left", 24, 4, 57.3), ("tight left", 12, 5, 114.6)]
)
def test_example_5_the_radius_is_the_speed_or_half_of_it(route, radius, need, turned):
    race, angle = alone(gear=4, speed=24).drive(A=route), 24 / radius
    assert race["A"].pose == pytest.approx(
        (20 + radius * sin(angle), 40 + radius * (1 - cos(angle)), turned), abs=0.01
    )
    assert [test[1] for test in race.tests()] == [need]
    with pytest.raises(IllegalAnswerError, match='tightest radius is 12"'):
        alone(speed=24).planner("A").read("left 6 radius 11")


@pytest.mark.rule("GP-19")
def test_the_test_is_taken_where_the_turn_begins():
    assert alone(speed=24).drive(1, A="straight 6, left").tests() == []
    assert alone(speed=24).drive(1, A="left")["A"].pose[2] == pytest.approx(14.3, abs=0.05)


def test_the_worked_odds():
    def chance(route, vehicle="marine-bike", **fields):
        race = alone(vehicle, **fields)
        return forecast(race, race["A"], race.planner("A").route(route)).chance

    assert [chance("left", gear=gear) for gear in range(1, 7)] == [Fraction(n, 6) for n in range(6, 0, -1)]
    assert (combat.chance(7), chance("tight left", gear=4)) == (Fraction(1, 12), Fraction(1, 3))
    assert [odds.take_off(gear) for gear in range(1, 7)] == [Fraction(n, 6) for n in range(6)]
    assert chance("jump", "jetbike", gear=4) == Fraction(1, 4)


@pytest.mark.rule("GP-R5")
@pytest.mark.parametrize(
    ("route", "tests"),
    [
        ("easy left 4, straight 4, left 4, left 4 radius 50", ["turn"]),
        ("left 4, right 4, left 4", ["turn"] * 3),
        ("left 4, tight left 4", ["turn", "tight turn"]),
        ("tight left 4, left 4, tight left 4", ["tight turn"]),
    ],
)
def test_one_test_covers_a_side_until_it_changes_or_tightens(route, tests):
    assert [why for why, _ in alone().drive(A=route).tests()] == tests


@pytest.mark.rule("GP-R5", "GP-B2", "GP-H2")
def test_a_failed_turn_runs_straight_for_the_phase_and_then_the_route_is_picked_up():
    assert alone().rolling(test=[1]).drive(1, A="left")["A"].pose == pytest.approx((26, 40, 0))
    race = on_the_bowl(63, 16, speed=18).rolling(test=[1]).drive(A="left")
    assert len(race.tests()) == len(race.told("route_given")) == 2
    given, picked_up = (event.words("AB") for event in race.told("route_given"))
    assert (given, "so I steer" in picked_up) == ("-# A's route: left 18.", True)
    assert race["A"].pose[2] > 30


@pytest.mark.rule("GP-H2", "GP-H1")
def test_a_table_that_asks_each_time_overrides_standing_orders():
    race = Race(team("marine-bike", skill=3), asking="always").put("A", 20, 40, speed=18)
    assert race.rolling(test=[2]).drive(A="left").options("A") == ["yes", "no"]
    assert race.answer(A="no").asked("A").hint.startswith('Drive 12"')
    assert race.answer(A="right")["A"].pose[2] > 300


@pytest.mark.rule("GP-R5")
def test_curving_after_going_out_of_control_takes_a_new_test():
    race = on_the_bowl(56, 40, 170, speed=24, gates=2).rolling(test=[6, 1]).drive(A="easy right")
    assert [why for why, _ in race.tests()][:2] == ["turn", "ground"]
    assert any("turn" in why for why, _ in race.tests()[2:])


@pytest.mark.rule("GP-B2")
@pytest.mark.parametrize(
    ("dice", "pose", "gear", "left", "damage"),
    [
        ({"ooc": [1]}, (20, 40, 0), 3, 18, []),
        ({"ooc": [2], "side": [1]}, (20, 42, 0), 3, 18, []),
        ({"ooc": [3]}, (20, 40, 0), 2, 9, []),
        ({"ooc": [4], "side": [2]}, (20, 40, 315), 3, 18, []),
        ({"ooc": [5], "slide": [4], "heading": [200]}, (24, 40, 200), 1, 0, []),
        ({"ooc": [6], "slide": [2], "heading": [90], "damage": [3]}, (22, 40, 90), 1, 0, [3]),
    ],
)
def test_the_table_for_going_out_of_control(dice, pose, gear, left, damage):
    race = alone().rolling(**dice).run(LoseControl(seat=0))
    assert race["A"].pose == pytest.approx(pose)
    assert (race["A"].gear, race["A"].left, race.damage("A")) == (gear, left, damage)


@pytest.mark.rule("GP-B2")
def test_a_slide_in_a_turn_goes_outwards():
    assert alone().rolling(test=[1], ooc=[2]).drive(1, A="left")["A"].pose == pytest.approx((26, 38, 0))
    assert alone().rolling(test=[1], ooc=[2]).drive(1, A="right")["A"].pose == pytest.approx((26, 42, 0))


@pytest.mark.rule("GP-22", "GP-23")
def test_a_jump_from_the_ramp_clears_rubble_and_vehicles_and_ends_in_a_test():
    race = (
        on_the_bowl(61, 45, 180, speed=22).put("B", 53, 45, 180).rolling(jump=[2]).drive(A="straight 3, jump")
    )
    assert race["A"].pose == pytest.approx((39, 45, 180))
    assert (race.tests(), race.told("collided"), race["A"].airborne) == ([("landing", 3)], [], False)


@pytest.mark.rule("GP-22", "GP-R8")
def test_a_missed_jump_only_leaves_it_on_the_ground():
    race = on_the_bowl(61, 45, 180, vehicle=team("buggy", passenger=True), speed=12).rolling(jump=[3])
    race.drive(A="straight 3, jump")
    assert ("ground", 2) in race.tests()
    assert not race.told("lost_control")
    race = on_the_bowl(61, 45, 180, vehicle=team("buggy", skill=2), speed=22).rolling(jump=[4])
    assert race.orders("A", skill="2").drive(A="straight 3, jump").tests() == [("landing", 3)]


@pytest.mark.rule("GP-24", "GP-R8")
def test_only_a_skimmer_jumps_with_no_ramp_and_nobody_turns_in_the_air():
    assert alone("jetbike").drive(1, A="jump")["A"].airborne
    with pytest.raises(IllegalAnswerError, match="on a ramp"):
        alone().planner("A").read("jump")
    with pytest.raises(IllegalAnswerError, match="no turning in the air"):
        alone("jetbike").planner("A").read("jump, left")


@pytest.mark.rule("GP-23", "GP-B2")
def test_a_bad_landing_adds_one_and_a_seven_is_two_damage_rolls():
    race = alone("jetbike").rolling(test=[1], ooc=[6], damage=[1, 1, 3, 3]).drive(A="jump")
    assert (race.damage("A"), race["A"].stopped) == ([1, 3], True)


@pytest.mark.rule("GP-23", "GP-B4")
def test_coming_down_on_a_vehicle_rams_it_at_the_movers_speed():
    race = alone("jetbike").put("B", 38, 40, speed=15).drive(A="jump")
    assert [event.closing for event in race.told("collided")] == [18]
    assert not overlap(base_of(race, race["A"]), base_of(race, race["B"]))


@pytest.mark.rule("GP-H3")
def test_a_skimmer_that_lands_in_the_infield_crashes_and_one_that_clears_it_passes_no_gate():
    race = on_the_bowl(55, 17, 90, vehicle="jetbike", speed=12).drive(A="jump")
    assert (len(race.damage("A")), track_of(race).room(base_of(race, race["A"])) >= -0.001) == (3, True)
    race = on_the_bowl(55, 20, 90, vehicle="jetbike", speed=20).drive(A="jump")
    assert (race["A"].pose[1], race["A"].gates) == (pytest.approx(40), 1)


@pytest.mark.rule("GP-H3")
def test_going_out_of_control_in_the_air_waits_for_the_landing():
    race = alone("jetbike").put("B", 8, 40, gear=1, speed=6).orders("B", shoot="always")
    race.rolling(to_hit=[6], penetration=[6], ooc=[5], slide=[1]).drive(A="jump", B="straight")
    assert (race["A"].pose[0], race["A"].stopped) == (pytest.approx(39), True)


@pytest.mark.rule("GP-26", "GP-R16", "GP-B8")
def test_each_piece_of_difficult_terrain_is_tested_once_a_round_even_by_a_skimmer():
    race = on_the_bowl(55, 45, 180, vehicle="jetbike", speed=18).rolling(test=[2]).drive(A="straight")
    assert (race.tests(), len(race.told("lost_control"))) == ([("ground", 3)], 1)
    race = on_the_bowl(20, 2, speed=18).drive(A="straight")
    assert race.tests() == [("ground", 3)]
    assert race.next_round().straight_round().tests("A") == [("ground", 3)] * 2


@pytest.mark.rule("GP-H4")
@pytest.mark.parametrize(("y", "tests"), [(48.4, 1), (48.6, 0)])
def test_any_part_of_the_base_touches_terrain(y, tests):
    assert len(on_the_bowl(55, y, 180, speed=12).drive(A="straight").tests()) == tests


@pytest.mark.rule("GP-27", "GP-R10")
@pytest.mark.parametrize(("roll", "heading"), [(1, 180.5), (91, 270.5), (180, 359.5)])
def test_a_crash_rebounds_half_the_unspent_move_and_rolls_damage_for_each_gear(roll, heading):
    race = (
        on_the_bowl(45, 18.75, 90, speed=20, gates=0)
        .rolling(rebound=[roll], damage=[1, 3, 5])
        .drive(A="straight")
    )
    assert race["A"].pose[2] == pytest.approx(heading)
    assert dist(race["A"].pose[:2], (45, 22.75)) == pytest.approx(8, abs=0.02)
    assert (race.damage("A"), race["A"].stopped, race["A"].gear) == ([1, 3, 5], False, 3)


@pytest.mark.rule("GP-R10")
def test_a_second_solid_contact_only_stops_it():
    race = on_the_bowl(45, 18.75, 90, speed=20).put("B", 45, 16, stopped=True).rolling(rebound=[91])
    race.drive(A="straight")
    assert (race["A"].stopped, len(race.damage("A")), race.told("struck")) == (True, 3, [])


@pytest.mark.rule("GP-B8", "GP-R9")
def test_the_fence_stops_a_vehicle_unharmed_and_it_sets_off_any_way_in_first():
    race = on_the_bowl(40, 8, 270, gear=5, speed=20).drive(A="straight")
    assert (race["A"].pose[1], race["A"].gear, race.damage("A")) == (pytest.approx(1.25, abs=0.01), 1, [])
    assert race.next_round().options("A") == ["1"]
    with pytest.raises(IllegalAnswerError, match="has stopped"):
        race.answer(B="3").planner("B").read("face 90")
    race.answer(A="face 90", B="tight right")
    assert (race["A"].pose, race["A"].stopped) == (pytest.approx((40, 7.25, 90), abs=0.01), False)


@pytest.mark.rule("GP-R9", "GP-27")
def test_a_stopped_vehicle_is_solid_and_takes_one_hit():
    race = alone("buggy").put("B", 30, 40, 90, gear=1, stopped=True).rolling(rebound=[91]).drive(A="straight")
    assert [(event.seat, event.strength) for event in race.told("struck")] == [(1, 7)]
    assert (len(race.damage("A")), race["A"].pose[2]) == (3, pytest.approx(180.5, abs=0.5))


@pytest.mark.rule("GP-R9", "GP-R11")
def test_a_vehicle_on_the_grid_is_not_solid():
    race = Race("buggy", "buggy", "buggy", content=STOCK, dice={"play_order": [1, 2, 3]}).straight_round()
    assert [(event.seat, event.other, event.round) for event in race.told("collided")] == [(2, 0, 1)]
    assert not race.told("crashed")


@pytest.mark.rule("GP-R5")
def test_a_passed_turn_lapses_with_the_round_and_with_any_loss_of_control():
    race = alone().drive(A="left").next_round().answer(A="3", B="3").answer(A="left", B="straight")
    assert race.tests("A") == [("turn", 3)] * 2
    race = alone().drive(1, A="left").run(LoseControl(seat=0), StartPhase(phase=2))
    assert race.tests("A") == [("turn", 3)] * 2


@pytest.mark.rule("GP-B2")
def test_a_slide_goes_outwards_from_a_turn_that_was_passed_too():
    race = alone().drive(1, A="left")
    before = race["A"].pose[1]
    assert race.rolling(ooc=[2], side=[1]).run(LoseControl(seat=0))["A"].pose[1] < before - 1.5


@pytest.mark.rule("GP-22")
@pytest.mark.parametrize(("roll", "flies"), [(2, True), (3, False)])
def test_taking_off_needs_a_roll_under_the_gear(roll, flies):
    assert alone("jetbike").rolling(jump=[roll]).drive(1, A="jump")["A"].airborne == flies


@pytest.mark.rule("GP-H3")
def test_the_fence_ends_a_jump_and_leaves_no_loss_of_control_owing():
    race = alone("jetbike").put("A", 188, 40, speed=18).drive(1, A="jump")
    race.run(LoseControl(seat=0), StartPhase(phase=2), Settle(seat=0))
    assert (race["A"].stopped, race.told("lost_control")) == (True, [])


@pytest.mark.rule("GP-B8")
def test_the_dust_bowl():
    track = STOCK.tracks["dust-bowl"]
    assert (track.board, track.circuit().spine) == ((0, 0, 96, 60), ((33, 30), (63, 30)))
    assert (track.infield, track.outer, round(track.length(16), 1)) == (6, 26, 160.5)
    assert (track.ramps, track.rubble) == (((56, 42, 59, 48),), ((46, 38, 51, 48),))


def test_the_story_says_once_a_round_that_the_bot_is_steering():
    race = on_the_bowl(63, 16, speed=18).rolling(test=[1, 1]).drive(A="left")
    assert [bool(event.words("AB")) for event in race.told("route_given")] == [True, True, False]
    assert race.next_round()["A"].picked_up == 0
