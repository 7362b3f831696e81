"""The road: what spawns on it, what it carries and what that strikes."""

from fractions import Fraction
from itertools import product
from random import Random

import pytest

from rules.core.board.shapes import Shape, gap
from rules.rolling_road.attacks import Hit
from rules.rolling_road.layout import Layout
from rules.rolling_road.phases.damage import land, unharmed
from rules.rolling_road.phases.spawning import spawn_terrain
from rules.rolling_road.planning import odds
from rules.rolling_road.planning.chances import chances
from rules.rolling_road.sweeps import run_up, unit_vector
from rules.rolling_road.victory import kills, tally
from tests.rules.rolling_road.builder import GAME, Game, Road, packed


@pytest.mark.rule("ROAD-11")
def test_a_piece_spawned_at_66_is_at_54_and_then_42():
    game = Road().piece("rocks", 66)
    assert [game.scroll().x("T1"), game.scroll().x("T1")] == [54, 42]


@pytest.mark.rule("ROAD-11", "ROAD-B8", "ROAD-R6")
def test_infantry_stalled_vehicles_and_fleeing_squads_scroll_together_and_racers_do_not():
    game = Road().unit("A1", "boyz", 30).unit("A2", "buggy", 37, immobilised=True).piece("scrap", 42)
    game.unit("B1", "buggy", 47, stunned_until=2).unit("B2", "bikers", 52, falling_back=True)
    game.unit("B3", "buggy", 60, shaken_until=2).scroll()
    assert [game.x(key) for key in ("A1", "A2", "T1", "B1", "B2", "B3")] == [18, 25, 30, 35, 40, 60]
    assert not game.told("collided")


@pytest.mark.rule("ROAD-11", "ROAD-B2")
def test_the_road_scrolls_after_each_players_turn():
    game = Game(dice={"terrain": [5, 1, 1], "along": [41]})
    assert (game.asked.seat, game.x("T2")) == (0, 66)
    assert (game.answer().obeying().asked.seat, game.x("T2")) == (1, 54)


@pytest.mark.rule("ROAD-12", "ROAD-R7")
def test_a_trukk_is_met_after_7_and_pushed_5():
    game = Road().unit("A1", "trukk", 33 - 2.25).piece("rocks", 42).rolling(armour=[4, 4]).scroll()
    assert game.told("collided")[0].pushed == pytest.approx(5, abs=0.02)
    assert game["A1"].pose[0] + 2.25 == pytest.approx(28, abs=0.02)
    assert (game["A1"].damage, game["T1"].damage, game.x("T1")) == (1, 0, 30)


@pytest.mark.rule("ROAD-15", "ROAD-R7")
def test_penetrating_stays_put_and_is_nudged_out_of_a_piece_that_survives():
    past = Road().unit("A1", "trukk", 30).piece("barricade", 34).rolling(armour=[5]).scroll()
    assert (past.at("A1"), past.x("T1")) == ((30, 24), 22)
    inside = Road().unit("A1", "trukk", 30).piece("rocks", 42, 26).rolling(armour=[6]).scroll()
    assert inside.x("A1") == 30
    assert 22.2 <= inside["A1"].pose[1] <= 22.5


@pytest.mark.rule("ROAD-14", "ROAD-R7", "ROAD-B3")
def test_a_glance_that_takes_the_last_hull_point_removes_a_piece():
    game = Road().unit("A1", "trukk", 30).piece("scrap", 36).rolling(armour=[3]).scroll()
    assert (game.x("A1"), game.state.terrain) == (30, {})


@pytest.mark.rule("ROAD-R7")
def test_a_struck_tank_deals_its_ram_hit_and_takes_a_flat_6():
    game = Road().unit("A1", "rhino", 30).unit("B1", "rhino", 36, heading=180, immobilised=True)
    game.rolling(armour=[3, 4]).scroll()
    assert (game["B1"].damage, game["A1"].damage) == (1, 0)


@pytest.mark.rule("ROAD-R7", "ROAD-R5")
def test_a_pushed_unit_shoves_those_behind_without_hits_and_off_the_back():
    game = Road().unit("A1", "trukk", 12).unit("B1", "buggy", 6.5).piece("ruin", 19.25).scroll()
    assert (game.x("A1"), game["B1"].fate, len(game.told("collided"))) == (2, "left behind", 1)
    assert kills(game, 0) == 1


@pytest.mark.rule("ROAD-R6")
def test_contacts_are_resolved_nearest_first():
    game = (
        Road()
        .unit("A1", "buggy", 30)
        .piece("scrap", 43)
        .piece("scrap", 36)
        .rolling(armour=[6, 1, 6, 1])
        .scroll()
    )
    assert [event.other.target for event in game.told("collided")] == ["T2", "T1"]


@pytest.mark.rule("ROAD-R8", "ROAD-12")
def test_a_struck_squad_trades_one_hit_and_has_only_its_armour():
    game = Road().unit("A1", "warbikers", 30, flat_out=True).piece("barricade", 34)
    game.rolling(armour=[5], to_wound=[3], save=[3]).scroll()
    assert (game["A1"].models, game.x("A1"), game["T1"].damage) == (2, 30, 1)
    skimmer = Road().unit("A1", "speeder", 30).piece("ruin", 38).rolling(armour=[1, 4], save=[6]).scroll()
    assert (skimmer["A1"].damage, skimmer.dice("save")) == (1, [])


@pytest.mark.rule("ROAD-R9")
def test_infantry_trade_a_hit_and_pass():
    game = Road().unit("A1", "buggy", 30).unit("B1", "marines", 36).rolling(to_wound=[2], armour=[4]).scroll()
    assert (game.at("A1"), game["A1"].damage, game.x("B1"), game["B1"].models) == ((30, 24), 1, 24, 4)


@pytest.mark.rule("ROAD-R9")
def test_even_a_tank_deals_a_scrolling_squad_only_strength_6():
    for die, models in ((2, 3), (3, 2)):
        game = Road().unit("A1", "rhino", 30).unit("B1", "bikers", 36, falling_back=True)
        assert game.rolling(to_wound=[die]).scroll()["B1"].models == models


@pytest.mark.rule("ROAD-15", "ROAD-R7")
def test_breaking_through_a_stalled_vehicle_passes_its_wreck_too():
    game = Road().unit("A1", "trukk", 30).unit("B1", "speeder", 36, immobilised=True, damage=1)
    game.rolling(armour=[6]).scroll()
    assert (game.at("A1"), game.x("T1"), len(game.told("collided"))) == ((30, 24), 24, 1)


@pytest.mark.rule("ROAD-R9", "ROAD-B5")
def test_a_wreck_is_terrain_with_its_side_armour_and_one_hull_point():
    game = Road().unit("A1", "speeder", 40, upgrades=["multi-melta"]).unit("B1", "rhino", 60, damage=2)
    game.rolling(to_hit=[6], armour=[2]).shoot("A1 B1")
    assert (game["B1"].fate, game["T1"].armour, game["T1"].hull, game.scroll().x("T1")) == (
        "destroyed",
        11,
        1,
        48,
    )


@pytest.mark.rule("ROAD-R10")
@pytest.mark.parametrize(("key", "scrolls"), [("B1", 2), ("A1", 3)])
def test_stunned_lasts_to_the_end_of_its_owners_next_turn(key, scrolls):
    game = Road().unit(key, "rhino", 60).rolling(armour=[6], damage=[3])
    land(game, unharmed(game, game[key]), 1, Hit(6, armour=11))
    for _ in range(4):
        game.scroll().state.turn += 1
    assert game.x(key) == 60 - 12 * scrolls


@pytest.mark.rule("ROAD-13", "ROAD-B3")
def test_each_lane_rolls_for_a_piece_that_lies_wholly_within_it():
    game = (
        Road().unit("B1", "buggy", 5).rolling(terrain=[3, 2, 6], along=[1, 61], across=[131, 1]).next_turn()
    )
    assert [(p.name, p.pose[:2]) for p in game.state.terrain.values()] == [
        ("Scrap", (61.5, 14.5)),
        ("Ruin", (69, 35)),
    ]
    sides = [roll.draws[0].sides for roll in game.told("turn_began")[0].rolls[1:]]
    assert sides == [91, 131, 61, 101]


@pytest.mark.rule("ROAD-B3", "ROAD-14")
@pytest.mark.parametrize(
    ("face", "piece"),
    [(3, (3, 3, 9, 1, False)), (4, (1, 8, 10, 2, False)), (5, (4, 4, 11, 2, True)), (6, (6, 6, 12, 3, True))],
)
def test_the_terrain_table(face, piece):
    [p] = spawn_terrain(Road().rolling(terrain=[face]))
    assert (p.length, p.width, p.armour, p.hull, p.blocks_sight) == piece


@pytest.mark.rule("ROAD-B3")
def test_a_taken_spot_is_tried_three_times():
    def spawned(*across):
        return spawn_terrain(Road().unit("A1", "buggy", 62, 2).rolling(terrain=[3], across=across))

    assert len(spawned(1, 1, 100)) == 1
    assert not spawned(1, 1, 1, 100)


@pytest.mark.rule("ROAD-14")
def test_a_big_piece_can_have_sections_with_an_armour_each():
    game = Road(packed(scenery={"ruin": {"armour": [12, 8]}})).piece("ruin", 40)
    assert [(p.armour, p.width, p.pose[1]) for p in game.state.terrain.values()] == [
        (12, 3, 25.5),
        (8, 3, 22.5),
    ]


@pytest.mark.rule("ROAD-14", "ROAD-B3")
def test_shots_and_blows_destroy_terrain_which_ignores_all_results_but_explodes():
    def shot(result):
        game = Road().unit("A1", "buggy", 20, upgrades=["twin-rokkit"]).piece("ruin", 30)
        return game.rolling(to_hit=[6], armour=[6], damage=[result]).shoot("A1 T1")

    assert shot(5)["T1"].damage == 1
    assert not shot(6).state.terrain
    assert not shot(6).told("blasted")
    game = Road().unit("A1", "bikers", 20).piece("scrap", 24).rolling(charge=[6], armour=[5])
    assert not game.assault("A1 T1").state.terrain


@pytest.mark.parametrize(("armour", "pierces"), [(9, "1/2"), (10, "1/3"), (11, "1/6"), (12, "0")])
def test_the_odds_of_strength_6_against_armour(armour, pierces):
    game, harms = Road(), []
    for die, result in product(range(1, 7), repeat=2):
        game.unit("A1", "trukk", 20).rolling(armour=[die], damage=[result])
        harms.append(land(game, unharmed(game, game["A1"]), 1, Hit(6, armour=armour)))
    counted = [
        sum(test(h) for h in harms)
        for test in (lambda h: h.lost > 0, lambda h: h.pierced, lambda h: h.ruin == "explodes")
    ]
    assert Fraction(counted[1], 36) == Fraction(pierces)
    hit = Hit(6, armour=armour)
    harm, kill = chances(game, game.unit("A1", "trukk", 20)["A1"], [(1, Fraction(1), hit)])
    assert [harm, odds.pierces(hit), kill] == pytest.approx([count / 36 for count in counted])
    if armour == 10:
        assert (Fraction(counted[0], 36), Fraction(counted[2], 36)) == (Fraction(1, 2), Fraction(1, 9))


@pytest.mark.rule("ROAD-25", "ROAD-R14")
def test_one_objective_appears_each_round_and_scrolls():
    assert not Game().state.objectives
    game = Game(objectives="on", dice={"objective": [421, 1]})
    assert game.state.objectives == [(71, 45)]
    assert game.told("turn_began")[0].rolls[-1].draws[0].sides == 421
    assert game.answer().obeying().state.objectives == [(59, 45)]
    assert game.answer().obeying().state.objectives == [(47, 45), (71, 3)]


@pytest.mark.rule("ROAD-25", "ROAD-R14")
def test_the_first_to_touch_an_objective_claims_it_by_a_move_or_the_scroll():
    game = Road().unit("A1", "buggy", 20).unit("B1", "buggy", 26, 10).unit("A2", "buggy", 20, 10)
    game.state.objectives = [(24, 25), (31, 10), (31, 40)]
    assert tally(game.move("A1 ahead", 6, 6), 0).objectives == 1
    game.scroll()
    assert ([tally(game, seat).objectives for seat in (0, 1)], game.state.objectives) == ([1, 1], [(19, 40)])


def test_the_picture_shows_where_terrain_will_be_and_whom_it_will_hit():
    game = Road().unit("A1", "trukk", 30).unit("B1", "bikers", 30, 10).unit("B2", "buggy", 30, 40)
    game.piece("ruin", 44).piece("ruin", 48, 10).unit("A2", "buggy", 40, 41, immobilised=True)
    scene = GAME.board.scene(game.view(None), [])
    assert [prop.drift for prop in scene.props] == [(-12, 0)] * 2
    assert [piece.label for piece in scene.pieces if piece.drift] == ["A2"]
    assert [mark.at[:2] for mark in scene.overlay.marks if mark.look == "warning"] == [(30, 24), (30, 40)]
    assert "T1 into A1 and A2 into B2" in scene.alt
    promised = Layout(game).struck()
    assert {event.unit.target: event.other.target for event in game.scroll().told("collided")} == promised


def test_a_slide_ends_where_the_shared_geometry_finds_contact():
    rng, met = Random(1), 0

    def shape(x):
        a, b, disc = rng.uniform(1, 3), rng.uniform(0.5, 3), rng.random() < 0.5
        return Shape(x, rng.uniform(-4, 4), rng.uniform(0, 360), a, a if disc else b, disc)

    for _ in range(150):
        mover, solid, way = shape(0), shape(10), unit_vector(rng.uniform(-50, 50))
        reach = run_up(mover, way, solid)
        steps = [min(reach, 20) * share / 20 for share in range(21)]
        gaps = [
            gap(mover.at((mover.x + way[0] * d, mover.y + way[1] * d, mover.heading)), solid) for d in steps
        ]
        assert min(gaps) > -0.001
        if reach < 20:
            met += 1
            assert gaps[-1] < 0.001
    assert 30 < met < 120
