"""What a beast's victims take home."""

import pytest

from rules.core.model import RefusedError
from rules.mobs import specials
from rules.mobs.battles import racing
from rules.mobs.battles.muster import unrolled
from rules.mobs.battles.report import Cause
from rules.pit_race.phases.ending import Ending, finish
from tests.rules.mobs.builder import BOY, CONTENT, NOB, Battle, give
from tests.rules.pit_race.builder import Race

GULPA = Cause(beast="steel-gulpa")


def among_beasts(beast="steel-gulpa"):
    battle = Battle()
    battle.report.beasts = {beast: 1}
    return battle


@pytest.mark.rule("MOB-R8")
def test_a_beasts_victim_hates_no_mob():
    assert among_beasts().fell(BOY, by=GULPA).after(injury=[56]).boy.hates == ["Steel Gulpa"]


@pytest.mark.rule("MOB-R8")
def test_no_mob_is_paid_for_teef_that_a_beast_knocks_out():
    battle = among_beasts().fell(BOY, by=GULPA).after(injury=[32], gobsmacked=[5]).finish()
    assert "knocked-out teef" not in battle.income(1)
    assert battle.boy.injuries == ["gobsmacked"]


@pytest.mark.rule("MOB-R8")
def test_a_beast_takes_no_captives():
    battle = among_beasts().fell(BOY, by=GULPA).wrecked(by=GULPA).after(injury=[61], damage=[61])
    assert (battle.boy.captor, battle.trukk.captor) == (None, None)
    assert [one.result for one in battle.events("harmed")] == ["full-recovery", "fixed"]


@pytest.mark.rule("MOB-73")
def test_eaten_gear_is_lost_and_its_owner_hates_the_gulpa():
    battle = among_beasts()
    battle.side.eaten = [give(battle.red, BOY, "knife", "shoota").id]
    battle.after().finish()
    assert ([item.key for item in battle.boy.gear], battle.boy.hates) == (["knife"], ["Steel Gulpa"])
    assert battle.red.warrior(NOB).hates == []
    assert "**Boy** loses gear to the Steel Gulpa: Shoota." in battle.story


@pytest.mark.rule("MOB-62")
def test_a_special_characters_eaten_gear_is_replaced():
    battle = among_beasts()
    painboy = specials.join(battle.red, "painboy", CONTENT)
    battle.side.eaten = [painboy.gear[0].id]
    assert battle.after().finish().red.warrior(painboy.id).gear == painboy.gear


def test_only_a_beast_that_eats_can_have_eaten():
    battle = among_beasts("jabberz")
    battle.side.eaten = [give(battle.red, BOY, "shoota").id]
    with pytest.raises(RefusedError, match="no beast in the battle eats"):
        battle.after()


@pytest.mark.rule("MOB-73")
def test_a_race_reports_what_is_still_inside_the_gulpa():
    battle = Battle()
    shoota = give(battle.red, NOB, "knife", "shoota")
    race = Race(
        *(racing.crew(one, unrolled(one, CONTENT), CONTENT) for one in battle.mobs), beasts="steel-gulpa"
    )
    [nob] = [body for body in race.state.mob_of(0) if body.fighter.id == str(NOB)]
    nob.eaten = {1: "X1"}
    finish(race, Ending.LIMIT)
    assert [side.eaten for side in racing.report(race.state.outcome, battle.mobs, CONTENT).sides] == [
        [shoota.id],
        [],
    ]
