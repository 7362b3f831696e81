"""What a captor may ask for, what a post-game offers, and what becomes of guests."""

import pytest

from rules.core.model import RefusedError
from rules.mobs import captives, limits, ranks, specials, trading
from rules.mobs.rating import size
from rules.mobs.specials import GUEST
from tests.rules.mobs.builder import BOY, CONTENT, LAD, NOB, SPANNER, TRUKK, Battle, give, mob


def ransoming(battle, **rolls):
    return battle.fell(BOY).after(injury=[61], **rolls).until("name a ransom", seat=1)


def hosting(guest):
    battle = Battle().rated(68, 68)
    battle.musters[0].guest = guest
    return battle


def sides(battle, label):
    rolls = [roll for event in battle.table.events for roll in event.rolls if roll.label == label]
    return [draw.sides for roll in rolls for draw in roll.draws]


@pytest.mark.rule("MOB-21", "MOB-62")
def test_a_captor_can_ask_for_the_captives_gear_and_the_stash_but_nothing_fixed_or_held_elsewhere():
    battle = Battle()
    battle.trukk.fought = True
    his, spare = give(battle.red, BOY, "kannon"), give(battle.red, None, "shoota")
    give(battle.red, TRUKK, "ram"), give(battle.red, LAD, "krak")
    specials.join(battle.red, "deffkopta-mek", CONTENT).gear[-1].cost = 5
    battle.red.warrior(LAD).captor = 3
    goods = [key for key in ransoming(battle).offered if not key.startswith("teef")]
    assert goods == [f"vehicle:{TRUKK}", f"item:{his.id}", f"item:{spare.id}"]


@pytest.mark.rule("MOB-21")
def test_a_vehicle_paid_as_a_ransom_goes_with_its_gun_and_without_its_crew():
    battle = Battle()
    give(battle.blue, None, "club"), give(battle.red, TRUKK, "rokkit")
    blue = ransoming(battle).answer(f"vehicle:{TRUKK}", "yes").blue
    limits.check(blue, CONTENT)
    assert [item.key for item in blue.vehicles[-1].gear] == ["rokkit"]
    assert blue.vehicles[-1].driver != SPANNER


@pytest.mark.rule("MOB-21")
def test_a_captor_may_ask_for_nothing():
    battle = ransoming(Battle()).answer("teef:0")
    assert (battle.boy.captor, battle.red.hoard, battle.blue.hoard) == (None, 3, 4)
    red, blue = mob(), mob(2)
    red.warrior(BOY).captor = 2
    captives.ransom(red, blue, BOY, 0, CONTENT)
    with pytest.raises(RefusedError, match="not their captive"):
        captives.give_up(red, None, BOY, CONTENT)


@pytest.mark.rule("MOB-21")
def test_only_the_captor_names_a_ransom():
    battle = Battle(3).fell(BOY).after(injury=[61], who_is_blamed=[2]).finish()
    assert ("Greens want" in battle.story, "Blues want" in battle.story) == (True, False)


@pytest.mark.rule("MOB-18")
def test_the_only_ork_left_leads_once_he_is_freed():
    red = mob()
    red.warriors = [red.warrior(SPANNER)]
    red.warriors[0].captor = 2
    captives.release(red, SPANNER, CONTENT)
    assert ranks.boss(red, CONTENT).id == SPANNER


@pytest.mark.rule("MOB-18", "MOB-O8")
def test_a_nob_who_dies_under_the_dok_is_succeeded_at_once():
    battle = Battle()
    battle.red.warrior(NOB).injuries = ["old-wound"] * 5
    battle.after(the_outcome=[1]).shop().answer("dok", NOB, "yes")
    assert ranks.boss(battle.red, CONTENT).id == SPANNER


@pytest.mark.rule("MOB-22")
def test_a_rescued_warrior_can_have_fought():
    battle = Battle().hit(BOY)
    battle.boy.captor, battle.report.rescue, battle.side.rescued = 2, True, [BOY]
    assert battle.after().gained() == 5


@pytest.mark.rule("MOB-H3")
def test_crews_keep_their_seats_unless_their_vehicle_is_captured():
    for wrecked, driver in ((False, LAD), (True, None)):
        battle = Battle().wrecked()
        battle.trukk.driver = LAD
        assert battle.after(damage=[61 if wrecked else 44]).finish().trukk.driver == driver


@pytest.mark.rule("MOB-54")
def test_a_gunner_stays_when_gubbinz_are_sold():
    red = mob()
    red.vehicle(TRUKK).fought = True
    trading.sell(red, give(red, TRUKK, "rokkit", "ram").id, CONTENT)
    assert red.vehicle(TRUKK).gunner == BOY


@pytest.mark.rule("MOB-54")
def test_a_post_game_offers_just_what_the_hoard_can_pay_for():
    def offered(hoard, menu):
        battle = Battle()
        battle.red.hoard = 6
        trading.hire(battle.red, "spanner", CONTENT, lambda: 1)
        battle.red.hoard = hoard - 3
        return set(battle.after().shop().answer(menu).offered)

    assert offered(5, "hire") == {"warrior:boy", "warrior:yoof", "back"}
    assert offered(10, "hire") - offered(9, "hire") == {"vehicle:bike"}
    assert ["gear:krak" in offered(hoard, "buy") for hoard in (4, 5)] == [False, True]


@pytest.mark.rule("MOB-R9", "MOB-O9")
def test_the_stash_can_be_sold_or_taken_to_the_mek_and_a_captives_gear_cannot():
    for menu in ("sell", "mek"):
        battle = Battle()
        his, spare = give(battle.red, BOY, "kannon"), give(battle.red, None, "shoota")
        battle.boy.captor = 3
        offered = battle.after().shop().answer(menu).offered
        assert (str(his.id) in offered, str(spare.id) in offered) == (False, True)


@pytest.mark.rule("MOB-25")
def test_a_wreck_does_not_roll_to_get_going_again():
    assert Battle().wrecked().after(immobilised=[6], damage=[23]).trukk.damage == ["bent-chassis"]


@pytest.mark.rule("MOB-H1", "MOB-25")
def test_a_damage_roll_from_the_table_settles_that_an_immobilised_vehicle_was_wrecked():
    battle = Battle(physical_rolls="on").wrecked(state="immobilised", roll=23).after(immobilised=[6])
    assert battle.trukk.damage == ["bent-chassis"]


@pytest.mark.rule("MOB-R8")
def test_beasts_still_do_lasting_harm():
    battle = Battle(1).fell(BOY).wrecked()
    battle.report.beasts = {"jabberz": 1}
    battle.after(injury=[21], damage=[23])
    assert (battle.boy.injuries, battle.trukk.damage) == (["chest"], ["bent-chassis"])


@pytest.mark.rule("MOB-11", "MOB-26", "MOB-O12")
def test_the_dice_that_follow_a_d66():
    battle = Battle().fell(BOY).wrecked().after(injury=[16], damage=[14], the_outcome=[4])
    battle.shop().answer("dok", BOY, "chest", "yes")
    labels = ("injury D66", "multiple injuries", "badly mangled", "the fee", "the outcome", "bionik")
    assert [sides(battle, label) for label in labels] == [[6, 6], [3], [6], [6], [6], [6]]


@pytest.mark.rule("MOB-61", "MOB-22")
def test_a_guest_who_is_captured_leaves_and_his_captured_kopta_is_scrap():
    battle = hosting("painboy").fell(GUEST).after(injury=[61]).finish()
    assert (battle.rolled("his price"), captives.held(battle.red)) == ([], [])
    specials.visit(red := mob(), "deffkopta-mek", CONTENT)
    battle = hosting("deffkopta-mek").wrecked(red.vehicles[-1].id).after(damage=[61]).finish()
    assert (battle.income(1)["scrapped vehicles"], size(battle.red)) == (3, 6)


@pytest.mark.rule("MOB-R17", "MOB-66")
def test_a_dead_guests_kopta_brings_no_income():
    assert hosting("deffkopta-mek").fell(GUEST).after(injury=[11]).finish().income() == {"mining": 3}


@pytest.mark.rule("MOB-66")
def test_a_mek_who_quits_takes_his_kopta_and_one_who_sits_out_grounds_it():
    battle = Battle()
    mek = specials.join(battle.red, "deffkopta-mek", CONTENT)
    mek.injuries, kopta = ["old-wound"], battle.red.vehicles[-1].id
    assert set(battle.before().finish().table.state.books[0].muster.out) == {mek.id, kopta}
    battle.after(loyalty=[1]).finish()
    assert (battle.red.find(kopta), battle.income()) == (None, {"mining": 3})


@pytest.mark.rule("MOB-64")
def test_only_a_weirdboy_at_home_pilfers():
    for key, captor in (("painboy", None), ("weirdboy", 3)):
        battle = Battle()
        battle.side.scrap, specials.join(battle.red, key, CONTENT).captor = 2, captor
        assert battle.after().finish().income()["scrap"] == 2


@pytest.mark.rule("MOB-65", "MOB-66")
def test_no_other_character_does_free_work():
    battle = Battle()
    battle.boy.injuries = ["head"]
    specials.join(battle.red, "weirdboy", CONTENT)
    assert not {"surgery", "workshop"} & set(battle.after().shop().offered)


@pytest.mark.rule("MOB-81", "MOB-61")
def test_a_full_mob_cannot_keep_a_guest():
    battle = Battle(most_warriors="8")
    battle.red.hoard = 40
    for _ in range(3):
        trading.hire(battle.red, "boy", CONTENT, lambda: 1)
    battle.rated(68, 68).musters[0].guest = "painboy"
    battle.after().until("spend", seat=1).answer("done")
    assert (battle.asked.task, specials.hired_by(battle.red)) == ("spend your teef", [])
