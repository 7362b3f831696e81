from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from pytest import approx

from rules.core.model import IllegalAnswerError
from rules.pit_race.gunnery import volleys
from rules.pit_race.handling import most_gas, most_thrust
from rules.pit_race.phases.pit import PitStop
from tests.rules.pit_race.builder import FAIL, race

FULL = "full-repair"


def skip(game, passed=3):
    return game.put(A=(15, 27, 270)).set("A", passed=passed).drive("A", "/6")


def cross_the_line(game, route="12"):
    return game.put(A=(30, 10, 0)).drive("A", route)


@pytest.mark.rule("PIT-2", "PIT-11", "PIT-R1")
def test_touching_the_pit_puts_a_vehicle_in_its_own_bay_and_ends_its_turn():
    game = race().put(A=(20, 37, 180), B=(30, 44, 180)).set("A", passed=3).set("B", passed=3)
    assert not game.drive("A", "5")["A"].stay
    game.answering("pick a target", None).turn("A", "2/12")
    assert game["A"].pose[:2] == (9, 38) and not game.seen("thrust_tested") and not game.seen("shot")
    assert game.drive("B", "12/12")["B"].pose[:2] == (3, 38)


@pytest.mark.rule("PIT-R1")
def test_the_pit_is_a_harmless_wall_to_a_forced_move_or_a_second_stop():
    game = race().put(A=(18, 40, 180)).set("A", passed=3).rolling(thrust=FAIL).drive("A", "/L5 12")
    assert not game["A"].stay and game["A"].pose[0] == approx(14, abs=0.01)
    game.pit("A").turn("A").put(A=(18, 40, 180)).drive("A", "/12")
    assert len(game.seen("pitted")) == 1 and not game.seen("damaged")
    skip(game).set("A", passed=7).pit("A")
    assert len(game.seen("pitted")) == 2


@pytest.mark.rule("PIT-12", "PIT-24")
def test_nobody_in_the_pit_attacks_or_is_attacked():
    game = race().pit("A").put(B=(15, 40, 180), B5=(12.6, 38)).answering("board or not", "A")
    assert not any(volleys(game, body) for body in game.state.bodies.values())
    game.turn("B", "12")
    assert not game.seen("collided") and not game.seen("boarded")


@pytest.mark.rule("PIT-12", "PIT-B10")
def test_a_vehicle_leaves_by_the_exit_or_the_nearest_free_spot():
    assert race().pit("A").turn("A")["A"].pose == (6, 33, 270)
    game = race().pit("A").put(B=(6, 33, 270)).turn("A")
    assert 2 < abs(complex(*game["A"].pose[:2]) - (6 + 33j)) < 3 and not game.seen("collided")


@pytest.mark.rule("PIT-R3")
@pytest.mark.parametrize(
    ("service", "dice", "mishap", "missed"),
    [("gas-and-go", [2, 5], 1, 0), ("gas-and-go", [3, 3], 5, 1), ("gas-and-go", [3, 3], 1, 1),
     ("gas-and-go", [3, 3], 2, 1), (FULL, [2, 5], 1, 1), (FULL, [1, 1], 1, 1), (FULL, [6, 6], 6, 1)],
)  # fmt: skip
def test_every_stop_refuels_and_all_but_a_clean_gas_and_go_miss_a_turn(service, dice, mishap, missed):
    game = race().set("A", dry=True).rolling(pit_stop=dice, mishap=[mishap]).pit("A", service)
    assert [game.drives("A") for _ in range(missed + 1)] == [False] * missed + [True]
    assert most_gas(game["A"]) == 12


@pytest.mark.rule("PIT-13", "PIT-18")
def test_the_odds_of_a_stop():
    outcomes = Counter()
    for first, second in product(range(1, 7), repeat=2):
        for mishap, slow in product(range(1, 7), (3, 4)) if first == second else [(1, 1)]:
            game = race().rolling(pit_stop=[first, second], mishap=[mishap], slow_repair=[slow])
            [stop] = game.answering("pick your pit stop", FULL).do(PitStop(seat=0)).seen("pitted")
            outcomes[stop.mishap] += (share := Fraction(1, 36 * 12 if first == second else 36))
            outcomes["repaired"] += share * stop.repaired
    assert [outcomes[key] for key in (None, "fire", "accident", "slow", "repaired")] == [
        Fraction(5, 6), Fraction(1, 36), Fraction(1, 18), Fraction(1, 12), Fraction(7, 8),
    ]  # fmt: skip


@pytest.mark.rule("PIT-14", "PIT-15", "PIT-H6")
@pytest.mark.parametrize(("service", "damage", "empty"), [(FULL, 0, []), ("gas-and-go", 4, [0])])
def test_only_a_full_repair_mends_and_reloads(service, damage, empty):
    game = race().give("A", "spikes", "bent-chassis").set("A3", empty=[0])
    for location, die in (("wheels", 2), ("engine", 3), ("gun", 4), ("gubbinz", 4)):
        game.damage("A", location, die)
    game.pit("A", service)
    assert (game["A"].damage, game["A3"].empty) == (damage, empty)
    assert "bent-chassis" in game["A"].motor.traits


@pytest.mark.rule("PIT-15", "PIT-16", "PIT-17", "PIT-R9")
@pytest.mark.parametrize(
    ("service", "mishap", "swaps"),
    [("gas-and-go", None, False), ("gas-and-go", 4, False), ("gas-and-go", 1, True), ("gas-and-go", 3, True),
     (FULL, None, True), (FULL, 4, True)],
)  # fmt: skip
def test_when_hurt_riders_can_swap_with_the_pit_crew(service, mishap, swaps):
    game = race().set("A1", flesh_wounds=1).answering("swap crew", "A6").answering("pick a driver", "A6")
    game.rolling(pit_stop=[2, 2 if mishap else 3], mishap=[mishap]).pit("A", service).turn("A").turn("A")
    assert (game["A1"].where, game["A6"].where) == (("pit", "aboard") if swaps else ("aboard", "pit"))
    assert game["A"].driver == ("A6" if swaps else "A1")


@pytest.mark.rule("PIT-16", "PIT-R10")
def test_a_pit_fire_is_a_skorcha_hit_on_the_vehicle_and_the_whole_mob():
    game = race().give("A1", "eavy-armour").set("A", cog_links=1).rolling(pit_stop=[4, 4], mishap=[1])
    game.rolling(location=[5], penetration=[4], to_wound=[4, 3, 3, 3, 3, 2, 2], save=[5], ignite=[4, 4, 3])
    game.pit("A", FULL)
    assert [event.location for event in game.seen("damaged")] == ["driver"]
    assert [event.injury for event in game.seen("hurt")] == [
        "flesh-wound", "unhurt", "unhurt", "unhurt", "flesh-wound", "unhurt", "unhurt",
    ]  # fmt: skip
    assert game["A"].burning and game["A1"].burning and not game["A2"].burning
    assert game["A"].cog_links == 1


@pytest.mark.rule("PIT-17", "PIT-R10")
@pytest.mark.parametrize("mishap", [2, 3])
def test_an_accident_hits_one_of_the_pit_crew_at_s4_and_a_mob_can_stop_without_any(mishap):
    game = (
        race()
        .set("A", cog_links=1)
        .rolling(pit_stop=[5, 5], mishap=[mishap], who=[2], to_wound=[3], injury=[6])
    )
    game.pit("A", FULL).turn("A").turn("A")
    assert [key for key, body in game.state.bodies.items() if not body.up] == ["A6"] and game["A"].cog_links
    skip(game.set("A5", state="out").set("A7", state="out")).pit("A", FULL)
    assert not game["A"].cog_links


@pytest.mark.rule("PIT-18", "PIT-19")
@pytest.mark.parametrize(("die", "speed"), [(2, 6), (3, 6), (4, 12)])
def test_slow_work_may_leave_nob_pins_unmended_so_that_it_limps(die, speed):
    game = race().damage("A", "wheels", 4).turn("A").rolling(pit_stop=[4, 4], mishap=[6], slow_repair=[die])
    game.pit("A", FULL)
    assert [game.drives("A"), game.drives("A")] == [False, True]
    assert (most_gas(game["A"]), most_thrust(game, game["A"], 0)) == (speed, speed)


@pytest.mark.rule("PIT-9", "PIT-R4")
@pytest.mark.parametrize(("passed", "service"), [(1, FULL), (5, "gas-and-go")])
def test_a_vehicle_that_was_immobilised_must_take_a_full_repair_until_the_last_lap(passed, service):
    game = race().set("A", passed=passed).damage("A", "engine", 4).turn("A").pit("A", "gas-and-go")
    assert game.seen("pitted")[0].service == service


@pytest.mark.rule("PIT-19", "PIT-R4")
def test_skipping_a_repair_means_limping_and_a_limper_must_pit_until_the_last_lap():
    game = skip(race(laps="3").set("A", owes_repair=True))
    assert game["A"].limping
    game.put(A=(15, 27, 270)).set("A", passed=7, gassed=False, thrusts=0)
    with pytest.raises(IllegalAnswerError, match="must stop in the pit"):
        game.planner().read("6")
    assert all("skips" not in one.detail for one in game.planner().suggest())
    assert game.set("A", passed=11).planner().read("6") == "6"
    assert "must stop" not in game.drive("A").asked[-1].hint
    assert not skip(race().set("A", owes_repair=True), passed=7)["A"].limping


@pytest.mark.rule("PIT-20", "PIT-R2", "PIT-R1")
def test_a_skipped_stop_empties_the_tank_at_the_line_after_that_move():
    game = skip(race(laps="3"))
    assert not game["A"].dry
    assert cross_the_line(game, "12/12")["A"].pose[0] == approx(54) and most_gas(game["A"]) == 0
    with pytest.raises(IllegalAnswerError, match="tank is dry"):
        game.set("A", gassed=False, thrusts=0).planner().read("3 L10 3")
    assert game.turn("A", "12").seen("moved")[-1].how == "thrust"
    assert not cross_the_line(skip(game.pit("A").turn("A"), passed=7))["A"].dry


@pytest.mark.rule("PIT-23", "PIT-R11")
def test_a_mob_is_out_when_crippled_or_when_no_rider_is_left_away_from_the_pit():
    assert race().damage("A", "wheels", 6)["A"].out == "crippled"
    assert not race().rolling(to_wound=[6], injury=[6]).hit("A1")["A"].out
    assert race("bike", "trukk").rolling(to_wound=[6], injury=[6]).hit("A1")["A"].out == "driverless"
    game = race("bike", "trukk").pit("A").rolling(to_wound=[6], injury=[6]).hit("A1")
    assert game.drives("A") and game["A"].driver == "A2"


@pytest.mark.rule("PIT-24", "PIT-R12", "PIT-H4")
def test_sore_losers_must_leave_the_pit_and_can_then_shoot_board_and_be_shot():
    game = race().put(B=(22, 38, 180)).damage("A", "wheels", 6).answering("pick a target", None)
    assert game["A5"].where == game["A1"].where == "foot"
    assert not volleys(game, game["A5"]) and not game.volley("B2", "A5")
    start = game["A5"].at
    game.answering("move your crew on foot", "walk:B").turn("A")
    assert abs(complex(*game["A5"].at) - complex(*start)) == approx(4, abs=0.1)
    assert "Grot 1" in [event.who.name for event in game.seen("shot")] and game.volley("B2", "A5")
    game.events.clear()
    game.answering("move your crew on foot", "run:B").answering("board or not", "B").turn("A")
    assert game["A5"].boarder and not game.seen("shot")


@pytest.mark.rule("PIT-R12")
def test_sore_losers_act_from_their_next_turn_and_cannot_win():
    game = race().put(A=(36, 14, 90), B=(40, 4, 0), A4=(20, 4)).rolling(location=[4], damage_table=[6])
    game.answering("pick a target", None).arm("A3", "shoota").turn("A", "/12")
    assert game["A"].out and [decision.task for decision in game.asked] == ["pick your route"]
    assert game.turn("A").asked[0].task == "move your crew on foot" and game.seen("shot")
    assert game.damage("B", "wheels", 6, by="A3").state.outcome.winners == []


@pytest.mark.rule("PIT-R14")
def test_a_gammy_shaft_whose_lost_turn_passed_in_the_pit_does_not_explode_later():
    game = race(exploding_shafts="on").pit("A", FULL).damage("A", "engine", 4).turn("A").turn("A")
    assert not game.damage("A", "wheels", 4).rolling(shaft=[1]).turn("A")["A"].out


def test_a_driver_is_told_that_a_thrust_pits_and_what_there_is_to_mend():
    _, push, stop = race().pit("A").asked
    assert '**3"**, and pits.' in push.hint and "nothing to mend" in stop.hint
    game = race().damage("A", "wheels", 2).damage("A", "gun", 4).set("A3", state="down")
    assert 'To mend: 3" slower, gun out of action, rider hurt.' in game.pit("A").asked[-1].hint


@pytest.mark.rule("PIT-15", "PIT-19")
def test_a_full_repair_ends_a_limp():
    game = race().set("A", owes_repair=True, limping=True).pit("A", FULL).turn("A").turn("A")
    assert most_gas(game["A"]) == 12


@pytest.mark.rule("PIT-17")
@pytest.mark.parametrize(("die", "injury"), [(2, "unhurt"), (3, "flesh-wound")])
def test_an_accident_wounds_a_grot_on_3(die, injury):
    game = race().rolling(pit_stop=[5, 5], mishap=[2], to_wound=[die]).pit("A")
    assert [event.injury for event in game.seen("hurt")] == [injury]
