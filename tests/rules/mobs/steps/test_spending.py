"""Hiring, gear, crews, the Dok and the Mek, at their limits."""

import pytest

from rules.core.model import RefusedError
from rules.mobs import corrections, crewing, founding, limits, specials, trading
from rules.mobs.battles import racing
from rules.mobs.battles.muster import unrolled
from rules.mobs.rating import rating
from tests.rules.mobs.builder import BOY, CONTENT, LAD, NOB, SPANNER, TRUKK, YOOF, Battle, give, mob


def hire(red, *kinds):
    return [trading.hire(red, kind, CONTENT, lambda: 1) for kind in kinds][-1]


def rich(*hired, **charter):
    battle = Battle(**charter)
    battle.red.hoard = 16
    for key in hired:
        specials.join(battle.red, key, CONTENT)
    return battle


def hurt(*injuries, hired=()):
    battle = rich(*hired)
    battle.boy.injuries = list(injuries)
    return battle


def next_battle(battle):
    following = Battle()
    following.mobs = battle.finish().table.state.mobs
    return following


@pytest.mark.rule("MOB-O2")
def test_a_mob_starts_with_three_warriors_and_a_tended_and_crewed_vehicle():
    red = founding.draft(1, "Reds", "gorkers", 100, CONTENT)
    hire(red, "nob", "spanner")
    trukk = trading.buy_vehicle(red, "trukk", CONTENT)
    assert list(limits.founding_faults(red, CONTENT)) == ["A mob starts with at least 3 warriors."]
    hire(red, "boy", "boy")
    trading.fire(red, SPANNER, CONTENT)
    spanner, driver = limits.founding_faults(red, CONTENT)
    assert ("needs its own Spanner" in spanner, driver) == (True, f"{trukk.name} needs a driver.")


@pytest.mark.rule("MOB-O2")
def test_grots_do_not_count_as_orks_for_yoofs():
    red = mob(hoard=99)
    hire(red, "slaver", "grot", "grot", *["yoof"] * 4)
    with pytest.raises(RefusedError, match="at most half"):
        hire(red, "yoof")


@pytest.mark.rule("MOB-O2")
def test_a_trak_takes_a_whole_spanner():
    red = mob(hoard=99)
    hire(red, "spanner")
    trading.buy_vehicle(red, "trak", CONTENT)
    with pytest.raises(RefusedError, match="its own Spanner"):
        trading.buy_vehicle(red, "bike", CONTENT)


@pytest.mark.rule("MOB-54", "MOB-18")
def test_an_empty_throne_is_not_filled_by_hiring():
    red = mob(hoard=99)
    red.warrior(SPANNER).xp = 21
    trading.fire(red, NOB, CONTENT)
    with pytest.raises(RefusedError, match="never hired"):
        hire(red, "nob")


@pytest.mark.rule("MOB-54", "MOB-O5")
def test_a_big_gun_needs_a_gunner_but_a_biker_fires_his_own():
    red = mob(hoard=99)
    red.warriors = [red.warrior(SPANNER)]
    with pytest.raises(RefusedError, match="needs an ork to fire it"):
        trading.buy(red, "rokkit", TRUKK, CONTENT)
    red.vehicle(TRUKK).type = "bike"
    trading.buy(red, "linked-kannon", TRUKK, CONTENT)
    assert (list(crewing.empty_seats(red, CONTENT)), red.hoard) == ([], 93)


@pytest.mark.rule("MOB-54", "MOB-R16")
def test_a_purchase_can_empty_the_hoard_but_never_overdraw_it():
    red = mob(hoard=5)
    trading.buy(red, "kannon", BOY, CONTENT)
    with pytest.raises(RefusedError, match="costs 3 teef"):
        trading.buy(red, "kannon", LAD, CONTENT)
    trading.buy(red, "shoota", LAD, CONTENT)
    with pytest.raises(RefusedError, match="has only"):
        corrections.award_teef(red, -1, CONTENT)
    assert (red.hoard, len(list(red.items()))) == (0, 2)


@pytest.mark.rule("MOB-O5")
@pytest.mark.parametrize(
    ("gun", "teef"), [("linked-shoota", 1), ("harpoon", 2), ("skorcha", 2), ("spear-gun", 3)]
)
def test_spare_ammo_costs_a_quarter_of_the_gun_rounded_up(gun, teef):
    red = mob()
    red.vehicle(TRUKK).fought = True
    assert give(red, TRUKK, gun, "loadsa-ammo").cost == teef


@pytest.mark.rule("MOB-O5")
def test_who_may_carry_what():
    red = mob(hoard=99)
    slaver = hire(red, "slaver")
    for key in ("bolas", "grabba", "whip", "net"):
        give(red, slaver.id, key)
        with pytest.raises(RefusedError, match="only for a Slaver"):
            give(red, NOB, key)
    give(red, BOY, "flak", "shield")
    with pytest.raises(RefusedError, match="already has a shield"):
        give(red, BOY, "shield")
    assert give(red, BOY, "knife").cost == 0


@pytest.mark.rule("MOB-R9", "MOB-54")
def test_nothing_is_taken_from_a_captive_and_he_takes_no_seat():
    red = mob()
    gun = give(red, BOY, "shoota")
    red.warrior(BOY).captor = red.vehicle(TRUKK).captor = 2
    for deed, arguments in [
        (trading.sell, [gun.id]), (trading.move, [gun.id, LAD]), (trading.sell_vehicle, [TRUKK]),
        (crewing.seat, [TRUKK, "driver", BOY]),
    ]:  # fmt: skip
        with pytest.raises(RefusedError, match=r"is a captive|can't take that seat"):
            deed(red, *arguments, CONTENT)


@pytest.mark.rule("MOB-81")
def test_the_charters_size_limit_holds_in_a_post_game():
    def may_hire(boyz):
        battle = rich(most_warriors="8")
        hire(battle.red, *["boy"] * boyz)
        battle.red.hoard = 16
        return "hire" in battle.after().shop().offered

    assert [may_hire(2), may_hire(3)] == [True, False]


@pytest.mark.rule("MOB-H3")
def test_spare_orks_take_the_seats_of_the_dead_and_the_captured():
    battle = Battle().fell(SPANNER, BOY)
    give(battle.red, TRUKK, "rokkit")
    battle.red.warrior(LAD).injuries = ["eye", "eye"]
    trukk = battle.after(injury=[61, 11]).finish().trukk
    assert (trukk.driver, trukk.gunner) == (YOOF, NOB)


@pytest.mark.rule("MOB-H4")
def test_a_mob_with_nothing_fit_to_race_borrows_an_unarmed_trukk():
    red = mob()
    give(red, TRUKK, "rokkit")
    assert racing.crew(red, unrolled(red, CONTENT), CONTENT).vehicle.gun
    red.vehicle(TRUKK).damage = ["fixer-upper"]
    lent = racing.crew(red, unrolled(red, CONTENT), CONTENT).vehicle
    assert (lent.type, lent.gun, lent.traits, red.find(int(lent.id))) == ("trukk", None, [], None)


@pytest.mark.rule("MOB-O8", "MOB-O12", "MOB-14")
@pytest.mark.parametrize(
    ("injury", "parts"),
    [
        ("chest", "Iron lung"), ("old-wound", "Iron lung"), ("head", "Squig brain"), ("eye", "Squig eye"),
        ("left-arm", "Hook"), ("right-arm", "Hook"), ("right-leg", "Peg leg"),
    ],
)  # fmt: skip
def test_a_cure_fits_a_part_for_that_area_and_restores_the_stat(injury, parts):
    boy = hurt(injury, injury).after(the_outcome=[6]).shop().answer("dok", BOY, "yes").boy
    assert (boy.bioniks, boy.injuries, boy.stats, boy.recovering) == ([parts], [], boy.profile, False)


@pytest.mark.rule("MOB-O8", "MOB-R5")
def test_a_botch_is_an_old_battle_wound_and_can_be_the_sixth():
    battle = hurt("head").after(the_outcome=[1]).shop().answer("dok", BOY, "yes")
    assert battle.boy.injuries == ["head", "old-wound"]
    assert hurt(*["old-wound"] * 5).after(the_outcome=[1]).shop().answer("dok", BOY, "yes").boy is None


@pytest.mark.rule("MOB-O9", "MOB-27")
def test_a_bodge_can_be_the_sixth_unreliable():
    for had, lasts in ((4, True), (5, False)):
        battle = rich()
        battle.trukk.damage = ["unreliable"] * had
        battle.after(the_outcome=[1]).shop().answer("mek", TRUKK, "unreliable", "yes")
        assert bool(battle.trukk) == lasts


@pytest.mark.rule("MOB-O8", "MOB-R6", "MOB-R13")
def test_each_ork_has_one_visit_after_each_battle_even_if_just_hurt_but_not_for_gobsmacked():
    battle = hurt("head").fell(LAD)
    battle.red.warrior(NOB).injuries = ["gobsmacked"]
    battle.after(injury=[21], the_outcome=[3]).shop().answer("dok")
    assert battle.offered == [str(BOY), str(LAD), "back"]
    assert battle.answer(BOY, "yes", "dok").offered == [str(LAD), "back"]
    assert next_battle(battle).after().shop().answer("dok").offered == [str(BOY), str(LAD), "back"]


@pytest.mark.rule("MOB-O8", "MOB-O11")
@pytest.mark.parametrize(("fee", "hoard"), [(4, 0), (5, 4)])
def test_a_fee_can_take_the_whole_hoard_and_no_more_and_stands_without_the_skill(fee, hoard):
    battle = hurt("head")
    battle.red.hoard = 0
    battle.after(the_fee=[fee], the_outcome=[4]).shop().answer("dok", BOY)
    if not hoard:
        assert battle.offered == ["yes", "no"]
        battle.answer("yes")
    assert (battle.red.hoard, bool(battle.boy.injuries), battle.asked.task) == (
        hoard,
        bool(hoard),
        "spend your teef",
    )


@pytest.mark.rule("MOB-R19", "MOB-65")
@pytest.mark.parametrize(
    ("roll", "injuries"), [(1, ["head", "old-wound"]), (2, ["head", "old-wound"]), (4, ["head"]), (5, [])]
)
def test_the_painboy_uses_the_doks_table_and_never_rolls_below_one(roll, injuries):
    battle = hurt("head", hired=["painboy"]).after(the_outcome=[roll]).shop().answer("surgery", BOY)
    assert battle.boy.injuries == injuries


@pytest.mark.rule("MOB-65", "MOB-66", "MOB-62")
def test_free_work_needs_its_character_at_home():
    assert not {"surgery", "workshop"} & set(hurt("head").after().shop().offered)
    battle = hurt("head", hired=["painboy"])
    battle.red.warriors[-1].captor = 3
    assert "surgery" not in battle.after().shop().offered


@pytest.mark.rule("MOB-66")
def test_the_deffkopta_mek_works_at_minus_one_and_again_after_the_next_battle():
    battle = rich("deffkopta-mek")
    for roll, jobs in ((4, []), (5, ["kustom-thrust"])):
        battle.after(the_outcome=[roll]).shop().answer("workshop", "Deffkopta", "kustom-thrust")
        assert battle.red.vehicles[-1].kustom == jobs
        battle = next_battle(battle)


@pytest.mark.rule("MOB-O9", "MOB-28")
def test_a_repair_clears_one_kind_of_damage_and_adds_nothing_to_the_price():
    battle = rich()
    battle.trukk.damage, battle.trukk.kustom = ["boneshaker", "ard-looking", "unreliable"], ["kustom-armour"]
    battle.after(the_outcome=[4]).shop().answer("mek", TRUKK)
    assert battle.offered == ["boneshaker", "unreliable", "kustom-thrust", "kustom-turning", "back"]
    trukk = battle.answer("unreliable", "yes").trukk
    assert (trukk.damage, trukk.cost) == (["boneshaker", "ard-looking"], 20)


@pytest.mark.rule("MOB-O9")
def test_a_two_fits_no_job_even_with_nothing_to_repair():
    battle = rich().after(the_fee=[3], the_outcome=[2]).shop().answer("mek", TRUKK, "kustom-armour", "yes")
    assert (battle.trukk.kustom, battle.red.hoard) == ([], 17)


@pytest.mark.rule("MOB-O9", "MOB-55")
def test_a_hand_weapon_takes_only_strength_which_adds_five_to_its_price_and_armour_takes_nothing():
    battle = rich()
    flak, choppa = give(battle.red, BOY, "flak"), give(battle.red, BOY, "choppa")
    before = rating(battle.after(the_outcome=[5]).shop().red).total
    assert str(flak.id) not in battle.answer("mek").offered
    red = battle.answer(choppa.id, "yes").red
    assert (red.item(choppa.id)[0].kustom, rating(red).total) == (["kustom-strength"], before + 5)
    assert trading.sell(red, choppa.id, CONTENT) == 3


@pytest.mark.rule("MOB-61", "MOB-60")
@pytest.mark.parametrize(("dice", "hired"), [([2, 2], ["painboy"]), ([2, 3], [])])
def test_a_characters_price_is_two_dice_and_must_be_in_the_hoard(dice, hired):
    battle = Battle().rated(68, 68)
    battle.musters[0].guest = "painboy"
    battle.after(his_price=dice)
    if hired:
        battle.until("hire a special").answer("yes")
    assert (specials.hired_by(battle.shop().red), battle.red.hoard) == (hired, 0 if hired else 4)
