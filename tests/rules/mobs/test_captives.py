"""Ransoms, rescues, and captors who never answer."""

import pytest

from rules.core.engine import runner
from rules.core.model import RefusedError
from rules.mobs import captives, ranks, specials, trading
from rules.mobs.battles.muster import unrolled
from rules.mobs.battles.report import Cause
from rules.mobs.charter import Charter
from rules.mobs.rating import size
from tests.rules.mobs.builder import BOY, CONTENT, GAME, LAD, NOB, SPANNER, TRUKK, Battle, give, mob
from tests.rules.mobs.rebels import REBELS, rebels


def ransoming(battle=None, **rolls):
    """The Reds' Boy is held, and each mob has just made 4 teef."""
    return (battle or Battle()).fell(BOY).after(injury=[61], **rolls).until("name a ransom", seat=1)


def holding(*ids, **charter):
    battle = Battle(**charter)
    for id in ids:
        battle.red.member(id).captor = 2
    return battle


@pytest.mark.rule("MOB-21")
def test_a_ransom_in_teef_goes_from_hoard_to_hoard():
    battle = ransoming()
    assert (battle.red.hoard, battle.blue.hoard, battle.asked.default) == (3, 4, "teef:2")
    battle.answer("teef:3", "yes")
    assert (battle.red.hoard, battle.blue.hoard, battle.boy.captor) == (0, 7, None)


@pytest.mark.rule("MOB-21")
def test_a_ransom_can_be_anything_but_warriors():
    battle = Battle()
    gun = give(battle.red, TRUKK, "rokkit")
    goods = [key for key in ransoming(battle).offered if not key.startswith("teef")]
    assert goods == [f"vehicle:{TRUKK}", f"item:{gun.id}"]
    battle.answer(goods[1], "yes")
    assert (battle.trukk.gear, [item.key for item in battle.blue.stash]) == ([], ["rokkit"])


@pytest.mark.rule("MOB-21")
def test_a_vehicle_can_be_the_ransom_and_so_can_the_captors_own():
    battle = ransoming().answer(f"vehicle:{TRUKK}")
    assert battle.asked.default == "no"
    battle.answer("yes")
    assert (battle.red.vehicles, [one.name for one in battle.blue.vehicles]) == ([], ["Trukk", "Trukk 2"])
    battle = ransoming(Battle().wrecked(seat=1), damage=[61]).answer(f"captive:{TRUKK}", "yes")
    assert captives.held(battle.red) == captives.held(battle.blue) == []


@pytest.mark.rule("MOB-21", "MOB-22")
def test_a_refused_ransom_leaves_a_record_and_the_post_game_ends():
    battle = ransoming().answer("More than they have")
    assert battle.offered == ["no", "give-up"]
    battle.answer("no").finish()
    assert captives.held(battle.red) == [
        captives.Captive(mob=1, captor=2, id=BOY, name="Boy", is_vehicle=False)
    ]
    assert ransoming().answer("teef:1", "give-up").boy is None


@pytest.mark.rule("MOB-20", "MOB-O10")
def test_a_faction_that_does_not_talk_neither_swaps_nor_ransoms():
    battle = Battle(content=REBELS).fell(3).fell(BOY, seat=1)
    battle.mobs[0] = rebels()
    battle.after(injury=[61, 61]).finish()
    assert (len(captives.held(battle.red)), len(captives.held(battle.blue))) == (1, 1)
    assert "ransom" not in battle.story.lower()


@pytest.mark.rule("MOB-22")
def test_whoever_is_not_rescued_is_lost():
    battle = holding(BOY, LAD, TRUKK)
    battle.report.rescue, battle.side.rescued = True, [LAD]
    give(battle.red, None, "club")
    battle.after(scrapped_vehicles=[1, 2, 6]).finish()
    assert (battle.boy, battle.trukk, battle.red.warrior(LAD).captor) == (None, None, None)
    assert (battle.income(1)["scrapped vehicles"], len(battle.blue.vehicles)) == (9, 1)


@pytest.mark.rule("MOB-22", "MOB-O6")
def test_a_captive_counts_for_size_and_does_nothing():
    battle = holding(BOY, NOB)
    red = battle.red
    assert (size(red), ranks.leader(red, CONTENT).id) == (6, SPANNER)
    assert unrolled(red, CONTENT).out == {NOB: "captive", BOY: "captive"}
    with pytest.raises(RefusedError, match="is a captive"):
        trading.fire(red, BOY, CONTENT)
    battle.result("win").after().finish()
    assert (battle.income(), battle.boy.xp, battle.gained(SPANNER)) == ({"mining": 2}, 21, 10)


@pytest.mark.rule("MOB-83", "MOB-22")
def test_playing_anyone_else_first_loses_the_captives_if_the_charter_says_so():
    battle = holding(NOB, TRUKK, rescue_first="on")
    red, blue = battle.mobs
    assert captives.overdue(red, [2, 3], battle.charter) == captives.overdue(red, [3], Charter.read({})) == []
    for one in captives.overdue(red, [3], battle.charter):
        captives.give_up(red, blue, one.id, CONTENT)
    assert (red.vehicles, ranks.boss(red, CONTENT).id, blue.scrap_dice) == ([], SPANNER, 3)


def test_a_ransom_agreed_later_needs_the_teef_and_the_right_captor():
    red, blue = holding(BOY).mobs
    red.hoard = 5
    for captor, teef, message in (
        (blue, 6, "costs 6 teef"),
        (blue, -1, "0 teef or more"),
        (mob(3), 1, "not their"),
    ):
        with pytest.raises(RefusedError, match=message):
            captives.ransom(red, captor, BOY, teef, CONTENT)
    captives.ransom(red, blue, BOY, 5, CONTENT)
    assert (red.hoard, blue.hoard, captives.held(red)) == (0, 5, [])


def test_fault_22_the_autopilot_moves_a_silent_captor_on_and_spends_nothing():
    battle = ransoming()
    hoards = battle.red.hoard, battle.blue.hoard
    battle.finish()
    assert battle.table.state.outcome
    assert (battle.red.hoard, battle.blue.hoard, battle.boy.captor) == (*hoards, 2)


def test_fault_22_a_captor_who_walks_away_holds_nobody_up():
    battle = ransoming()
    runner.concede(GAME, battle.table, 1)
    battle.answer("yes")
    assert battle.asked.seat == 0
    assert battle.answer("done").table.state.outcome
    assert battle.boy.captor is None


@pytest.mark.rule("MOB-15")
@pytest.mark.parametrize("just_now", [True, False])
def test_a_captive_veteran_tests_for_retirement(just_now):
    battle = Battle(3).fell(*[BOY] * just_now, by=Cause(mob=2))
    battle.boy.xp, battle.boy.captor = 401, None if just_now else 2
    assert battle.after(injury=[61] * just_now, retirement=[6, 6]).finish().boy is None


@pytest.mark.rule("MOB-63")
def test_a_captive_character_tests_his_loyalty():
    battle = Battle()
    painboy = specials.join(battle.red, "painboy", CONTENT)
    painboy.injuries, painboy.captor = ["eye"], 2
    assert not battle.after(loyalty=[1]).finish().red.find(painboy.id)
