"""Experience, leadership, income and the rolls before a battle, at their limits."""

import pytest

from rules.mobs import ranks, specials, trading
from rules.mobs.battles.report import Cause
from rules.mobs.charter import Charter
from rules.mobs.rating import rating
from rules.mobs.roster import Item
from tests.rules.mobs.builder import BOY, CONTENT, LAD, NOB, SPANNER, TRUKK, YOOF, Battle, give, mob

BY_BOY = Cause(mob=1, warrior=BOY)


def hire(red, *kinds):
    red.hoard += sum(CONTENT.types[kind].cost for kind in kinds)
    return [trading.hire(red, kind, CONTENT, lambda: 1) for kind in kinds][-1]


def sides(battle, label, seat=0):
    rolls = [roll for event in battle.table.events for roll in event.rolls]
    return [draw.sides for roll in rolls if (roll.label, roll.seat) == (label, seat) for draw in roll.draws]


def due(*skills, **profile):
    battle = Battle()
    battle.boy.advances_due, battle.boy.skills = 1, list(skills)
    battle.boy.profile |= profile
    return battle


def gains_leadership(battle, **rolls):
    return battle.after(advance=[3, 4], which_stat=[4], **rolls).finish()


@pytest.mark.rule("MOB-R1", "MOB-03")
def test_the_books_example_mob_is_rated_319():
    red = mob()
    red.vehicles, red.warriors = [], red.warriors[:1]
    red.warriors[0].cost, red.warriors[0].xp, red.stash = 89, 1331, [Item(id=9, key="shoota", cost=96)]
    assert rating(red).total == 319


@pytest.mark.rule("MOB-R2")
def test_a_rating_counts_the_stash_and_the_absent_but_not_the_hoard_and_rounds_xp_once():
    red = mob(hoard=500)
    give(red, None, "kannon")
    red.warrior(BOY).captor, red.warrior(LAD).recovering, red.vehicle(TRUKK).captor = 2, True, 2
    assert rating(red).total == 31 + 20 + 3 + 17


@pytest.mark.rule("MOB-R2", "MOB-32", "MOB-51")
def test_bonuses_go_by_the_ratings_before_the_battle():
    battle = Battle().result("win").fell(LAD).wrecked(seat=1)
    battle.blue.warrior(NOB).cost += 6
    battle.after(injury=[11], damage=[11]).finish()
    assert (battle.gained(), battle.income()["'Ardboyz"], battle.gained(seat=1)) == (2, 1, 0)


@pytest.mark.rule("MOB-R11")
def test_a_draw_uses_the_losing_column_and_earns_no_ardboyz_and_no_leaders_award():
    battle = Battle().rated(100, 111).result("draw").after().finish()
    assert (battle.gained(), battle.gained(NOB), battle.income()) == (2, 2, {"mining": 3})


@pytest.mark.rule("MOB-R11")
@pytest.mark.parametrize(("third", "teef"), [("lose", 10), ("win", 2)])
def test_ardboyz_goes_by_the_top_rating_beaten(third, teef):
    battle = Battle(3).rated(100, 111, 151).result("win")
    battle.report.sides[2].result = third
    assert battle.after().finish().income()["'Ardboyz"] == teef


@pytest.mark.rule("MOB-R20")
def test_beasts_of_several_kinds_are_summed_as_one_mob_beside_the_others():
    battle = Battle().rated(68, 80)
    battle.report.beasts = {"steel-gulpa": 1, "jabberz": 2}
    state = battle.after(beasts=[3, 2]).table.state
    assert ([state.gap(0), state.gap(1)], sides(battle, "beasts", None)) == ([28, 16], [3, 3])
    assert Charter.read({}).game_limit == 0


@pytest.mark.rule("MOB-30", "MOB-O6", "MOB-50", "MOB-S62")
def test_the_dice_of_experience_and_income():
    battle = Battle()
    hire(battle.red, "slaver", "grot")
    battle.side.scrap, battle.boy.skills = 2, ["loota"]
    battle.after().finish()
    assert [sides(battle, label) for label in ("surviving", "scrap", "mining", "Loota")] == [
        [6] * 7, [6, 6], [6, 6, 3, 3], [6],
    ]  # fmt: skip


@pytest.mark.rule("MOB-R16", "MOB-52")
def test_size_is_taken_after_deaths_and_before_hires_and_profit_can_exceed_income():
    battle = Battle().fell(BOY, LAD, YOOF)
    battle.red.hoard = 5
    battle.after(injury=[11, 11, 11]).shop().answer("hire", "warrior:boy").finish()
    [earned] = battle.events("earned")
    assert (earned.income, earned.size, earned.profit, battle.red.hoard) == ({}, 3, 3, 3)


@pytest.mark.rule("MOB-R17")
def test_a_guest_adds_no_size_and_neither_loots_nor_pilfers():
    battle = Battle().rated(68, 120)
    battle.musters[0].guest, battle.side.scrap = "weirdboy", 1
    [earned] = battle.after().finish().events("earned")
    assert (earned.size, earned.income) == (6, {"scrap": 1, "mining": 3})


@pytest.mark.rule("MOB-R17", "MOB-61")
def test_a_mob_meets_no_character_that_either_side_has_and_a_guest_is_unrated():
    battle = Battle()
    specials.join(battle.red, "painboy", CONTENT), specials.join(battle.blue, "weirdboy", CONTENT)
    battle.blue.warrior(NOB).cost += 101
    assert battle.before(chance_meeting=[4]).offered == ["deffkopta-mek", "cybork"]
    muster = battle.answer("deffkopta-mek").finish().table.state.books[0].muster
    assert (muster.guest, muster.rating) == ("deffkopta-mek", 68 + 25)


@pytest.mark.rule("MOB-R18")
def test_well_ard_and_chuck_are_innate_and_the_cybork_tests_on_leadership_eight():
    learnt = {key for table in CONTENT.skill_tables.values() for key in table.skills}
    cybork = specials.join(mob(), "cybork", CONTENT)
    assert (set(cybork.skills) - learnt, cybork.stats["Ld"]) == ({"well-ard", "chuck"}, 8)


@pytest.mark.rule("MOB-R15", "MOB-31")
@pytest.mark.parametrize(("method", "xp"), [("sequential", 5), ("batch", 15), ("bounty", 5)])
def test_the_chosen_method_decides_overkill_and_none_pays_for_an_accident(method, xp):
    battle = Battle(xp_method=method).hit(overkill=2, mob=2, target=BOY)
    battle.hit(LAD, mob=2, target=TRUKK, accident=True).after()
    assert (battle.gained(), battle.gained(LAD)) == (xp, 0)


@pytest.mark.rule("MOB-R15", "MOB-40")
def test_a_vehicle_pays_each_attacker_once_and_a_warrior_only_his_wounds():
    battle = Battle(xp_method="bounty")
    for attacker in (BOY, BOY, LAD):
        battle.hit(attacker, mob=2, target=TRUKK)
    battle.blue.warrior(NOB).profile["W"] = 2
    battle.hit(NOB, wounds=3, mob=2, target=NOB).hit(SPANNER, mob=2, target=NOB).after()
    assert [battle.gained(id) for id in (BOY, LAD, NOB, SPANNER)] == [5, 5, 10, 0]


@pytest.mark.rule("MOB-40", "MOB-R15")
def test_a_bounty_is_the_greater_of_cost_with_gear_and_a_tenth_of_xp_rounded_up():
    def bounty(xp, cost=5):
        battle = Battle(xp_method="bounty").fell(LAD, seat=1, by=BY_BOY)
        battle.blue.warrior(LAD).xp, battle.blue.warrior(LAD).cost = xp, cost
        if cost:
            give(battle.blue, LAD, "kannon")
        return battle.rated(100, 100).after().gained()

    assert [bounty(80), bounty(81), bounty(0, cost=0)] == [8, 9, 7]


@pytest.mark.rule("MOB-40", "MOB-31")
def test_no_bounty_is_paid_for_the_merely_down_or_immobilised_or_for_a_friend():
    battle = Battle(xp_method="bounty").fell(LAD, by=BY_BOY).fell(LAD, seat=1, state="down", by=BY_BOY)
    assert (
        battle.wrecked(seat=1, state="immobilised", by=BY_BOY).after(down=[6], immobilised=[6]).gained() == 0
    )


@pytest.mark.rule("MOB-33", "MOB-R12")
def test_every_threshold_passed_in_one_battle_is_rolled_and_rolled_once():
    battle = Battle().fell(YOOF).hit(YOOF).after(injury=[66]).finish()
    assert (battle.red.warrior(YOOF).xp, len(battle.rolled("advance"))) == (11, 4)
    following = Battle()
    following.mobs = battle.table.state.mobs
    assert following.after().finish().rolled("advance") == []


@pytest.mark.rule("MOB-R9")
def test_a_captives_advance_waits_for_his_return():
    battle = due()
    battle.boy.captor = 2
    assert (battle.after().finish().rolled("advance"), battle.boy.advances_due) == ([], 1)


@pytest.mark.rule("MOB-R13", "MOB-35")
def test_a_cap_tests_the_stat_before_injuries_and_toughness_gives_way_to_wounds():
    battle = due(T=5)
    battle.boy.injuries = ["chest"]
    stats = battle.after(advance=[4, 5], which_stat=[6]).boy.stats
    assert (stats["T"], stats["W"], stats["S"]) == (4, 2, 3)


@pytest.mark.rule("MOB-35")
def test_with_both_of_a_pair_capped_the_stat_that_he_picks_goes_up_by_one():
    assert due(WS=6, BS=6).after(advance=[3, 3]).answer("A").boy.stats["A"] == 2


@pytest.mark.rule("MOB-36", "MOB-R14")
def test_with_three_of_a_table_he_still_rolls_and_keeps_just_the_one_that_he_picks():
    owned = CONTENT.skill_tables["dakka"].skills[:3]
    battle = due(*owned).after(advance=[1, 2], skill=[4, 6]).answer("dakka")
    assert battle.offered == ["bomma", "deadeye"]
    assert battle.answer("deadeye").finish().boy.skills == [*owned, "deadeye"]


@pytest.mark.rule("MOB-R14", "MOB-O11")
def test_any_table_never_opens_the_boss_table_to_a_boy():
    battle = Battle(boss_skills="on")
    battle.boy.advances_due = 1
    assert sorted(battle.after(advance=[6, 6]).offered) == [
        "cunnin",
        "dakka",
        "driving",
        "ferocity",
        "muscle",
        "odd",
    ]


@pytest.mark.rule("MOB-S66", "MOB-R14")
def test_a_rizin_stars_reroll_is_final():
    battle = due("rizin-star").after(advance=[4, 5], advance_reroll=[1, 2]).answer("yes")
    assert (battle.asked.task, battle.boy.stats["W"]) == ("pick a skill table", 1)


@pytest.mark.rule("MOB-37", "MOB-O7")
@pytest.mark.parametrize(("before", "fights"), [(5, False), (6, False), (7, True)])
def test_only_leadership_above_the_nobs_starts_a_dispute(before, fights):
    assert bool(gains_leadership(due(Ld=before)).rolled("pit fight")) == fights


@pytest.mark.rule("MOB-37", "MOB-R6")
@pytest.mark.parametrize("who", [SPANNER, BOY])
def test_a_scar_starts_one_dispute_and_none_in_the_battles_after(who):
    battle = Battle().fell(who).after(injury=[64], pit_fight=[1, 6], pit_fight_injury=[6]).finish()
    assert battle.rolled("pit fight") == [1, 6]
    following = Battle()
    following.mobs = battle.table.state.mobs
    following.red.warrior(who).advances_due = 1
    assert following.after().finish().rolled("pit fight") == []


@pytest.mark.rule("MOB-37")
@pytest.mark.parametrize(("gobsmacked", "before", "fights"), [(NOB, 6, True), (BOY, 7, False)])
def test_a_dispute_compares_leadership_after_injuries(gobsmacked, before, fights):
    battle = due(Ld=before)
    battle.red.warrior(gobsmacked).injuries = ["gobsmacked"]
    assert bool(gains_leadership(battle).rolled("pit fight")) == fights


@pytest.mark.rule("MOB-O7", "MOB-R9")
def test_nobody_fights_a_captive_nob_and_a_grot_never_challenges_or_leads():
    battle = due()
    battle.red.warrior(NOB).captor = 2
    assert gains_leadership(battle).rolled("pit fight") == []
    battle = Battle()
    grot = hire(battle.red, "slaver", "grot")
    grot.advances_due, grot.xp = 1, 99
    for ork in ranks.orks(battle.red, CONTENT):
        ork.profile["Ld"] = 4
    assert gains_leadership(battle).rolled("pit fight") == []
    assert [one.id for one in ranks.heirs(battle.red, CONTENT)] == [SPANNER]


@pytest.mark.rule("MOB-O7")
@pytest.mark.parametrize(("last", "nob"), [([6, 1], BOY), ([1, 6], NOB)])
def test_a_pit_fight_takes_one_wound_a_round_by_die_plus_weapon_skill(last, nob):
    battle = due(W=2, WS=6)
    battle.red.warrior(NOB).profile["W"] = 2
    rounds = [1, 2, 1, 3, 1, 4, *last]
    gains_leadership(battle, pit_fight=rounds, pit_fight_injury=[4])
    assert (battle.rolled("pit fight"), ranks.boss(battle.red, CONTENT).id) == (rounds, nob)


@pytest.mark.rule("MOB-O7")
def test_the_loser_of_a_pit_fight_is_the_one_hurt():
    battle = gains_leadership(due(), pit_fight=[1, 6], pit_fight_injury=[1], injury=[21])
    assert (battle.boy.injuries, battle.red.warrior(NOB).injuries) == (["chest"], [])


@pytest.mark.rule("MOB-18", "MOB-O7")
def test_leadership_comes_before_xp_and_the_heir_keeps_his_stats_and_cost():
    battle = Battle().fell(NOB)
    battle.boy.profile["Ld"] = 8
    was = battle.boy.model_copy(deep=True)
    assert battle.after(injury=[11]).boy.model_dump(exclude={"xp"}) == was.model_dump(exclude={"xp"}) | {
        "type": "nob"
    }


@pytest.mark.rule("MOB-18")
def test_a_captive_is_passed_over():
    battle = Battle().fell(NOB, SPANNER)
    battle.boy.xp = 22
    assert ranks.boss(battle.after(injury=[11, 61]).red, CONTENT).id == BOY


@pytest.mark.rule("MOB-O3")
def test_a_yoof_who_is_tougher_already_loses_nothing_by_growing_up():
    yoof = mob().warrior(YOOF)
    yoof.profile["T"] = 5
    ranks.gain_xp(yoof, 21, CONTENT)
    assert (yoof.type, yoof.stats["T"], yoof.stats["WS"]) == ("boy", 5, 2)


@pytest.mark.rule("MOB-04", "MOB-12", "MOB-13")
def test_each_battle_has_its_own_rolls_and_none_for_those_already_out():
    battle = Battle()
    battle.boy.injuries = battle.red.warrior(LAD).injuries = ["old-wound", "head"]
    battle.red.warrior(LAD).captor = 2
    first = battle.before(old_battle_wound=[1]).finish().table.state.settled()
    assert (battle.rolled("Old Battle Wound"), first.musters[0].moods) == ([1], {})
    battle.mobs, battle.musters = first.mobs, first.musters
    muster = battle.before(old_battle_wound=[2], head_wound=[3]).finish().table.state.books[0].muster
    assert (list(muster.out), muster.moods) == ([LAD], {BOY: "stupidity"})


@pytest.mark.rule("MOB-S64")
def test_a_warrior_gets_one_brew_however_many_brewboys_there_are_and_only_for_an_old_wound():
    battle = Battle()
    battle.red.warrior(NOB).skills = battle.red.warrior(SPANNER).skills = ["brewboy"]
    battle.boy.injuries, battle.red.warrior(LAD).recovering = ["old-wound"], True
    muster = battle.before().finish().table.state.books[0].muster
    assert (battle.rolled("Old Battle Wound"), set(muster.out)) == ([1, 1], {BOY, LAD})
