"""From a roster to a Pit Race, and from the race to a report."""

import pytest

from rules.core.carry import crews
from rules.core.carry.crews import Aftermath, Blame, Harm, Return
from rules.core.engine.match import Match
from rules.core.engine.setup import Entrant, Outcome, Setup
from rules.core.model import RefusedError
from rules.mobs import labels, limits, specials
from rules.mobs.battles import racing
from rules.mobs.battles.muster import unrolled, with_guest
from rules.mobs.battles.report import Cause, ReportedCasualty, ReportedWreck
from rules.mobs.roster import Item
from rules.registry import GAMES
from tests.rules.mobs.builder import BOY, CONTENT, LAD, NOB, SPANNER, TRUKK, YOOF, Battle, give, mob
from tests.rules.mobs.campaigns import Campaign, assert_sound

RACE = GAMES["pit-race"]


def entered(red, *picks, **muster):
    return racing.crew(red, unrolled(red, CONTENT).model_copy(update=muster), CONTENT, *picks)


def ids(fighters):
    return [int(fighter.id) for fighter in fighters]


def test_all_that_is_lasting_goes_into_the_race():
    red = mob()
    trukk, nob = red.vehicle(TRUKK), red.warrior(NOB)
    trukk.fought, trukk.damage, trukk.kustom = True, ["boneshaker"], ["kustom-thrust"]
    give(red, TRUKK, "rokkit").bodged = True
    give(red, TRUKK, "ram", "loadsa-ammo")
    give(red, NOB, "flak", "slugga").kustom = ["kustom-range"]
    nob.skills, nob.injuries, nob.hates = ["kool"], ["chest", "left-arm", "head"], ["Morkers"]
    crew = entered(red, moods={NOB: "frenzy"})
    assert (ids(crew.riders), ids(crew.pit)) == ([SPANNER, BOY, NOB], [LAD, YOOF])
    assert crew.vehicle.gun == crews.Arm(key="rokkit", traits=["bodged", "loadsa-ammo"])
    assert crew.vehicle.traits == ["ram", "kustom-thrust", "boneshaker"]
    rider = crew.riders[2]
    assert (rider.stats.t, rider.traits) == (3, ["flak", "kool", "arm-wound", "frenzy"])
    assert rider.weapons == [crews.Arm(key="slugga", traits=["kustom-range"])]
    assert rider.hates == [entered(mob(2, "morkers")).faction]


def test_a_spare_ork_stands_in_and_a_trukk_is_lent():
    red = mob()
    give(red, TRUKK, "rokkit")
    assert ids(entered(red, out={SPANNER: "hurt"}).riders)[:2] == [LAD, BOY]
    crew = entered(red, out={TRUKK: "won't start"})
    assert (crew.vehicle.name, crew.vehicle.gun) == ("Borrowed trukk", None)


def test_a_player_picks_riders_and_a_guest_flies_his_own_kopta():
    assert ids(entered(mob(), TRUKK, [YOOF, NOB]).pit) == [SPANNER, BOY, LAD]
    _, [_, kopta] = racing.able(
        mob(), unrolled(mob(), CONTENT).model_copy(update={"guest": "deffkopta-mek"}), CONTENT
    )
    assert ids(entered(mob(), kopta.id, guest="deffkopta-mek").riders) == [specials.GUEST]


@pytest.mark.parametrize(
    ("picks", "message"),
    [((99,), "can't race"), ((TRUKK, [LAD]), "sits this battle out"), ((TRUKK, []), "fit to drive")],
)
def test_an_impossible_entry_is_refused(picks, message):
    with pytest.raises(RefusedError, match=message):
        entered(mob(), *picks, out={LAD: "hurt"})


@pytest.mark.rule("MOB-10", "MOB-38", "MOB-39", "MOB-40")
@pytest.mark.parametrize(("method", "xp"), [("sequential", 10), ("batch", 15), ("bounty", 5 + 5 + 5 + 20)])
def test_a_race_fills_in_the_report(method, xp):
    by, everyone = Blame(seat=0, fighter=str(BOY), weapon="slugga"), [str(id) for id in range(1, 6)]
    harms = [
        Harm(by=by, seat=1, victim=str(LAD), finished=True),
        Harm(by=by, seat=1, victim=str(LAD), overkill=True),
        Harm(by=by, seat=1, victim=str(TRUKK), vehicle=True, finished=True),
    ]
    homes = [
        Return(fielded=everyone[:-1], vehicle=str(racing.BORROWED.id), vehicle_state="immobilised"),
        Return(fielded=everyone, vehicle=str(TRUKK), vehicle_state="wrecked", wrecked_by=by),
    ]
    homes[1].casualties = [crews.Casualty(fighter=str(LAD), state="out", by=by)]
    outcome = Outcome(winners=[0], ending="", summary="", aftermath=Aftermath(crews=homes, harms=harms))
    battle = Battle(xp_method=method)
    battle.red.warrior(YOOF).captor = 2
    battle.report = racing.report(outcome, battle.mobs, CONTENT, rescue=True)
    won, lost = battle.report.sides
    cause = Cause(mob=1, warrior=BOY, weapon="slugga")
    assert (won.result, won.absent, won.wrecks, won.rescued) == ("win", [YOOF, TRUKK], [], [YOOF])
    assert (lost.casualties, lost.wrecks) == (
        [ReportedCasualty(warrior=LAD, by=cause)],
        [ReportedWreck(vehicle=TRUKK, by=cause)],
    )
    assert battle.after().gained() == xp


@pytest.mark.parametrize("beast", ["whip-scorpion", "jabberz"])
def test_seasoned_mobs_race_among_beasts_and_go_on_to_their_post_game(beast):
    battle = Battle()
    battle.mobs = Campaign(len(beast), typical=True).play(5).mobs[:2]
    specials.join(battle.red, "cybork", CONTENT)
    battle.musters = battle.before().finish().table.state.settled().musters
    pairs = list(zip(battle.mobs, battle.musters, strict=True))
    entrants = [Entrant(crew=racing.crew(*pair, CONTENT)) for pair in pairs]
    setup = Setup(mode=RACE.key, entrants=entrants, settings={"beasts": beast, "laps": "1"})
    outcome = Match(RACE, setup, RACE.stock(), ["steady"] * 2, 1).play().table.state.outcome
    battle.report = racing.report(outcome, [with_guest(*pair, CONTENT) for pair in pairs], CONTENT)
    state = battle.after().finish().table.state
    assert (list(state.beasts), state.outcome.winners) == ([beast], outcome.winners)
    for one in state.mobs:
        assert_sound(one)


def test_the_race_knows_every_beast():
    [setting] = [one for one in RACE.table_settings(RACE.key, RACE.stock()) if one.key == "beasts"]
    assert {option.key for option in setting.options} == {"none", *CONTENT.beasts}


def test_a_roster_names_what_does_nothing_in_a_race():
    red = mob()
    for key in CONTENT.specials:
        specials.join(red, key, CONTENT)
    red.warrior(NOB).skills, red.warrior(NOB).injuries = list(CONTENT.skills), ["chest", "right-arm"]
    red.warrior(NOB).gear = [Item(id=0, key=key, cost=0) for key in CONTENT.gear]
    assert labels.idle_in_race(red, RACE.effects(RACE.stock()), CONTENT) == ["We'z Orks!"]


@pytest.mark.rule("MOB-O5")
@pytest.mark.parametrize("key", ["ram", "grabber", "wrecka-ball", "plank"])
def test_a_bike_takes_no_bulky_gubbinz_and_races_without_any_that_it_has(key):
    red = mob()
    bike = red.vehicle(TRUKK)
    bike.type, bike.fought = "bike", True
    give(red, TRUKK, "spikes")
    with pytest.raises(RefusedError, match="too big for a bike"):
        give(red, TRUKK, key)
    bike.gear.append(Item(id=red.new_id(), key=key, cost=5))
    limits.check(red, CONTENT)
    assert entered(red).vehicle.traits == ["spikes"]
