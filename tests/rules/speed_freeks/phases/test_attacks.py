"""Shooting, fighting and damage, at their limits."""

from math import cos, radians, sin

import pytest

from rules.core.board.shapes import dot
from rules.core.board.sight import arcs_holding
from rules.core.model import IllegalAnswerError
from rules.speed_freeks.phases.damage import Wreck, inflict
from rules.speed_freeks.phases.rounds import StartFight, StartRound
from rules.speed_freeks.position import shape_of
from rules.speed_freeks.state import KeptCard
from tests.rules.speed_freeks.builder import BIKE, BOLT, SHIELD, STAR, TARGET, WAGON, Game, brawl

HITS = [TARGET] * 12


def duel(**settings):
    return brawl(A2=(9, 9, 0), B2=(19, 9, 0), **settings)


def scrap():
    return brawl(A2=(9, 9, 0), B2=(13, 9, 0))


def wrecked(game, key, cause="guns", **rolls):
    return game.set(key, lost=cause).rolling(**rolls).do(Wreck(vehicle=key, cause=cause, credit=None))


@pytest.mark.rule("C-4", "SF-ARC-1", "R-03")
def test_the_arcs_meet_at_45_degrees_and_turn_with_the_vehicle():
    game = brawl(A1=(20, 16, 30))
    for bearing, arcs in {
        44: "front", 45: "front left", 46: "left", 134: "left", 136: "rear", 224: "rear", 226: "right",
        314: "right", 315: "front right", 316: "front",
    }.items():  # fmt: skip
        point = dot((20 + 9 * cos(radians(30 + bearing)), 16 + 9 * sin(radians(30 + bearing))))
        assert set(arcs_holding(shape_of(game, game["A1"]), point)) == set(arcs.split())


@pytest.mark.rule("SF-SHO-2", "R-25")
def test_dice_are_spread_so_that_no_two_shares_differ_by_more_than_one():
    def spreading(dice):
        return brawl(A2=(9, 7, 0), A3=(9, 9, 0), A4=(9, 11, 0), B1=(20, 9, 0)).shoot(dice)

    for dice, uneven in [(4, "2,2,0"), (5, "3,1,1"), (2, "2,0,0"), (7, "3,3,1"), (4, "1,1,1")]:
        with pytest.raises(IllegalAnswerError):
            spreading(dice).answer(uneven)
    shots = spreading(4).answer("1,1,2").obeying().told("shot")
    assert {shot.vehicle: len(shot.values("attack re-roll")) for shot in shots} == {"A2": 0, "A3": 0, "A4": 1}


@pytest.mark.rule("R-26", "SF-SHO-1", "SF-FIG-1")
def test_friends_and_wrecks_are_not_targets():
    game = brawl(A2=(9, 9, 0), A3=(13, 9, 0), B2=(13, 11, 0)).set("B2", lost="guns")
    assert (game.shoot(2).told("shot"), game.do(StartFight()).told("fought"), game.asked) == ([], [], None)


@pytest.mark.rule("R-26", "SF-SHO-3")
def test_a_vehicle_wrecked_before_its_turn_does_not_fire():
    game = brawl(A2=(9, 9, 0), B2=(19, 9, 180)).set("B2", damage=5).mob(1, shooting=1)
    assert [shot.vehicle for shot in game.rolling(attack=HITS).shoot().told("shot")] == ["A2"]


@pytest.mark.rule("R-04")
def test_a_vehicle_hides_a_target_only_by_agreement():
    for settings, options in (({}, 2), ({"sight": "all"}, 0)):
        game = brawl(A2=(9, 9, 0), B1=(15, 9, 90), B2=(21, 9, 0), **settings).shoot()
        assert len(game.options if game.asked else []) == options


@pytest.mark.rule("SF-SHO-7", "SF-SHO-8")
def test_each_unsaved_hit_draws_the_guns_damage():
    game = brawl(A1=(5, 9, 0), B1=(32, 9, 0)).set("A1", sheet="dragsta")
    assert game.rolling(attack=HITS, defence=[SHIELD, STAR, TARGET]).shoot()["B1"].damage == 2 * 3


@pytest.mark.rule("SF-CLAN-BADMOONS", "SF-CLAN-GOFFS", "SF-CLAN-1")
@pytest.mark.parametrize(
    ("clan", "shooting", "fighting"), [(None, 0, 0), ("bad-moons", 2, 0), ("goffs", 0, 1)]
)
def test_bad_moons_reroll_only_when_shooting_and_goffs_only_when_fighting(clan, shooting, fighting):
    game = scrap().mob(0, clan=clan).rolling(attack=[STAR, STAR, SHIELD, SHIELD] + [STAR] * 6)
    assert len(game.shoot().rolled("attack re-roll")) == shooting
    assert [len(e.values("attack re-roll")) for e in game.do(StartFight()).told("fought")] == [fighting, 0]


@pytest.mark.rule("C-6")
@pytest.mark.parametrize(("gap", "armour"), [(12, 3), (12.01, 4)])
def test_fumes_work_from_beyond_twelve_inches(gap, armour):
    game = brawl(A1=(5, 9, 0), B1=(5 + 2 * WAGON + gap, 9, 0)).set("B1", sheet="snazzwagon")
    assert len(game.shoot().rolled("defence")) == armour


@pytest.mark.rule("C-6", "R-28")
@pytest.mark.parametrize(
    ("attack", "again", "damage"),
    [([STAR, SHIELD, SHIELD], [], 0), ([STAR] * 3, [], 1), ([STAR, STAR, SHIELD], [STAR], 1)],
)
def test_an_unstable_gun_costs_one_card_on_two_stars_after_rerolls(attack, again, damage):
    game = brawl(A1=(5, 9, 0), B1=(32, 9, 0)).set("A1", sheet="dragsta")
    assert game.rolling(attack=attack, attack_reroll=again).shoot(1 + len(again))["A1"].damage == damage


@pytest.mark.rule("C-6")
def test_only_a_burny_gun_that_draws_a_card_sets_a_fire():
    def burnt(*jobs, **rolls):
        return (
            brawl(A1=(20, 9, 0), B2=(13, 9, 0)).set("B2", jobs=list(jobs)).rolling(**rolls).shoot()["B2"].kept
        )

    assert burnt() == burnt("squig-foot", attack=[TARGET], dodge=[BOLT]) == []
    assert len(burnt(attack=[TARGET])) == 1
    assert duel().rolling(attack=HITS).shoot()["B2"].kept == []


@pytest.mark.rule("C-7")
def test_jams_stack_down_to_one_shot_and_spoil_only_the_first_gun():
    game = brawl(B1=(9, 9, 0), A1=(25, 9, 0)).set("B1", kept=[KeptCard(card="jammed-gun") for _ in range(3)])
    shots = game.mob(1, shooting=2).shoot(0).answer("Rokkit launcha").told("shot")
    assert [len(shot.values("attack")) for shot in shots] == [1, 3]


@pytest.mark.rule("C-8")
def test_a_scrap_shield_rerolls_one_failed_save_against_shots_and_blows():
    game = scrap().set("B2", jobs=["scrap-shield"])
    assert len(game.shoot().rolled("defence re-roll")) == 1
    assert len(game.do(StartFight()).rolled("defence re-roll")) == 1
    assert not game.rolling(defence=[SHIELD, BOLT]).shoot().rolled("defence re-roll")


@pytest.mark.rule("C-8")
def test_more_dakka_rerolls_a_heavy_gun_and_long_barrels_lengthen_every_gun():
    game = brawl(B1=(5, 9, 0), A1=(27 + 2 * WAGON, 9, 0)).set("B1", jobs=["more-dakka", "long-barrels"])
    shots = game.mob(1, shooting=2).shoot(0).obeying().told("shot")
    assert [(len(shot.values("attack")), len(shot.values("attack re-roll"))) for shot in shots] == [
        (3, 1),
        (2, 0),
    ]


@pytest.mark.rule("SF-FIG-2", "SF-FIG-3", "R-29", "R-33")
def test_a_blow_must_be_struck_at_one_enemy_in_reach_and_scores_its_kill():
    game = brawl(A2=(9, 9, 0), B2=(13, 9, 0), B3=(9, 11.5, 0), B1=(20, 9, 0)).set("B3", damage=3)
    game.obstacle("X1", 5, 9).mob(0, targets_obstacles=True).rolling(attack=HITS[:3], defence=[SHIELD])
    assert sorted(game.do(StartFight()).options) == ["B2", "B3", "X1"]
    assert (game.answer("B3")["B3"].lost, game["B2"].damage, game.state.mobs[0].score) == ("melee", 0, 1)


@pytest.mark.rule("SF-OBS-1", "SF-OBS-3", "SF-OBS-4")
def test_an_obstacle_has_armour_three_and_falls_to_its_second_hit_whenever_that_comes():
    game = brawl(A2=(9, 9, 0)).obstacle("X1", 15, 9)
    for lost in (False, True):
        game.do(StartRound()).rolling(attack=[TARGET]).shoot().obeying(obstacles="on")
        assert (len(game.rolled("defence")), game.rolled("card"), game["X1"].lost) == (3, [], lost)
    assert not game.drive("A2", "long, long").told("collided")


@pytest.mark.rule("SF-DMG-2", "SF-DMG-3", "C-7")
@pytest.mark.parametrize(
    ("card", "damage", "kept"),
    [("dent", 1, 0), ("big-hole", 2, 0), ("kerunch", 3, 0), ("on-fire", 1, 1), ("spluttering-engine", 1, 1),
     ("bent-steering", 1, 1), ("jammed-gun", 1, 1)],
)  # fmt: skip
def test_each_card(card, damage, kept):
    game = brawl().set("A4", damage=4 - damage).set("B4", damage=5 - damage).rolling(card=[card, card])
    inflict(game, game["A4"], 1, "guns")
    assert (game["A4"].damage, game["A4"].lost, len(game["A4"].kept)) == (4, None, kept)
    assert game.state.discards.get(card, 0) == 1 - kept
    inflict(game, game["B4"], 1, "guns")
    assert game["B4"].lost == "guns"


@pytest.mark.rule("SF-DMG-1", "R-30")
def test_discards_come_back_only_when_the_deck_is_empty():
    game = brawl().set("A1", lost=None).rolling(card=[1, 1])
    game.state.deck, game.state.discards = {"dent": 1}, {"big-hole": 1}
    assert inflict(game, game["A1"], 2, "guns").cards == ["Dent", "Big Hole"]
    assert sum(game.state.deck.values()) + sum(game.state.discards.values()) == 2


@pytest.mark.rule("SF-SCN-BRAWL-7", "R-33")
def test_a_fire_card_remembers_whose_attack_drew_it():
    game = Game(players=3).only(A2=(9, 9, 0), B2=(19, 9, 0), C2=(30, 20, 0))
    game.rolling(attack=[TARGET], card=["on-fire"], fire=[STAR]).shoot().set("B2", damage=5, last_rival=2)
    assert [mob.score for mob in game.do(StartRound()).state.mobs] == [1, 0, 0]


@pytest.mark.rule("R-33")
def test_the_latest_rival_to_hurt_it_takes_the_credit():
    game = Game(players=3).only(A2=(9, 9, 0), B2=(40, 9, 0), C2=(30, 20, 0))
    for rival in (0, 2, None):
        inflict(game, game["B2"], 1, "guns", rival)
    assert [mob.score for mob in game.drive("B2", "long").state.mobs] == [0, 0, 1]


@pytest.mark.rule("SF-DAT-3", "C-6")
@pytest.mark.parametrize(("key", "reach"), [("B1", WAGON + 3), ("B2", BIKE + 1)])
def test_a_star_blows_a_wreck_up_for_one_card_within_its_blast(key, reach):
    for face, damage in ((STAR, [1, 0]), (SHIELD, [0, 0]), (BOLT, [0, 0])):
        game = brawl(A2=(20 + reach + BIKE, 9, 0), A3=(19.99 - reach - BIKE, 9, 0), **{key: (20, 9, 0)})
        wrecked(game, key, explosion=[face])
        assert [game["A2"].damage, game["A3"].damage] == damage


@pytest.mark.rule("C-6")
@pytest.mark.parametrize("cause", ["edge", "scroll"])
def test_a_vehicle_that_leaves_the_board_never_explodes(cause):
    assert not wrecked(duel(), "B2", cause, explosion=[STAR]).rolled("explosion")


@pytest.mark.rule("SF-CLAN-DEATHSKULLS", "R-43")
@pytest.mark.parametrize("wreck", ["A3", "B2"])
@pytest.mark.parametrize(("gap", "before", "after"), [(3, 2, 1), (3.01, 2, 2), (3, 0, 0)])
def test_deathskulls_loot_any_wreck_within_three_inches(wreck, gap, before, after):
    game = brawl(A2=(9, 9, 0), B3=(15, 12, 0), **{wreck: (9 + 2 * BIKE + gap, 9, 0)}).mob(
        0, clan="deathskulls"
    )
    wrecked(game.set("A2", damage=before, kept=[KeptCard(card="on-fire")]).set("B3", damage=2), wreck)
    assert (game["A2"].damage, len(game["A2"].kept), game["B3"].damage) == (after, 1, 2)
