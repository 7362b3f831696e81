"""Skids, piloting tests, collisions and hazards, to the point and the inch."""

import pytest
from pytest import approx

from rules.core.model import IllegalAnswerError
from rules.speed_freeks.phases.driving import EndMove
from rules.speed_freeks.phases.vroom import RollVroom
from rules.speed_freeks.state import KeptCard
from tests.rules.speed_freeks.builder import BIKE, BOLT, SHIELD, STAR, TARGET, WAGON, Game, brawl

HITS = [TARGET] * 12


def dice_against(game, *keys):
    return [len(game.rolled(f"against {key}")) for key in keys]


def rolled(*faces, **fields):
    game = brawl(A2=(9, 9, 0)).set("A2", vroom=len(faces), **fields)
    return game.rolling(Vroom=faces).do(RollVroom(vehicle="A2"))


@pytest.mark.rule("SF-PIL-1", "SF-PIL-2", "SF-SKD-2", "R-23")
@pytest.mark.parametrize(
    ("route", "modifiers"),
    [
        ("long, turn left, bend right, short", []), ("reverse", []), ("skid right, long", []),
        ("boost", [1]), ("swerve right", [1]), ("corner right, corner left", [1]), ("short, boost, short", [1]),
        ("hairpin right", [2]), ("boost, rokkit", [2]), ("rokkit, boost", [2]),
        ("skid left, boost", [2]), ("skid right, boost", [2]), ("skid right, rokkit", [3]),
    ],
)  # fmt: skip
def test_the_piloting_test_that_a_route_brings(route, modifiers):
    game = brawl(A2=(12, 16, 0)).drive("A2", route, bolt=True)
    assert [test.modifier for test in game.told("piloted")] == modifiers


@pytest.mark.rule("SF-PIL-2", "R-23")
def test_no_face_of_the_d8_passes_or_fails_by_itself():
    game = brawl(A2=(9, 9, 0)).set("A2", kept=[KeptCard(card="bent-steering") for _ in range(3)])
    game.rolling(piloting=[1]).drive("A2", "boost")
    assert (game.told("piloted")[0].modifier, len(game.rolled("spin"))) == (7, 1)
    assert {draw.sides for roll in game.told("piloted")[0].rolls for draw in roll.draws} == {8}


@pytest.mark.rule("SF-SKD-1", "R-14", "C-3")
@pytest.mark.parametrize(
    ("route", "x", "y", "heading"),
    [
        ("short", 2 + 2 * BIKE, 0, 0), ("boost", 6 + 2 * BIKE, 0, 0), ("rokkit", 9 + 2 * BIKE, 0, 0),
        ("bend {}", 5.755, 1.542, 30), ("turn {}", 5.349, 2.216, 45), ("corner {}", 4.476, 4.476, 90),
        ("swerve {}", 7.195, 1.757, 0), ("hairpin {}", 0, 5, 180), ("skid {}, long", 4.594, 4.594, 45),
    ],
)  # fmt: skip
def test_each_trail_left_and_right(route, x, y, heading):
    for side, sign in (("left", 1), ("right", -1)):
        pose = brawl(A2=(20, 16, 0)).drive("A2", route.format(side), bolt=True)["A2"].pose
        assert pose == approx((20 + x, 16 + sign * y, sign * heading % 360), abs=0.002)


@pytest.mark.rule("SF-VRM-4", "R-10")
def test_a_route_has_neither_more_nor_fewer_trails_than_points():
    game = rolled(BOLT, SHIELD)
    for route in ("short, short", "short, short, long, long"):
        with pytest.raises(IllegalAnswerError, match="trails"):
            game.answer(route)
    assert game.answer("short, short, long").told("moved")


@pytest.mark.rule("R-16", "SF-TRL-5")
def test_a_reverse_cannot_come_last_of_three():
    with pytest.raises(IllegalAnswerError, match="first trail"):
        brawl(A2=(20, 9, 0)).drive("A2", "short, short, reverse")


@pytest.mark.rule("SF-VRM-5", "R-38")
def test_a_vehicle_with_no_points_stalls_and_rolls_for_no_nest():
    for face, cards in ((STAR, 0), (SHIELD, 1), (STAR, 1)):
        game = brawl(A2=(9, 9, 0)).obstacle("X1", 9, 12)
        game.set("A2", vroom=1, kept=[KeptCard(card="spluttering-engine")] * cards).rolling(Vroom=[face])
        game.do(RollVroom(vehicle="A2"))
        assert (game.asked, game["A2"].pose, game.rolled("hazard")) == (None, (9, 9, 0), [])


@pytest.mark.rule("C-8")
def test_brakes_leave_out_one_trail_at_most():
    with pytest.raises(IllegalAnswerError, match="must lay"):
        brawl(A2=(9, 9, 0)).set("A2", jobs=["big-brakes"]).drive("A2", "long", points=3)


@pytest.mark.rule("C-8", "SF-GEN-5", "R-13")
def test_red_paint_rerolls_one_die_once_and_the_new_face_stands():
    game = rolled(STAR, STAR, jobs=["red-paint"]).rolling(Vroom_reroll=[SHIELD]).answer(str(STAR))
    assert (game["A2"].points, game.asked.kind) == (1, "steer")
    game = rolled(BOLT, TARGET, jobs=["red-paint"]).rolling(Vroom_reroll=[SHIELD]).answer(str(BOLT))
    assert (game["A2"].points, game["A2"].bolt) == (2, False)
    game = rolled(STAR, TARGET, jobs=["red-paint"], kept=[KeptCard(card="spluttering-engine")])
    assert game.rolling(Vroom_reroll=[BOLT]).answer(str(STAR))["A2"].points == 2


@pytest.mark.rule("C-8")
def test_a_booster_that_restarts_a_stall_is_spent_and_one_that_is_declined_is_not():
    game = rolled(STAR, jobs=["boosters"]).answer("no")
    assert (game.asked, game["A2"].points) == (None, 0)
    game.set("A2", vroom=1).rolling(Vroom=[STAR, STAR]).do(RollVroom(vehicle="A2")).answer(
        "yes", "short, short"
    )
    assert not game.set("A2", vroom=1).do(RollVroom(vehicle="A2")).asked


@pytest.mark.rule("SF-COL-3", "SF-COL-6")
def test_bolts_and_targets_in_a_crash_are_cards_with_no_defence():
    game = brawl(A2=(5, 9, 0), B2=(11, 9, 0)).rolling(against_B2=[BOLT, TARGET], against_A2=[SHIELD])
    game.drive("A2", "long")
    assert (game["B2"].damage, game["A2"].damage, game.rolled("defence")) == (2, 0, [])


@pytest.mark.rule("SF-COL-5", "R-19", "SF-OBS-5")
def test_head_on_takes_two_fronts():
    def crash(route="long", pose=(5, 9, 0), **others):
        return dice_against(brawl(A2=pose, **others).drive("A2", route), "A2", *others)

    assert crash(B2=(11, 9, 180)) == crash(A3=(11, 9, 180)) == [3, 3]
    assert crash("reverse", (6, 9, 180), B2=(11, 9, 180)) == [1, 2]
    game = brawl(A2=(20, 9, 180)).obstacle("X1", 14, 9).drive("A2", "long")
    assert dice_against(game, "A2", "X1") == [1, 2]


@pytest.mark.rule("R-31", "R-33")
def test_both_parties_to_a_crash_can_be_wrecked_and_each_scores_the_other():
    game = brawl(A2=(5, 9, 0), B1=(12, 9, 0)).set("A2", damage=5).set("B1", damage=10)
    game.rolling(against_A2=HITS, against_B1=HITS).drive("A2", "long")
    assert [mob.score for mob in game.state.mobs] == [3, 1]


@pytest.mark.rule("R-33")
@pytest.mark.parametrize(("last_rival", "scores"), [(None, [0, 0]), (1, [0, 1])])
def test_ramming_a_friend_scores_only_for_a_rival_who_hurt_it(last_rival, scores):
    game = brawl(A2=(5, 9, 0), A3=(11, 9, 0)).set("A3", damage=3, last_rival=last_rival)
    game.rolling(against_A3=HITS).drive("A2", "long")
    assert (game["A3"].lost, [mob.score for mob in game.state.mobs]) == ("collision", scores)


@pytest.mark.rule("SF-COL-2", "C-6", "C-8")
@pytest.mark.parametrize(
    ("struck", "dice"),
    [
        ({"sheet": "dragsta", "pose": (17, 9, 270)}, [2, 2]),
        ({"sheet": "dragsta", "pose": (17, 9, 0)}, [1, 2]),
        ({"sheet": "wartrike", "jobs": ["reinforced-ram"]}, [1, 2]),
        ({"sheet": "wartrike", "jobs": ["roll-cage"]}, [1, 1]),
    ],
)
def test_what_the_struck_vehicle_carries(struck, dice):
    game = brawl(A1=(9, 9, 0), B1=(17, 9, 90)).set("A1", sheet="wartrike").set("B1", **struck)
    assert dice_against(game.drive("A1", "long"), "A1", "B1") == dice


@pytest.mark.rule("R-24")
def test_a_ram_does_nothing_for_a_spinner():
    game = brawl(A1=(5, 9, 0), B2=(17.5, 12, 0)).set("A1", jobs=["reinforced-ram"])
    assert dice_against(game.rolling(piloting=[8], spin=[7]).drive("A1", "boost"), "A1", "B2") == [2, 1]


@pytest.mark.rule("C-6")
def test_a_tunnel_does_not_cross_the_edge():
    assert brawl(B1=(36, 9, 0)).drive("B1", "tunnel, long", bolt=True)["B1"].lost == "edge"


@pytest.mark.rule("SF-SCN-BRAWL-4")
@pytest.mark.parametrize(
    ("gap", "face", "damage"), [(2, STAR, 1), (2.01, STAR, 0), (2, SHIELD, 0), (2, TARGET, 0), (2, BOLT, 0)]
)
def test_squigs_bite_on_a_star_within_two_inches_of_a_standing_obstacle(gap, face, damage):
    game = brawl(A2=(9, 9, 0)).obstacle("X1", 10 + BIKE + gap, 9).rolling(hazard=[face, face])
    assert game.do(EndMove(vehicle="A2"))["A2"].damage == damage
    assert not game.set("X1", lost=True).do(EndMove(vehicle="A2")).rolled("hazard")


@pytest.mark.rule("R-22")
def test_the_nest_is_measured_from_where_a_spin_leaves_it():
    def rolls(piloting):
        game = brawl(A2=(9, 9, 0)).obstacle("X1", 15 + 2 * BIKE, 13.2).rolling(piloting=[piloting], spin=[7])
        return len(game.drive("A2", "boost").rolled("hazard"))

    assert [rolls(1), rolls(8)] == [0, 1]


@pytest.mark.rule("C-6", "C-8", "SF-ARC-2")
@pytest.mark.parametrize(("owner", "reach"), [({"sheet": "squigbuggy"}, 6), ({"jobs": ["spike-droppa"]}, 4)])
def test_a_trap_takes_an_enemy_within_its_reach_and_can_be_saved(owner, reach):
    def stopped(key, gap):
        game = brawl(A1=(20, 9, 0), **{key: (20 - WAGON - BIKE - gap, 9, 0)}).set("A1", **owner)
        return game.do(EndMove(vehicle=key))

    assert not stopped("B2", reach + 0.01).asked
    assert not stopped("A2", reach).asked
    game = stopped("B2", reach).answer("no").set("B2", damage=5).rolling(attack=[SHIELD, SHIELD, TARGET])
    assert game["B2"].lost is None
    assert game.do(EndMove(vehicle="B2")).answer("yes").state.mobs[0].score == 1


@pytest.mark.rule("SF-SCN-RACE-4", "R-41")
def test_a_marker_is_passed_in_reverse_but_not_beyond_a_crash():
    def racing(heading, rival):
        return Game("big-race").only(A1=(30, 33, heading), B1=rival)

    assert racing(180, (9, 9, 0)).drive("A1", "reverse")["A1"].passed == 1
    assert racing(0, (36.5, 33, 0)).drive("A1", "long, long")["A1"].passed == 0
