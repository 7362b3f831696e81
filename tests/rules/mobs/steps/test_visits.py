"""The Dok, the Mek and special characters."""

import pytest

from rules.mobs import specials
from rules.mobs.battles.muster import unrolled
from rules.mobs.rating import rating
from rules.mobs.specials import GUEST, Legends
from tests.rules.mobs.builder import BOY, CONTENT, NOB, TRUKK, Battle, give


def rich(*hired, **charter):
    """The Reds will have 20 teef to spend, if they hire nobody."""
    battle = Battle(**charter)
    battle.red.hoard = 16
    for key in hired:
        specials.join(battle.red, key, CONTENT)
    return battle


def patient(*hired, **rolls):
    battle = rich(*hired)
    battle.boy.injuries = ["left-leg", "gobsmacked", "left-leg"]
    return battle.after(**rolls).shop()


@pytest.mark.rule("MOB-O8", "MOB-O12")
@pytest.mark.parametrize(
    ("roll", "injuries", "parts", "cost", "sits_out"),
    [
        (1, 4, [], 5, False),
        (2, 1, ["Monowheel"], 10, True),
        (3, 3, ["Grapple"], 5, False),
        (4, 1, ["Monowheel"], 10, False),
    ],
)
def test_the_dok(roll, injuries, parts, cost, sits_out):
    battle = patient(the_fee=[3], the_outcome=[roll], bionik=[5]).answer("dok", BOY, "yes")
    boy = battle.boy
    assert (len(boy.injuries), boy.bioniks, boy.cost, battle.red.hoard) == (injuries, parts, cost, 17)
    assert (BOY in unrolled(battle.red, CONTENT).out) == sits_out
    assert "dok" not in battle.offered


@pytest.mark.rule("MOB-O8")
def test_a_fee_can_be_declined_but_not_asked_again():
    battle = patient(the_fee=[6]).answer("dok", BOY, "no")
    assert (battle.red.hoard, len(battle.boy.injuries), "dok" in battle.offered) == (20, 3, False)


@pytest.mark.rule("MOB-O11")
def test_ow_much_rerolls_a_fee_once():
    battle = rich()
    battle.boy.injuries, battle.red.warrior(NOB).skills = ["head"], ["ow-much"]
    battle.after(the_fee=[6, 2]).shop().answer("dok", BOY, "reroll")
    assert battle.offered == ["yes", "no"]
    assert battle.answer("yes").red.hoard == 18


@pytest.mark.rule("MOB-65")
def test_the_painboy_works_for_nothing_at_minus_one():
    battle = patient("painboy", the_outcome=[3])
    hoard = battle.red.hoard
    battle.answer("surgery", BOY)
    assert (battle.boy.injuries, battle.boy.recovering, battle.red.hoard) == (["gobsmacked"], True, hoard)


@pytest.mark.rule("MOB-O9", "MOB-28")
@pytest.mark.parametrize(
    ("job", "roll", "damage", "kustom", "hoard"),
    [
        ("kustom-armour", 1, ["boneshaker", "boneshaker", "unreliable"], [], 17),
        ("kustom-armour", 2, [], [], 17),
        ("kustom-armour", 3, ["boneshaker", "boneshaker"], [], 20),
        ("kustom-armour", 4, ["boneshaker", "boneshaker"], ["kustom-armour"], 17),
        ("boneshaker", 6, [], [], 17),
    ],
)
def test_the_mek(job, roll, damage, kustom, hoard):
    battle = rich()
    battle.trukk.damage = ["boneshaker"] * 2
    battle.after(the_fee=[3], the_outcome=[roll]).shop().answer("mek", TRUKK, job, "yes")
    trukk = battle.trukk
    assert (trukk.damage, trukk.kustom, trukk.cost, battle.red.hoard) == (
        damage,
        kustom,
        20 + 5 * len(kustom),
        hoard,
    )
    assert "mek" not in battle.offered


@pytest.mark.rule("MOB-O9")
def test_a_weapon_takes_each_job_once_and_a_bodge_lasts():
    battle = rich()
    gun = give(battle.red, BOY, "shoota")
    gun.kustom = ["kustom-range"]
    battle.after(the_outcome=[1]).shop().answer("mek", gun.id)
    assert battle.offered == ["kustom-strength", "kustom-sustained", "back"]
    assert battle.answer("kustom-strength", "yes").boy.gear[0].bodged


@pytest.mark.rule("MOB-66", "MOB-67")
def test_the_deffkopta_mek_does_one_free_job_on_his_own_kit():
    battle = rich("deffkopta-mek").after(the_outcome=[5]).shop()
    before, hoard = rating(battle.red).total, battle.red.hoard
    battle.answer("workshop")
    assert [one.label for one in battle.asked.options] == [
        "Deffkopta", "Blitzkart's kustom six-shoota", "Deffkopta's twin kannons", "Back",
    ]  # fmt: skip
    assert "kustom-sustained" not in battle.answer("Deffkopta's twin kannons").offered
    battle.answer("kustom-range")
    assert (rating(battle.red).total, battle.red.hoard, "workshop" in battle.offered) == (
        before + 5,
        hoard,
        False,
    )


@pytest.mark.rule("MOB-66")
def test_the_deffkopta_mek_repairs_no_weapon_but_the_paid_mek_does():
    gun = "Blitzkart's kustom six-shoota"
    battle = rich("deffkopta-mek")
    battle.red.warriors[-1].gear[-1].bodged = True
    battle.after(the_outcome=[3]).shop().answer("workshop").answer(gun)
    assert "bodged" not in battle.offered
    assert battle.answer("kustom-range").red.warriors[-1].gear[-1].bodged, "Not even by chance."

    battle = rich("deffkopta-mek")
    battle.red.warriors[-1].gear[-1].bodged = True
    battle.after(the_outcome=[4], the_fee=[1]).shop().answer("mek")
    assert "Deffkopta's twin kannons" not in [one.label for one in battle.asked.options]
    assert not battle.answer(gun).answer("yes").red.warriors[-1].gear[-1].bodged


@pytest.mark.rule("MOB-66")
def test_the_deffkopta_and_its_mek_go_together():
    battle = rich("deffkopta-mek")
    mek, kopta = battle.red.warriors[-1].id, battle.red.vehicles[-1].id
    battle.wrecked(kopta).after(damage=[11]).finish()
    assert [event.how for event in battle.events("departed")] == ["destroyed", "quit"]
    battle = rich("deffkopta-mek").fell(mek).after(injury=[11], scrapped_vehicles=[4, 5]).finish()
    assert (battle.red.find(kopta), battle.income()["scrapped vehicles"]) == (None, 9)


@pytest.mark.rule("MOB-64")
def test_the_weirdboy_pockets_scrap_on_a_one():
    battle = rich("weirdboy")
    battle.side.scrap = 3
    assert battle.after(pilfering=[1, 2, 6], scrap=[5, 5]).finish().income()["scrap"] == 10


@pytest.mark.rule("MOB-68", "MOB-62")
def test_the_cybork_earns_no_xp_and_outlives_a_chest_wound():
    battle = rich("cybork").result("win")
    id = battle.red.warriors[-1].id
    cybork = battle.hit(id).fell(id).after(injury=[21], loyalty=[2]).shop().red.warrior(id)
    assert (cybork.xp, cybork.serious_injuries, "dok" in battle.offered) == (0, ["chest"], False)


@pytest.mark.rule("MOB-60")
def test_searchers_do_not_mine_and_one_passed_test_finds_him():
    battle = rich().after(search=[3, 2], his_price=[4, 5]).answer("painboy", 2).until("hire a special")
    hoard = battle.red.hoard
    assert battle.income() == {"mining": 1}
    assert (specials.hired_by(battle.answer("yes").red), battle.red.hoard) == (["painboy"], hoard - 9)
    assert rich().after(search=[3, 3]).answer("painboy", 2).finish().rolled("his price") == []


@pytest.mark.rule("MOB-60")
@pytest.mark.parametrize(
    ("unique", "offered"), [("off", ["painboy", "deffkopta-mek", "cybork"]), ("on", ["cybork"])]
)
def test_who_can_be_sought(unique, offered):
    battle = rich("weirdboy", unique_specials=unique)
    specials.join(battle.blue, "painboy", CONTENT)
    battle.legends = Legends(hired=["weirdboy", "painboy", "deffkopta-mek"])
    assert battle.after().offered == ["no", *offered]


@pytest.mark.rule("MOB-62")
@pytest.mark.parametrize(("lasting", "injuries"), [("off", []), ("on", ["head"])])
def test_a_characters_injuries_follow_him_if_the_charter_says_so(lasting, injuries):
    first = rich("painboy", lasting_specials=lasting)
    first.fell(first.red.warriors[-1].id).after(injury=[24], loyalty=[1]).finish()
    battle = rich(lasting_specials=lasting)
    battle.legends = first.table.state.settled().legends
    painboy = battle.after().answer("painboy", 2).until("hire a special").answer("yes").red.warriors[-1]
    assert (painboy.injuries, painboy.serious_injuries) == (injuries, [])


@pytest.mark.rule("MOB-61")
@pytest.mark.parametrize("kept", ["yes", "no"])
def test_a_guest_fights_unrated_and_can_be_kept_after_income(kept):
    battle = rich().rated(68, 120).fell(GUEST)
    battle.musters[0].guest = "deffkopta-mek"
    battle.after(injury=[22], his_price=[2, 2]).until("hire a special")
    assert (rating(battle.red).total < 80, battle.events("earned")[0].size) == (True, 6)
    red = battle.answer(kept).finish().red
    assert all(one.id > 0 for one in (*red.members, *(item for item, _ in red.items())))
    assert (rating(red).total > 130, len(red.vehicles)) == ((True, 2) if kept == "yes" else (False, 1))
    assert red.warriors[-1].injuries == ["left-leg"] * (kept == "yes")


@pytest.mark.rule("MOB-55")
def test_a_vehicle_can_be_sold_without_its_gun():
    battle = Battle()
    give(battle.red, TRUKK, "rokkit")
    hoard = battle.after().shop().red.hoard
    battle.answer("sell", f"bare:{TRUKK}")
    assert (battle.trukk, [item.key for item in battle.red.stash]) == (None, ["rokkit"])
    assert battle.red.hoard == hoard + 10
