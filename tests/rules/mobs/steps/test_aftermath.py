"""Injuries, wrecks and captives at their limits, and from one battle to the next."""

import pytest

from rules.core.model import RefusedError
from rules.mobs import captives, ranks, specials, trading
from rules.mobs.battles.muster import unrolled
from rules.mobs.battles.report import Cause
from rules.mobs.rating import size
from tests.rules.mobs.builder import BOY, CONTENT, LAD, NOB, SPANNER, TRUKK, YOOF, Battle, give


def next_battle(battle):
    following = Battle()
    following.mobs = battle.finish().table.state.mobs
    return following


def with_skill(skill, *warriors, **charter):
    battle = Battle(**charter)
    for id in warriors:
        battle.red.warrior(id).skills = [skill]
    return battle


def second_trukk(battle):
    battle.red.hoard = 26
    trading.hire(battle.red, "spanner", CONTENT, lambda: 1)
    return trading.buy_vehicle(battle.red, "trukk", CONTENT)


@pytest.mark.rule("MOB-11", "MOB-26")
def test_a_d66_is_read_tens_first():
    battle = Battle().fell(BOY).wrecked().after(injury=[24], damage=[23])
    assert (battle.boy.injuries, battle.trukk.damage) == (["head"], ["bent-chassis"])


@pytest.mark.rule("MOB-11")
@pytest.mark.parametrize(
    ("roll", "side", "injury"),
    [(22, 1, "left-leg"), (22, 2, "right-leg"), (23, 1, "left-arm"), (23, 2, "right-arm")],
)
def test_a_limb_is_picked_at_random_and_only_a_leg_slows_him(roll, side, injury):
    boy = Battle().fell(BOY).after(injury=[roll], which_side=[side]).boy
    assert (boy.injuries, boy.stats) == ([injury], boy.profile | {"M": 3 if "leg" in injury else 4})


@pytest.mark.rule("MOB-11", "MOB-R13")
def test_one_eye_still_fights_the_last_point_of_toughness_still_lives_and_stats_stop_at_zero():
    battle = Battle().fell(BOY)
    battle.boy.profile |= {"T": 2, "BS": 0}
    battle.boy.injuries = ["eye"]
    boy = battle.after(injury=[21]).boy
    assert (boy.stats["T"], boy.stats["BS"], unrolled(battle.red, CONTENT).out) == (1, 0, {})


@pytest.mark.rule("MOB-R4")
def test_gobsmacked_takes_one_die_and_no_test_and_costs_the_victims_mob_nothing():
    battle = Battle().fell(BOY)
    battle.red.hoard = 9
    [harmed] = battle.after(injury=[32], gobsmacked=[4]).events("harmed")
    assert [roll.label for roll in harmed.rolls] == ["injury D66", "gobsmacked"]
    assert (battle.red.hoard, battle.blue.hoard, battle.boy.stats["Ld"]) == (9, 0, 6)


@pytest.mark.rule("MOB-R5", "MOB-13")
def test_old_wounds_mount_up_from_battle_to_battle_and_the_sixth_kills():
    battle = Battle()
    give(battle.red, BOY, "shoota")
    battle.boy.injuries = ["old-wound"] * 4
    battle = next_battle(battle.fell(BOY).after(injury=[33]))
    assert battle.boy.injuries == ["old-wound"] * 5
    battle.fell(BOY).after(injury=[35])
    assert ([one.how for one in battle.events("departed")], list(battle.red.items())) == (["died"], [])


@pytest.mark.rule("MOB-R6", "MOB-10")
def test_whoever_rolled_for_an_injury_does_no_work_until_the_next_battle():
    battle = with_skill("loota", BOY, LAD).fell(BOY, LAD).fell(YOOF, state="down").after(down=[4])
    assert (battle.asked.seat, battle.income()) == (1, {"mining": 1})
    assert next_battle(battle).after().finish().income() == {"mining": 3, "loot": 2}


@pytest.mark.rule("MOB-R6", "MOB-O8", "MOB-30")
def test_a_recovering_warrior_misses_one_battle_earns_no_xp_and_still_works():
    battle = with_skill("dok", BOY).fell(LAD)
    battle.boy.recovering = True
    following = next_battle(battle.after())
    assert (battle.boy.xp, battle.income(), len(battle.rolled("injury D66"))) == (21, {"mining": 2}, 4)
    assert following.after().finish().boy.xp == 22


@pytest.mark.rule("MOB-S61", "MOB-R9")
def test_each_free_dok_treats_one_patient():
    assert (
        len(with_skill("dok", NOB, SPANNER).fell(BOY, LAD, YOOF).after().finish().rolled("injury D66")) == 10
    )
    battle = with_skill("dok", NOB, SPANNER).fell(BOY).after().finish()
    assert len(battle.rolled("injury D66")) == 4
    battle = with_skill("dok", SPANNER).fell(BOY)
    battle.red.warrior(SPANNER).captor = 2
    assert len(battle.after().rolled("injury D66")) == 2


@pytest.mark.rule("MOB-65", "MOB-R14")
def test_a_bone_saw_leaves_the_lower_roll_and_a_dok_makes_it_one_plain_roll():
    saw = Cause(weapon="bone-saw")
    for rolls in ([21, 64], [64, 21]):
        assert Battle().fell(BOY, by=saw).after(injury=rolls).boy.injuries == ["chest"]
    assert with_skill("dok", NOB).fell(BOY, by=saw).after(injury=[64, 21]).boy.stats["Ld"] == 8


@pytest.mark.rule("MOB-S46")
def test_one_who_sneaks_off_escapes_capture_and_nothing_else():
    battle = with_skill("sneak-off", BOY, LAD).fell(BOY, LAD, YOOF).after(injury=[62, 21, 62])
    assert [one.result for one in battle.events("harmed")] == ["full-recovery", "chest-wound", "captured"]


@pytest.mark.rule("MOB-R8")
def test_the_mob_responsible_is_paid_hated_and_holds_the_wreck():
    by = Cause(mob=3)
    battle = Battle(3).fell(BOY, LAD, by=by).wrecked(by=by).after(injury=[32, 56], damage=[61]).finish()
    assert ["knocked-out teef" in battle.income(seat) for seat in range(3)] == [False, False, True]
    assert (battle.red.warrior(LAD).hates, battle.trukk.captor) == (["Greens"], 3)


@pytest.mark.rule("MOB-R7", "MOB-15")
@pytest.mark.parametrize(
    ("injuries", "total", "stays"),
    [
        ([], 7, True), ([], 8, False), (["gobsmacked"], 6, True), (["gobsmacked"], 7, False),
        (["chest", "left-leg", "right-arm", "head", "eye"], 2, True),
        (["chest", "left-leg", "right-arm", "head", "eye", "old-wound"], 2, False),
    ],
)  # fmt: skip
def test_a_veteran_on_the_bench_tests_his_leadership_and_retires_with_his_gear(injuries, total, stays):
    battle = Battle()
    give(battle.red, BOY, "shoota")
    battle.boy.xp, battle.boy.injuries, battle.side.absent = 401, injuries, [BOY]
    battle.after(retirement=[total // 2, total - total // 2])
    assert (battle.boy is not None, len(list(battle.red.items()))) == (stays, stays)


@pytest.mark.rule("MOB-R7", "MOB-R12")
def test_reaching_401_earns_the_last_advance_and_the_first_test_comes_a_battle_later():
    battle = Battle().rated(100, 100)
    battle.boy.xp = 400
    following = next_battle(battle.after())
    assert (battle.rolled("retirement"), len(battle.rolled("advance"))) == ([], 2)
    following.side.xp = {BOY: 99}
    following.rated(100, 100).after().finish()
    assert (len(following.rolled("retirement")), following.rolled("advance")) == (2, [])


@pytest.mark.rule("MOB-R7", "MOB-16")
@pytest.mark.parametrize(("xp", "left"), [(400, 1), (401, 0)])
def test_a_veteran_cannot_be_fired_for_his_gear(xp, left):
    red = Battle().red
    give(red, BOY, "shoota")
    red.warrior(BOY).xp = xp
    trading.fire(red, BOY, CONTENT)
    assert len(red.stash) == left


@pytest.mark.rule("MOB-63", "MOB-R3")
def test_a_character_tests_after_every_battle_once_hurt_and_quits_before_upkeep():
    battle = Battle()
    id = specials.join(battle.red, "cybork", CONTENT).id
    battle = next_battle(battle.after())
    battle = next_battle(battle.fell(id).after(injury=[22], loyalty=[2]))
    assert size(battle.red) == 8
    assert battle.after(loyalty=[1]).finish().events("earned")[0].size == 6


@pytest.mark.rule("MOB-62")
def test_a_character_gains_no_xp_from_surviving_against_the_odds():
    battle = Battle()
    id = specials.join(battle.red, "painboy", CONTENT).id
    assert battle.fell(id).after(injury=[66]).finish().red.warrior(id).xp == 0


@pytest.mark.rule("MOB-17")
def test_a_dead_gunner_leaves_his_seat():
    battle = Battle().fell(BOY)
    give(battle.red, TRUKK, "rokkit")
    trukk = battle.after(injury=[11]).trukk
    assert (trukk.driver, trukk.gunner) == (SPANNER, None)


@pytest.mark.rule("MOB-25")
def test_an_immobilised_vehicle_with_nobody_aboard_is_lost_outright_only_by_a_mob_that_bottled():
    battle = Battle().wrecked(state="immobilised", friend_aboard=False).after(immobilised=[2])
    assert not battle.events("harmed")


@pytest.mark.rule("MOB-26")
def test_the_opponent_gains_two_dice_of_income_from_a_destroyed_vehicle():
    battle = Battle().wrecked().after(damage=[13], wreckage=[6, 5]).finish()
    assert (battle.income(1)["wreckage"], "wreckage" in battle.income(0)) == (11, False)


@pytest.mark.rule("MOB-R10", "MOB-26")
@pytest.mark.parametrize(
    ("roll", "mark", "times"),
    [(21, "armour-weakened", 2), (23, "bent-chassis", 2), (24, "fixer-upper", 1), (31, "boneshaker", 2),
     (35, "unreliable", 2), (64, "ard-looking", 2)],
)  # fmt: skip
def test_damage_stacks_from_battle_to_battle_but_for_a_fixer_upper(roll, mark, times):
    battle = next_battle(Battle().wrecked().after(damage=[roll])).wrecked().after(damage=[roll])
    assert battle.trukk.damage == [mark] * times


@pytest.mark.rule("MOB-R10", "MOB-S33")
def test_two_fixers_still_see_to_only_one_wreck():
    battle = with_skill("fixer", NOB, SPANNER)
    battle.wrecked().wrecked(second_trukk(battle).id).after().finish()
    assert len(battle.rolled("damage D66")) == 6


@pytest.mark.rule("MOB-O5")
def test_only_a_battle_that_it_was_in_counts_as_a_vehicles_first():
    battle = Battle()
    for absent, fought in (([TRUKK], False), ([], True), ([TRUKK], True)):
        battle.side.absent = absent
        battle = next_battle(battle.after())
        assert battle.trukk.fought == fought


@pytest.mark.rule("MOB-R3", "MOB-R16")
def test_what_a_later_mob_loses_is_in_an_earlier_mobs_income_and_goes_through_the_profit_table():
    battle = Battle().wrecked(seat=1).after(damage=[11], wreckage=[6, 6]).finish()
    assert (battle.income(), battle.red.hoard) == ({"wreckage": 12, "mining": 3}, 10)


@pytest.mark.rule("MOB-20", "MOB-R9")
def test_vehicles_swap_dearest_first_and_warriors_of_equal_xp_by_their_cost_with_gear():
    battle = Battle().fell(BOY, LAD).fell(BOY, seat=1).wrecked().wrecked(seat=1)
    dearer = second_trukk(battle)
    give(battle.red, LAD, "shoota"), give(battle.red, dearer.id, "rokkit")
    battle.wrecked(dearer.id).after(injury=[61] * 3, damage=[61] * 3)
    assert [one.id for one in captives.held(battle.red)] == [BOY, TRUKK]


@pytest.mark.rule("MOB-20")
def test_only_captives_that_two_mobs_hold_of_each_other_are_swapped():
    battle = Battle(3).fell(BOY, by=Cause(mob=3)).fell(BOY, seat=1, by=Cause(mob=1)).after(injury=[61, 61])
    assert (battle.boy.captor, battle.blue.warrior(BOY).captor) == (3, 1)


@pytest.mark.rule("MOB-R9", "MOB-22")
def test_a_vehicle_given_up_after_income_is_scrap_for_the_captors_next_income_only():
    battle = Battle().wrecked().after(damage=[61]).until("name a ransom", seat=1).answer("teef:1", "give-up")
    second = next_battle(battle).after(scrapped_vehicles=[2, 3, 4])
    third = next_battle(second).after().finish()
    assert [one.income(1).get("scrapped vehicles") for one in (battle, second, third)] == [None, 9, None]


@pytest.mark.rule("MOB-R9", "MOB-22")
def test_a_warrior_who_is_given_up_dies_with_his_gear_and_pays_nothing():
    battle = Battle().fell(BOY)
    give(battle.red, BOY, "shoota")
    battle.after(injury=[61]).until("name a ransom", seat=1).answer("teef:1", "give-up")
    assert ([*battle.red.items(), *battle.blue.items()], battle.blue.scrap_dice) == ([], 0)


@pytest.mark.rule("MOB-R9", "MOB-22")
def test_a_captive_leader_keeps_his_place_and_outlasts_battles_that_are_not_his_rescue():
    battle = next_battle(Battle().fell(NOB).after(injury=[61])).after().finish()
    assert (ranks.boss(battle.red, CONTENT).captor, ranks.leader(battle.red, CONTENT).id) == (2, SPANNER)


@pytest.mark.rule("MOB-22")
def test_a_rescue_settles_only_the_captives_held_by_those_in_it():
    battle = Battle()
    battle.boy.captor, battle.red.warrior(LAD).captor, battle.report.rescue = 2, 3, True
    battle.after().finish()
    assert (battle.boy, battle.red.warrior(LAD).captor) == (None, 3)


@pytest.mark.rule("MOB-22")
@pytest.mark.parametrize(
    ("spoil", "message"),
    [(lambda battle: battle.side.rescued.append(BOY), "only in a rescue"), (Battle.hit, "not in the battle")],
)
def test_a_captive_is_neither_freed_nor_fights_in_an_ordinary_battle(spoil, message):
    battle = Battle()
    battle.boy.captor = 2
    spoil(battle)
    with pytest.raises(RefusedError, match=message):
        battle.after()


@pytest.mark.rule("MOB-R19", "MOB-66")
def test_a_captured_meks_kopta_is_scrapped_only_once_he_is_lost():
    battle = Battle()
    mek, kopta = specials.join(battle.red, "deffkopta-mek", CONTENT).id, battle.red.vehicles[-1].id
    red, blue = next_battle(battle.fell(mek).after(injury=[61])).mobs
    assert (bool(red.find(kopta)), red.scrap_dice) == (True, 0)
    captives.give_up(red, blue, mek, CONTENT)
    assert (red.find(kopta), red.scrap_dice) == (None, 2)


@pytest.mark.rule("MOB-H1")
def test_a_roll_from_the_table_is_final_needs_the_charter_and_the_bot_rolls_what_follows():
    with pytest.raises(RefusedError, match="has the bot roll every die"):
        Battle().wrecked(roll=23).after()
    with pytest.raises(RefusedError, match="two dice"):
        Battle(physical_rolls="on").fell(BOY, roll=27).after()
    battle = with_skill("dok", NOB, physical_rolls="on").fell(BOY, state="down", roll=22)
    battle.after(which_side=[2], down=[6])
    assert (battle.boy.injuries, battle.rolled("injury D66"), "✋" in battle.story) == (
        ["right-leg"],
        [],
        True,
    )


@pytest.mark.rule("MOB-H2")
def test_an_absent_player_spends_nothing_pays_no_ransom_and_gives_nobody_up():
    battle = Battle().fell(SPANNER, BOY).rated(68, 120)
    battle.red.hoard, battle.musters[0].guest = 50, "weirdboy"
    battle.after(injury=[11, 61]).finish()
    assert battle.red.hoard == 50 + battle.events("earned")[0].profit
    assert (battle.boy.captor, len(battle.red.warriors)) == (2, 4)
