"""What happens when a vehicle or a whole mob is lost part-way through something, and which dice are thrown."""

import pytest

from rules.core.engine.setup import Entrant
from rules.speed_freeks.phases.driving import EndMove
from rules.speed_freeks.phases.rounds import StartFight, StartRound, StartShooting
from rules.speed_freeks.phases.vroom import RollVroom
from rules.speed_freeks.scenarios.ground_changes import ScrollIfIdle
from rules.speed_freeks.state import KeptCard
from tests.rules.speed_freeks.builder import BOLT, SHIELD, STAR, TARGET, Game, brawl

HITS = [TARGET] * 12


def smash():
    return Game("smash", entrants=[Entrant(carry_overs=["attacker"]), Entrant()])


@pytest.mark.rule("SF-GEN-3")
def test_each_roll_is_made_on_its_own_die():
    def duel(*jobs):
        game = brawl(A2=(9, 9, 0), B2=(13, 9, 0)).set("A2", jobs=list(jobs), vroom=1)
        return game.set("B2", jobs=["scrap-shield", "squig-foot"], damage=5)

    games = [
        Game("random", set_up="full", dice={"scenario": [3]}),
        duel().rolling(attack=[TARGET], defence_reroll=[STAR]).shoot(2),
        duel().obstacle("X1", 9, 12).rolling(piloting=[8]).drive("A2", "boost"),
        duel("red-paint").do(RollVroom(vehicle="A2")).answer(str(SHIELD)),
        duel("grot-mechanic")
        .set("A2", kept=[KeptCard(card=None)])
        .do(StartRound())
        .answer("1,9,0", "0,10,0"),
        brawl(A1=(20, 9, 0), B2=(14, 9, 0))
        .set("A1", sheet="squigbuggy")
        .do(EndMove(vehicle="B2"))
        .answer("yes"),
        smash().only(A2=(33, 10, 0), B2=(3, 3, 0)).drive("A2", "short"),
    ]
    rolls = [roll for game in games for event in game.events for roll in event.rolls if roll.label != "card"]
    thrown = {(roll.label, draw.sides) for roll in rolls for draw in roll.draws}
    assert {label for label, sides in thrown if sides == 8} == {
        "scenario",
        "roll-off",
        "piloting",
        "spin",
        "dunes",
    }
    assert {label for label, sides in thrown if sides == 6} == {
        "attack", "attack re-roll", "defence", "defence re-roll", "dodge", "explosion", "against A2", "against B2",
        "hazard", "Vroom", "Vroom re-roll", "repair", "fire", "Cunning",
    }  # fmt: skip
    assert {sides for _, sides in thrown} == {6, 8}


@pytest.mark.rule("SF-KUS-6")
def test_only_a_squig_foot_dodges():
    game = brawl(A2=(9, 9, 0), B2=(19, 9, 0)).rolling(attack=[TARGET], dodge=[BOLT])
    assert game.shoot()["B2"].damage == 1


@pytest.mark.rule("R-31", "SF-SCN-BRAWL-5")
def test_a_last_vehicle_lost_to_a_blow_a_nest_a_trap_or_a_crash_ends_the_battle_at_once():
    def last_legs():
        game = Game().only(A2=(13, 9, 0), B2=(9, 9, 0)).set("B2", damage=5)
        game.state.initiative = 0
        return game.rolling(attack=HITS, hazard=[STAR], against_B2=HITS)

    assert last_legs().do(StartFight()).winners == [0]
    assert last_legs().obstacle("X1", 9, 12).do(EndMove(vehicle="B2")).winners == [0, 1]
    assert last_legs().set("A2", jobs=["spike-droppa"]).do(EndMove(vehicle="B2")).answer("yes").winners == [0]
    assert last_legs().drive("B2", "short").winners == [0]


@pytest.mark.rule("SF-SCN-BRAWL-5")
def test_nothing_is_played_once_the_battle_is_over():
    game = Game().only(A2=(9, 9, 0), B2=(19, 9, 0)).set("B2", damage=5).mob(0, shooting=1)
    game.rolling(attack=HITS).do(StartShooting(), StartRound())
    assert (game.state.phase, game.state.round, game.state.stack) == ("Over", 1, [])


@pytest.mark.rule("R-22")
def test_no_trap_is_wasted_on_a_vehicle_that_the_squigs_have_finished():
    game = brawl(A2=(13, 9, 0), B2=(9, 9, 0)).set("A2", jobs=["spike-droppa"]).set("B2", damage=5)
    assert not game.obstacle("X1", 9, 12).rolling(hazard=[STAR]).do(EndMove(vehicle="B2")).asked


@pytest.mark.rule("R-26")
def test_a_shooter_wrecked_by_its_first_gun_does_not_fire_its_second():
    game = brawl(B1=(9, 9, 0), A1=(25, 9, 0)).set("B1", damage=10).rolling(attack=[STAR] * 3)
    game.mob(1, shooting=2).shoot(0).answer("Kustom shokk rifle")
    assert (game["B1"].lost, len(game.told("shot")), game.asked) == ("ability", 1, None)


@pytest.mark.rule("C-6")
def test_a_wreck_is_not_set_alight():
    game = brawl(A1=(20, 9, 0), B2=(13, 9, 0)).set("B2", damage=5).rolling(attack=HITS).shoot()
    assert (game["B2"].lost, game["B2"].kept) == ("guns", [])


@pytest.mark.rule("R-22", "SF-SCN-SMASH-6")
def test_a_vehicle_wrecked_on_the_third_board_does_not_shift_the_dunes():
    game = smash().only(A2=(44, 10, 0), A3=(20, 20, 0), B2=(3, 3, 0)).drive("A2", "long")
    assert (game["A2"].lost, len(game.state.boards)) == ("edge", 3)


@pytest.mark.rule("R-39")
def test_a_scroll_comes_before_the_crash_that_ends_the_move():
    game = Game("horizon").only(A2=(55, 9, 0), A3=(30, 9, 0), B2=(64, 9, 0), B3=(9, 9, 0)).set("A2", damage=5)
    game.rolling(against_A2=HITS).drive("A2", "long")
    assert (game["B3"].lost, game["A2"].lost) == ("scroll", "collision")


@pytest.mark.rule("R-21")
def test_a_crash_just_short_of_the_edge_saves_it():
    game = brawl(A2=(39, 9, 0)).obstacle("X1", 44.9, 9).drive("A2", "long")
    assert (game["A2"].lost, len(game.told("collided"))) == (None, 1)


@pytest.mark.rule("R-40")
def test_after_an_idle_scroll_the_initiative_holder_lays_the_obstacles():
    game = Game("horizon").only(A2=(30, 9, 0), B2=(40, 9, 0)).obstacle("X1", 10, 5)
    game.state.initiative, game.state.scroll_due = 1, True
    assert (game.do(ScrollIfIdle()).asked.seat, game.asked.subject) == (1, "X1")
    assert not game.answer("none").do(ScrollIfIdle()).asked


@pytest.mark.rule("SF-SCN-RACE-8", "SF-SCN-HORIZON-7")
@pytest.mark.parametrize("mode", ["big-race", "horizon"])
def test_the_last_one_rolling_wins_however_far_behind(mode):
    game = Game(mode).only(A1=(30, 9, 0), B1=(50, 3, 270)).set("B1", passed=5)
    assert game.drive("B1", "long").winners == [0]


@pytest.mark.rule("C-8")
def test_a_grot_mechanic_removes_one_card_or_token_even_from_an_undamaged_vehicle():
    for card in ("jammed-gun", None):
        game = brawl().set("A4", jobs=["grot-mechanic"], kept=[KeptCard(card=card), KeptCard(card=card)])
        game.rolling(repair=[BOLT], fire=[STAR]).do(StartRound())
        assert len(game["A4"].kept) == 1


@pytest.mark.rule("SF-DMG-4")
def test_each_fire_of_one_starter_is_rolled_once():
    game = (
        brawl()
        .set("A4", kept=[KeptCard(card=None), KeptCard(card=None)])
        .rolling(fire=[STAR] * 4)
        .do(StartRound())
    )
    assert (len(game.rolled("fire")), game["A4"].damage) == (2, 2)


@pytest.mark.rule("SF-GEN-5", "SF-CLAN-SNAKEBITES", "C-8")
def test_red_paint_follows_a_snakebites_reroll_but_not_on_the_same_die():
    def rolled(*faces):
        game = brawl(A2=(15, 15, 0)).mob(0, clan="snakebites").set("A2", jobs=["red-paint"], vroom=len(faces))
        return game.rolling(Vroom=faces, Vroom_reroll=[STAR, BOLT]).do(RollVroom(vehicle="A2"))

    assert rolled(STAR, TARGET).answer(str(STAR)).options == ["keep", str(TARGET)]
    assert rolled(STAR, TARGET).answer("keep").options == ["keep", str(STAR), str(TARGET)]


@pytest.mark.rule("R-27", "SF-OBS-2")
def test_an_obstacle_can_be_fought_with_no_shooting_dice():
    game = brawl(A2=(9, 9, 0)).obstacle("X1", 5, 9).do(StartShooting(), StartFight())
    assert [blow.harm.target for blow in game.obeying(obstacles="on").told("fought")] == ["X1"]


@pytest.mark.rule("SF-SCN-RACE-6")
def test_the_eighth_marker_completes_a_lap():
    game = Game("big-race", race_length="full").only(A1=(14, 11, 0), B1=(32, 3, 0)).set("A1", passed=15)
    [told] = game.drive("A1", "short").told("markers_passed")
    assert (told.markers, told.lap) == ([8], 2)


@pytest.mark.rule("SF-CAMP-LINEAR-2")
def test_free_extra_plates_count_in_that_very_battle():
    game = Game(entrants=[Entrant(carry_overs=["free-job"]), Entrant()], dice={"kustom_job": [3]}).answer(
        "A2"
    )
    assert (game["A2"].jobs, game["A2"].hits) == (["extra-plates"], 7)
