from math import dist

import pytest
from pytest import approx

from rules.pit_race.phases.beasts import Stir
from rules.pit_race.position import armour_of
from tests.rules.pit_race.builder import FAIL, GAME, race


def beasts(game):
    return game.state.mob_of(None)


@pytest.mark.rule("MOB-70", "PIT-H9")
def test_a_whip_scorpion_runs_12_inches_after_each_move_and_attacks_a_rider():
    game = race(beasts="whip-scorpion").put(X1=(35, 10))
    assert game.volley("A2", "X1").need == 7
    assert game.turn("A")["X1"].at == approx((23, 10))
    game.rolling(fear=FAIL, to_wound=[2], injury=[6]).turn("B")
    [fought] = game.seen("fought")
    assert (len(fought.values("melee")), fought.scores) == (4 + 1 + 1, (8, 5))
    assert game["A2"].state == "out" and game["A2"].felled_by.beast == "whip-scorpion"


@pytest.mark.rule("MOB-70")
@pytest.mark.parametrize(("y", "die", "hits"), [(14.5, 3, 1), (14.5, 2, 0), (15, 6, 0)])
def test_a_whip_scorpion_lashes_at_passers(y, die, hits):
    game = race(beasts="whip-scorpion").put(X1=(16, y)).rolling(back_off=[die]).drive("A", "12")
    assert game.damage_rolls("A") == hits


@pytest.mark.rule("MOB-71")
def test_jabberz_burst_out_on_a_1_for_each_6_inches_moved():
    game = race(beasts="jabberz")
    assert not game.state.on_foot()
    game.rolling(burrows=[2, 1], penetration=[4]).drive("A", "12")
    assert game.dice("burrows") == [2, 1] and game.damage_rolls("A") == 1
    [jabber] = game.state.on_foot()
    game.do(Stir(when="round"))
    assert game.seen("fought")[0].scores == (6, 7), "Everyone hates them"
    start = game.put(A=(60, 10, 0), X1=(20, 5))["X1"].at
    assert dist(game.do(Stir(when="round"))["X1"].at, start) == approx(4) and jabber.id == "X1"


@pytest.mark.rule("MOB-71")
@pytest.mark.parametrize(("die", "fights"), [(3, 1), (4, 0)])
def test_a_warrior_who_is_quick_meets_a_jabber_in_melee(die, fights):
    game = race(beasts="jabberz").put(A3=(40, 5)).answering("move your crew on foot", "run:A")
    game.rolling(burrows=[1], react=[die], to_wound=[4], injury=[3]).turn("A")
    assert (
        game.seen("emerged")
        and game.events[game.events.index(game.seen("emerged")[0]) + 1].kind == ("hurt", "fought")[fights]
    )


@pytest.mark.rule("MOB-72")
def test_skratchers_wander_before_each_turn_until_one_fights():
    game = (
        race(beasts="skratchers")
        .put(A=(10, 5, 0), B=(60, 5, 0), X1=(30, 5))
        .rolling(wander=[5], direction=[90])
    )
    assert game.turn("A")["X1"].at == approx((30, 10))
    game.put(X5=(14, 5), X1=(30, 5)).turn("A")
    assert game.seen("fought")
    assert game.put(X1=(30, 5)).rolling(wander=[4]).turn("A")["X1"].at == approx((26, 5))


@pytest.mark.rule("MOB-73")
def test_a_steel_gulpa_rams_the_nearest_vehicle_and_bites_its_gun_once():
    game = race(beasts="steel-gulpa").put(X1=(26, 10), B3=(30, 10)).do(Stir(when="round"))
    assert game["X1"].at == approx((19, 10))
    game.rolling(damage_rolls=[2, 1], penetration=[3, 3, 3]).do(Stir(when="round"))
    assert (game.seen("collided")[0].contact, game.damage_rolls("A")) == ("head-on", 2)
    assert armour_of(game, game["A"], "gun") == 7
    game.rolling(penetration=[6], location=[3]).do(Stir(when="round"))
    assert armour_of(game, game["A"], "gun") == 7


@pytest.mark.rule("MOB-73")
def test_a_steel_gulpa_holds_a_beaten_warriors_weapon_until_it_is_out():
    game = race(beasts="steel-gulpa").rolling(snatch=[4])
    game.fight("X1", "A3")
    assert not game.put(X1=(16, 10)).volley("A3", "X1")
    game.rolling(to_wound=[6, 6], injury=[6]).hit("X1").hit("X1")
    assert game.put(B=(18, 5, 0)).volley("A3", "B")


@pytest.mark.rule("MOB-74")
def test_bugs_idle_until_they_have_a_target_then_swarm_and_multiply():
    game = race(beasts="buzzin-bugs").put(B=(60, 5, 0)).rolling(swarm=[2], swarm_size=[3])
    places = [bug.at for bug in beasts(game)]
    assert [bug.at for bug in beasts(game.do(Stir(when="round")))] == places
    game.put(A3=(40, 5), X1=(42, 5), X2=(40, 12)).do(Stir(when="round"))
    assert [(len(event.values("melee")), event.scores[1]) for event in game.seen("fought")] == [
        (4, 6),
        (4, 5),
    ]
    assert len(beasts(game.do(Stir(when="round")))) == len(places) + 3


@pytest.mark.rule("PIT-R11", "PIT-H9")
def test_a_biker_whom_a_beast_knocks_down_is_still_in_the_race():
    game = race("bike", "trukk", beasts="steel-gulpa").rolling(melee=[6, 6, 6], to_wound=[6], injury=[3])
    game.fight("X1", "A1")
    assert (game["A1"].state, game["A1"].where, game["A"].out) == ("down", "aboard", None)


def test_the_start_says_what_the_beasts_do():
    assert "**Jabberz**. They lie under the track" in race(beasts="jabberz").seen("race_began")[0].words("AB")


@pytest.mark.rule("MOB-70", "MOB-71", "MOB-73")
@pytest.mark.parametrize(
    ("beast", "flame", "need"),
    [
        ("whip-scorpion", False, 6),
        ("whip-scorpion", True, 5),
        ("jabberz", False, 6),
        ("steel-gulpa", False, 5),
    ],
)
def test_a_beasts_save(beast, flame, need):
    game = race(beasts=beast).rolling(to_wound=[6, 6], save=[need, need - 1])
    game.hit("X1", flame=flame).hit("X1", flame=flame)
    assert [event.injury == "saved" for event in game.seen("hurt")] == [True, False]


@pytest.mark.rule("MOB-73", "MOB-74")
def test_a_gulpa_is_feared_and_bugs_are_hard_to_hit():
    assert race(beasts="steel-gulpa").rolling(fear=FAIL).fight("X1", "A2").scores[1] == 5
    assert race(beasts="buzzin-bugs").put(X1=(20, 10)).volley("A2", "X1").need == 5


def test_beasts_have_a_datasheet_and_a_big_one_is_named_on_the_board():
    view = race(beasts="whip-scorpion").view(None)
    sheet = GAME.datasheets(view)[-1]
    assert sheet.label == "Whip Scorpion" and "S6 T5 W3" in sheet.detail and "Chitin: Saves" in sheet.detail
    assert "Scorpion" in [piece.label for piece in GAME.board.scene(view, []).pieces]
