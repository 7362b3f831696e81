"""Bounty XP, where several attackers share a victim or a report leaves the cause out."""

import pytest

from rules.core.carry import crews
from rules.core.carry.crews import Aftermath, Blame, Harm, Return
from rules.core.engine.setup import Outcome
from rules.mobs.battles import racing
from rules.mobs.battles.report import Cause
from tests.rules.mobs.builder import BOY, CONTENT, LAD, NOB, TRUKK, Battle


def level(count=2):
    return Battle(count, xp_method="bounty").rated(*[100] * count)


@pytest.mark.rule("MOB-40", "MOB-R15")
@pytest.mark.parametrize(("wounds", "earned"), [(1, [5, 0]), (2, [5, 5])])
def test_a_w_pays_once_however_many_mobs_wound_him(wounds, earned):
    battle = level(3).hit(mob=3, target=BOY).hit(seat=1, mob=3, target=BOY)
    battle.mobs[2].warrior(BOY).profile["W"] = wounds
    battle.after().finish()
    assert [battle.gained(seat=0), battle.gained(seat=1)] == earned


@pytest.mark.rule("MOB-R15")
def test_the_w_goes_to_the_earlier_hit_and_the_bounty_to_the_last():
    battle = level(3).hit(mob=3, target=BOY).hit(seat=1, mob=3, target=BOY)
    battle.fell(BOY, seat=2, by=Cause(mob=1, warrior=BOY)).mobs[2].warrior(BOY).cost = 7
    battle.after().finish()
    assert [battle.gained(seat=0), battle.gained(seat=1)] == [7, 5]


@pytest.mark.rule("MOB-R15")
def test_a_vehicle_pays_an_attacker_of_each_mob():
    battle = level(3).hit(mob=3, target=TRUKK).hit(seat=1, mob=3, target=TRUKK).after().finish()
    assert [battle.gained(seat=0), battle.gained(seat=1)] == [5, 5]


@pytest.mark.rule("MOB-40")
@pytest.mark.parametrize("victim", [{"mob": 2, "target": NOB}, {}])
@pytest.mark.parametrize("by", [Cause(), Cause(mob=1)])
def test_the_only_attacker_has_the_bounty_without_being_named(victim, by):
    assert level().hit(**victim).fell(NOB, seat=1, by=by).after().gained() == 17


@pytest.mark.rule("MOB-40")
def test_no_bounty_is_guessed_between_two_nor_paid_for_one_already_down():
    battle = level().hit().hit(LAD).fell(NOB, seat=1).after()
    assert (battle.gained(), battle.gained(LAD)) == (5, 5)
    battle = level().hit(mob=2, target=NOB, already_down=True).fell(NOB, seat=1).after()
    assert battle.gained() == 0


@pytest.mark.rule("MOB-40")
def test_a_race_keeps_the_order_of_its_hits_and_pays_nobody_for_a_crash():
    harms = [Harm(by=Blame(seat=seat, fighter=str(BOY)), seat=2, victim=str(LAD)) for seat in (1, 0)]
    homes = [Return(fielded=[str(id) for id in range(1, 6)], vehicle=str(TRUKK)) for _ in range(3)]
    homes[2].casualties = [crews.Casualty(fighter=str(LAD), state="out", by=Blame())]
    outcome = Outcome(winners=[], ending="", summary="", aftermath=Aftermath(crews=homes, harms=harms))
    battle = level(3)
    battle.report = racing.report(outcome, battle.mobs, CONTENT)
    battle.after().finish()
    assert [battle.gained(seat=0), battle.gained(seat=1)] == [0, 5]
