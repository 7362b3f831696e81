"""The post-game, a step at a time."""

import pytest

from rules.core.engine import runner
from rules.core.model import RefusedError
from rules.mobs import corrections, ranks, specials, trading
from rules.mobs.battles import chronicle
from rules.mobs.battles.muster import unrolled
from rules.mobs.battles.report import Cause, read_d66
from tests.rules.mobs.builder import BOY, CONTENT, GAME, LAD, NOB, SPANNER, TRUKK, YOOF, Battle, give


def skilled(id, *skills, **charter):
    battle = Battle(**charter)
    battle.red.warrior(id).skills = list(skills)
    return battle


def alone(**beasts):
    battle = Battle(1)
    battle.report.beasts = {key.replace("_", "-"): count for key, count in beasts.items()}
    return battle


@pytest.mark.rule("MOB-05")
def test_the_order_of_a_post_game():
    battle = Battle().fell(NOB).wrecked().fell(BOY, seat=1)
    battle.boy.xp, battle.red.warrior(LAD).xp = 30, 401
    battle.after(injury=[21, 61], damage=[23], retirement=[6, 6]).finish()
    order = ["MOB-11", "MOB-15", "MOB-26", "MOB-30", "MOB-34", "MOB-50", "MOB-21", "MOB-03"]
    told = [rule for event in battle.table.events for rule in event.rules if getattr(event, "seat", 0) == 0]
    assert [rule for rule in told if rule in order] == order
    kinds = [event.kind for event in battle.table.events]
    assert "harmed" not in kinds[kinds.index("earned") :]


def test_it_works_on_copies_and_hands_every_roster_back():
    battle = Battle().fell(BOY)
    before = [mob.model_copy(deep=True) for mob in battle.mobs]
    settled = battle.after(injury=[11]).finish().table.state.settled()
    assert battle.mobs == before
    assert [len(mob.warriors) for mob in settled.mobs] == [4, 5]


@pytest.mark.rule("MOB-17", "MOB-28")
def test_the_dead_and_the_destroyed_take_their_gear():
    battle = Battle().fell(SPANNER).wrecked(seat=1)
    give(battle.red, SPANNER, "slugga"), give(battle.blue, TRUKK, "rokkit")
    battle.after(injury=[11], damage=[11], wreckage=[3, 4])
    assert battle.trukk.driver is None
    assert [*battle.red.items(), *battle.blue.items()] == []
    assert len(battle.blue.warriors) == 5
    assert battle.finish().income()["wreckage"] == 7
    assert battle.trukk.driver == BOY


def test_nobody_gains_from_a_wreck_among_three():
    assert Battle(3).wrecked().after(damage=[11]).finish().rolled("wreckage") == []


@pytest.mark.rule("MOB-11", "MOB-14")
@pytest.mark.parametrize(
    ("roll", "change"), [(21, {"T": 2}), (22, {"M": 2}), (23, {}), (31, {"BS": 1}), (64, {"Ld": 9})]
)
def test_injuries_stack(roll, change):
    battle = Battle().fell(NOB)
    battle.red.warrior(NOB).profile["BS"] = 3
    usual = battle.red.warrior(NOB).stats
    for _ in range(2):
        battle.mobs = battle.after(injury=[roll]).finish().table.state.mobs
    assert battle.red.warrior(NOB).stats == usual | change


@pytest.mark.rule("MOB-11")
def test_surviving_against_the_odds_earns_xp_but_no_income():
    battle = Battle().fell(BOY).after(injury=[66]).finish()
    assert (battle.gained(), battle.income()) == (5, {"mining": 2})


@pytest.mark.rule("MOB-10")
@pytest.mark.parametrize(
    ("by", "dice", "captor"), [(Cause(mob=3), [], 3), (Cause(), [1], 2), (Cause(mob=1), [2], 3)]
)
def test_the_captor_is_who_did_it_or_a_random_enemy(by, dice, captor):
    assert Battle(3).fell(BOY, by=by).after(injury=[61], who_is_blamed=dice).finish().boy.captor == captor


@pytest.mark.rule("MOB-S61")
def test_a_dok_is_declared_first_and_gives_a_choice_of_two_rolls():
    battle = skilled(SPANNER, "dok").fell(BOY, LAD).after(injury=[44, 11, 21])
    assert (battle.offered, battle.rolled("injury D66")) == ([str(BOY), str(LAD)], [])
    battle.answer(LAD)
    assert (battle.offered, battle.asked.default) == (["21", "11"], "21")
    assert battle.answer(21).red.warrior(LAD).injuries == ["chest"]


@pytest.mark.rule("MOB-S61", "MOB-65")
def test_a_dok_who_fell_helps_nobody_and_a_bone_saw_cancels_one_who_did_not():
    assert len(skilled(SPANNER, "dok").fell(SPANNER, BOY).after().rolled("injury D66")) == 4
    assert (
        len(skilled(SPANNER, "dok").fell(BOY, by=Cause(weapon="bone-saw")).after().rolled("injury D66")) == 2
    )


@pytest.mark.rule("MOB-S33")
def test_a_fixer_gives_one_wreck_a_choice_of_two_rolls():
    battle = skilled(SPANNER, "fixer").wrecked().after(damage=[11, 64])
    assert (battle.offered, battle.answer(64).trukk.damage) == (["64", "11"], ["ard-looking"])


@pytest.mark.rule("MOB-26")
def test_steering_jams_only_once_and_improving_keeps_the_looks():
    battle = Battle().wrecked()
    battle.trukk.damage = ["steering-jams", "ard-looking"]
    battle.after(damage=[25], damage_reroll=[26, 14], badly_mangled=[3, 1]).finish()
    assert battle.trukk.damage == ["steering-jams", "ard-looking", "armour-weakened", "armour-weakened"]
    assert battle.after(damage=[66]).trukk.damage == ["ard-looking"]


@pytest.mark.rule("MOB-26")
def test_a_fixer_upper_misses_just_one_battle():
    battle = Battle()
    battle.mobs[0] = Battle().wrecked().after(damage=[24]).finish().red
    assert unrolled(battle.red, CONTENT).out == {TRUKK: "being fixed"}
    assert unrolled(battle.after().finish().red, CONTENT).out == {}


def test_rolls_from_the_table_are_used_marked_and_need_the_charter():
    with pytest.raises(RefusedError, match="has the bot roll every die"):
        Battle().fell(BOY, roll=21).after()
    battle = (
        skilled(SPANNER, "dok", physical_rolls="on")
        .fell(BOY, roll=read_d66(" 2, 1"))
        .wrecked(roll=23)
        .after()
    )
    assert (battle.boy.injuries, battle.trukk.damage) == (["chest"], ["bent-chassis"])
    assert battle.story.count("rolled at the table") == 2
    assert battle.rolled("injury D66") == battle.rolled("damage D66") == []


@pytest.mark.parametrize("typed", ["", "7 1", "4", "432", "forty", "10"])
def test_what_is_not_a_d66_is_refused(typed):
    with pytest.raises(RefusedError, match="two dice from 1 to 6"):
        read_d66(typed)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda battle: battle.fell(BOY, BOY), "twice"),
        (lambda battle: battle.fell(99), "no longer in Reds"),
        (lambda battle: battle.fell(BOY, by=Cause(mob=3)), "not in the battle"),
        (lambda battle: battle.fell(BOY, by=Cause(beast="jabberz")), "A beast is blamed"),
        (lambda battle: battle.hit().side.absent.append(BOY), "was not in the battle"),
        (lambda battle: battle.report.sides.pop(), "each of its mobs once"),
        (lambda battle: setattr(battle.result("lose").side, "result", "win"), "Not every mob can win"),
        (lambda battle: setattr(battle.report, "rescue", True), "not a rescue"),
    ],
)
def test_an_impossible_report_is_refused(spoil, message):
    battle = Battle()
    spoil(battle)
    with pytest.raises(RefusedError, match=message):
        battle.after()


@pytest.mark.rule("MOB-30")
def test_scenario_xp_goes_only_to_those_who_took_part():
    battle = Battle().result("win").hit(wounds=1).fell(SPANNER)
    battle.side.absent = [LAD]
    battle.after(surviving=[2, 3, 4, 5]).finish()
    assert [one.xp for one in battle.red.warriors] == [61 + 10 + 2, 61 + 3, 21 + 5 + 4, 21, 5]
    assert battle.gained(NOB, seat=1) == 0


@pytest.mark.rule("MOB-40")
def test_bounties_on_characters_and_on_beasts():
    battle = Battle(xp_method="bounty")
    cybork = specials.join(battle.blue, "cybork", CONTENT)
    battle.hit(wounds=2, mob=2, target=cybork.id).fell(cybork.id, seat=1, by=Cause(mob=1, warrior=BOY))
    battle.hit(LAD, wounds=3, slew_beast=True).report.beasts = {"steel-gulpa": 1}
    battle.rated(200, 200).after()
    assert (battle.gained(), battle.gained(LAD)) == (10 + 35, 15 + 8)


@pytest.mark.rule("MOB-70", "MOB-71", "MOB-72", "MOB-73", "MOB-74")
@pytest.mark.parametrize(
    ("beast", "dice", "total"),
    [("whip_scorpion", [], 170), ("jabberz", [1, 3], 20), ("skratchers", [2, 3], 13), ("steel_gulpa", [], 150),
     ("buzzin_bugs", [], 12)],
)  # fmt: skip
def test_beasts_are_rated_as_a_neutral_mob(beast, dice, total):
    battle = alone(**{beast: 2}).rated(total - 11).result("win").after(beasts=dice).finish()
    assert (battle.table.state.beast_rating, battle.gained(), battle.income()["'Ardboyz"]) == (total, 3, 2)


def test_beasts_take_no_captives():
    battle = alone(jabberz=3).fell(BOY).wrecked().after(injury=[61], damage=[61]).finish()
    assert [event.result for event in battle.events("harmed")] == ["full-recovery", "fixed"]


@pytest.mark.rule("MOB-O3")
def test_a_yoof_becomes_a_boy_at_21():
    battle = Battle()
    battle.red.warrior(YOOF).xp = battle.blue.warrior(YOOF).xp = 19
    battle.after(surviving=[1, 1, 1, 1, 2]).finish()
    grown, not_yet = battle.red.warrior(YOOF), battle.blue.warrior(YOOF)
    assert (grown.type, grown.stats["T"], grown.cost, not_yet.type, not_yet.stats["T"]) == (
        "boy",
        4,
        3,
        "yoof",
        3,
    )


def learning(*skills, who=BOY, charter=None, **rolls):
    battle = skilled(who, *skills, **charter or {})
    battle.red.warrior(who).advances_due = 1
    return battle.after(advance=[1, 2], **rolls)


@pytest.mark.rule("MOB-36")
def test_owned_skills_and_a_double_are_rerolled():
    assert learning("kool", skill=[1, 2, 2, 1, 4]).answer("dakka").offered == ["hipshoota", "bomma"]


@pytest.mark.rule("MOB-36")
def test_with_four_of_a_table_he_just_chooses_and_a_full_one_is_closed():
    battle = learning(*CONTENT.skill_tables["dakka"].skills[:4], *CONTENT.skill_tables["muscle"].skills)
    assert battle.offered == ["ferocity", "dakka"]
    assert (battle.answer("dakka").offered, battle.rolled("skill")) == (["rapid-fire", "deadeye"], [])


@pytest.mark.rule("MOB-S43")
@pytest.mark.parametrize(
    ("times", "offered"), [(2, ["dodgy-git", "supa-sneaky"]), (3, ["supa-sneaky", "wrecka"])]
)
def test_dodgy_git_stacks_to_three(times, offered):
    assert learning(*["dodgy-git"] * times, who=NOB, skill=[3, 1, 2]).answer("cunnin").offered == offered


@pytest.mark.rule("MOB-O4")
def test_each_types_tables():
    numbers = list(CONTENT.skill_tables)
    access = {
        faction: ["".join(str(numbers.index(table) + 1) for table in tables) for tables in one.types.values()]
        for faction, one in CONTENT.factions.items()
    }
    assert access == {
        "gorkers": ["1234567", "1356", "1245", "125", "12", "4"],
        "morkers": ["1234567", "3456", "2345", "234", "34", "4"],
    }


@pytest.mark.rule("MOB-O11")
def test_the_boss_table_is_for_a_nob_and_needs_the_charter():
    assert "boss" not in learning(who=NOB).offered
    assert "boss" not in learning(charter={"boss_skills": "on"}).offered
    battle = learning(who=NOB, charter={"boss_skills": "on"}, skill=[1, 6])
    assert battle.answer("boss").offered == ["oo-said-dat", "black-ork"]


@pytest.mark.rule("MOB-S66")
def test_a_rizin_star_may_reroll_an_advance():
    assert learning("rizin-star", advance_reroll=[4, 5]).answer("yes").boy.stats["W"] == 2
    assert learning("rizin-star").answer("no").asked.task == "pick a skill table"


def challenged(*boss_skills, who=BOY, **rolls):
    battle = skilled(NOB, *boss_skills)
    battle.red.warrior(who).advances_due, battle.red.warrior(who).profile["Ld"] = 1, 7
    return battle.after(advance=[3, 4], which_stat=[6], **rolls).finish()


@pytest.mark.rule("MOB-37", "MOB-O7")
def test_a_challenger_who_wins_is_the_nob_and_the_loser_may_be_hurt():
    # The Nob's WS is 1 better, so the first round is a tie.
    battle = challenged(pit_fight=[3, 2, 6, 1], pit_fight_injury=[3], injury=[61])
    boy, nob = battle.boy, battle.red.warrior(NOB)
    assert (boy.type, boy.cost, nob.type, nob.cost, nob.captor) == ("nob", 5, "boy", 12, None)
    assert [event.result for event in battle.events("harmed")] == ["full-recovery"]
    assert battle.income() == {"mining": 2}


@pytest.mark.rule("MOB-37", "MOB-O7")
def test_a_nob_who_wins_stays_and_a_yoof_never_challenges():
    battle = challenged(pit_fight=[1, 1], pit_fight_injury=[4])
    assert (ranks.boss(battle.red, CONTENT).id, battle.events("harmed")) == (NOB, [])
    assert challenged(who=YOOF).rolled("pit fight") == []


@pytest.mark.rule("MOB-O11")
def test_a_boss_can_silence_a_challenger_or_break_up_the_fight():
    assert challenged("oo-said-dat", oo_said_dat=[3, 4]).rolled("pit fight") == []
    battle = challenged("oo-said-dat", "break-it-up", oo_said_dat=[4, 4], pit_fight=[1, 6])
    assert battle.rolled("pit fight injury") == []


@pytest.mark.rule("MOB-18")
def test_heirs_who_tie_fight_for_it():
    battle = Battle().fell(NOB)
    battle.red.warrior(SPANNER).xp = 7
    battle.after(injury=[11], pit_fight=[1, 6], pit_fight_injury=[6]).finish()
    assert ranks.boss(battle.red, CONTENT).id == LAD


@pytest.mark.rule("MOB-50", "MOB-O6", "MOB-S62")
def test_income_from_every_source():
    battle = skilled(SPANNER, "loota").rated(100, 121).result("win").fell(LAD).fell(BOY, seat=1)
    battle.red.warrior(LAD).skills, battle.red.scrap_dice = ["loota"], 3
    battle.side.scrap, battle.side.income, battle.side.absent = 2, 7, [BOY]
    battle.after(injury=[44, 32], gobsmacked=[2], scrap=[6, 5], mining=[6, 3], loota=[4]).finish()
    assert battle.income() == {
        "knocked-out teef": 2, "scrap": 11, "scenario": 7, "'Ardboyz": 4, "scrapped vehicles": 3, "loot": 4,
        "mining": 9,
    }  # fmt: skip
    assert (battle.red.hoard, battle.red.scrap_dice) == (16, 0)
    assert [draw.sides for roll in battle.events("earned")[0].rolls for draw in roll.draws][-2:] == [6, 3]


@pytest.mark.rule("MOB-54", "MOB-55")
def test_spending_in_any_order():
    battle = Battle()
    battle.red.hoard, sold = 10, give(battle.red, NOB, "eavy-armour")
    battle.after(starting_xp=[4]).shop().answer("sell", sold.id, "hire", "warrior:boy", "buy")
    assert len(battle.offered) == 25
    battle.answer("gear:krak", BOY)
    battle.answer("buy", "more", "gear:ram", TRUKK).finish()
    assert battle.red.hoard == 10 + 4 + 3 - 5 - 5 - 5
    assert (battle.red.warriors[-1].xp, battle.boy.worth, battle.trukk.worth) == (24, 10, 25)


def test_a_correction_asks_the_open_question_afresh():
    battle = learning().answer("dakka")
    asked = battle.asked
    GAME.correct(battle.table, 0, corrections.award_teef(battle.red, 30, CONTENT)[0])
    assert (battle.asked, battle.red.hoard) == (asked, 30)
    GAME.correct(
        battle.table,
        0,
        corrections.corrected(battle.red, lambda red: trading.fire(red, BOY, CONTENT), CONTENT),
    )
    with pytest.raises(runner.StaleAnswerError):
        runner.answer(GAME, battle.table, asked.id, asked.default)
    assert battle.finish().red.hoard > 30
    with pytest.raises(RefusedError, match="is over"):
        GAME.correct(battle.table, 0, battle.red)


def test_players_names_stay_text():
    battle = Battle().result("win").fell(BOY, NOB, by=Cause(mob=2, warrior=BOY)).wrecked().fell(LAD, seat=1)
    for number, named in enumerate([*battle.mobs, *battle.red.members, *battle.blue.members]):
        named.name = f"`@everyone [a](b) {number}"
    battle.red.hoard = 30
    battle.after(injury=[56, 11, 61], damage=[61])
    told = []
    while battle.asked:
        told += [battle.asked.hint, battle.asked.task, *(one.detail for one in battle.asked.options)]
        battle.answer(battle.asked.default)
    told += [battle.story, battle.table.state.outcome.summary, *chronicle.entries(battle.table.events)]
    text = "\n".join([*told, *GAME.describe(battle.table.view(None), [])])
    assert (
        "@everyone" not in text
        and "[a]" not in text
        and "`" not in text.replace("\\`", "").replace("`/mob show`", "")
    )


@pytest.mark.rule("MOB-84")
def test_the_chronicle_writes_itself():
    battle = (
        Battle().rated(100, 130).result("win").fell(NOB, BOY, LAD, by=Cause(mob=2, warrior=NOB)).wrecked()
    )
    battle.report.sides[1].bottled = True
    battle.after(injury=[11, 56, 61], damage=[11]).until("name a ransom", seat=1).answer(
        "teef:2", "yes"
    ).finish()
    assert chronicle.entries(battle.table.events) == [
        "**Reds** beat **Blues** against the odds. Blues bottled out.",
        "Nob of Reds died, thanks to Nob of Blues.",
        "Boy of Reds swore bitter enmity against Blues.",
        "Lad of Reds was captured by Blues.",
        "Spanner of Reds took over the mob.",
        "Trukk of Reds was destroyed.",
        "Lad of Reds was ransomed from Blues for 2 teef.",
        "Reds paid more for the win than the losers did.",
    ]
