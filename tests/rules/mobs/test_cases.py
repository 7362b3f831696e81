"""Each line of cases.json, played through the real steps wherever it is one."""

import json
import re
from pathlib import Path

import pytest

from rules.mobs import captives, ranks, specials, trading
from rules.mobs.battles import racing
from rules.mobs.battles.muster import unrolled
from rules.mobs.battles.report import Cause
from rules.mobs.content.parts import STATS
from rules.mobs.rating import rating, size
from rules.mobs.roster import Item
from tests.rules.mobs.builder import BOY, CONTENT, LAD, NOB, SPANNER, TRUKK, YOOF, Battle, give, mob
from tests.rules.mobs.rebels import REBELS, rebels

CASES = json.loads(Path(__file__).with_name("cases.json").read_text("utf-8"))
IN_BATTLE = {"ex-chuck", "ex-cybork-frenzy"}
"""Nothing of these happens between battles. See tests/rules/pit_race/test_traits.py."""
CLAIMED = set(IN_BATTLE)

_RESULTS = {
    "chest": "chest_wound",
    "head": "head_wound",
    "eye": "blinded_in_one_eye",
    "gobsmacked": "gobsmacked",
}


def cases(pattern):
    found = [case for case in CASES if re.fullmatch(pattern, case["id"])]
    CLAIMED.update(case["id"] for case in found)
    return pytest.mark.parametrize(
        ("given", "expected"), [pytest.param(c["input"], c["expected"], id=c["id"]) for c in found]
    )


def snake(key):
    return key.replace("-", "_")


def pair(total):
    return [total // 2, total - total // 2]


def advancing(total, stat_die=None, capped=()):
    battle = Battle()
    battle.boy.advances_due = 1
    battle.boy.profile |= {stat: ranks.caps(battle.boy, CONTENT)[stat] for stat in capped}
    return battle.after(advance=pair(total), which_stat=[stat_die] if stat_die else [])


@pytest.mark.rule("MOB-11", "MOB-S46")
@cases(r"injury-\d+|sneak-off")
def test_the_injury_table(given, expected):
    battle = Battle().fell(BOY)
    battle.boy.skills = ["sneak-off"] * len(given.get("skills", ()))
    battle.after(injury=[given["d66"]])
    assert snake(battle.events("harmed")[0].result) == expected["result"]
    assert (battle.boy is None) == (expected["result"] == "dead")
    assert bool(captives.held(battle.red)) == (expected["result"] == "captured")


@pytest.mark.rule("MOB-11")
@cases(r"multiple-\d")
def test_multiple_injuries(given, expected):
    battle = Battle().fell(BOY).after(injury=[given["d66"]], multiple_injuries=[given["d3"]], gobsmacked=[6])
    assert [_RESULTS.get(one, f"{one[-3:]}_wound") for one in battle.boy.injuries] == expected["results"]


@pytest.mark.rule("MOB-11")
@cases(r"gobsmacked-\d|ex-gobsmacked")
def test_gobsmacked(given, expected):
    battle = Battle().fell(BOY).after(injury=[given["d66"]], gobsmacked=[given["d6"]]).finish()
    assert battle.income(1)["knocked-out teef"] == expected["enemy_income"]
    assert battle.boy.stats["Ld"] - 7 == expected["ld_change"]


@pytest.mark.rule("MOB-11")
@cases(r"enmity-\d")
def test_bitter_enmity(given, expected):
    battle = Battle().fell(BOY).after(injury=[given["d66"]], enmity=[given["d6"]])
    assert battle.boy.hates == [{"mob": "Blues", "faction": "Morkers"}[expected["hates"]]]


@pytest.mark.rule("MOB-11", "MOB-14")
@cases("chest-fatal|leg-zero|second-eye|scar-cap")
def test_injuries_at_their_limits(given, expected):
    battle = Battle().fell(BOY)
    battle.boy.profile |= {stat: given[stat] for stat in STATS if stat in given}
    battle.boy.injuries = ["eye"] * (2 - given.get("eyes", 2))
    boy = battle.after(injury=[given["d66"]]).boy
    found = {
        "dead": boy is None,
        "on_roster": boy is not None,
        "can_fight": BOY not in unrolled(battle.red, CONTENT).out,
    }
    assert (found | (boy.stats if boy else {})).items() >= expected.items()


@pytest.mark.rule("MOB-10")
@cases(r"down-\d")
def test_down_at_the_end(given, expected):
    battle = Battle().fell(BOY, state="down").after(down=[given["d6"]])
    assert bool(battle.events("harmed")) == expected["out_of_action"]


@pytest.mark.rule("MOB-65")
@cases("bone-saw")
def test_the_bone_saw(given, expected):
    battle = Battle().fell(BOY, by=Cause(weapon="bone-saw")).after(injury=given["d66_rolls"])
    assert battle.boy.injuries == Battle().fell(BOY).after(injury=[expected["d66"]]).boy.injuries != []


@pytest.mark.rule("MOB-26", "MOB-28")
@cases(r"damage-\d+")
def test_the_damage_table(given, expected):
    battle = Battle().wrecked().after(damage=[given["d66"]])
    result = battle.events("harmed")[0].result
    assert snake(result) == expected["result"]
    assert (battle.trukk is None) == (result == "destroyed")
    assert result not in CONTENT.marks or battle.trukk.damage == [result]


@pytest.mark.rule("MOB-26")
@cases(r"mangled-\d")
def test_badly_mangled(given, expected):
    battle = Battle().wrecked()
    battle.trukk.damage = ["bent-chassis"]
    trukk = battle.after(damage=[given["d66"]], badly_mangled=[given["d6"]]).trukk
    found = ["captured"] * bool(trukk.captor) + [snake(one) for one in trukk.damage[1:]]
    assert (found if trukk.damage else ["improved"]) == expected["results"]


@pytest.mark.rule("MOB-26")
@cases("ex-squeak")
def test_damage_stacks_all_the_way_to_a_race(given, expected):
    battle = Battle().wrecked()
    battle.trukk.damage = [given["damage"][0].replace("_", "-")]
    red = battle.after(damage=[33]).red
    traits = racing.crew(red, unrolled(red, CONTENT), CONTENT).vehicle.traits
    assert -traits.count("annoying-squeak") == expected["steering_ld_modifier"]


@pytest.mark.rule("MOB-25")
@cases(r"immobile-.*")
def test_immobilised_at_the_end(given, expected):
    battle = Battle().wrecked(state="immobilised", friend_aboard=given.get("friend_aboard", False))
    battle.side.bottled = given["bottled"]
    assert bool(battle.after(immobilised=[given.get("d6", 6)]).events("harmed")) == expected["wrecked"]


@pytest.mark.rule("MOB-13", "MOB-27")
@cases(r"(oldwound|unreliable)-\d-\d")
def test_turning_out(given, expected):
    battle = Battle()
    battle.boy.injuries = ["old-wound"] * given.get("wounds", 0)
    battle.trukk.damage = ["unreliable"] * given.get("count", 0)
    battle.before(old_battle_wound=[given["d6"]], unreliable=[given["d6"]])
    assert (battle.table.state.settled().musters[0].out == {}) == expected["plays"]


@pytest.mark.rule("MOB-13")
@cases("ex-old-wounds")
def test_the_roll_needed_is_told(given, expected):
    battle = Battle()
    battle.boy.injuries = ["old-wound"] * given["wounds"]
    assert f"Old Battle Wound, {expected['needs']}+" in battle.before().story


@pytest.mark.rule("MOB-13", "MOB-27")
@cases("(oldwound|unreliable)-6")
def test_the_sixth_is_the_last(given, expected):
    battle = Battle().fell(BOY).wrecked()
    battle.boy.injuries = ["old-wound"] * (given.get("wounds", 5) - 1)
    battle.trukk.damage = ["unreliable"] * (given.get("count", 5) - 1)
    [gone] = battle.after(injury=[33], damage=[35]).events("departed")
    assert gone.how == expected["removed"].replace("dead", "died")
    assert len(battle.red.members) == 5


@pytest.mark.rule("MOB-12")
@cases(r"head-\d-\d")
def test_head_wounds(given, expected):
    battle = Battle()
    battle.boy.injuries = ["head"] * given["wounds"]
    assert battle.before(head_wound=[given["d6"]]).table.state.books[0].muster.moods == {
        BOY: expected["state"]
    }


@pytest.mark.rule("MOB-14")
@cases("ex-cure")
def test_one_cure_clears_an_area(given, expected):
    battle = Battle()
    battle.boy.injuries = ["old-wound"] * given["old_battle_wounds"] + ["head"]
    battle.after(the_outcome=[4]).shop().answer("dok", BOY, "old-wound", "yes")
    assert battle.boy.injuries == ["old-wound"] * expected["old_battle_wounds"] + ["head"]


@pytest.mark.rule("MOB-15")
@cases(r"retire-.*")
def test_retirement(given, expected):
    battle = Battle()
    battle.boy.xp, battle.boy.profile["Ld"] = given["xp"], given.get("Ld", 7)
    battle.boy.injuries = ["head"] * given.get("injuries", 0)
    battle.after(retirement=pair(given.get("2d6", 12)))
    assert {
        "tests": bool(battle.rolled("retirement")),
        "retires": battle.boy is None,
    }.items() >= expected.items()


@pytest.mark.rule("MOB-63")
@cases(r"special-quits-.*")
def test_a_hurt_character_may_quit(given, expected):
    battle = Battle()
    specials.join(battle.red, "cybork", CONTENT).injuries += ["left-leg"] * given["injuries"]
    assert (specials.hired_by(battle.after(loyalty=[given["d6"]]).red) == []) == expected["quits"]


@pytest.mark.rule("MOB-18")
@cases("succession")
def test_succession(given, expected):
    battle = Battle().fell(NOB)
    for id, one in zip((SPANNER, BOY, LAD), given["warriors"], strict=True):
        warrior = battle.red.warrior(id)
        warrior.name, warrior.profile["Ld"], warrior.xp = one["name"], one["Ld"], one["xp"]
    assert ranks.boss(battle.after(injury=[11]).red, CONTENT).name == expected["leader"]


@pytest.mark.rule("MOB-20")
@cases("swap-order")
def test_the_best_captive_is_swapped_first(given, expected):
    battle = Battle().fell(SPANNER, BOY, LAD).fell(*[BOY] * given["enemy_held"], seat=1)
    for id, one in zip((SPANNER, BOY, LAD), given["held"], strict=True):
        warrior = battle.red.warrior(id)
        warrior.name, warrior.cost, warrior.xp = one["name"], one["cost"], one["xp"]
    battle.after(injury=[61] * 4)
    assert [event.who for event in battle.events("freed")] == expected["swapped"]
    assert (len(captives.held(battle.red)), captives.held(battle.blue)) == (2, [])


@pytest.mark.rule("MOB-20")
@cases("swap-mixed")
def test_a_warrior_is_not_swapped_for_a_vehicle(given, expected):
    battle = Battle().wrecked().fell(BOY, seat=1).after(injury=[61], damage=[61])
    assert len(battle.events("freed")) == expected["swaps"]
    assert [one.is_vehicle for one in captives.held(battle.blue) + captives.held(battle.red)] == [False, True]


@pytest.mark.rule("MOB-53")
@cases(r"profit-.*")
def test_the_profit_table(given, expected):
    assert CONTENT.tables.profit_on(given["income"], given["size"]) == expected["profit"]


@pytest.mark.rule("MOB-52", "MOB-53")
@cases("ex-profit")
def test_profit_reaches_the_hoard(given, expected):
    battle = Battle()
    battle.red.hoard = 44
    while len(battle.red.warriors) < given["warriors"]:
        trading.hire(battle.red, "spanner", CONTENT, lambda: 1)
    trading.buy_vehicle(battle.red, "trukk", CONTENT)
    battle.side.income = given["income"] - 3  # Three miners roll ones.
    [earned] = battle.after().finish().events("earned")
    assert (earned.size, battle.red.hoard) == (expected["size"], expected["profit"])


@pytest.mark.rule("MOB-32", "MOB-51")
@cases(r"underdog-.*|ardboyz-.*")
def test_bonuses_by_the_gap(given, expected):
    battle = Battle().rated(300, 300 + given["gap"]).result(given["outcome"])
    battle.side.absent = [] if given.get("fielded", True) else [BOY]
    battle.after().finish()
    bonus = battle.income().get("'Ardboyz", 0)
    found = {"xp": battle.gained() + len(battle.side.absent), "income": bonus, "ardboyz": bonus}
    assert found.items() >= expected.items()


@pytest.mark.rule("MOB-32")
@cases("ex-underdog")
def test_three_mobs_measure_from_the_top(given, expected):
    for winner in range(3):
        battle = Battle(3).rated(*given["ratings"])
        for seat, side in enumerate(battle.report.sides):
            side.result = "win" if seat == winner else "lose"
        battle.after().finish()
        for seat in range(3):
            assert battle.table.state.gap(seat) == expected["gaps"][seat]
            assert battle.gained(seat=seat) == expected["win_xp" if seat == winner else "lose_xp"][seat]


@pytest.mark.rule("MOB-33")
@cases(r"bracket-\d+")
def test_brackets(given, expected):
    index, above = CONTENT.tables.bracket(given["xp"]), CONTENT.tables.next_advance(given["xp"])
    floor = (0, *CONTENT.tables.advances)[index]
    assert {"index": index, "bracket": f"{floor}-{above - 1}" if above else f"{floor}+"} == expected


@pytest.mark.rule("MOB-33")
@cases(r"cross-.*|ex-level")
def test_each_threshold_earns_an_advance(given, expected):
    boy = mob().warrior(BOY)
    boy.xp = given["before"]
    ranks.gain_xp(boy, given["after"] - given["before"], CONTENT)
    assert boy.advances_due == expected["advances"]


@pytest.mark.rule("MOB-02")
@cases("ex-nob-start|ex-recruit")
def test_starting_xp_earns_nothing(given, expected):
    red = mob(hoard=20)
    red.warriors.clear()
    hired = trading.hire(red, given["type"], CONTENT, lambda: given.get("d6") or given["starting_xp"] - 60)
    found = {
        "xp": hired.xp,
        "advances": hired.advances_due,
        "bracket_index": CONTENT.tables.bracket(hired.xp),
        "next_advance_at": CONTENT.tables.next_advance(hired.xp),
    }
    assert found.items() >= expected.items()


@pytest.mark.rule("MOB-34", "MOB-35")
@cases(r"advance-.*|cap-.*|ex-cap")
def test_the_advance_roll(given, expected):
    battle = advancing(given["2d6"], given.get("d6"), given.get("capped", ()))
    if "stat" in expected:
        was = battle.mobs[0].warrior(BOY).profile
        assert battle.boy.profile == was | {expected["stat"]: was[expected["stat"]] + 1}
    elif "choose" in expected:
        assert battle.offered == expected["choose"]
    else:
        others = ["driving", "cunnin", "odd"] * (expected["skill_from"] == "mob")
        assert battle.offered == ["muscle", "ferocity", "dakka", *others]


@pytest.mark.rule("MOB-36")
@cases(r"skill-.*")
def test_each_skill_is_on_its_die_face(given, expected):
    battle = advancing(2)
    battle.dice.left["skill"] = [given["d6"]] * 3
    [skill] = [CONTENT.skills[key] for key in battle.answer(given["table"]).boy.skills]
    assert {"skill": skill.name, "acts": "between_games" if skill.between_games else "battle"} == expected


@pytest.mark.rule("MOB-36", "MOB-O4")
@cases("ex-yoof")
def test_access_follows_type(given, expected):
    for xp, tables in ((10, expected["before"]), (20, expected["after"])):
        battle = Battle()
        battle.blue.warrior(YOOF).xp = xp
        assert battle.after(advance=[1, 2]).until("pick a skill table", seat=1).offered == tables


@pytest.mark.rule("MOB-36")
@cases("ex-demotion|ex-new-honcho")
def test_a_packs_faction_changes_type_and_keeps_its_skills(given, expected):
    access, battle = REBELS.factions["rebels"].types, Battle(content=REBELS)
    assert all(list(access[key.replace("_", "-")]) == tables for key, tables in given["access"].items())
    battle.mobs[0] = red = rebels()
    moved = next(one for one in red.warriors if snake(one.type) == given["from"])
    moved.skills, moved.advances_due = ["kool"], 1
    ranks.crown(red, red.warrior(2), REBELS)
    battle.after(advance=[1, 2])
    offered = battle.offered if battle.asked.task == "pick a skill table" else []
    lost = [table for table in given["access"][given["from"]] if table not in offered]
    found = {
        "tables": offered,
        "tables_lost": lost,
        "skills": [REBELS.skills[key].name for key in moved.skills],
    }
    assert snake(moved.type) == given["to"]
    assert found.items() >= expected.items()


@pytest.mark.rule("MOB-54")
@cases("ex-hand-down")
def test_gear_goes_only_to_those_who_may_carry_it(given, expected):
    assert [snake(one) for one in REBELS.gear[given["item"]].only] == given["allowed_types"]
    for target, legal in zip(given["targets"], expected["legal"], strict=True):
        red = rebels()
        item = trading.buy(red, given["item"], 1, REBELS)
        holder = next((one.id for one in red.warriors if snake(one.type) == target), None)
        if target == "sale":
            trading.sell(red, item.id, REBELS)
        elif legal:
            trading.move(red, item.id, holder, REBELS)
        else:
            with pytest.raises(trading.RefusedError, match="only for a Head Honcho or Banna Waver"):
                trading.move(red, item.id, holder, REBELS)
        assert (red.warrior(1).gear == []) == legal


@pytest.mark.rule("MOB-30")
@cases("xp-floor")
def test_a_penalty_cuts_only_this_battles_gain(given, expected):
    battle = Battle()
    battle.boy.xp, battle.side.xp = given["before"], {BOY: -given["penalty"]}
    assert battle.after(surviving=[given["earned"]] * 5).boy.xp == expected["after"]


@pytest.mark.rule("MOB-31")
@cases("ex-xp-.*")
def test_only_deliberate_harm_pays(given, expected):
    battle = Battle()
    if "defender" in expected["earns"]:
        battle.hit(BOY, mob=2, target=BOY)
    elif "scenery" in given["event"]:
        battle.hit(SPANNER, mob=1, target=TRUKK, accident=True)
    else:
        battle.hit(SPANNER, mob=2, target=TRUKK).hit(SPANNER, seat=1, mob=1, target=TRUKK)
    battle.after().finish()
    parts = {"defender": (BOY, 0), "ramming_driver": (SPANNER, 0), "rammed_driver": (SPANNER, 1)}
    assert {part: battle.gained(*who) for part, who in parts.items()} == {
        p: 5 * (p in expected["earns"]) for p in parts
    }


@pytest.mark.rule("MOB-38")
@cases("ex-sequential")
def test_sequential_xp_stops_at_out_of_action(given, expected):
    wounds = given["out_of_action_on_wound"]
    assert Battle().hit(wounds=wounds, overkill=given["hits"] - wounds).after().gained() == expected["xp"]
    assert Battle().hit(wounds=given["hits"]).after().gained() == expected["max_possible"]


@pytest.mark.rule("MOB-39")
@cases("ex-batch")
def test_batch_xp_pays_for_overkill(given, expected):
    battle = Battle(xp_method="batch").hit(wounds=given["W"], overkill=given["unsaved_wounds"] - given["W"])
    assert battle.after().gained() == expected["xp"]


@pytest.mark.rule("MOB-40")
@cases("bounty-.*|ex-bounty")
def test_bounty_xp(given, expected):
    battle, by, down = Battle(xp_method="bounty"), Cause(mob=1, warrior=BOY), given.get("already_down", False)
    if "penetrations" in given:
        give(battle.blue, TRUKK, "eavy-shoota")
        assert battle.blue.vehicle(TRUKK).worth == given["cost"]
        battle.hit(wounds=given["penetrations"], mob=2, target=TRUKK).wrecked(seat=1, by=by)
    else:
        victim = battle.blue.warrior(LAD)
        victim.cost, victim.xp = given["cost"], given.get("victim_xp", 0)
        battle.hit(wounds=given["wounds"], mob=2, target=LAD, already_down=down).fell(
            LAD, seat=1, by=by, was_down=down
        )
    assert battle.rated(100, 100).after().gained() == expected["xp"]


@pytest.mark.rule("MOB-61")
@cases(r"chance-\d+")
def test_a_chance_meeting_by_the_gap(given, expected):
    def meets(die):
        battle = Battle()
        battle.blue.warrior(NOB).cost += given["gap"]
        battle.before(chance_meeting=[die])
        return bool(battle.asked and battle.answer("painboy").events("met"))

    assert next(filter(meets, range(1, 7)), None) == expected["needs"]


@pytest.mark.rule("MOB-03")
@cases("rating-.*|ex-rating")
def test_rating(given, expected):
    red = mob()
    red.vehicles, red.warriors = [], red.warriors[: len(given["xp"])]
    for warrior, xp in zip(red.warriors, given["xp"], strict=True):
        warrior.xp, warrior.cost = xp, 0
    red.warriors[0].cost, *gear = given["costs"]
    red.stash = [Item(id=9, key="shoota", cost=cost) for cost in gear]
    *costs, xp = (number for _, number in rating(red).parts)
    assert {"rating": rating(red).total, "xp_part": xp, "cost_part": sum(costs)}.items() >= expected.items()


@pytest.mark.rule("MOB-52", "MOB-62")
@cases(r"special-[a-z]+_.*")
def test_a_hired_character_adds_to_rating_and_size(given, expected):
    red = mob()
    before = rating(red).total, size(red)
    [key] = [
        key for key, one in CONTENT.specials.items() if one.title.lower() == given["hire"].replace("_", " ")
    ]
    specials.join(red, key, CONTENT)
    assert rating(red).total - before[0] == expected["rating"] - given["rating"]
    assert size(red) - before[1] == expected["size"] - given["size"]


@pytest.mark.rule("MOB-55")
@cases(r"sell-\d+|ex-sell")
def test_a_sale_pays_half(given, expected):
    red = mob()
    red.stash = [Item(id=9, key="shoota", cost=given["price"])]
    trading.sell(red, 9, CONTENT)
    assert (red.hoard, red.stash) == (expected["teef"], [])


def test_no_case_is_left_out():
    assert {case["id"] for case in CASES} == CLAIMED
