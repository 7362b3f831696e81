"""The running order, and what lasts from one lap or turn to the next."""

import pytest

from rules.pit_race.course import running_order
from rules.pit_race.handling import most_gas, most_thrust
from rules.pit_race.phases.turns import Round, last_round
from tests.rules.pit_race.builder import Race, race
from tests.rules.pit_race.test_pit import FULL, cross_the_line, skip


@pytest.mark.rule("PIT-H1")
@pytest.mark.parametrize(("first", "second"), ["AB", "BA"])
@pytest.mark.parametrize("pose", [(6, 33, 270), (9, 34.5, 270), (6, 28, 270)])
def test_a_vehicle_that_has_left_the_pit_leads_one_in_its_bay(first, second, pose):
    game = race().pit(first).pit(second).turn(first).put(**{first: pose})
    assert running_order(game) == [game[first].seat, game[second].seat]
    game.state.round = last_round(game)
    assert game.do(Round()).state.outcome.winners == [game[first].seat]


@pytest.mark.rule("PIT-H1")
def test_of_two_in_the_pit_the_one_who_leaves_sooner_leads_and_both_lead_one_still_to_come():
    game = Race("trukk", "trukk", "trukk").pit("B", FULL).pit("C").put(A=(18, 40, 180)).set("A", passed=3)
    assert running_order(game) == [2, 1, 0]
    assert running_order(game.put(A=(12, 26, 270))) == [0, 2, 1]


@pytest.mark.rule("PIT-4")
@pytest.mark.parametrize("mobs", [2, 4, 6])
def test_every_mob_has_one_turn_a_round(mobs):
    game = Race(*["bike"] * mobs)
    game.state.round = last_round(game) - 2
    assert [asked.seat for asked in game.do(Round()).asked if asked.kind == "steer"] == game.state.order * 2
    assert sorted(game.state.order) == list(range(mobs))


@pytest.mark.rule("PIT-2")
def test_each_mob_has_a_bay_of_its_own_inside_the_pit():
    game = Race(*["bike"] * 6)
    bays = {game.pit(key)[key].pose[:2] for key in "ABCDEF"}
    assert len(bays) == 6 and all(0 < x < 12 and 36 < y < 48 for x, y in bays)


@pytest.mark.rule("PIT-11")
def test_each_lap_brings_a_new_choice_of_whether_to_pit():
    game = cross_the_line(skip(race(laps="3")))
    assert not game.seen("pitted")
    assert len(game.pit("A").seen("pitted")) == 1


@pytest.mark.rule("PIT-14")
def test_gas_and_go_gives_fuel_and_nothing_else():
    game = race().set("A", dry=True, jammed=True).pit("A")
    assert game.drives("A") and (most_gas(game["A"]), game["A"].jammed) == (12, True)


@pytest.mark.rule("PIT-20")
def test_a_stop_on_one_lap_does_not_fuel_the_lap_after_next():
    game = cross_the_line(skip(race(laps="3").pit("A").turn("A")))
    assert most_gas(game["A"]) == 12
    cross_the_line(skip(game, passed=7))
    assert (most_gas(game["A"]), most_thrust(game, game["A"], 0)) == (0, 12)


@pytest.mark.rule("PIT-R2")
def test_the_tank_lasts_from_a_skipped_stop_until_the_line():
    game = skip(race()).put(A=(10, 10, 0)).turn("A", "12")
    assert game.seen("moved")[-1].how == "gas" and not game["A"].dry
    assert cross_the_line(game)["A"].dry and game["A"].pose[0] == pytest.approx(42)


@pytest.mark.rule("PIT-21")
def test_a_draft_lasts_for_one_move():
    game = race().set("A", drafting=True).rolling(draft__gas=[3, 4]).turn("A", "19")
    assert game["A"].pose[0] == pytest.approx(29)
    assert (most_gas(game.turn("A")["A"]), len(game.seen("drafted"))) == (12, 1)


@pytest.mark.rule("PIT-B4")
def test_each_turn_starts_its_thrust_tests_afresh():
    game = race().turn("A", "1/3/3").turn("A", "1/3")
    assert [event.needing for event in game.seen("thrust_tested")] == ["7 or less", "6 or less", "7 or less"]


@pytest.mark.rule("PIT-R9")
@pytest.mark.parametrize(("service", "aboard"), [("gas-and-go", "A3"), (FULL, "A5")])
def test_a_rider_who_is_down_is_swapped_only_at_a_full_repair(service, aboard):
    game = race().set("A3", state="down").pit("A", service).turn("A").turn("A")
    assert [key for key in ("A3", "A5") if game[key].where == "aboard"] == [aboard]


@pytest.mark.rule("PIT-15")
def test_the_usual_order_swaps_a_wounded_rider_for_one_who_is_better_at_his_post():
    game = race().set("A1", flesh_wounds=1).set("A2", flesh_wounds=1).pit("A", FULL).turn("A").turn("A")
    assert (game["A"].driver, game["A"].gunner, game["A2"].where) == ("A1", "A5", "pit")
