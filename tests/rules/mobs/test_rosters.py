"""Building a mob, and all that a player does to one between battles."""

import pytest

from rules.core.model import RefusedError
from rules.mobs import corrections, crewing, founding, labels, limits, ranks, specials, trading
from rules.mobs.battles.muster import unrolled
from rules.mobs.rating import rating
from tests.rules.mobs.builder import BOY, CONTENT, LAD, NOB, SPANNER, TRUKK, YOOF, Battle, give, mob
from tests.rules.mobs.campaigns import assert_sound


def hire(red, *kinds):
    return [trading.hire(red, kind, CONTENT, lambda: 1) for kind in kinds][-1]


def refused(red, message, deed, *arguments):
    before = red.model_dump()
    with pytest.raises(RefusedError, match=message):
        deed(red, *arguments)
    assert red.model_dump() == before


@pytest.mark.rule("MOB-01", "MOB-02")
def test_a_draft_refunds_until_it_is_founded_and_then_keeps_its_change():
    red = founding.draft(1, "  Da   Reds ", "gorkers", 60, CONTENT)
    hire(red, "nob", "spanner", "boy", "boy")
    trading.buy(red, "shoota", 4, CONTENT)
    trading.fire(red, 4, CONTENT)
    trading.buy_vehicle(red, "trukk", CONTENT)
    gun = trading.buy(red, "shoota", BOY, CONTENT)
    founding.found(red, CONTENT, lambda: 6)
    assert (red.name, red.hoard, [one.xp for one in red.warriors]) == ("Da Reds", 15, [66, 66, 26])
    assert trading.sell(red, gun.id, CONTENT) == 1
    trading.fire(red, BOY, CONTENT)
    assert red.hoard == 16
    red.hoard = 4
    refused(red, "A Boy costs 5 teef, and the mob has 4", hire, "boy")
    refused(red, "finished already", founding.found, CONTENT, None)


@pytest.mark.rule("MOB-O2")
def test_a_draft_is_told_all_that_it_lacks():
    red = founding.draft(1, "Reds", "gorkers", 100, CONTENT)
    assert list(limits.founding_faults(red, CONTENT)) == [
        "Hire a Nob to lead the mob.",
        "A mob starts with at least 3 warriors.",
        "A mob starts with at least one vehicle.",
    ]
    hire(red, "nob", "spanner", "slaver", "grot")
    trading.buy_vehicle(red, "trukk", CONTENT)
    trading.fire(red, 3, CONTENT)
    refused(red, "Grots need a Slaver", founding.found, CONTENT, None)


@pytest.mark.parametrize("budget", [50, 75, 100, 300])
@pytest.mark.parametrize("plan", CONTENT.ready_made)
def test_a_ready_made_mob_is_legal_on_any_budget(plan, budget):
    red = founding.ready_made(1, "Reds", "morkers", plan, budget, CONTENT)
    founding.found(red, CONTENT, lambda: 1)
    assert_sound(red)
    assert sum(one.worth for one in red.members) + red.hoard == budget
    wanted = CONTENT.ready_made[plan]
    assert budget < 100 or len(list(red.items())) == sum(
        len(one.gear) for one in wanted.warriors + wanted.vehicles
    )


@pytest.mark.rule("MOB-O1")
def test_the_ork_types():
    red = mob(hoard=99)
    hire(red, "slaver", "grot")
    assert {one.type: (one.cost, one.xp, *one.stats.values()) for one in red.warriors} == {
        "nob": (12, 61, 4, 4, 4, 3, 4, 1, 3, 1, 7),
        "spanner": (6, 61, 4, 3, 3, 3, 4, 1, 2, 1, 7),
        "slaver": (6, 21, 4, 3, 3, 3, 4, 1, 2, 1, 7),
        "boy": (5, 21, 4, 3, 3, 3, 4, 1, 2, 1, 7),
        "yoof": (3, 0, 4, 2, 2, 3, 3, 1, 2, 1, 6),
        "grot": (2, 21, 4, 2, 3, 3, 3, 1, 2, 1, 5),
    }
    assert {tuple(ranks.caps(one, CONTENT).values()) for one in red.warriors[:-1]} == {
        (4, 6, 6, 4, 5, 3, 5, 3, 9)
    }
    assert tuple(ranks.caps(red.warriors[-1], CONTENT).values()) == (4, 3, 4, 3, 3, 1, 3, 1, 6)


@pytest.mark.rule("MOB-O2", "MOB-54")
@pytest.mark.parametrize(
    ("first", "then", "message"),
    [
        (["boy"], "nob", "only one Nob"),
        (["yoof"] * 3, "yoof", "at most half"),
        (["boy"], "grot", "need a Slaver"),
        (["slaver", *["grot"] * 6], "grot", "can't outnumber"),
        (["boy"] * 19, "boy", "at most 24 warriors"),
        (["boy"], "weirdboy", "Gorkers can hire a Nob, Spanner"),
    ],
)
def test_each_hiring_limit_is_explained(first, then, message):
    red = mob(hoard=200)
    hire(red, *first)
    refused(red, message, hire, then)


@pytest.mark.rule("MOB-O2", "MOB-54")
def test_a_spanner_keeps_one_big_vehicle_or_three_bikes_and_each_needs_a_driver():
    red = mob(hoard=200)
    refused(red, "needs its own Spanner", trading.buy_vehicle, "bike", CONTENT)
    hire(red, "spanner")
    for _ in range(3):
        trading.buy_vehicle(red, "bike", CONTENT)
    refused(red, "needs its own Spanner", trading.buy_vehicle, "bike", CONTENT)
    hire(red, "spanner", "slaver", "grot")
    trading.buy(red, "rokkit", TRUKK, CONTENT)
    refused(red, "can't take that seat", crewing.seat, TRUKK, "gunner", red.warriors[-1].id, CONTENT)
    red.warriors = [one for one in red.warriors if one.id not in (NOB, YOOF) and one.type != "slaver"]
    trading.buy_vehicle(red, "bike", CONTENT)
    refused(red, "needs an ork to drive", trading.buy_vehicle, "bike", CONTENT)


@pytest.mark.rule("MOB-O5")
def test_the_price_list():
    prices = {
        1: "chain club choppa spear bow crossbow blunderbuss shield studded bolas",
        2: "uge-choppa slugga six-shoota shoota flak grabba whip net",
        3: "kannon frag plank",
        4: "linked-shoota plates",
        5: "krak spikes ram grabber",
        6: "linked-kannon",
        7: "eavy-armour harpoon",
        8: "skorcha",
        9: "spear-gun",
        10: "wrecka-ball extra-spikes",
        13: "rokkit",
        15: "eavy-shoota",
    }
    assert all(
        trading.price(key, None, CONTENT) == teef for teef, keys in prices.items() for key in keys.split()
    )
    assert [CONTENT.vehicles[key].cost for key in ("trukk", "trak", "bike")] == [20, 15, 10]
    red = mob()
    red.vehicle(TRUKK).fought = True
    assert [give(red, BOY, "knife").cost for _ in range(2)] == [0, 1]
    assert give(red, TRUKK, "rokkit", "loadsa-ammo").cost == 4


@pytest.mark.rule("MOB-O5", "MOB-01")
@pytest.mark.parametrize(
    ("holder", "first", "then", "message"),
    [
        (BOY, [], "whip", "only for a Slaver"),
        (BOY, [], "rokkit", "goes on a vehicle"),
        (None, [], "rokkit", "Big gunz need a vehicle"),
        (BOY, ["flak"], "studded", "already has armour"),
        (BOY, [], "claw", "not for sale"),
        (TRUKK, [], "shoota", "for a warrior to carry"),
        (TRUKK, ["rokkit"], "skorcha", "already has a gun"),
        (TRUKK, ["plates"] * 6, "plates", "it takes 6"),
        (TRUKK, [], "loadsa-ammo", "needs a gun"),
        ("bike", [], "rokkit", "only a linked gun"),
        ("bike", ["plates"] * 3, "plates", "it takes 3"),
    ],
)
def test_each_gear_limit_is_explained(holder, first, then, message):
    red = mob(hoard=99)
    red.vehicle(TRUKK).fought = True
    if holder == "bike":
        red.vehicle(holder := TRUKK).type = "bike"
    for key in first:
        give(red, holder, key)
    refused(red, message, trading.buy, then, holder, CONTENT)


@pytest.mark.rule("MOB-O5")
def test_gubbinz_wait_for_a_vehicles_first_battle():
    refused(mob(hoard=9), "after its first battle", trading.buy, "ram", TRUKK, CONTENT)
    red = Battle().after().finish().red
    refused(red, "bolted", trading.move, give(red, TRUKK, "ram").id, None, CONTENT)


@pytest.mark.rule("MOB-54")
def test_a_gun_takes_its_gunner_on_and_off():
    red = mob()
    gun = give(red, TRUKK, "rokkit")
    assert (red.vehicle(TRUKK).driver, red.vehicle(TRUKK).gunner) == (SPANNER, BOY)
    crewing.seat(red, TRUKK, "driver", BOY, CONTENT)
    assert (red.vehicle(TRUKK).driver, red.vehicle(TRUKK).gunner) == (BOY, None)
    crewing.seat(red, TRUKK, "gunner", LAD, CONTENT)
    trading.move(red, gun.id, None, CONTENT)
    assert (red.stash, red.vehicle(TRUKK).gunner) == ([gun], None)


@pytest.mark.rule("MOB-16", "MOB-15", "MOB-18")
def test_the_fired_leave_their_gear_unless_they_are_veterans():
    red = mob()
    kept, _ = give(red, NOB, "slugga"), give(red, BOY, "shoota")
    red.warrior(BOY).xp = 401
    trading.fire(red, BOY, CONTENT)
    trading.fire(red, NOB, CONTENT)
    assert (red.stash, red.hoard, ranks.boss(red, CONTENT).id) == ([kept], 0, SPANNER)


@pytest.mark.rule("MOB-55")
@pytest.mark.parametrize(("keep_gun", "teef", "stash"), [(False, 21, []), (True, 15, ["rokkit"])])
def test_a_vehicle_is_sold_with_all_that_is_on_it(keep_gun, teef, stash):
    red = mob()
    red.vehicle(TRUKK).fought, red.vehicle(TRUKK).cost = True, 25
    give(red, TRUKK, "rokkit", "ram")
    trading.sell_vehicle(red, TRUKK, CONTENT, keep_gun=keep_gun)
    assert (red.hoard, [item.key for item in red.stash], red.vehicles) == (teef, stash, [])


@pytest.mark.rule("MOB-62")
def test_a_special_character_keeps_his_own_gear_and_takes_no_seat():
    red = mob(hoard=9)
    mek = specials.join(red, "deffkopta-mek", CONTENT)
    refused(red, "never changes", trading.sell, mek.gear[0].id, CONTENT)
    refused(red, "never changes", trading.buy, "slugga", mek.id, CONTENT)
    refused(red, "never changes", trading.sell_vehicle, red.vehicles[-1].id, CONTENT)
    refused(red, "can't take that seat", crewing.seat, TRUKK, "driver", mek.id, CONTENT)
    trading.fire(red, mek.id, CONTENT)
    assert (red.members, red.stash) == (mob().members, [])


def test_names_are_tidied_bounded_and_unique():
    red = mob()
    trading.rename(red, BOY, " Big\n Zog\x00 ")
    assert red.warrior(BOY).name == "Big Zog"
    refused(red, "already has a big zog", trading.rename, LAD, "big zog")
    for name in (" ", "W" * 31):
        refused(red, "1 to 30", trading.rename, LAD, name)


@pytest.mark.rule("MOB-17")
def test_a_dead_spanners_vehicle_stands_idle_until_he_is_replaced():
    battle = Battle().fell(SPANNER)
    battle.red.hoard = 6
    battle.after(injury=[11]).shop()
    assert unrolled(battle.red, CONTENT).out == {TRUKK: "no mechanic"}
    assert battle.asked.default == "warrior:spanner"
    assert unrolled(battle.answer("warrior:spanner").red, CONTENT).out == {}


@pytest.mark.rule("MOB-O10")
def test_only_a_mob_with_no_orks_may_start_again():
    red = mob(hoard=20)
    hire(red, "slaver", "grot")
    for ork in ranks.orks(red, CONTENT):
        assert not founding.may_restart(red, CONTENT)
        trading.fire(red, ork.id, CONTENT)
    assert founding.may_restart(red, CONTENT)


@pytest.mark.rule("MOB-03")
def test_fault_21_the_rating_is_its_sum_through_buying_selling_losing_and_recovering():
    battle = Battle().fell(BOY, LAD)
    assert str(rating(battle.red)) == "68 = warriors 31 + vehicles 20 + XP 17 (164 ÷ 10)"
    for holder, key in ((BOY, "krak"), (LAD, "flak"), (None, "kannon")):
        give(battle.red, holder, key)
    assert rating(battle.red).total == 78
    trading.sell(battle.red, battle.red.stash[0].id, CONTENT)
    assert rating(battle.red).total == 75
    battle.after(injury=[61, 11])
    # The Lad and his flak are gone. The captive still counts.
    assert str(rating(battle.red)) == "66 = warriors 26 + gear 5 + vehicles 20 + XP 15 (147 ÷ 10)"
    battle.until("name a ransom", seat=1).answer("teef:1", "yes").finish()
    assert rating(battle.red).total == battle.events("rated")[0].after == 66
    assert "rating" not in battle.red.model_dump_json()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda red: red.warrior(BOY).profile.update(T=6), "T 6, and it must be 0 to 5"),
        (lambda red: setattr(red, "hoard", -1), "A hoard is 0 to"),
        (lambda red: setattr(red.warrior(BOY), "type", "nob"), "only one leader"),
        (lambda red: red.warrior(BOY).skills.extend(["kool"] * 2), "too many times"),
        (lambda red: red.warrior(BOY).skills.append("flying"), "no skill called flying"),
        (lambda red: red.stash.append(give(red, BOY, "club")), "on the roster twice"),
        (lambda red: setattr(red.vehicle(TRUKK), "gunner", SPANNER), "no other seat"),
    ],
)
def test_a_correction_must_leave_a_sound_roster(change, message):
    refused(mob(), message, corrections.corrected, change, CONTENT)


def test_awarded_xp_earns_its_advance_in_the_next_post_game():
    battle = Battle()
    battle.mobs[0], deed = corrections.award_xp(battle.red, BOY, 10, CONTENT)
    assert deed == "gave 10 XP to Boy of Reds"
    assert battle.after().boy.stats["BS"] == 4


@pytest.mark.rule("MOB-64", "MOB-65", "MOB-66", "MOB-67", "MOB-68")
@pytest.mark.parametrize(
    ("key", "stats", "kit"),
    [
        ("weirdboy", "M4 WS4 BS3 S3 T4 W2 I4 A1 Ld7",
         "ard-as-nails loota sneak-off gunboy choppa kannon knife flak"),
        ("painboy", "M4 WS4 BS3 S4 T4 W1 I3 A1 Ld7", "well-ard duck-n-weave dok slugga bone-saw knife studded"),
        ("deffkopta-mek", "M4 WS4 BS5 S3 T4 W2 I3 A1 Ld8",
         "skid-start stunt-driver skid-turn knife kustom-six-shoota deffkopta twin-kannons kustom-sustained"),
        ("cybork", "M4 WS5 BS4 S4 T0 W0 I2 A1 Ld8", "well-ard hipshoota gunboy chuck shoota-arm claw head old-wound"),
    ],
)  # fmt: skip
def test_a_roster_tells_a_special_characters_rules(key, stats, kit):
    red = mob()
    assert labels.stat_line(specials.join(red, key, CONTENT)) == stats
    assert {rule.key for rule in labels.glossary(red, CONTENT) if rule.text} == {key, *kit.split(), "trukk"}
