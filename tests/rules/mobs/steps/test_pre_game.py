"""The rolls before a battle, and the charter."""

import pytest

from rules.core.engine.dice import SeededDice
from rules.core.model import RefusedError
from rules.core.standings import leaders
from rules.mobs import charter, specials
from rules.mobs.battles.brief import Brief
from rules.mobs.charter import Charter
from rules.mobs.steps import pregame
from rules.mobs.summary import scores, summary
from tests.rules.mobs.builder import BOY, CONTENT, LAD, NOB, SPANNER, TRUKK, YOOF, Battle, mob

DAY = 86_400


@pytest.mark.rule("MOB-04")
def test_a_pre_game_notes_ratings_and_who_sits_out_and_changes_no_roster():
    battle = Battle()
    battle.boy.injuries, battle.trukk.damage = ["old-wound", "head"], ["unreliable"]
    battle.red.warrior(NOB).injuries, battle.red.warrior(LAD).recovering = ["head"], True
    settled = battle.before(head_wound=[4]).finish().table.state.settled()
    muster = settled.musters[0]
    assert (muster.rating, set(muster.out), muster.moods) == (68, {BOY, LAD, TRUKK}, {NOB: "frenzy"})
    assert settled.mobs == battle.mobs
    assert "Sitting out: Boy (an old wound), Lad (recovering) and Trukk (won't start)." in battle.story


@pytest.mark.rule("MOB-S64")
def test_a_brewboy_gives_one_other_warrior_one_reroll():
    battle = Battle()
    for id in (SPANNER, BOY, YOOF):
        battle.red.warrior(id).injuries = ["old-wound"]
    battle.red.warrior(SPANNER).skills = ["brewboy"]
    battle.before(old_battle_wound=[1, 1, 1, 2])
    assert battle.offered == [str(BOY), str(YOOF)]
    assert set(battle.answer(YOOF).finish().table.state.books[0].muster.out) == {SPANNER, BOY}


@pytest.mark.rule("MOB-61")
def test_the_underdog_cannot_meet_the_opponents_character_and_a_guest_rolls_for_his_own_wounds():
    battle = Battle()
    specials.join(battle.blue, "deffkopta-mek", CONTENT)
    battle.before(chance_meeting=[5], old_battle_wound=[2], head_wound=[6])
    assert (battle.asked.seat, battle.offered) == (0, ["weirdboy", "painboy", "cybork"])
    settled = battle.answer("cybork").finish().table.state.settled()
    assert (settled.musters[0].guest, settled.musters[0].moods) == ("cybork", {specials.GUEST: "frenzy"})
    assert settled.mobs == battle.mobs


def test_a_pre_game_can_be_rolled_in_one_go():
    red, blue = mob(), mob(2)
    blue.warrior(NOB).cost += 200
    brief = Brief(mobs=[red, blue], charter=Charter.read({}))
    tables = [
        pregame.roll(brief, CONTENT, SeededDice(bytes([n])), {1: pregame.Wishes("painboy")}) for n in range(8)
    ]
    assert {table.state.settled().musters[0].guest for table in tables} == {None, "painboy"}


@pytest.mark.rule("MOB-81", "MOB-O10")
def test_a_charter_has_a_default_for_everything_and_reads_every_option():
    usual = Charter.read({"budget": "lots"})
    assert (usual.budget, usual.xp_method, usual.end_rating, usual.game_limit) == (100, "sequential", 400, 0)
    for setting in charter.SETTINGS:
        assert len(
            {Charter.read({setting.key: one.key}).model_dump_json() for one in setting.options}
        ) == len(setting.options)


@pytest.mark.rule("MOB-80", "MOB-85")
def test_a_rating_ends_it_and_the_top_rating_wins():
    mobs = [mob(1), mob(2), mob(3)]
    mobs[0].warrior(NOB).cost += 331
    assert not Charter.read({}).is_reached(summary(mobs[0]).rating)
    assert leaders(scores([1, 2, 3, 4], {one.id: summary(one) for one in mobs})) == [1]
    mobs[0].warrior(NOB).cost += 1
    mobs[2].warrior(NOB).cost += 332
    assert Charter.read({}).is_reached(summary(mobs[0]).rating) and not Charter.read(
        {"end-rating": "off"}
    ).is_reached(summary(mobs[0]).rating)
    assert leaders(scores([1, 2, 3, 4], {one.id: summary(one) for one in mobs})) == [1, 3]


@pytest.mark.rule("MOB-82")
@pytest.mark.parametrize(("period", "days"), [("week", 7), ("month", 30), ("campaign", None)])
def test_game_limits(period, days):
    rules, fought = Charter.read({"game-limit": "2", "limit-period": period}), [DAY, 2 * DAY]
    Charter.read({}).require_game_left(mob(), fought, 3 * DAY)
    with pytest.raises(RefusedError, match=f"limit of 2 battles a {period}"):
        rules.require_game_left(mob(), fought, DAY + (days or 999) * DAY - 1)
    rules.require_game_left(mob(), fought if days else fought[:1], DAY + (days or 999) * DAY)


@pytest.mark.rule("MOB-82")
def test_who_has_not_met():
    assert charter.unmet([1, 2, 3, 4], [[2, 1], [4, 3, 2]]) == [(1, 3), (1, 4)]


@pytest.mark.rule("MOB-S64")
@pytest.mark.parametrize("brewers", [(NOB, BOY), (BOY, LAD)])
def test_two_brewboys_give_two_rerolls_though_one_is_a_patient(brewers):
    battle = Battle()
    for id in brewers:
        battle.red.warrior(id).skills = ["brewboy"]
    battle.boy.injuries = battle.red.warrior(SPANNER).injuries = ["old-wound"]
    assert battle.before(old_battle_wound=[1, 1, 6, 6]).finish().table.state.books[0].muster.out == {}


@pytest.mark.rule("MOB-S64")
def test_a_guest_can_have_the_brew():
    battle = Battle()
    battle.boy.skills, battle.blue.warrior(NOB).cost = ["brewboy"], 200
    battle.before(chance_meeting=[6], old_battle_wound=[1, 6]).answer("cybork").finish()
    assert battle.table.state.books[0].muster.out == {}


def weirdboyz(*seats):
    battle = Battle()
    for seat in (0, 1):
        battle.mobs[seat].warrior(NOB).cost += 25 * (seat not in seats)
        if seat in seats:
            specials.join(battle.mobs[seat], "weirdboy", CONTENT)
    return battle


@pytest.mark.rule("MOB-64")
@pytest.mark.parametrize(
    ("dice", "who"), [([3, 4], "Reds pick who rolls"), ([4, 4], "An opponent of Reds rolls")]
)
def test_knows_fings_settles_who_rolls_the_scenario(dice, who):
    assert f"{who} the scenario" in weirdboyz(0).before(knows_fings=dice).finish().story


@pytest.mark.rule("MOB-64")
def test_rival_weirdboyz_cancel_out_unless_one_sits_out():
    assert weirdboyz(0, 1).before().finish().rolled("Knows Fings") == []
    battle = weirdboyz(0, 1)
    battle.blue.warriors[-1].injuries = ["old-wound"]
    assert "Reds pick who rolls" in battle.before().finish().story
    assert "Blues pick" not in battle.story


def test_a_race_has_no_scenario_to_know():
    brief = Brief(mobs=weirdboyz(0).mobs, charter=Charter.read({}))
    table = pregame.roll(brief, CONTENT, SeededDice(b""), {}, scenario=False)
    assert not any(event.values("Knows Fings") for event in table.events)
