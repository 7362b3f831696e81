"""Wagons' abilities, clans and kustom jobs."""

import pytest

from rules.core.engine.setup import Entrant, Ride
from rules.core.model import IllegalAnswerError
from rules.speed_freeks.phases.rounds import StartFight, StartRound, StartVroom
from rules.speed_freeks.phases.vroom import RollVroom
from rules.speed_freeks.position import profile_of
from rules.speed_freeks.scenarios.ending import CheckEnd
from rules.speed_freeks.state import KeptCard
from tests.rules.speed_freeks.builder import BOLT, GAME, SHIELD, STAR, STOCK, TARGET, Game, brawl

HITS = [TARGET] * 12
MOB = ("scrapjet", "boss-nob", "warbiker", "warbiker")


def campaigner(*sheets, jobs=(), **fields):
    roster = [Ride(sheet=sheet, jobs=[] if i else list(jobs)) for i, sheet in enumerate(sheets or MOB)]
    return Entrant(roster=roster, **fields)


@pytest.mark.rule("SF-COL-2")
@pytest.mark.parametrize(
    ("mover", "struck", "route", "dice"),
    [
        ({"sheet": "boosta-blasta"}, {"sheet": "scrapjet"}, "long", [1, 3]),
        ({"sheet": "boosta-blasta", "pose": (9, 9, 180)}, {"sheet": "scrapjet"}, "reverse", [1, 2]),
        ({"sheet": "scrapjet", "jobs": ["reinforced-ram"]}, {"sheet": "scrapjet"}, "long", [1, 5]),
        ({"sheet": "wartrike"}, {"sheet": "dragsta"}, "long", [2, 2]),
        ({"sheet": "wartrike"}, {"sheet": "scrapjet", "pose": (17, 9, 180)}, "long", [3, 3]),
        ({"sheet": "wartrike", "jobs": ["roll-cage"]}, {"sheet": "scrapjet"}, "long", [0, 2]),
    ],
)
def test_collision_abilities(mover, struck, route, dice):
    game = brawl(A1=(9, 9, 0), B1=(17, 9, 90)).set("A1", **mover).set("B1", **struck).drive("A1", route)
    assert [len(game.rolled(f"against {key}")) for key in ("A1", "B1")] == dice


def test_a_shokk_tunnel_takes_a_bolt_must_end_clear_and_works_once():
    game = brawl(B1=(5, 9, 0)).obstacle("X1", 12, 9)
    for points, bolt, route, why in [(2, False, "long long", "a bolt"), (1, True, "short", "ends on X1")]:
        with pytest.raises(IllegalAnswerError, match=why):
            game.planner("B1", points, bolt).read(f"tunnel {route}")
    assert game.drive("B1", "tunnel, long, long", bolt=True)["B1"].pose[0] > 18
    with pytest.raises(IllegalAnswerError, match="cannot tunnel"):
        game.drive("B1", "tunnel, long", bolt=True)


@pytest.mark.parametrize(("x", "armour"), [(20, 3), (25, 4)])
def test_fumes_add_armour_against_distant_shots(x, armour):
    assert (
        len(brawl(A1=(5, 9, 0), B1=(x, 9, 0)).set("B1", sheet="snazzwagon").shoot().rolled("defence"))
        == armour
    )


@pytest.mark.parametrize(("owner", "damage"), [({"sheet": "squigbuggy"}, 3), ({"jobs": ["spike-droppa"]}, 1)])
def test_a_trap_is_sprung_once_on_an_enemy_that_stops_behind(owner, damage):
    game = brawl(A1=(20, 9, 0), B2=(9, 9, 0), B3=(20, 14, 0)).set("A1", **owner).rolling(attack=HITS)
    assert not game.drive("B3", "short").asked
    assert game.drive("B2", "short").answer("yes")["B2"].damage == damage
    assert not game.set("B2", pose=(9, 9, 0)).drive("B2", "short").asked


@pytest.mark.parametrize("fitted", [{"sheet": "wartrike"}, {"jobs": ["boosters"]}])
def test_a_boost_adds_two_trails_once_or_restarts_a_stall(fitted):
    game = brawl(A1=(5, 9, 0)).set("A1", **fitted).drive("A1", "extra, long, short, short", points=1)
    with pytest.raises(IllegalAnswerError, match="no ability left"):
        game.drive("A1", "extra, long, short, short", points=1)
    game = brawl(A1=(5, 9, 0)).set("A1", vroom=1, **fitted).rolling(Vroom=[STAR]).do(RollVroom(vehicle="A1"))
    assert game.answer("yes")["A1"].points == 2


def test_burny_guns_ignite_and_unstable_ones_backfire():
    game = brawl(A1=(20, 9, 0), B2=(13, 9, 0)).rolling(attack=HITS).shoot()
    assert game["B2"].kept == [KeptCard(card=None, by=0)]
    for dice, damage in [(1, 1), (2, 0)]:
        game = (
            brawl(A1=(5, 9, 0), B1=(32, 9, 0)).set("A1", sheet="dragsta").rolling(attack=[STAR, SHIELD, STAR])
        )
        assert game.shoot(dice)["A1"].damage == damage


@pytest.mark.rule("SF-CLAN-1", "SF-CLAN-EVILSUNZ", "R-43")
def test_evil_sunz_borrow_one_spent_trail_a_round():
    sunz = [Entrant(picks={"clan": "evil-sunz"}), Entrant()]
    game = brawl(A1=(4, 4, 0), A2=(4, 9, 0), A3=(4, 14, 0), entrants=sunz)
    with pytest.raises(IllegalAnswerError, match="only 1 boost"):
        game.drive("A1", "boost, boost")
    assert "SF-CLAN-EVILSUNZ" in game.drive("A1", "boost").drive("A2", "boost").told("moved")[0].rules
    with pytest.raises(IllegalAnswerError, match="already spent"):
        game.drive("A3", "boost")


@pytest.mark.rule("SF-CLAN-DEATHSKULLS")
def test_deathskulls_heal_one_vehicle_near_a_wreck():
    game = brawl(A2=(9.5, 9, 0), A3=(14, 12, 90), A1=(30, 9, 0), B2=(14, 9, 0)).mob(0, clan="deathskulls")
    for key in ("A1", "A2", "A3"):
        game.set(key, damage=4)
    assert game.set("B2", damage=5).rolling(attack=HITS).do(StartFight()).answer("A2").options == ["A2", "A3"]
    assert [game.answer("A3")["A3"].damage, game["A2"].damage] == [3, 4]


@pytest.mark.rule("SF-CLAN-SNAKEBITES", "R-42")
def test_snakebites_reroll_only_the_mobs_first_star():
    game = brawl(A2=(9, 9, 0)).mob(0, clan="snakebites").set("A2", vroom=2).set("A4", vroom=1)
    game.rolling(Vroom=[STAR] * 3, Vroom_reroll=[STAR, BOLT]).do(
        RollVroom(vehicle="A2"), RollVroom(vehicle="A4")
    ).obeying()
    assert game.rolled("Vroom re-roll") == [STAR]


@pytest.mark.rule("SF-CLAN-BLOODAXES")
def test_blood_axes_move_three_dice_after_seeing_everyones():
    game = (
        brawl(A1=(9, 9, 0)).mob(0, clan="blood-axes", vroom=6).mob(1, vroom=2).do(StartVroom()).answer("5,1")
    )
    assert (game["B4"].vroom, game.options) == (2, ["keep", "A1>A4"])
    assert (game.answer(*["A1>A4"] * 3)["A4"].vroom, game.asked.task) == (4, "move a vehicle")


def test_jobs_that_change_the_datasheet():
    jobs = ["extra-plates", "more-dakka", "long-barrels", "wheel-blades"]
    game = brawl().set("A4", jobs=jobs).set("B1", jobs=jobs)
    bike, wagon = profile_of(game, game["A4"]), profile_of(game, game["B1"])
    assert (game["A4"].hits, bike.melee, bike.guns[0].shots, bike.guns[0].range) == (6, 3, 5, 16)
    assert (game["B1"].hits, [(gun.shots, gun.rerolls) for gun in wagon.guns]) == (13, [(3, 1), (2, 0)])


def test_jobs_that_change_a_roll():
    def fitted(job, key="A2"):
        return brawl(A2=(9, 9, 0), B2=(19, 14, 0)).set(key, jobs=[job])

    assert fitted("grippy-tyres").drive("A2", "boost").told("piloted")[0].modifier == 0
    assert fitted("scrap-shield", "B2").rolling(attack=HITS, defence_reroll=[BOLT]).shoot()["B2"].damage == 3
    assert fitted("big-brakes").drive("A2", "long", points=2).told("moved")[0].route == "long"
    game = fitted("red-paint").set("A2", vroom=2).rolling(Vroom=[STAR, SHIELD], Vroom_reroll=[BOLT])
    game.do(RollVroom(vehicle="A2")).obeying()
    assert (game["A2"].points, game["A2"].bolt, game.asked.kind) == (3, True, "steer")
    game = fitted("grot-mechanic").set("A2", damage=2, kept=[KeptCard(card="on-fire")]).rolling(repair=[BOLT])
    assert game.do(StartRound()).options == ["on-fire", "damage"]
    assert (game.answer("on-fire")["A2"].kept, game.rolled("fire")) == ([], [])


@pytest.mark.rule("SF-KUS-1", "R-44")
def test_a_one_off_game_draws_or_picks_jobs():
    assert {len(set(vehicle.jobs)) for vehicle in Game(jobs="3").state.vehicles.values()} == {3}
    game = Game(entrants=[Entrant(picks={"job-2": "extra-plates"}), Entrant()], jobs="picked")
    assert (game["A2"].jobs, game["A2"].hits, game["A1"].jobs) == (["extra-plates"], 7, [])


@pytest.mark.rule("SF-KUS-2", "SF-KUS-3", "SF-KUS-4")
def test_after_a_campaign_battle_the_winner_keeps_one_of_two_and_the_loser_draws_one():
    full = ["red-paint", "roll-cage", "boosters"]
    game = (
        Game(entrants=[campaigner(jobs=full), campaigner()]).only(A1=(9, 9, 0)).mob(0, score=1).do(CheckEnd())
    )
    assert (game["A1"].jobs, game.options, game.state.outcome) == (full, ["2", "3", "4", "none"], None)
    kept = game.answer("2").options[1]
    mine, theirs = game.answer(kept, "1").state.outcome.rosters
    assert ([ride.jobs for ride in mine], len(theirs[0].jobs)) == ([full, [kept], [], []], 1)


@pytest.mark.rule("SF-KUS-5")
@pytest.mark.parametrize(("die", "jobs"), [(STAR, []), (SHIELD, ["red-paint"])])
def test_only_an_explosion_costs_a_vehicle_its_jobs(die, jobs):
    game = brawl(A2=(9, 9, 0), B1=(19, 9, 0), entrants=[campaigner(), campaigner(jobs=["red-paint"])])
    game.set("B1", damage=10).rolling(attack=HITS, explosion=[die]).shoot()
    assert game.state.mobs[1].roster[0].jobs == jobs


@pytest.mark.rule("SF-CAMP-ROSTER-1")
def test_a_big_roster_picks_what_to_field_and_a_small_one_fields_what_it_has():
    game = Game(entrants=[campaigner(*MOB, "wartrike", picks={"field-wagon-1": "5"}), campaigner("warbiker")])
    assert [v.sheet for v in game.state.vehicles.values()] == ["wartrike", *MOB[1:], "warbiker"]
    assert [list(mob.picks) for mob in game.state.mobs] == [["field-wagon-1", "clan"], ["clan"]]
    assert [ride.sheet for ride in GAME.rosters.first(Entrant(picks={"wagon": MOB[0]}), STOCK)] == list(MOB)


@pytest.mark.rule("SF-CAMP-LINEAR-2", "SF-CAMP-LINEAR-3", "SF-CAMP-LINEAR-4", "R-45")
def test_carry_overs():
    for attacker in (0, 1):
        entrants = [campaigner(carry_overs=["attacker"] * (seat == attacker)) for seat in (0, 1)]
        assert Game("smash", entrants=entrants).state.attacker == attacker
    entrants = [campaigner(carry_overs=["free-job"]), campaigner(carry_overs=["short-pool", "battered"])]
    game = Game(entrants=entrants).answer("A2")
    assert game.state.mobs[0].roster[1].jobs == game["A2"].jobs != []
    assert [(v.damage, v.last_rival) for v in game.state.mob_of(1)] == [(1, None)] * 4
    assert [split.total for split in game.state.owed()] == [10, 8]
    assert [split.total for split in game.do(StartRound()).state.owed()] == [10, 10]
