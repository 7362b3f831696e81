"""What a campaign's skills, gear, kustom jobs, lasting harm and special characters do in a race."""

from fractions import Fraction

import pytest
from pytest import approx

from rules.core.model import IllegalAnswerError
from rules.pit_race.content.components import LOCATIONS
from rules.pit_race.gunnery import volleys
from rules.pit_race.handling import most_gas, most_thrust, thrust_chance
from rules.pit_race.muster import stock_crew
from rules.pit_race.phases.melee import Melee, blow_of
from rules.pit_race.phases.shooting import Shoot
from rules.pit_race.position import armour_of
from tests.rules.pit_race.builder import FAIL, PASS, STOCK, Race, race


def near(*mobs):
    """B is 4" ahead of A."""
    return race(*mobs).put(B=(18, 10, 0))


def boarded(*traits, charged=False):
    """A's Nob is aboard B."""
    return race().give("A3", *traits).board("A3", "B", charged)


def first_thrust(game, steers=False):
    return thrust_chance(game, game["A"], 0, steers) * 36


def led_by(character, **stats):
    crew = stock_crew("trukk", STOCK)
    crew.riders[2].type, crew.riders[2].stats = character, crew.riders[2].stats.model_copy(update=stats)
    return crew


# Muscle and ferocity


@pytest.mark.rule("MOB-S11", "MOB-S23", "PIT-H8")
@pytest.mark.parametrize(("skill", "score"), [("", 12), ("right-in-da-groin", 13), ("flying-tackle", 13)])
def test_criticals_and_charges_score_more(skill, score):
    assert boarded(skill, charged=True).rolling(melee=[6, 6]).fight("A3", "B2").scores[0] == score


@pytest.mark.rule("MOB-S12")
@pytest.mark.parametrize(("die", "state"), [(3, "up"), (4, "down")])
def test_ard_as_nails(die, state):
    assert (
        race().give("A3", "ard-as-nails").rolling(to_wound=[6], injury=[die]).hit("A3")["A3"].state == state
    )


@pytest.mark.rule("MOB-S13", "MOB-S16", "MOB-14")
def test_the_strength_of_a_blow():
    def strength(game):
        return blow_of(game, game["A3"], game["B2"]).strength

    assert strength(boarded("krumpa")) == 4
    assert strength(boarded("krumpa").arm("A3", "knife")) == 5
    assert strength(boarded("krumpa").arm("A3", "knife", "slugga")) == 3
    assert strength(boarded().give("B2", "thick-skull")) == 3
    assert strength(boarded("arm-wound", "arm-wound")) == 2
    assert strength(boarded("arm-wound").arm("A3", "claw")) == 6


@pytest.mark.rule("MOB-S14")
@pytest.mark.parametrize(("charged", "dice", "score"), [(True, FAIL, 3), (True, PASS, 6), (False, FAIL, 6)])
def test_an_eadbutt_may_daze_the_foe(charged, dice, score):
    assert boarded("eadbutt", charged=charged).rolling(daze=dice).fight("A3", "B2").scores[1] == score


@pytest.mark.rule("MOB-S15", "MOB-S54")
def test_grenades():
    game = race().arm("A3", "frag").put(B=(22.9, 10, 0))
    assert not game.volley("A3", "B")
    game.give("A3", "lobba", "bomma").rolling(ammo=[1])
    assert game.shoot("A3", "B").volley("A3", "B")
    assert not game.shoot("A3", "B").volley("A3", "B")


@pytest.mark.rule("MOB-S21", "MOB-12")
@pytest.mark.parametrize(
    ("trait", "charged", "dice"), [("waaagh", True, 3), ("waaagh", False, 2), ("frenzy", False, 3)]
)
def test_doubled_attacks(trait, charged, dice):
    assert len(boarded(trait, charged=charged).fight("A3", "B2").values("melee")) == dice + 1


@pytest.mark.rule("MOB-12")
def test_a_stupid_warrior_who_fails_his_test_loses_his_turn():
    game = near().give("A3", "stupidity").give("A1", "stupidity").rolling(stupidity=FAIL * 2).turn("A")
    assert not volleys(game, game["A3"]) and first_thrust(game) == 15
    assert volleys(game.turn("A"), game["A3"])


@pytest.mark.rule("MOB-S22")
def test_a_headlong_leap_boards_more_easily():
    game = race().put(B=(11, 14, 0)).give("A4", "headlong-leap").answering("board or not", "B")
    assert game.rolling(jump=[4, 5, 4]).drive("A", "1")["A4"].boarder and not game["A2"].boarder


@pytest.mark.rule("MOB-S22", "MOB-O11", "MOB-65")
@pytest.mark.parametrize("skill", ["headlong-leap", "yer-cowardly-grot", "well-ard"])
def test_picking_a_foe(skill):
    game = boarded(skill).do(Melee(seat=0))
    assert game.asked[0].seat == 0 and game.seen("fought")[0].foe.name == "Spanner"


@pytest.mark.rule("MOB-S24")
def test_windmillin_wins_draws():
    game = boarded().give("B2", "windmillin").rolling(melee=[4, 2, 5] * 2)
    assert game.fight("A3", "B2").winner == 1
    assert game.give("A3", "windmillin").fight("A3", "B2").winner == 0


@pytest.mark.rule("MOB-S25")
def test_gotcha_hits_first():
    game = boarded("gotcha", charged=True).rolling(to_wound=[4], injury=[3]).do(Melee(seat=0))
    assert game["B3"].state == "down" and not game.seen("fought")


@pytest.mark.rule("MOB-S26")
def test_play_chicken_boards_what_he_dodges():
    game = race().put(B3=(15, 10), B4=(19, 10)).give("B3", "play-chicken").drive("A", "12")
    assert game["B3"].boarder and game["B3"].charged and not game["B4"].boarder


@pytest.mark.rule("MOB-O11", "PIT-H8")
def test_fear_and_hatred():
    assert boarded("black-ork").rolling(fear=FAIL).fight("A3", "B2").scores == (7, 5)
    assert boarded("fear").give("B2", "fear").rolling(fear=FAIL * 2).fight("A3", "B2").scores == (7, 6)
    game = boarded().set("B", faction="Morkers")
    game["A3"].fighter.hates = ["Morkers"]
    assert game.fight("A3", "B2").scores == (8, 6)


# Driving


@pytest.mark.rule("MOB-S31")
@pytest.mark.parametrize(("x", "passes"), [(20, True), (30, False), (3, False)])
def test_a_chase_driver_rerolls_when_close_behind(x, passes):
    game = race().put(A=(44, 4, 0), B=(x + 34, 9, 0)).give("A1", "chase-driver").rolling(thrust=FAIL)
    assert game.turn("A", "/3").seen("thrust_tested")[0].passed is passes


@pytest.mark.rule("MOB-S32", "MOB-66")
@pytest.mark.parametrize(("skill", "most"), [("skid-start", 90), ("skid-turn", 180)])
def test_skids_open_a_move_with_a_wider_steer(skill, most):
    planner = race().give("A1", skill).planner()
    assert planner.read(f"L{most} 3")
    for route in (f"L{most + 1} 3", "3 L46 3"):
        with pytest.raises(IllegalAnswerError):
            planner.read(route)


@pytest.mark.rule("MOB-S34")
def test_a_stunt_driver_swerves_and_spins_better():
    game = race().put(A=(30, 8, 45)).give("A1", "stunt-driver").damage("A", "wheels", 1)
    assert game["A"].pose[2] == 0
    game.rolling(thrust=FAIL, thruster_buster=[6], spin=[180], spin_reroll=[20]).drive("A", "/3")
    assert game["A"].pose[2] == 20


@pytest.mark.rule("MOB-S35")
def test_an_emergency_stop_avoids_a_crash_but_may_throw_riders_off():
    game = race().put(A=(36, 13, 90)).give("A1", "emergency-stop").rolling(hold_on=[3, 4, 3], landing=[4])
    game.damage("A", "engine", 1)
    assert not game.seen("crashed") and len(game.seen("hurt")) == 1
    assert [game[key].where for key in ("A2", "A3", "A4")] == ["aboard", "foot", "aboard"]
    assert game.put(A=(36, 13, 90)).rolling(emergency_stop=FAIL).damage("A", "engine", 1).seen("crashed")


@pytest.mark.rule("MOB-S36", "MOB-S63", "MOB-26", "MOB-O9")
@pytest.mark.parametrize(
    ("holder", "trait", "straight", "steered"),
    [("A1", "ded-canny", 26, 26), ("A3", "ded-canny", 21, 21), ("A3", "taktiks", Fraction(119, 4), Fraction(119, 4)),
     ("A1", "taktiks", 21, 21), ("A5", "taktiks", 21, 21), ("A", "bent-chassis", 15, 15),
     ("A", "annoying-squeak", 21, 15), ("A", "kustom-turning", 21, 26), ("A", "ard-looking", 26, 26),
     ("A", "steering-jams", 21, Fraction(21, 2))],
)  # fmt: skip
def test_what_changes_a_thrust_test(holder, trait, straight, steered):
    game = race().give(holder, trait)
    assert (first_thrust(game), first_thrust(game, steers=True)) == (straight, steered)


@pytest.mark.rule("MOB-S63", "MOB-26")
def test_the_dice_follow_those_odds():
    game = race().give("A3", "taktiks").give("A", "steering-jams").rolling(thrust=FAIL, steering=[3, 4])
    assert [event.passed for event in game.drive("A", "/L5 3/3/L5 3").seen("thrust_tested")] == [
        True,
        True,
        False,
    ]


# Cunnin'


@pytest.mark.rule("MOB-S41")
def test_supa_sneaky_gets_a_flying_start():
    crew = stock_crew("trukk", STOCK)
    crew.riders[3].traits = ["supa-sneaky"]
    game = Race(crew, "trukk").rolling(draft__gas=[2, 3])
    assert (most_gas(game.turn("A")["A"]), most_gas(game.turn("B")["B"])) == (17, 12)


@pytest.mark.rule("MOB-S42")
def test_a_wrecka_strikes_the_vehicle_until_he_falls_off():
    game = boarded("wrecka").set("B", moved=True).rolling(penetration=[4], damage_table=[2], hold_on=[3, 4])
    game.do(Melee(seat=1), Melee(seat=0))
    assert game["B"].cog_links == 1 and not game.seen("fought")
    assert game.do(Melee(seat=0))["A3"].where == "foot"


@pytest.mark.rule("MOB-S43")
@pytest.mark.parametrize(("stacked", "need"), [(1, 6), (2, 5), (3, 4)])
def test_dodgy_git(stacked, need):
    game = race().give("A3", *["dodgy-git"] * stacked).rolling(to_wound=[6, 6], save=[need, need - 1])
    assert [event.injury for event in game.hit("A3", save=-3).hit("A3").seen("hurt")] == [
        "saved",
        "flesh-wound",
    ]


@pytest.mark.rule("MOB-S44", "MOB-S45")
def test_duck_n_weave_and_play_dead():
    game = race().put(B3=(20, 10), B4=(20, 12)).give("B3", "duck-n-weave", "play-dead")
    assert (game.volley("A2", "B3").need, game.volley("A2", "B4").need) == (5, 4)
    game.set("B3", state="down").set("B4", state="down")
    assert not game.volley("A2", "B3") and game.volley("A2", "B4")
    assert not game.hit("B3").seen("hurt")


# Dakka


@pytest.mark.rule("MOB-S51")
def test_kool_picks_the_location():
    assert (
        near().give("A2", "kool").rolling(to_hit=[4]).shoot("A2", "B").seen("damaged")[0].location == "wheels"
    )


@pytest.mark.rule("MOB-S52")
def test_a_hipshoota_fires_his_own_weapons_on_the_move():
    game = near().give("A2", "hipshoota").give("A4", "hipshoota").set("A", thrusted=True)
    assert (game.volley("A2", "B").need, game.volley("A4", "B").need) == (5, 3)
    assert game.put(A4=(14, 5)).set("A4", moved="ran").volley("A4", "B")


@pytest.mark.rule("MOB-S53")
def test_dakka_dakka_rerolls_one_die():
    game = near().give("A2", "dakka-dakka").rolling(sustained_fire=[1, 6], sustained_fire_reroll=[5])
    assert game.shoot("A2", "B").seen("shot")[0].shots == 4


@pytest.mark.rule("MOB-S55")
@pytest.mark.parametrize(("firer", "moved", "volleys"), [("A3", False, 2), ("A3", True, 1), ("A2", False, 1)])
def test_rapid_fire(firer, moved, volleys):
    assert (
        len(near().give(firer, "rapid-fire").set("A", moved=moved).shoot(firer, "B").seen("shot")) == volleys
    )


@pytest.mark.rule("MOB-S56")
def test_deadeye_keeps_the_worse_injury():
    game = race().put(B4=(15, 10)).give("A3", "deadeye").rolling(to_hit=[5], to_wound=[6], injury=[1, 6])
    assert game.shoot("A3", "B4")["B4"].state == "out"


@pytest.mark.rule("MOB-S65")
@pytest.mark.parametrize(("die", "jammed"), [(4, False), (3, True)])
def test_gunboy(die, jammed):
    assert (
        near()
        .give("A2", "gunboy")
        .rolling(to_hit=[6], ammo=[1], ammo_save=[die])
        .shoot("A2", "B")["A"]
        .jammed
        is jammed
    )


# Gear, gubbinz, kustom jobs and lasting damage


@pytest.mark.rule("MOB-O9", "MOB-O5")
def test_kustom_weapons_and_loadsa_ammo():
    marks = ["kustom-strength", "kustom-sustained", "kustom-range", "bodged", "loadsa-ammo"]
    game = race().arm("A", "linked-shoota", traits=marks).put(B=(37.9, 10, 0))
    volley = game.volley("A2", "B")
    assert (volley.strength, volley.sustained, volley.need) == (4, 2, 5)
    assert not game.rolling(to_hit=[6], ammo=[1], ammo_reroll=[4]).shoot("A2", "B")["A"].jammed


@pytest.mark.rule("MOB-O9", "MOB-26")
def test_a_vehicles_armour_thrusters_and_ride():
    game = (
        near()
        .give("A", "kustom-thrust", "kustom-armour", "plates", "boneshaker")
        .give("B", *["armour-weakened"] * 2)
    )
    assert [armour_of(game, game[key], part) for key in "AB" for part in ("wheels", "engine")] == [
        10,
        11,
        6,
        8,
    ]
    assert (most_gas(game["A"]), most_thrust(game, game["A"], 2)) == (12, 15)
    assert (game.volley("A2", "B").need, game.drive("A", "1").volley("A2", "B").need) == (4, 5)


@pytest.mark.rule("MOB-O5")
def test_gubbinz():
    assert near().give("A", "ram").drive("A", "12").damage_rolls("B") == 2
    assert race().put(B=(16, 13, 0)).give("A", "wrecka-ball").drive("A", "12 swipe B").damage_rolls("B") == 1
    assert not near().give("A", "grabber").rolling(dodge=[3, 4]).drive("A", "12").seen("collided")[0].dodged
    game = race().put(B=(11, 15.4, 0)).give("A", "plank").give("B", "spikes", "extra-spikes").drive("A", "1")
    assert [decision.options[0].label for decision in game.asked[1:]] == [
        f"Board B ({n}%)" for n in (17, 33, 17)
    ]


@pytest.mark.rule("MOB-O5")
@pytest.mark.parametrize(
    ("worn", "flame", "need"),
    [(["flak"], False, 6), (["flak"], True, 5), (["shield"], False, 6), (["studded", "shield"], False, 5)],
)
def test_flak_and_shields(worn, flame, need):
    game = race().give("A3", *worn).rolling(to_wound=[6, 6], save=[need, need - 1])
    game.hit("A3", flame=flame).hit("A3", flame=flame)
    assert [event.injury for event in game.seen("hurt")] == ["saved", "flesh-wound"]


# Special characters


@pytest.mark.rule("MOB-64")
@pytest.mark.parametrize(("die", "aim", "hits", "hurt"), [(3, PASS, 1, 1), (3, FAIL, 0, 1), (4, PASS, 0, 0)])
def test_a_weirdboy_zzaps_when_enough_orks_are_near(die, aim, hits, hurt):
    game = (
        race(led_by("weirdboy"), "trukk")
        .put(B=(22, 10, 0))
        .rolling(zzap=[die], zzap_aim=aim, zzap_range=[2] * 4)
    )
    game.rolling(strength=[6], damage=[1]).do(Shoot(seat=0))
    assert (game.damage_rolls("B"), len(game.seen("hurt"))) == (hits, hurt)


@pytest.mark.rule("MOB-65")
def test_a_bone_saw_is_named_in_the_report():
    game = boarded().arm("A3", "bone-saw", "knife").rolling(to_wound=[4], injury=[6])
    game.fight("A3", "B2")
    assert game["B2"].felled_by.weapon == "bone-saw"


@pytest.mark.rule("MOB-66")
def test_a_kustom_six_shoota_takes_a_turn_to_reload():
    game = near().arm("A3", "kustom-six-shoota").shoot("A3", "B")
    game.state.round += 1
    assert not game.volley("A3", "B")
    game.state.round += 1
    assert game.volley("A3", "B").sustained == 2


@pytest.mark.rule("MOB-67")
def test_a_deffkopta_thrusts_easily_rams_nobody_and_may_drop():
    crew = stock_crew("bike", STOCK)
    crew.vehicle.type, crew.riders[0].traits = "deffkopta", []
    game = race(crew, "trukk").rolling(thrust=[2, 2], altitude=[2], damage_rolls=[3]).drive("A", "/3/3/3")
    assert [event.passed for event in game.seen("thrust_tested")] == [True, True, False]
    assert [event.chance for event in game.seen("thrust_tested")] == approx([1, 5 / 6, 4 / 6])
    assert game.damage_rolls("A") == 3
    game.put(B=(10, 10, 0)).answering("board or not", "A").drive("B", "12")
    assert not game.seen("collided") and not game.seen("boarded")


@pytest.mark.rule("MOB-68")
def test_a_mega_cybork():
    game = race(led_by("cybork", t=0, w=0), "trukk").rolling(to_wound=[5, 6], injury=[3])
    assert game.hit("A3").hit("A3")["A3"].up and game.state.harms[0].victim == "3"
    assert game.rolling(surge=[2]).turn("A")["A3"].surge == 2
    game.give("A3", "chuck").arm("A3", "claw").board("A3", "B", charged=True).rolling(chuck=[5], to_wound=[3])
    fought = game.fight("A3", "B2")
    assert (len(fought.values("melee")), fought.scores[0]) == (5, 7)
    assert (game["B2"].where, game["B2"].flesh_wounds) == ("foot", 1)
    assert game.rolling(to_wound=[6], injury=[4]).hit("A3")["A3"].state == "out"


@pytest.mark.rule("MOB-68")
def test_frenzy_doubles_only_a_cyborks_own_attack():
    game = race(led_by("cybork"), "trukk").give("A3", "frenzy").arm("A3", "claw")
    assert len(game.fight("A3", "B2").values("melee")) == 2 + 2 + 1


@pytest.mark.rule("MOB-68")
def test_a_foe_chucked_5_inches_into_another_deals_each_an_s3_hit():
    game = (
        race()
        .give("A3", "chuck")
        .put(A3=(30, 12), B2=(30, 11), B4=(30, 5.5))
        .rolling(chuck=[5], to_wound=[4, 5])
    )
    game.fight("A3", "B2")
    assert (game["B2"].flesh_wounds, game["B4"].flesh_wounds) == (0, 1)


@pytest.mark.rule("MOB-26")
def test_two_annoying_squeaks_take_2_off_a_steer():
    assert first_thrust(race().give("A", "annoying-squeak", "annoying-squeak"), steers=True) == 10


@pytest.mark.rule("MOB-39")
def test_six_wounds_on_w2_make_five_injury_rolls():
    game = (
        race(led_by("nob", w=2), "trukk")
        .rolling(to_wound=[6], damage=[6], injury=[3] * 6)
        .hit("A3", damage_die=6)
    )
    assert (len(game.dice("injury")), len(game.state.harms)) == (5, 6)


@pytest.mark.rule("MOB-O9")
def test_a_meks_work_on_a_hand_weapon_counts_in_melee():
    for weapon, strength in (("choppa", 5), ("knife", 4)):
        game = boarded().arm("A3", weapon, traits=["kustom-strength"])
        assert blow_of(game, game["A3"]).strength == strength
    assert boarded().arm("A3", "choppa").fight("A3", "B2").scores[0] == 7
    assert boarded().arm("A3", "choppa", traits=["bodged"]).fight("A3", "B2").scores[0] == 6


@pytest.mark.rule("MOB-O5")
def test_no_plate_is_wasted_on_a_bikes_open_seat():
    game = race("bike", "trukk").give("A", *["plates"] * 3)
    assert [armour_of(game, game["A"], part) for part in LOCATIONS] == [0, 8, 9, 9, 9, 10]


@pytest.mark.rule("MOB-62", "MOB-67")
def test_a_bent_chassis_hampers_a_deffkopta_too():
    game = race().give("A", "wurly-bitz", "bent-chassis").rolling(thrust=[1])
    [thrust] = game.drive("A", "/3").seen("thrust_tested")
    assert (thrust.chance, thrust.passed) == (approx(5 / 6), False)


@pytest.mark.rule("MOB-68")
def test_a_cybork_shoots_at_bs_5():
    assert (
        race(led_by("cybork"), "trukk").arm("A3", "shoota-arm").put(B=(30, 10, 0)).volley("A3", "B").need == 2
    )


@pytest.mark.rule("MOB-S63")
def test_taktiks_help_nobody_while_he_is_down():
    assert first_thrust(race().give("A3", "taktiks").set("A3", state="down")) == 21


@pytest.mark.rule("MOB-S55")
def test_no_rapid_fire_after_a_walk():
    game = near().give("A3", "rapid-fire").put(A3=(18, 5)).set("A3", moved="walked")
    assert len(game.shoot("A3", "B").seen("shot")) == 1


@pytest.mark.rule("MOB-67")
def test_a_deffkopta_flies_over_anyone_on_foot():
    game = race().give("A", "wurly-bitz").put(B4=(16, 10)).drive("A", "12")
    assert game["A"].pose[0] == 22 and not game.dice("step aside")
