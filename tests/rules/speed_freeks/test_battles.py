"""The stock box, set-up, the scenarios' limits and a campaign's rewards."""

import pytest

from rules.core.engine import runner
from rules.core.engine.setup import Entrant, Ride
from rules.core.model import RefusedError
from rules.speed_freeks.phases.driving import EndMove
from rules.speed_freeks.scenarios.ending import CheckEnd
from rules.speed_freeks.scenarios.ground_changes import SettleGround
from rules.speed_freeks.spots import Site
from tests.rules.speed_freeks.builder import BIKE, BOLT, GAME, SHIELD, STAR, STOCK, TARGET, Game, brawl

MOB = ("scrapjet", "boss-nob", "warbiker", "warbiker")


def smash(attacker=0):
    return Game("smash", entrants=[Entrant(carry_overs=["attacker"] * (s == attacker)) for s in (0, 1)])


def campaigner(*jobs, **fields):
    return Entrant(roster=[Ride(sheet=s, jobs=[] if i else list(jobs)) for i, s in enumerate(MOB)], **fields)


def at_round_end(game, number):
    game.state.round = number
    return game.do(CheckEnd(round_over=True))


@pytest.mark.rule("C-6", "SF-DAT-1")
def test_the_datasheets():
    assert {
        key: (s.armour, s.hits, s.melee, s.driving, s.blast, " ".join(s.guns + s.abilities))
        for key, s in STOCK.sheets.items()
    } == {
        "warbiker": (2, 5, 2, 7, 1, "dakkaguns"),
        "boss-nob": (2, 6, 3, 7, 1, "dakkaguns"),
        "boosta-blasta": (3, 12, 3, 6, 3, "rivet-kannon burna-exhausts spiked-ram"),
        "dragsta": (3, 11, 3, 7, 3, "shokk-rifle rokkit-launcha axle-saw shokk-tunnel"),
        "snazzwagon": (3, 11, 3, 6, 3, "mek-speshul big-shoota billowing-fumes"),
        "scrapjet": (3, 11, 4, 5, 3, "rokkit-kannon twin-big-shoota nose-drill"),
        "squigbuggy": (3, 14, 3, 5, 3, "squig-launchas sawn-off-shotgun squig-mine"),
        "wartrike": (3, 12, 5, 7, 3, "boomstikks killa-jet fuel-mixa-grot"),
    }


@pytest.mark.rule("C-6", "SF-DAT-2")
def test_the_guns():
    assert {
        key: (" ".join(g.arcs), g.range, g.shots, g.damage, *g.abilities) for key, g in STOCK.guns.items()
    } == {
        "dakkaguns": ("front", 12, 4, 1),
        "rivet-kannon": ("front left right", 18, 5, 1),
        "burna-exhausts": ("left right rear", 6, 3, 1, "burny"),
        "shokk-rifle": ("front", 24, 3, 3, "unstable"),
        "rokkit-launcha": ("front", 18, 2, 2),
        "mek-speshul": ("front left right", 15, 6, 1),
        "big-shoota": ("front left right rear", 18, 2, 1),
        "rokkit-kannon": ("front", 18, 4, 2),
        "twin-big-shoota": ("front", 18, 3, 1),
        "squig-launchas": ("front left right rear", 18, 3, 2, "lobbed"),
        "sawn-off-shotgun": ("left right", 9, 2, 1),
        "boomstikks": ("front left right", 12, 5, 1),
        "killa-jet": ("rear", 6, 3, 2, "burny"),
    }


@pytest.mark.rule("C-3", "C-7", "SF-TRL-1")
def test_the_trails_and_the_deck():
    assert {key: f"{trail.count} {trail.kind}" for key, trail in STOCK.trails.items()} == {
        "short": "2 basic", "long": "2 basic", "bend": "2 basic", "turn": "2 basic", "boost": "1 spe",
        "corner": "2 spe", "swerve": "1 spe", "rokkit": "1 klass", "hairpin": "1 klass", "reverse": "1 reverse",
    }  # fmt: skip
    assert Game().state.deck == {
        "dent": 22, "big-hole": 8, "kerunch": 2, "on-fire": 6, "spluttering-engine": 4, "bent-steering": 3,
        "jammed-gun": 3,
    }  # fmt: skip


@pytest.mark.rule("SF-GEN-1", "SF-SCN-3")
@pytest.mark.parametrize("mode", ["brawl", "smash", "horizon"])
def test_two_or_more_players_each_field_a_wagon_and_three_bikes(mode):
    with pytest.raises(RefusedError, match="players"):
        Game(mode, 1)
    game = Game(mode, entrants=[Entrant(picks={"wagon": "scrapjet"}) for _ in range(2)])
    assert [tuple(v.sheet for v in game.state.mob_of(seat)) for seat in (0, 1)] == [MOB, MOB]


@pytest.mark.rule("SF-SCN-BRAWL-3", "SF-SCN-HORIZON-3", "SF-SCN-SMASH-4", "SF-SCN-RACE-2", "C-9")
def test_where_zones_and_markers_lie():
    zones = {key: sorted(zone.box[:2] for zone in one.zones) for key, one in STOCK.scenarios.items()}
    assert zones["brawl"] == [(0, 0), (0, 24), (33, 0), (33, 24)]
    assert zones["horizon"] == [(0, 0), (0, 5.5), (0, 11), (0, 16.5)]
    for attacker in (0, 1):
        game = smash(attacker)
        assert all(16 < v.pose[0] < 24 for v in game.state.mob_of(attacker))
        assert all(v.pose[0] < 8 for v in game.state.mob_of(1 - attacker))
    assert STOCK.scenarios["big-race"].course.steps == (
        (41, 33), (55, 31), (55, 13), (41, 11), (23, 33), (9, 31), (9, 13), (23, 11),
    )  # fmt: skip


@pytest.mark.rule("SF-GEN-7")
def test_terrain_is_there_only_by_agreement_and_is_no_target():
    assert (len(Game().state.terrain), len(Game(terrain="stock").state.terrain)) == (0, 3)
    assert not brawl(A2=(9, 9, 0)).feature(15, 9).shoot().obeying(obstacles="on").told("shot")


@pytest.mark.rule("SF-SCN-4", "R-02", "R-36")
def test_an_obstacle_must_be_more_than_two_inches_from_a_zone_and_eight_from_another():
    game = Game(set_up="full")
    assert [bool(Site(game, "X1").fault((x, 4, 0))) for x in (14, 14.01, 30, 29.99)] == [True, False] * 2
    game.obstacle("Y1", 10, 16)
    assert [bool(Site(game, "X1").fault((x, 16, 0))) for x in (20, 20.01)] == [True, False]


@pytest.mark.rule("R-48", "SF-SCN-6")
def test_a_vehicle_is_deployed_wholly_in_its_zone_and_touching_nothing():
    game = brawl(A2=(3, 3, 0), A3=(3, 6, 0)).mob(0, zone=0)
    spots = [11 - BIKE, 3.01 + 2 * BIKE, 11.01 - BIKE, 3 + 2 * BIKE]
    assert [bool(Site(game, "A3").fault((x, 3, 0))) for x in spots] == [False, False, True, True]


@pytest.mark.rule("SF-SCN-6", "SF-SCN-SMASH-2")
def test_a_roll_off_counts_only_the_bolts_among_ten_dice():
    rolls = [BOLT] + [STAR] * 9 + [TARGET] * 5 + [SHIELD] * 5
    assert Game(dice={"roll_off": rolls}).told("rolled_off")[0].order == [1, 0]
    for role, attacker in (("attack", 0), ("defend", 1)):
        assert Game("smash", set_up="full", dice={"roll_off": rolls}).answer(role).state.attacker == attacker


@pytest.mark.rule("R-45")
def test_joint_race_winners_roll_off_for_the_attack():
    entrants = [Entrant(carry_overs=["attacker"]) for _ in range(2)]
    game = Game("smash", entrants=entrants, set_up="full", dice={"roll_off": [STAR] * 10 + [BOLT] * 10})
    assert (game.state.attacker, game.asked.seat) == (None, 1)


@pytest.mark.rule("SF-SCN-SMASH-6")
@pytest.mark.parametrize(("d8", "corner"), [(1, (32, 22)), (4, (48, 0)), (5, (32, -22)), (8, None)])
def test_a_defender_shifts_the_dunes_too_and_the_defender_always_places(d8, corner):
    game = smash(1).only(A2=(36, 10, 0), B2=(3, 3, 0)).rolling(dunes=[d8]).do(SettleGround(vehicle="A2"))
    assert game.asked.seat == 0
    assert [board[:2] for board in game.state.boards[3:]] == ([corner] if corner else [])


@pytest.mark.rule("SF-SCN-SMASH-9", "SF-SCN-SMASH-10", "R-34")
@pytest.mark.parametrize(
    ("smashed", "left", "winners"),
    [(6, "AB", [1]), (6, "", [1]), (5, "AB", [0]), (5, "B", [1]), (5, "A", [0])],
)
def test_who_wins_a_smash_in_its_last_round_when_the_second_seat_attacks(smashed, left, winners):
    game = smash(1).only(**{f"{seat}1": (9, 9, 0) for seat in left})
    for number in range(smashed):
        game.set(f"X{number + 1}", lost=True)
    assert at_round_end(game, 5).winners == winners


@pytest.mark.rule("SF-SCN-BRAWL-5")
def test_a_brawl_ends_the_moment_one_mob_is_left_and_not_before_the_fifth_round_is_over():
    game = Game()
    game.state.round = 5
    assert not game.do(CheckEnd()).state.outcome
    game = Game().only(A2=(9, 9, 0), B2=(19, 9, 0)).set("B2", damage=5)
    assert game.rolling(attack=[TARGET]).shoot().winners == [0]
    assert Game().only(A2=(9, 9, 0), B2=(40, 9, 0)).drive("B2", "long").state.outcome.ending == "last-mob"


@pytest.mark.rule("R-49")
def test_a_player_who_concedes_a_brawl_cannot_win_it_on_points():
    game = Game(players=3).mob(2, score=9).mob(1, score=1)
    runner.concede(GAME, game, 2)
    assert (game.state.mob_of(2), at_round_end(game, 5).winners) == ([], [1])


@pytest.mark.rule("SF-SCN-BRAWL-4", "SF-SCN-RACE-7")
@pytest.mark.parametrize(
    ("mode", "by_obstacle", "by_edge"),
    [("brawl", 1, 0), ("big-race", 0, 1), ("smash", 0, 0), ("horizon", 0, 0)],
)
def test_each_hazard_keeps_to_its_own_scenario(mode, by_obstacle, by_edge):
    game = Game(mode).only(A1=(25, 11, 0), B1=(9, 2, 0)).obstacle("Y1", 30, 11)
    assert [len(game.do(EndMove(vehicle=key)).rolled("hazard")) for key in ("A1", "B1")] == [
        by_obstacle,
        by_edge,
    ]


@pytest.mark.rule("SF-SCN-HORIZON-4", "SF-SCN-HORIZON-5", "R-39")
@pytest.mark.parametrize(("nose", "lost"), [(59.99, [None, None, None]), (60.01, ["scroll", None, "scroll"])])
def test_a_nose_on_the_head_board_takes_everything_that_touches_the_tail_board(nose, lost):
    poses = {"A3": (9, 9, 0), "B2": (20.01 + BIKE, 9, 0), "B3": (20 + BIKE, 15, 0)}
    game = Game("horizon").only(A2=(nose - 2 - 3 * BIKE, 9, 0), **poses).drive("A2", "short")
    assert [game[key].lost for key in poses] == lost


@pytest.mark.rule("SF-SCN-HORIZON-6")
def test_whoever_scrolls_lays_the_lost_obstacles_again_unharmed():
    game = Game("horizon").only(B2=(55, 9, 0), A2=(30, 9, 0)).obstacle("X1", 10, 5).set("X1", damage=1)
    game.state.initiative = 0
    assert game.drive("B2", "short").asked.seat == 1
    assert (game.obeying()["X1"].damage, game["X1"].pose[0]) == (0, 90)


@pytest.mark.rule("R-41")
def test_a_race_has_fifteen_rounds_a_lap_and_markers_count_before_distance():
    def race(length):
        game = Game("big-race", race_length=length).only(A1=(9, 9, 0), B1=(35, 33, 0))
        return game.set("A1", passed=1)

    assert [at_round_end(race("sprint"), n).winners for n in (14, 15)] == [None, [0]]
    assert [at_round_end(race("full"), n).winners for n in (44, 45)] == [None, [0]]


@pytest.mark.rule("SF-SCN-RACE-8")
@pytest.mark.parametrize(("length", "markers"), [("sprint", 8), ("full", 24)])
def test_one_marker_short_is_no_win(length, markers):
    game = Game("big-race", race_length=length)
    assert [game.set("B1", passed=n).do(CheckEnd()).winners for n in (markers - 1, markers)] == [None, [1]]


@pytest.mark.rule("SF-KUS-2", "R-44")
@pytest.mark.parametrize(("scores", "draws"), [((1, 0), [2, 1]), ((0, 1), [1, 2]), ((0, 0), [2, 2])])
def test_every_winner_draws_two_jobs_and_a_loser_one_and_never_one_that_is_held(scores, draws):
    held = sorted(STOCK.jobs)[:2]
    game = (
        Game(entrants=[campaigner(*held), campaigner(*held)]).mob(0, score=scores[0]).mob(1, score=scores[1])
    )
    at_round_end(game, 5)
    while game.asked:
        game.answer(game.options[0])
    rolls = [roll for event in game.events for roll in event.rolls if roll.label == "kustom job"]
    assert [sum(roll.seat == seat for roll in rolls) for seat in (0, 1)] == draws
    assert [len(set(roster[0].jobs)) for roster in game.state.outcome.rosters] == [3, 3]


@pytest.mark.rule("SF-KUS-3", "R-44")
def test_jobs_go_on_to_the_next_battle_and_damage_does_not():
    first = Game(entrants=[campaigner("extra-plates"), campaigner()]).set("A1", damage=5)
    at_round_end(first, 5).answer("none", "none")
    game = Game(entrants=[Entrant(roster=roster) for roster in first.state.outcome.rosters])
    assert (game["A1"].jobs, game["A1"].hits, game["A1"].damage) == (["extra-plates"], 13, 0)


@pytest.mark.rule("SF-KUS-4", "SF-CAMP-LINEAR-2")
def test_the_free_job_is_one_draw_for_a_vehicle_with_room():
    full = campaigner("red-paint", "roll-cage", "boosters", carry_overs=["free-job"])
    game = Game(entrants=[full, campaigner()])
    assert game.options == ["A2", "A3", "A4"]
    assert len(game.answer("A3")["A3"].jobs) == 1


@pytest.mark.rule("SF-KUS-1")
@pytest.mark.parametrize("count", [1, 2])
def test_every_vehicle_draws_the_agreed_number_of_jobs(count):
    assert {len(vehicle.jobs) for vehicle in Game(jobs=str(count)).state.vehicles.values()} == {count}
