from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from pytest import approx

from rules.core.engine.combat import chance
from rules.pit_race.content.components import LOCATIONS
from rules.pit_race.gunnery import volleys
from rules.pit_race.orders import obey
from rules.pit_race.phases.crashes import hit_car
from rules.pit_race.phases.injuries import Hit, wound_needed
from rules.pit_race.phases.melee import Melee
from rules.pit_race.phases.turns import Recover
from rules.pit_race.position import apart, armour_of, blame
from tests.rules.pit_race.builder import STOCK, race


def duel(*mobs):
    """B is 6" ahead of A."""
    return race(*mobs).put(B=(20, 10, 0))


@pytest.mark.rule("PIT-B1", "PIT-3")
def test_the_stock_mob_costs_81_teef_and_has_a_pit_crew_of_three():
    mob, game = STOCK.mobs["trukk"], race("trukk", "trak", "bike")
    members = [*mob.riders, *mob.pit]
    weapons = [mob.gun, *(weapon for member in members for weapon in member.weapons)]
    teef = [STOCK.profiles[m.type].teef for m in members] + [STOCK.weapons[key].teef for key in weapons]
    assert STOCK.vehicles["trukk"].teef + sum(teef) == 81
    assert [(len(game.state.riders(car)), len(game.state.pit_crew(car.seat))) for car in game.state.cars] == [
        (4, 3), (2, 3), (1, 3),
    ]  # fmt: skip
    assert {key: "".join(map(str, profile.stats)) for key, profile in STOCK.profiles.items()} == {
        "nob": "444341317", "spanner": "433341217", "boy": "433341217", "yoof": "422331216", "grot": "423331215",
    }  # fmt: skip
    assert [[armour_of(game, car, part) for part in LOCATIONS] for car in game.state.cars] == [
        [8, 8, 8, 8, 8, 10], [0, 8, 8, 8, 8, 10], [0, 8, 8, 8, 8, 10],
    ]  # fmt: skip


@pytest.mark.rule("PIT-B2", "PIT-B6")
@pytest.mark.parametrize(
    ("weapon", "short", "long", "needs", "strength", "save", "sustained"),
    [("slugga", 6, 12, (3, 4), 3, 0, 0), ("shoota", 12, 18, (3, 4), 3, 0, 0),
     ("linked-shoota", 12, 18, (3, 4), 3, 0, 1), ("harpoon", 12, 18, (4, 5), 2, -2, 0),
     ("skorcha", 8, 8, (1, 1), 4, -2, 0), ("spear-gun", 12, 18, (3, 4), 4, -1, 2),
     ("rokkit", 12, 30, (4, 5), 6, -3, 0), ("eavy-shoota", 20, 40, (4, 6), 5, -2, 2)],
)  # fmt: skip
def test_weapons(weapon, short, long, needs, strength, save, sustained):
    game = race().arm("A", weapon)
    near, far, beyond = (
        game.put(B=(14 + gap, 10, 0)).volley("A2", "B") for gap in (short - 0.01, long - 0.01, long + 0.1)
    )
    assert ((near.need, far.need), near.strength, near.shot.save, near.sustained) == (
        needs,
        strength,
        save,
        sustained,
    )
    assert beyond is None


@pytest.mark.rule("PIT-B2")
def test_a_harpoon_rolls_its_strength_and_damage():
    game = (
        duel()
        .arm("A", "harpoon")
        .rolling(to_hit=[4], strength=[5], location=[6], penetration=[3], damage=[3])
    )
    assert game.rolling(damage_table=[3] * 3).shoot("A2", "B")["B"].misfires == 3
    assert (game.sides("strength"), game.sides("damage")) == ({6}, {3})


@pytest.mark.rule("PIT-B2", "PIT-B8")
def test_a_skorcha_always_hits_catches_neighbours_ignites_and_rolls_for_ammo():
    game = (
        race()
        .arm("A", "skorcha")
        .put(B5=(18, 10), B6=(19.5, 10), B7=(18, 14))
        .rolling(ignite=[4, 3], ammo=[3])
    )
    game.shoot("A2", "B5")
    assert len(game.seen("hurt")) == 2 and game["B5"].burning and not game["B6"].burning and game["A"].jammed
    assert not volleys(game, game["B5"]) and volleys(game, game["B6"])
    game.rolling(fire=[3], to_wound=[3]).do(Recover(seat=1))
    assert game["B5"].flesh_wounds == 1 and game["B5"].burning
    assert not game.rolling(fire=[4]).do(Recover(seat=1))["B5"].burning


@pytest.mark.rule("PIT-B6")
def test_thrusting_spoils_shots_both_ways_until_the_next_turn():
    game = race().put(B=(30, 10, 0))
    assert game.volley("A2", "B").need == 4
    game.turn("A", "/3")
    assert game.volley("A2", "B").need == game.volley("B2", "A").need == 5
    assert game.turn("B", "/3").volley("A2", "B").need == 6
    assert game.turn("A", "3").volley("A2", "B").need == 5


@pytest.mark.rule("PIT-B6")
def test_who_can_shoot_at_what():
    assert not duel().arm("A1", "slugga").volley("A1", "B"), "A driver's hands are full"
    assert duel().put(A=(10, 10, 180)).volley("A2", "B")
    assert duel("bike", "trukk").volley("A1", "B").name == "Linked shoota"
    assert not duel("bike", "trukk").put(A=(10, 10, 90)).volley("A1", "B")
    assert not race().put(A=(36, 14, 0), B=(36, 34, 0)).volley("A2", "B")


@pytest.mark.rule("PIT-B6")
@pytest.mark.parametrize(("second", "hits"), [(4, 0), (5, 1)])
def test_needing_8_is_a_6_and_then_a_5(second, hits):
    game = race().put(B=(40, 10, 0)).set("A", thrusted=True).set("B", thrusted=True)
    game.rolling(to_hit=[6, 5], to_hit__second_die=[second]).shoot("A2", "B")
    assert game.seen("shot")[0].hits == hits


@pytest.mark.rule("PIT-B6")
@pytest.mark.parametrize(
    ("sustained", "dice", "shots", "ammo_rolls"),
    [([2, 3], [], 3, 0), ([4, 5], [], 5, 0), ([6, 1], [], 1, 1), ([6, 6], [], 0, 1), ([1, 1], [6, 6], 2, 1)],
)
def test_sustained_fire_and_ammo(sustained, dice, shots, ammo_rolls):
    game = duel().rolling(sustained_fire=sustained, to_hit=dice, ammo=[3]).shoot("A2", "B")
    assert (game.seen("shot")[0].shots, len(game.dice("ammo"))) == (shots, ammo_rolls)
    assert bool(game.volley("A2", "B")) is not bool(ammo_rolls)


@pytest.mark.rule("PIT-B6")
@pytest.mark.parametrize(
    ("strength", "location", "sixths"), [(3, "gun", 2), (3, "engine", 0), (5, "gun", 4), (5, "engine", 2)]
)
def test_penetration(strength, location, sixths):
    game = duel()
    for die in range(1, 7):
        hit_car(
            game.rolling(penetration=[die], damage_table=[3]),
            game["A"],
            Hit(blame(game["B2"], ""), strength),
            location,
        )
    assert game.damage_rolls("A") == sixths


@pytest.mark.rule("PIT-B7")
def test_one_damage_roll_cripples_1_in_18_and_immobilises_1_in_9():
    seen = Counter()
    for location, die in product(LOCATIONS, range(1, 7)):
        game = race().damage("A", location, die)
        car = game["A"]
        seen.update(crippled=bool(car.out), halted=car.halted, slowed=car.cog_links, jammed=car.jammed)
        seen.update(shaken=car.shaken, misfires=car.misfires, swerved=len(game.seen("swerved")))
        seen.update(
            lurched=len(game.seen("moved")), **Counter(e.who.name for e in game.seen("hurt") if not car.out)
        )
    assert (Fraction(seen.pop("crippled"), 36), Fraction(seen.pop("halted"), 36)) == (
        Fraction(1, 18),
        Fraction(1, 9),
    )
    assert seen == {"slowed": 2, "jammed": 3, "shaken": 3, "misfires": 1, "swerved": 4, "lurched": 3,
                    "Spanner": 4, "Boy 1": 10, "Nob": 1, "Boy 2": 1}  # fmt: skip


@pytest.mark.rule("PIT-B7")
def test_a_crew_hit_has_the_weapons_strength_and_an_absent_part_is_unharmed():
    game = (
        duel()
        .rolling(to_hit=[4], location=[5], penetration=[3], damage_table=[3], to_wound=[3])
        .shoot("A2", "B")
    )
    assert game["B1"].flesh_wounds == 1
    assert race().rolling(to_wound=[4]).damage("A", "driver", 3)["A1"].flesh_wounds == 0
    assert not race("bike", "trukk").damage("A", "crew", 6).seen("hurt")


@pytest.mark.rule("PIT-B7")
def test_gubbinz_break_and_with_none_the_aim_suffers_once():
    game = duel().damage("A", "gubbinz", 4).damage("A", "gubbinz", 6)
    assert game.volley("A2", "B").need == 5 and "-1 to hit" in game.seen("broke")[0].words("AB")
    game = duel().give("A", "plates").damage("A", "gubbinz", 4)
    assert "loses its armour plates" in game.seen("broke")[0].words("AB")
    assert (armour_of(game, game["A"], "wheels"), game.volley("A2", "B").need) == (8, 4)


@pytest.mark.rule("PIT-B7")
def test_everyone_aboard_a_crippled_vehicle_is_hit_and_set_down_beside_it():
    game = race().board("B3", "A").damage("A", "engine", 6)
    assert len(game.seen("hurt")) == 5
    assert all(
        game[key].where == "foot" and apart(game, game[key], game["A"]) < 1 for key in ("A1", "A4", "B3")
    )


@pytest.mark.rule("PIT-B8")
def test_the_roll_to_wound():
    game = race()
    assert chance(wound_needed(game, game["A5"], 4)) == Fraction(2, 3)
    assert [wound_needed(game, game["A1"], strength) for strength in (0, 1, 2, 3, 6, 9)] == [
        None,
        6,
        6,
        5,
        2,
        2,
    ]


@pytest.mark.rule("PIT-B8", "PIT-B1")
@pytest.mark.parametrize(
    ("armour", "modifier", "die", "injury"),
    [("studded", 0, 6, "saved"), ("studded", 0, 5, "flesh-wound"), ("studded", -1, 6, "flesh-wound"),
     ("eavy-armour", 0, 4, "saved"), ("eavy-armour", -2, 5, "flesh-wound")],
)  # fmt: skip
def test_saves(armour, modifier, die, injury):
    game = race().give("A3", armour).rolling(to_wound=[6], save=[die]).hit("A3", save=modifier)
    assert game.seen("hurt")[0].injury == injury


@pytest.mark.rule("PIT-B8")
def test_injuries_and_recovery():
    game = duel().rolling(to_wound=[6] * 9, injury=[2, 3, 5, 6, 1, 1])
    assert game.hit("A3").volley("A3", "B").need == 3 + (apart(game, game["A"], game["B"]) > 6)
    assert not game.hit("A3").volley("A3", "B")
    game.hit("A2").hit("A4").hit("A5").hit("A5")
    assert [game[key].state for key in ("A2", "A3", "A4", "A5")] == ["down", "down", "out", "out"]
    game.rolling(recovery=[5, 2]).do(Recover(seat=0))
    assert (game["A2"].state, game["A3"].state, game["A3"].flesh_wounds) == ("down", "up", 2)
    assert game.rolling(recovery=[6]).do(Recover(seat=0))["A2"].state == "out"


@pytest.mark.rule("PIT-B9")
def test_riders_jump_on_i_plus_1_from_within_2_inches_after_any_segment():
    game = race().put(B=(22, 14.4, 0)).answering("board or not", "B").rolling(jump=[3, 4, 4], to_wound=[5])
    game.drive("A", "12/12")
    assert [game[key].host for key in ("A1", "A2", "A3", "A4")] == [0, 1, 1, None]
    assert game["A4"].flesh_wounds == 1 and game["A"].pose[0] == approx(34)
    assert not race().put(B=(22, 14.6, 0)).answering("board or not", "B").drive("A", "12").dice("jump")


@pytest.mark.rule("PIT-B9", "PIT-H4")
def test_a_rider_on_foot_climbs_back_on_from_within_2_inches():
    game = race().put(A3=(22, 13.6), A4=(22, 6)).drive("A", "12")
    assert (game["A3"].where, game["A4"].where) == ("aboard", "foot")


@pytest.mark.rule("PIT-B9")
@pytest.mark.parametrize(
    ("charged", "dice", "scores", "winner", "hits"),
    [(False, [4, 2, 3], (8, 6), 0, 2), (True, [4, 2, 3], (9, 6), 0, 3), (False, [6, 6, 1], (12, 4), 0, 8),
     (False, [1, 1, 5], (5, 10), 1, 5), (False, [4, 2, 5], (8, 8), 0, 1)],
)  # fmt: skip
def test_a_nob_with_two_hand_weapons_fights_a_boy(charged, dice, scores, winner, hits):
    game = race().board("A3", "B", charged).rolling(melee=dice)
    fought = game.fight("A3", "B2")
    assert (fought.scores, fought.winner, len(game.dice("to wound"))) == (scores, winner, hits)


@pytest.mark.rule("PIT-B9", "PIT-B2")
def test_equals_draw_and_a_choppa_adds_1_s():
    assert race().fight("A4", "B4").winner is None
    game = race().rolling(melee=[4, 2, 3], to_wound=[4])
    game.fight("A4", "B2")
    assert game["B2"].flesh_wounds == 1


@pytest.mark.rule("PIT-B9", "PIT-H5")
def test_the_defender_picks_with_the_driver_last_and_an_undefended_vehicle_is_crippled():
    game = race("trukk", "trukk", "trukk").board("A3", "B").answering("repel a boarder", "B4")
    assert not game.do(Melee(seat=2)).seen("fought") and not volleys(game, game["A3"])
    game.rolling(to_wound=[6], injury=[3]).do(Melee(seat=0))
    assert (game.asked[0].seat, [one.key for one in game.asked[0].options]) == (1, ["B2", "B3", "B4"])
    assert (game["B4"].state, game["B4"].where) == ("down", "foot")
    game.set("B2", state="down").set("B3", state="out").rolling(to_wound=[6], injury=[3]).do(Melee(seat=1))
    assert game.seen("fought")[-1].foe.name == "Spanner"
    assert (game["B"].out, game["B"].wrecked_by.fighter) == ("crippled", "3")


@pytest.mark.rule("PIT-H5")
def test_a_boarder_is_left_outside_the_pit():
    game = race().board("B3", "A").pit("A")
    assert game["B3"].where == "foot" and game["B3"].at[0] > 12


@pytest.mark.rule("PIT-H4")
def test_warriors_on_foot_go_round_the_infield_and_charge_into_melee():
    game = race().put(A3=(36, 17), B=(40, 40, 180)).answering("move your crew on foot", "run:B").turn("A")
    assert game["A3"].at[0] > 42 and STOCK.track.offset(game["A3"].at) >= 6.5
    game = race().put(A3=(40, 5), B5=(48, 5)).answering("move your crew on foot", "run:B5").turn("A")
    assert game.seen("fought")[0].scores == (8, 5)


def test_standing_orders():
    game = (
        race("trukk", "trukk", "trukk").put(B=(20, 10, 0), C=(40, 4, 0)).set("C", passed=2).turn("A", "1/3")
    )
    push, aim = (next(d for d in game.asked if d.order == order) for order in ("push", "shooting"))
    view = game.view(0)
    assert [obey(view, push, orders) for orders in ({}, {"push": "auto"})] == [None, "thrust"]
    assert [obey(view, aim, {"shooting": order}) for order in ("auto", "leader", "never", "ask")] == [
        "0:B", "0:C", "no", None,
    ]  # fmt: skip
    [walk] = [decision for decision in game.put(A3=(40, 44)).turn("A").asked if decision.order == "foot"]
    assert obey(game.view(0), walk, {}) == walk.default
    assert obey(game.damage("A", "wheels", 6).view(0), walk, {}) is None


@pytest.mark.rule("PIT-B1")
def test_each_vehicles_price_seats_and_footprint():
    stock = [STOCK.vehicles[key] for key in ("trukk", "trak", "bike")]
    assert [(one.teef, one.seats, one.length, one.width) for one in stock] == [
        (20, 6, 4, 2.5), (15, 2, 3.5, 2), (10, 1, 2.5, 1),
    ]  # fmt: skip


@pytest.mark.rule("PIT-B2")
@pytest.mark.parametrize(
    ("weapon", "die", "jammed"),
    [("rokkit", 5, True), ("rokkit", 6, False), ("harpoon", 3, True), ("harpoon", 4, False)],
)
def test_a_rokkit_needs_a_6_for_ammo_where_others_need_a_4(weapon, die, jammed):
    assert duel().arm("A", weapon).rolling(to_hit=[6], ammo=[die]).shoot("A2", "B")["A"].jammed is jammed


@pytest.mark.rule("PIT-B2", "PIT-B7")
def test_a_rokkit_makes_d6_damage_rolls_and_each_hits_a_driver_once():
    game = duel().arm("A", "rokkit").rolling(to_hit=[4], location=[5], penetration=[2], damage=[2, 6])
    game.rolling(damage_table=[3, 3], to_wound=[2]).shoot("A2", "B")
    assert game.sides("damage") == {6}
    assert (game.damage_rolls("B"), game["B1"].flesh_wounds) == (2, 1)


@pytest.mark.rule("PIT-B8")
def test_a_burning_vehicle_takes_an_s4_hit_each_recovery_until_it_is_put_out():
    game = race()
    game.set("A", burning=blame(game["B2"], "fire")).rolling(fire=[3, 3, 4], penetration=[3, 4])
    assert [game.do(Recover(seat=0)).damage_rolls("A") for _ in range(3)] == [0, 1, 1]
    assert not game["A"].burning


@pytest.mark.rule("PIT-B9")
def test_a_gun_in_hand_costs_the_die_for_two_hand_weapons():
    game = race().arm("A3", "slugga", "choppa", "shoota")
    assert len(game.fight("A3", "B2").values("melee")) == 1 + 1


@pytest.mark.rule("PIT-H3")
def test_a_gunner_whose_gun_is_out_of_action_draws_his_own():
    game = duel().arm("A2", "shoota")
    assert game.volley("A2", "B").name == "'Eavy shoota"
    assert game.set("A", jammed=True).volley("A2", "B").name == "Shoota"


@pytest.mark.rule("PIT-B8")
def test_flesh_wounds_put_a_warrior_out_when_his_bs_reaches_0():
    game = race().rolling(to_wound=[6])
    game["A3"].fighter.stats.bs = 1
    assert game.hit("A3")["A3"].state == "out"


@pytest.mark.rule("PIT-B9", "PIT-H4")
@pytest.mark.parametrize(("pace", "x"), [("walk", 36), ("run", 32)])
def test_a_walk_is_4_inches_and_a_run_8(pace, x):
    game = race().put(A3=(40, 10)).answering("move your crew on foot", f"{pace}:A").turn("A")
    assert game["A3"].at == approx((x, 10))
