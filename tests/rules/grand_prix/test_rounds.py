"""The grid, gears, speeds and phases."""

from fractions import Fraction
from statistics import mean

import pytest

from rules.core.content.packs import merging
from rules.core.engine.setup import Entrant, Setup
from rules.core.model import RefusedError
from rules.grand_prix.content.parts import Speed
from tests.rules.grand_prix.builder import GAME, STOCK, Race, team


@pytest.mark.rule("GP-10")
def test_up_to_six_start_in_random_order_in_rows_of_two():
    race = Race(*["buggy"] * 6, content=STOCK, dice={"grid": [6, 2, 1, 3, 1]})
    assert [race[letter].pose[:2] for letter in "FBAECD"] == [(x, y) for x in (45, 39, 33) for y in (17, 11)]
    with pytest.raises(RefusedError, match="2 to 6"):
        GAME.settle(Setup(mode="grand-prix", entrants=[Entrant()] * 7), STOCK)


@pytest.mark.rule("GP-11", "GP-R1")
def test_play_order_is_initiative_and_a_die_with_ties_rolled_again():
    # 2+6, 4+4 and 6+1. Then 2+6 against 4+1.
    race = Race("buggy", "marine-bike", "reaver", dice={"play_order": [6, 4, 1, 6, 1]})
    assert race.state.order == [0, 1, 2]
    assert Race("buggy", "marine-bike", "reaver", dice={"play_order": [3, 3, 3]}).state.order == [2, 1, 0]


@pytest.mark.rule("GP-12", "GP-R2")
def test_round_one_is_in_first_gear_and_then_a_shift_is_free():
    race = Race()
    assert [(event.gear, event.speed) for event in race.told("speed_rolled")] == [(1, 6), (1, 6)]
    race.straight_round()
    assert race.options("A") == ["1", "2"]
    race.put("A", 20, 40, gear=4).put("B", 20, 60, gear=6).next_round()
    assert (race.options("A"), race.options("B")) == (["2", "3", "4", "5"], ["4", "5", "6"])
    race.answer(A="5", B="5")
    assert (race["A"].gear, race["B"].gear, race.tests()) == (5, 5, [])


@pytest.mark.rule("GP-13", "GP-B1")
def test_the_four_classes():
    table = {key: (*one.speeds, one.armour, one.length, one.width) for key, one in STOCK.classes.items()}
    assert table == {
        "bike": ("6", "6+2D6", "8+3D6", "12+3D6", "14+3D6", "16+3D6", 10, 2.5, 1),
        "normal": ("5", "4+2D6", "6+3D6", "10+3D6", "13+3D6", "16+3D6", 10, 4, 2.5),
        "skimmer": ("6", "7+2D6", "9+3D6", "13+3D6", "16+3D6", "18+3D6", 10, 2.5, 1.5),
        "tank": ("4", "2+2D6", "6+2D6", "9+2D6", "12+2D6", "14+2D6", 12, 5, 3),
    }
    race = Race("marine-bike", "buggy", "jetbike").put("A", 20, 20).put("B", 20, 40).put("C", 20, 60)
    race.next_round().answer(A="3", B="3", C="3")
    assert [racer.speed for racer in race.state.racers] == [17, 15, 18]


@pytest.mark.rule("GP-14")
def test_example_3_a_bike_in_third_must_move_19():
    race = Race().put("A", 20, 40).put("B", 20, 60, gear=1).rolling(speed=[3, 2, 6]).next_round()
    race.answer(A="3", B="1").answer(A="straight 4", B="straight")
    assert race["A"].pose == pytest.approx((39, 40, 0))
    rolls = Speed.read("8+3D6").rolls()
    assert (Fraction(rolls.count(19), len(rolls)), mean(rolls)) == (Fraction(1, 8), 18.5)


@pytest.mark.rule("GP-B1")
def test_speed_is_never_below_three():
    race = Race(team("buggy", damage=[3, 3]))
    assert race["A"].speed == 3


@pytest.mark.rule("GP-15")
@pytest.mark.parametrize(
    ("phases", "gone"), [(1, [6, 6, 6]), (2, [6, 12, 12]), (5, [6, 12, 30]), (6, [6, 12, 35])]
)
def test_example_4_each_drops_out_when_its_distance_is_used(phases, gone):
    race = Race("marine-bike", "buggy", "jetbike").put("A", 20, 20, speed=6).put("B", 20, 40, speed=12)
    race.put("C", 20, 60, speed=35).drive(phases, A="straight", B="straight", C="straight")
    assert [racer.pose[0] - 20 for racer in race.state.racers] == pytest.approx(gone)


@pytest.mark.rule("GP-15", "GP-R1")
@pytest.mark.parametrize(
    ("behind", "order", "collides"),
    [(7, [0, 1], False), (5, [1, 0], True), (6, [1, 0], False), (6, [0, 1], True)],
)
def test_the_slower_moves_first_and_play_order_breaks_ties(behind, order, collides):
    race = Race().put("A", 20, 40, speed=behind).put("B", 25, 40, speed=6)
    race.state.order = order
    assert bool(race.drive(1, A="straight", B="straight").told("collided")) == collides


@pytest.mark.rule("GP-16")
def test_a_passenger_costs_speed_above_first_gear_and_helps_tests():
    race = Race(team("buggy", passenger=True), "buggy")
    assert (race["A"].speed, race["B"].speed) == (5, 5)
    race.put("A", 20, 20).put("B", 20, 60).next_round().answer(A="3", B="3")
    assert (race["A"].speed, race["B"].speed) == (14, 15)
    race.answer(A="left", B="left")
    assert (race.tests("A"), race.tests("B")) == ([("turn", 2)], [("turn", 3)])


@pytest.mark.rule("GP-21", "GP-R3")
@pytest.mark.parametrize(("roll", "gear", "mishaps"), [(5, 3, 0), (4, 4, 1)])
def test_braking_is_tested_in_the_old_gear(roll, gear, mishaps):
    race = (
        Race()
        .put("A", 20, 40, gear=5)
        .put("B", 20, 60)
        .rolling(test=[roll])
        .next_round()
        .answer(A="3", B="3")
    )
    assert (race.tests(), race["A"].gear, len(race.told("lost_control"))) == ([("braking", 5)], gear, mishaps)


@pytest.mark.rule("GP-8", "GP-R6")
def test_a_turbo_goes_straight_first_and_adds_nothing_to_the_radius():
    race = Race(team("marine-bike", turbo=2)).put("A", 20, 40).put("B", 20, 160)
    race.rolling(turbo=[4, 5]).next_round()
    assert race.options("A") == ["1", "2", "3", "4", "1t", "2t", "3t", "4t"]
    assert race.options("B") == ["1", "2", "3", "4"]
    race.answer(A="3t", B="3").answer(A="left", B="straight")
    assert race["A"].pose == pytest.approx((20 + 9 + 17 * 0.8415, 40 + 17 * 0.4597, 57.3), abs=0.01)
    assert race["A"].team.pools["turbo"] == 1


@pytest.mark.rule("GP-R6", "GP-R1")
def test_a_turbo_moves_before_anyone_and_collides_at_the_usual_speed():
    race = Race().put("A", 20, 40, speed=20, turbo=12).put("B", 28, 40, speed=8)
    [collision] = race.drive(0, A="straight", B="straight").told("collided")
    assert (collision.closing, race["A"].left, race["B"].pose[0]) == (12, 20, 28)


@pytest.mark.rule("GP-H1")
def test_orders_are_secret_and_at_once_unless_the_table_wants_the_printed_order():
    race = Race().put("A", 20, 40).put("B", 20, 60).next_round().answer(A="4")
    assert [(d.secret, d.answer) for d in race.view(1).state.decisions] == [(True, None), (True, None)]
    assert race["A"].gear == 3

    race = Race(declaring="printed").put("A", 20, 40).put("B", 20, 60).rolling(play_order=[1, 6]).next_round()
    asked = []
    for text in ("4", "3", "straight", "straight"):
        [decision] = race.state.decisions
        asked.append((decision.seat, decision.secret, len(race.told("speed_rolled"))))
        race.answer(**{"AB"[decision.seat]: text})
    assert asked == [(1, False, 2), (0, False, 3), (0, False, 4), (1, False, 4)]


@pytest.mark.rule("GP-R14")
def test_a_tank_races_only_by_pack_and_its_armour_is_twelve():
    assert "tank" not in {vehicle.chassis for vehicle in STOCK.vehicles.values()}
    wagon = {
        "name": "Wagon",
        "price": 90,
        "chassis": "tank",
        "initiative": 2,
        "aim": 2,
        "weapons": ["rokkit"],
    }
    content = merging.merged(GAME, [{"vehicles": {"wagon": wagon}}])
    race = Race("wagon", team("reaver", upgraded=True), content=content).orders("B", shoot="always")
    race.put("A", 50, 14, gear=1).put("B", 36, 14, gear=1, speed=6).rolling(to_hit=[6], penetration=[4])
    [struck] = race.drive(B="straight").told("struck")
    assert (struck.strength, struck.rattled, struck.through) == (8, True, 0)
