from fractions import Fraction

import pytest
from pytest import approx

from rules.core.board.shapes import overlap
from rules.core.engine import runner
from rules.core.engine.dice import SeededDice
from rules.core.engine.setup import Entrant, Setup
from rules.core.model import IllegalAnswerError, RefusedError
from rules.pit_race.handling import most_gas, most_thrust, thrust_chance
from rules.pit_race.phases.turns import Round, SetOff
from rules.pit_race.position import shape_of
from tests.rules.pit_race.builder import FAIL, GAME, PASS, STOCK, Race, race


def refused(game, route, key="A"):
    with pytest.raises(IllegalAnswerError) as error:
        game.planner(key).read(route)
    return str(error.value)


@pytest.mark.rule("PIT-1", "PIT-B10")
def test_a_lap_goes_round_the_infield_and_through_each_gate_in_order():
    game = race().put(A=(33, 14, 0)).set("A", passed=0)
    assert game.drive("A", "6")["A"].passed == 1
    assert game.put(A=(33, 14, 0)).drive("A", "6")["A"].passed == 1, "The line again is no lap"
    assert game.put(A=(40, 40, 180)).drive("A", "6")["A"].passed == 1, "The east end was missed"
    for passed, pose in enumerate([(60, 20, 90), (40, 40, 180), (15, 28, 270), (33, 9, 0)], 2):
        assert game.put(A=pose).drive("A", "6")["A"].passed == passed
    assert [event.amount for event in game.seen("lap")] == [2]
    assert game.put(A=(36, 10, 90)).drive("A", "12")["A"].pose[1] == approx(16, abs=0.01)


@pytest.mark.rule("PIT-4", "PIT-2", "PIT-B10")
def test_two_to_six_mobs_each_have_a_place_on_the_grid_and_a_bay():
    game = Race(*["trukk"] * 6)
    assert [car.pose for car in game.state.cars] == [(x, y, 0) for x in (33, 27) for y in (14, 9, 4)]
    for players in (3, 6):
        areas = GAME.board.scene(Race(*["trukk"] * players).view(None), []).overlay.areas
        assert [area.box for area in areas if area.look == "pit"] == [(0, 36, 12, 48)]
        assert len({area.box for area in areas if area.look == "bay"}) == players
    for players in (1, 7):
        with pytest.raises(RefusedError, match="2 to 6"):
            Race(*["trukk"] * players)


@pytest.mark.rule("PIT-B3", "PIT-7")
def test_the_order_is_drawn_once_and_a_turn_is_one_mobs_move_then_its_shooting():
    game = Race("trukk", "trukk", "trukk", dice={"turn_order": [3, 1]}).answering("pick a target", None)
    assert game.state.order == [2, 0, 1]
    game.state.round = 18
    game.do(Round(), routes=["1"] * 6)
    acts = [(e.kind, e.who.seat) for e in game.events if e.kind in ("moved", "shot")]
    turns = [(kind, seat) for seat in (2, 0, 1) for kind in ("moved", "shot", "shot", "shot")]
    assert acts == turns * 2
    assert {decision.task for decision in game.asked} == {"pick your route", "pick a target"}


@pytest.mark.rule("PIT-5", "PIT-B4")
def test_gas_and_three_thrusts_go_12_inches_each():
    game = race()
    assert 'Gas is at most 12"' in refused(game, "13")
    assert 'Thrust 2 is at most 12"' in refused(game, "12/12/13")
    assert "at most 3 thrusts" in refused(game, "1/3/3/3/3")
    assert 'at least 3"' in refused(game, "12/2")
    assert game.drive("A", "12/12/12/12")["A"].pose == approx((58, 10, 0))


@pytest.mark.rule("PIT-B4")
def test_steers_are_limited():
    game = race()
    assert "at most 45°" in refused(game, "L46 6")
    assert "at most 45°" in refused(game, "6/R46 6")
    assert "only 2 times" in refused(game, "L10 3 L10 3 L10 3")
    assert '3" apart' in refused(game, "L45 2 L45 6")
    assert "only at its start" in refused(game, "6/3 L10 3")
    assert game.drive("A", "L45 3 L45 6")["A"].pose == approx((12.12, 18.12, 90), abs=0.01)


@pytest.mark.rule("PIT-B4")
def test_thrusts_test_ld_at_0_and_1_and_2_less():
    game = race()
    first, second, third = (thrust_chance(game, game["A"], made, False) for made in range(3))
    assert (first, second, third) == (Fraction(7, 12), Fraction(5, 12), Fraction(5, 18))
    assert (first * second, first * second * third) == (Fraction(35, 144), Fraction(175, 2592))
    game.rolling(thrust=[3, 4, 3, 3, 3, 3]).drive("A", "3/3/3/3")
    assert [event.passed for event in game.seen("thrust_tested")] == [True, True, False]
    assert [decision.options[0].label for decision in game.asked[1:]] == [
        f"Thrust ({n}%)" for n in (58, 42, 28)
    ]


def test_a_driver_can_stop_or_change_his_route_before_any_thrust():
    game = race().answering("push on or stop", "no").drive("A", "6/12")
    assert game["A"].pose == (16, 10, 0) and not game.seen("thrust_tested")
    game = race().answering("push on or stop", "change").drive("A", "6/12", "R45 3")
    assert game["A"].pose[2] == 315 and len(game.seen("thrust_tested")) == 1


@pytest.mark.rule("PIT-6", "PIT-B4")
@pytest.mark.parametrize(
    ("route", "buster", "pose"),
    [
        ("/L45 12/12", 1, (19, 10, 0)),
        ("/12/12", 3, (10, 10, 0)),
        ("/12/12", 4, (19, 10, 0)),
        ("/12/12", 5, (16.36, 16.36, 45)),
        ("/12/12", 6, (19, 10, 200)),
    ],
)
def test_a_failed_thrust_ends_the_move_with_2d6_inches_or_none(route, buster, pose):
    game = (
        race()
        .rolling(thrust=FAIL, thruster_buster=[buster], forced_move=[4, 5], spin=[200])
        .drive("A", route)
    )
    assert game["A"].pose == approx(pose, abs=0.01)
    assert len(game.seen("thrust_tested")) == 1


@pytest.mark.rule("PIT-B4")
@pytest.mark.parametrize(("route", "rolls"), [("12/12", 0), ("/12/12", 1), ("crawl 3", 0)])
def test_the_infield_and_wrecks_harm_only_at_speed_and_the_fence_never(route, rolls):
    infield = race().put(A=(36, 14, 90)).drive("A", route)
    wreck = race("trukk", "trukk", "trukk").put(B=(16, 10, 0)).set("B", out="crippled").drive("A", route)
    fence = race().put(A=(36, 4, 270)).drive("A", route)
    assert [game.damage_rolls("A") for game in (infield, wreck, fence)] == [rolls, rolls, 0]
    assert (wreck["A"].pose[0], fence["A"].pose[1]) == approx((12, 2), abs=0.01)


@pytest.mark.rule("PIT-B4")
def test_a_dry_vehicle_facing_the_fence_can_crawl_away():
    game = race().put(A=(36, 2, 270)).set("A", dry=True)
    assert "whole move" in refused(game, "crawl L180 3/12")
    assert 'up to 3"' in refused(game, "crawl 4")
    assert game.drive("A", "crawl left 180 3")["A"].pose == approx((36, 5, 90))


@pytest.mark.rule("PIT-H2")
def test_a_steer_nudges_a_vehicle_clear_and_a_forced_move_from_touching_is_harmless():
    game = race().put(B=(10, 12.5, 0)).drive("A", "R45")
    assert game["A"].pose[2] == 315 and not overlap(shape_of(game, game["A"]), shape_of(game, game["B"]))
    game = race().put(A=(36, 16, 90)).damage("A", "engine", 1)
    assert game.damage_rolls("A") == 1 and not game.seen("crashed")


@pytest.mark.rule("PIT-8", "PIT-R6")
def test_cog_links_come_off_before_halving_and_the_draft_goes_on_after():
    game = race("trak", "trukk")

    def maxima():
        return most_gas(game["A"]), most_thrust(game, game["A"], 0), most_thrust(game, game["A"], 1)

    assert maxima() == (12, 12, 12)
    assert game.damage("A", "wheels", 2) and maxima() == (9, 9, 9)
    assert game.set("A", limping=True) and maxima() == (5, 5, 5)
    assert game.set("A", limping=False).damage("A", "wheels", 3) and maxima() == (6, 6, 6)
    assert game.set("A", limping=True) and maxima() == (3, 3, 3)
    assert game.set("A", cog_links=5, gas_bonus=7, thrust_bonus=5) and maxima() == (10, 8, 3)
    assert game.rolling(forced_move=[6, 6]).damage("A", "engine", 1)["A"].pose[0] == approx(22)


@pytest.mark.rule("PIT-21", "PIT-R7")
def test_a_draft_adds_2d6_to_the_gas_and_the_first_thrust_though_the_leader_has_gone():
    game = race().put(B=(28, 10, 0)).turn("A", "12").put(B=(50, 44, 180))
    game.rolling(draft__gas=[3, 4], draft__thrust=[2, 3]).turn("A", "19/17/12")
    assert [event.distance for event in game.seen("moved")[-3:]] == [19, 17, 12]
    assert '7" more gas, and 5" more on its first thrust' in game.seen("drafted")[0].words("AB")
    assert 'at most 12"' in refused(game.set("A", gassed=False, thrusts=0), "1/3/13")
    assert most_gas(game.turn("A")["A"]) == 12


@pytest.mark.rule("PIT-21", "PIT-R7")
@pytest.mark.parametrize(
    ("leader", "drafts"),
    [((16, 10, 0), True), ((16.1, 10, 0), False), ((14.5, 11, 45), True), ((14.5, 11, 46), False),
     ((12.4, 12.6, 0), False), ((13.5, 11.8, 0), False)],
)  # fmt: skip
def test_a_draft_needs_the_nose_close_behind_the_tail(leader, drafts):
    assert race().put(B=leader).turn("A")["A"].drafting is drafts


@pytest.mark.rule("PIT-R7")
def test_nobody_drafts_a_wreck():
    game = race("trukk", "trukk", "trukk").put(B=(15, 10, 0)).set("B", out="crippled")
    assert not game.turn("A")["A"].drafting


@pytest.mark.rule("PIT-9", "PIT-R5")
@pytest.mark.parametrize(("location", "die"), [("wheels", 4), ("engine", 5)])
def test_an_immobilised_vehicle_loses_one_move_but_not_its_shots(location, die):
    game = race().put(B=(20, 4, 0)).damage("A", location, die).answering("pick a target", None)
    assert not game.drives("A") and game.seen("shot")
    assert game.drives("A") and most_gas(game["A"]) == 12


@pytest.mark.rule("PIT-R14")
@pytest.mark.parametrize(
    ("setting", "location", "die", "out"),
    [
        ("on", "engine", 1, "crippled"),
        ("on", "engine", 2, None),
        ("on", "wheels", 1, None),
        ("", "engine", 1, None),
    ],
)
def test_a_gammy_shaft_explodes_only_if_the_table_agrees(setting, location, die, out):
    game = race(exploding_shafts=setting).damage("A", location, 4).rolling(shaft=[die]).do(SetOff(seat=0))
    assert game["A"].out == out


@pytest.mark.rule("PIT-R11", "PIT-H3")
def test_a_standing_rider_takes_the_wheel_or_the_gun():
    game = race().set("A1", state="down").answering("pick a driver", "A2")
    assert game.drives("A") and (game["A"].driver, game["A"].gunner) == ("A2", "A3")
    game = race("bike", "trukk").set("A1", state="down")
    assert not game.drives("A") and not game["A"].out
    assert not game.rolling(recovery=[1]).drives("A")
    assert game.drives("A")


@pytest.mark.rule("PIT-22", "PIT-R13")
@pytest.mark.parametrize(
    ("laps", "passed", "over"), [("1", 4, True), ("", 4, False), ("", 8, True), ("3", 8, False)]
)
def test_the_first_over_the_line_on_the_last_lap_wins_at_once(laps, passed, over):
    game = race(laps=laps).put(A=(30, 10, 0), B=(42, 10, 180)).set("A", passed=passed).drive("A", "12")
    outcome = game.state.outcome
    assert ((outcome.winners, outcome.ending) == ([0], "line")) if over else outcome is None
    assert bool(game.seen("collided")) is not over


@pytest.mark.rule("PIT-R13")
def test_a_shunt_can_push_a_rival_over_the_line():
    game = race().put(A=(26, 10, 0), B=(34, 10, 0)).set("B", passed=8).drive("A", "12")
    assert game.state.outcome.winners == [1]


@pytest.mark.rule("PIT-22", "PIT-R13")
def test_the_last_runner_must_finish_and_with_nobody_left_nobody_wins():
    game = race().damage("B", "wheels", 6, by="A2")
    assert game.state.outcome is None
    outcome = game.damage("A", "engine", 6).state.outcome
    assert (outcome.winners, outcome.ending) == ([], "wrecked")


@pytest.mark.rule("PIT-H1")
def test_the_leading_runner_wins_when_time_runs_out():
    game = race("trukk", "trukk", "trukk").set("B", passed=2).set("C", passed=7, out="crippled")
    game.state.round = 19
    outcome = game.do(Round()).state.outcome
    assert (outcome.winners, outcome.ending, game.state.round) == ([1], "limit", 20)


@pytest.mark.rule("PIT-H1")
def test_resigning_takes_a_mob_off_the_track():
    table = runner.begin(GAME, Setup(mode="pit-race", entrants=[Entrant()] * 3), STOCK, SeededDice(b""))
    first, second, third = table.state.order
    runner.concede(GAME, table, first)
    assert [decision.seat for decision in table.state.owed()] == [second]
    assert first not in [piece.seat for piece in GAME.board.scene(table.view(None), []).pieces]
    runner.concede(GAME, table, second)
    assert table.state.outcome.winners == [third]
    assert [crew.bottled for crew in table.state.outcome.aftermath.crews] == [
        seat != third for seat in range(3)
    ]


@pytest.mark.rule("PIT-10", "PIT-R8")
def test_round_1_has_shooting_but_no_contact_or_boarding():
    game = race().put(B=(20, 10, 0)).answering("board or not", "B").answering("pick a target", None)
    game.state.round = 1
    assert "round 1" in refused(game, "12 swipe B")
    game.turn("A", "12/12")
    game.put(A=(10, 10, 0)).rolling(thrust=FAIL, forced_move=[6, 6]).drive("A", "/L5 12")
    assert game["A"].pose[0] == approx(16, abs=0.01) and len(game.seen("held-back")) == 2
    assert game.seen("shot") and not game.seen("collided") and not game.seen("boarded")


@pytest.mark.rule("PIT-B5")
@pytest.mark.parametrize(
    ("heading", "die", "contact", "dealt", "taken"),
    [(135, 1, "head-on", 3, 2), (134, 4, "t-bone", 3, 1), (46, 3, "t-bone", 3, 0), (45, 5, "shunt", 1, 1),
     (0, 4, "shunt", 1, 0)],
)  # fmt: skip
def test_a_ram_goes_by_the_angle_and_ends_the_move(heading, die, contact, dealt, taken):
    game = (
        race()
        .put(A=(10, 6, 0), B=(20, 6, heading))
        .rolling(damage_rolls=[3, 2], contact=[die] * 2, spin=[90])
    )
    game.drive("A", "12/12")
    assert game.seen("collided")[0].contact == contact and not game.seen("thrust_tested")
    assert (game.damage_rolls("B"), game.damage_rolls("A")) == (dealt, taken)
    assert game.sides("damage rolls") <= {3}
    assert game["B"].pose[2] == (heading + 90 if contact == "t-bone" else heading)
    assert [event.distance for event in game.seen("moved") if event.who.seat == 1] == [6] * (
        contact == "shunt"
    )


@pytest.mark.rule("PIT-B5", "PIT-6")
def test_a_shunt_always_harms_and_pushes_2d6():
    game = race().put(B=(20, 10, 0)).rolling(contact=[1], forced_move=[5, 6]).drive("A", "12")
    assert game.damage_rolls("B") == 1 and game["B"].pose[0] == approx(31)


@pytest.mark.rule("PIT-B5")
@pytest.mark.parametrize(
    ("heading", "dice", "dealt", "taken", "turned"),
    [(0, [4, 5], 1, 0, 45), (0, [3, 6], 0, 1, 45), (180, [4, 4], 1, 1, 180), (180, [3, 3], 0, 0, 180)],
)
def test_a_sideswipe_or_rake_is_made_in_passing(heading, dice, dealt, taken, turned):
    game = race().put(B=(16, 13.4, heading)).rolling(contact=dice).drive("A", "12/12 swipe B")
    assert (game.damage_rolls("B"), game.damage_rolls("A"), game["B"].pose[2]) == (dealt, taken, turned)
    assert game["A"].pose[0] == approx(34)


@pytest.mark.rule("PIT-B5")
@pytest.mark.parametrize("pose", [(16, 13.6, 0), (16, 14, 90), (30, 13, 0)])
def test_no_swipe_from_too_far_or_side_on(pose):
    assert not race().put(B=pose).drive("A", "12 swipe B").seen("collided")


@pytest.mark.rule("PIT-B5")
def test_only_one_attack_a_turn():
    game = race("trukk", "trukk", "trukk").put(B=(14, 13.4, 0), C=(24, 10, 0)).drive("A", "12 swipe B")
    assert [event.contact for event in game.seen("collided")] == ["sideswipe"]
    assert game["A"].pose[0] == approx(20, abs=0.01)


@pytest.mark.rule("PIT-B5")
def test_a_deliberate_attack_can_be_dodged_and_a_forced_one_cannot():
    game = race().put(B=(18, 10, 0)).rolling(dodge=[3, 4]).drive("A", "12/12")
    assert game.seen("collided")[0].dodged and not game.seen("damaged") and game["B"].pose == (18, 10, 0)
    game = race().put(B=(18, 10, 0)).rolling(dodge=PASS, thrust=FAIL).drive("A", "/L5 12")
    assert game.damage_rolls("B") == 1 and not game.dice("dodge")


@pytest.mark.rule("PIT-B5")
@pytest.mark.parametrize(("die", "hits"), [(2, 0), (3, 2)])
def test_someone_on_foot_tests_i_or_is_run_over(die, hits):
    game = (
        race()
        .put(B4=(16, 11), B5=(16, 12))
        .rolling(step_aside=[die], hits=[2], to_wound=[4, 5])
        .drive("A", "12")
    )
    assert [event.injury for event in game.seen("hurt")] == ["unhurt", "flesh-wound"][:hits]
    assert game.dice("step aside") == [die] and game["A"].pose[0] == 22
    assert game.sides("hits") <= {3}


@pytest.mark.rule("PIT-10")
@pytest.mark.parametrize(("round", "boards"), [(1, False), (2, True)])
def test_nobody_boards_from_the_ground_in_round_1_either(round, boards):
    game = race().put(A3=(50, 41.5)).answering("board or not", "B")
    game.state.round = round
    assert game.turn("A")["A3"].boarder is boards


@pytest.mark.rule("PIT-B4", "PIT-B7")
def test_engine_damage_takes_1_off_every_thrust_test():
    game = race().damage("A", "engine", 3).rolling(thrust=[3, 3, 3, 3]).drive("A", "/3/3")
    assert [event.passed for event in game.seen("thrust_tested")] == [True, False]


@pytest.mark.rule("PIT-R7")
def test_nobody_drafts_a_vehicle_in_its_bay():
    game = race().set("B", passed=3).pit("B").put(A=(14.1, 38, 180), B=(9, 38, 180))
    assert not game.turn("A")["A"].drafting
