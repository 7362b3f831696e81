"""Shooting, damage, melee, boarding and morale."""

from fractions import Fraction
from itertools import product

import pytest

from rules.core.board.shapes import gap
from rules.rolling_road.aiming import aim, assault_targets, can_assault, can_fire
from rules.rolling_road.attacks import Hit, melee_hits_on
from rules.rolling_road.layout import Layout
from rules.rolling_road.orders import obey
from rules.rolling_road.phases.damage import land, unharmed
from rules.rolling_road.phases.losses import clear_up, end_phase
from rules.rolling_road.position import guns_of, shape_of
from rules.rolling_road.showing.descriptions import conditions
from tests.rules.rolling_road.builder import Road, packed


def aimed(game, shooter="A1", target="B1"):
    return aim(Layout(game), game[shooter], game[target])


def hit(game, key, count=1, **fields):
    harm = land(game, unharmed(game, game[key]), count, Hit(**fields))
    clear_up(game, harm)
    return harm


@pytest.mark.rule("ROAD-B4")
def test_shots_hit_wound_and_are_saved():
    game = Road().unit("A1", "speeder", 20).unit("B1", "bikers", 40, models=8)
    game.rolling(to_hit=[2, 3, 6], to_wound=[3, 4], save=[2]).shoot("A1 B1")
    assert (game.dice("to wound"), game.dice("save"), game["B1"].models) == ([3, 4], [2], 7)


@pytest.mark.rule("ROAD-B4")
@pytest.mark.parametrize(
    ("sheet", "fields", "save", "lost"),
    [
        ("marines", {"ap": 4}, 3, 0),
        ("marines", {"ap": 3}, 6, 1),
        ("marines", {"ap": 3, "cover": 5}, 5, 0),
        ("boyz", {"cover": 5}, 5, 0),
        ("boyz", {"cover": 5}, 4, 1),
    ],
)
def test_one_save_the_better_of_armour_and_cover(sheet, fields, save, lost):
    game = Road().unit("B1", sheet, 40).rolling(to_wound=[6], save=[save, 6])
    assert hit(game, "B1", strength=4, **fields).lost == lost


@pytest.mark.rule("ROAD-B4")
@pytest.mark.parametrize(("strength", "lost"), [(1, 0), (2, 1), (9, 1), (10, 5)])
def test_double_toughness_kills_outright_and_the_weakest_cannot_wound(strength, lost):
    assert hit(Road().unit("B1", "harpy", 40).rolling(to_wound=[6]), "B1", strength=strength).lost == lost


@pytest.mark.rule("ROAD-B4")
def test_range_rapid_fire_melta_and_twin_linking():
    def volley(sheet, inches, **fields):
        game = Road().unit("A1", sheet, 10, **fields)
        found = aimed(game.unit("B1", "buggy", 10 + shape_of(game, game["A1"]).a + inches + 2.25))
        return found and (found.volleys[0].shots, found.volleys[0].hit.armour_dice)

    assert [volley("bikers", inches) for inches in (12, 12.1, 24, 24.1)] == [(6, 1), (3, 1), (3, 1), None]
    assert [volley("speeder", inches, upgrades=["multi-melta"]) for inches in (12, 12.1)] == [(1, 2), (1, 1)]
    game = (
        Road().unit("A1", "buggy", 20).unit("B1", "buggy", 10).rolling(to_hit=[5, 4, 4], to_hit_reroll=[5, 4])
    )
    assert len(game.shoot("A1 B1").dice("armour")) == 2


@pytest.mark.rule("ROAD-B4", "ROAD-B3", "ROAD-R3")
@pytest.mark.parametrize(
    ("sheet", "fields", "between", "cover"),
    [
        ("buggy", {}, None, 7),
        ("buggy", {"flat_out": True}, "barricade", 5),
        ("bikers", {}, None, 5),
        ("speeder", {"flat_out": True}, "scrap", 4),
        ("speeder", {"stunned_until": 2}, None, 7),
        ("buggy", {}, "ruin", None),
    ],
)
def test_cover_and_sight(sheet, fields, between, cover):
    game = Road().unit("A1", "buggy", 20).unit("B1", sheet, 40, **fields)
    found = aimed(game.piece(between, 30) if between else game)
    assert (found and found.volleys[0].hit.cover) == cover


@pytest.mark.rule("ROAD-B5")
@pytest.mark.parametrize(("spot", "armour"), [((50, 33), 11), ((40, 35), 11), ((30, 33), 10), ((31, 34), 11)])
def test_facings_are_quarters(spot, armour):
    assert aimed(Road().unit("A1", "buggy", *spot).unit("B1", "rhino", 40)).volleys[0].hit.armour == armour


@pytest.mark.rule("ROAD-B5")
@pytest.mark.parametrize(
    ("sheet", "ap", "die", "result"),
    [
        ("rhino", 7, 2, ["shaken"]),
        ("rhino", 7, 3, ["stunned"]),
        ("rhino", 3, 4, ["disarmed"]),
        ("rhino", 7, 5, ["immobilised"]),
        ("rhino", 2, 2, ["stunned"]),
        ("rhino", 1, 3, ["immobilised"]),
        ("trukk", 7, 4, ["immobilised"]),
    ],
)
def test_the_damage_table(sheet, ap, die, result):
    game = Road().unit("B1", sheet, 40).rolling(armour=[5], damage=[die])
    assert (hit(game, "B1", strength=6, ap=ap, armour=10).lost, conditions(game, game["B1"])) == (1, result)


@pytest.mark.rule("ROAD-B5")
def test_with_no_gun_left_it_is_immobilised_and_a_repeat_costs_a_hull_point():
    content = packed(vehicles={"rhino": {"hull": 6, "guns": ["storm-bolter", "rokkit"]}})
    game = Road(content).unit("B1", "rhino", 40).rolling(armour=[6] * 4, damage=[4] * 4, which_gun=[2])
    hit(game, "B1", strength=6, armour=10)
    assert [gun.name for gun in guns_of(game, game["B1"]).values()] == ["Storm bolter"]
    assert hit(game, "B1", 3, strength=6, armour=10).results == ["a gun gone", "immobilised", "immobilised"]
    assert game["B1"].damage == 5


@pytest.mark.rule("ROAD-B5", "ROAD-R16")
def test_an_explosion_hits_passengers_at_4_and_those_nearby_at_3():
    game = (
        Road()
        .unit("B1", "rhino", 40, carrying="marines")
        .unit("A1", "boyz", 48.5)
        .unit("A2", "bikers", 40, 31)
    )
    game.rolling(armour=[6], damage=[6], blast=[3], to_wound=[4] * 9 + [5] + [4, 3, 3, 3, 3])
    hit(game, "B1", strength=6, armour=10)
    assert ([game[key].models for key in ("A1", "A2", "B6")], game.state.terrain) == ([9, 3, 4], {})
    assert (game.at("B6"), len(game.dice("to wound"))) == ((40, 24), 15)


@pytest.mark.rule("ROAD-B5")
def test_passengers_step_out_of_a_wreck_unhurt_within_3():
    game = Road().unit("B1", "trukk", 40, carrying="boyz", damage=2).rolling(armour=[4])
    hit(game, "B1", strength=6, armour=10)
    assert (game["B6"].models, game["B6"].aboard) == (10, None)
    assert 0 <= gap(shape_of(game, game["B6"]), shape_of(game, game["T1"])) + 0.001 <= 3


@pytest.mark.rule("ROAD-B5", "ROAD-R10", "ROAD-R16")
def test_who_may_fire_from_a_transport_and_how_well():
    def passengers(sheet, **fields):
        game = Road().unit("A1", sheet, 20, carrying="marines", **fields).unit("B1", "buggy", 45)
        found = aimed(game, "A6")
        return can_fire(game, game["A6"]) and (found.volleys[0].shots, found.hits_on)

    assert [passengers("trukk"), passengers("rhino")] == [(5, 3), (2, 3)]
    assert [passengers("trukk", shaken_until=1), passengers("trukk", stunned_until=1)] == [(5, 6), False]


@pytest.mark.rule("ROAD-R16")
def test_a_unit_whose_target_is_gone_takes_another():
    game = Road().unit("A1", "speeder", 20, upgrades=["multi-melta"]).unit("A2", "speeder", 20, 30)
    game.unit("B1", "buggy", 30).unit("B2", "buggy", 40, 30).rolling(to_hit=[6], armour=[6, 6], damage=[6])
    assert [shot.harm.target for shot in game.shoot("A1 B1; A2 B1").told("shot")] == ["B1", "B2"]


@pytest.mark.rule("ROAD-B10")
def test_riggers_plates_and_the_wreckin_ball():
    for die, fixed in ((3, False), (4, True)):
        game = (
            Road().unit("A1", "buggy", 20, upgrades=["grot-riggers"], immobilised=True).unit("A2", "buggy", 9)
        )
        assert game.rolling(repair=[die]).shoot("")["A1"].immobilised is not fixed
    plated = Road().unit("A1", "buggy", 20, upgrades=["armour-plates"]).rolling(armour=[6], damage=[2])
    assert hit(plated, "A1", strength=6, armour=10).results == ["shaken"]
    for die, damage in ((3, 0), (4, 1)):
        game = Road().unit("A1", "buggy", 20, upgrades=["wreckin-ball"]).unit("B1", "rhino", 20, 29)
        assert game.rolling(to_hit=[die]).assault("A1 B1")["B1"].damage == damage


@pytest.mark.rule("ROAD-9", "ROAD-B6")
@pytest.mark.parametrize(("die", "reached"), [(3, False), (4, True)])
def test_a_charge_is_one_die_and_the_units_part_by_an_inch(die, reached):
    game = (
        Road().unit("A1", "warbikers", 20).unit("B1", "bikers", 27.5).rolling(charge=[die]).assault("A1 B1")
    )
    assert (bool(game.told("fought")), game.x("A1")) == (reached, 23 if reached else 20)


@pytest.mark.rule("ROAD-B6", "ROAD-B8")
def test_overwatch_then_blows_by_initiative_with_a_charge_bonus_and_a_test_for_the_loser():
    game = (
        Road().unit("A1", "warbikers", 20, models=8).unit("A2", "warbikers", 26, 29).unit("B1", "bikers", 26)
    )
    overwatch, first_blows = [5] * 6, [4, 4, 3]
    game.rolling(to_hit=overwatch + first_blows, to_wound=[5, 5], save=[1, 1], charge=[6, 6], morale=[3, 3])
    game.assault("A1 B1; A2 B1")
    assert [shot.harm.lost for shot in game.told("shot")] == [0]
    assert len(game.told("fought")[0].values("to hit")) == 3 + 6 * 3
    assert (game["A1"].models, game["A1"].falling_back) == (6, True)


@pytest.mark.rule("ROAD-B6")
def test_equal_initiative_strikes_together():
    game = Road().unit("A1", "bikers", 20, models=1).unit("B1", "bikers", 23.5, models=1, overwatched=True)
    game.rolling(charge=[6], to_hit=[4, 1, 4], to_wound=[6, 6]).assault("A1 B1")
    assert (game["A1"].fate, game["B1"].fate) == ("destroyed", "destroyed")


@pytest.mark.rule("ROAD-B6", "ROAD-R3")
def test_what_blows_need_to_hit():
    game = Road().unit("B1", "bikers", 10).unit("B2", "buggy", 20).unit("B3", "buggy", 30, immobilised=True)
    assert [melee_hits_on(game, ws, game["B1"]) for ws in (1, 2, 4, 5)] == [5, 4, 4, 3]
    assert [melee_hits_on(game, ws, game[key]) for ws, key in ((1, "B2"), (2, "B2"), (1, "B3"))] == [4, 3, 1]
    assert melee_hits_on(game.unit("B4", "buggy", 40, stunned_until=2), 1, game["B4"]) == 1


def alongside(ours="trukk", riders="boyz", theirs="trukk", defenders=None, apart=2, **fields):
    game = Road().unit("A1", ours, 20, carrying=riders, **fields)
    return game.unit("B1", theirs, 20, 27 + apart, carrying=defenders)


@pytest.mark.rule("ROAD-17", "ROAD-R11", "ROAD-B6")
def test_one_boarder_attacks_a_hull_on_its_rear_with_no_charge_bonus():
    game = alongside(theirs="rhino").rolling(leap=[2]).assault("A6 B1")
    assert len(game.dice("to hit")) == 3
    krak = alongside("rhino", "marines", "rhino").rolling(leap=[4], to_hit=[3], armour=[4]).assault("A6 B1")
    assert (krak.dice("to hit"), krak["B1"].damage) == ([3], 1)


@pytest.mark.rule("ROAD-R11", "ROAD-R12", "ROAD-R17")
def test_boarding_needs_two_inches_and_no_flat_out_and_passengers_cannot_be_charged():
    game = alongside(apart=2.1)
    assert not assault_targets(Layout(game), game["A6"])
    game = alongside(flat_out=True).unit("A2", "warbikers", 26, 29, flat_out=True)
    assert not can_assault(game, game["A6"])
    assert not can_assault(game, game["A2"])
    game = alongside(defenders="boyz").unit("A2", "warbikers", 26, 29)
    assert [thing.id for thing in assault_targets(Layout(game), game["A2"])] == ["B1"]


@pytest.mark.rule("ROAD-18")
@pytest.mark.parametrize(
    ("ride", "riders", "odds"),
    [
        ("trukk", "boyz", "1/9"),
        ("rhino", "boyz", "1/3"),
        ("trukk", "marines", "1/18"),
        ("rhino", "marines", "1/6"),
    ],
)
def test_the_odds_that_a_boarder_falls(ride, riders, odds):
    game, falls = Road(), 0
    for leap, test in product(range(1, 7), repeat=2):
        game.unit("A1", ride, 20, carrying=riders).unit("B1", "buggy", 20, 28).events.clear()
        game.rolling(leap=[leap], Initiative=[test]).assault("A6 B1")
        fell = game["A6"].size - game["A6"].models
        assert bool(game.told("fought")) != fell
        falls += fell
    assert Fraction(falls, 36) == Fraction(odds)


@pytest.mark.rule("ROAD-B10")
def test_nobody_falls_from_a_boarding_plank():
    assert not alongside(upgrades=["boarding-plank"]).assault("A6 B1").dice("leap")


@pytest.mark.rule("ROAD-19", "ROAD-R11")
def test_boarding_an_open_transport_is_overwatch_dangerous_terrain_the_leap_and_a_fight():
    game = alongside(defenders="boyz")
    game.rolling(
        to_hit=[6, 6], to_wound=[4, 4], save=[5, 4, 6, 5], dangerous_terrain=[1, 1] + [2] * 7, Initiative=[3]
    )
    game.assault("A6 B1")
    assert [event.kind for event in game.events] == ["shot", "leapt", "fought"]
    assert [event.harm.lost for event in game.events[:2]] == [1, 2]
    assert len(game.told("fought")[0].values("to hit")) == 7 * 3 + 10 * 3


@pytest.mark.rule("ROAD-20", "ROAD-R11", "ROAD-R17")
def test_a_boarding_fight_is_fearless_and_goes_on_until_a_vehicle_moves_away():
    game = alongside(defenders="boyz").rolling(dangerous_terrain=[2] * 10, leap=[2], morale=[6, 6])
    game.rolling(to_hit=[1] * 10 + [6] * 5, to_wound=[6] * 5).assault("A6 B1")
    end_phase(game)
    assert (game["B6"].models, game["B6"].falling_back, game["A6"].aboard) == (5, False, "A1")
    assert not can_fire(game, game["A6"])
    assert (len(game.assault().told("fought")), len(game.told("shot"))) == (2, 1)
    assert len(game.move("A1 0.1 right").assault().told("fought")) == 2


@pytest.mark.rule("ROAD-21")
@pytest.mark.parametrize(("answer", "target"), [("fight", "B6"), ("Stay inside", "B1")])
def test_the_owner_of_a_closed_transport_chooses(answer, target):
    game = alongside(theirs="rhino", defenders="marines").rolling(leap=[2], dangerous_terrain=[2] * 10)
    asked = game.assault("A6 B1").asked
    assert asked.seat == 1
    assert [obey(None, asked, {"boarders": wish}) for wish in ("auto", "fight", "ask")] == [
        "hull",
        "fight",
        None,
    ]
    assert game.answer(answer).told("fought")[0].target.target == target


@pytest.mark.rule("ROAD-B8")
@pytest.mark.parametrize(
    ("models", "dice", "falls_back"), [(5, [6, 6], False), (4, [4, 4], False), (4, [4, 5], True)]
)
def test_a_squad_tests_after_losing_a_quarter_in_a_phase(models, dice, falls_back):
    game = Road().unit("B1", "bikers", 40, models=models).rolling(to_wound=[6], morale=dice)
    hit(game, "B1", strength=6)
    end_phase(game)
    assert game["B1"].falling_back is falls_back


@pytest.mark.rule("ROAD-B8")
@pytest.mark.parametrize(("dice", "rallies"), [([4, 4], True), ([4, 5], False)])
def test_a_fleeing_squad_snap_fires_and_retests_in_its_own_turn(dice, rallies):
    game = Road().unit("B1", "bikers", 40, falling_back=True).unit("A1", "buggy", 30)
    assert aimed(game, "B1", "A1").hits_on == 6
    game.rolling(morale=dice).next_turn()
    assert any(choice.label == "Move" for choice in game.asked.choices) is rallies


@pytest.mark.rule("ROAD-B8")
def test_a_quarter_lost_in_an_assault_is_one_test_even_without_losing_the_fight():
    def tests(*to_wound):
        game = Road().unit("A1", "bikers", 20).unit("B1", "bikers", 25, overwatched=True)
        end_phase(game.rolling(charge=[6], to_hit=[4] * 9, to_wound=to_wound).assault("A1 B1"))
        return sorted(event.unit[:2] for event in game.told("tested"))

    assert tests(6, 1, 1, 1, 1, 1, 6) == ["A1", "B1"]
    assert tests(6) == ["B1"]


@pytest.mark.rule("ROAD-B4", "ROAD-B5")
@pytest.mark.parametrize(("save", "lost"), [(4, 1), (5, 0)])
def test_cover_saves_a_hull_too(save, lost):
    game = Road().unit("B1", "speeder", 40).rolling(armour=[4], save=[save])
    assert hit(game, "B1", strength=6, armour=10, cover=5).lost == lost


@pytest.mark.rule("ROAD-B5")
@pytest.mark.parametrize("until", ["shaken_until", "stunned_until"])
def test_a_shaken_or_stunned_vehicle_fires_snap_shots(until):
    assert aimed(Road().unit("A1", "rhino", 20, **{until: 1}).unit("B1", "buggy", 30)).hits_on == 6


@pytest.mark.rule("ROAD-B4", "ROAD-B6", "ROAD-B7")
def test_overwatch_comes_back_each_turn_and_flat_out_and_ramming_last_until_its_owners_next():
    game = Road()
    for key, y in (("A1", 10), ("B1", 40)):
        game.unit(key, "bikers", 20, y, overwatched=True, flat_out=True, rammed=True)
    game.next_turn()
    assert [(u.overwatched, u.flat_out, u.rammed) for u in (game["A1"], game["B1"])] == [
        (False, True, True),
        (False, False, False),
    ]
