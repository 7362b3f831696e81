"""Set-up, each scenario's features, and each way of ending."""

from itertools import combinations

import pytest

from rules.core.board.shapes import gap, inset, rectangle
from rules.core.engine.setup import Entrant
from rules.core.model import IllegalAnswerError, RefusedError
from rules.speed_freeks.phases.rounds import StartRound
from rules.speed_freeks.position import ground, scenario_of, shape_of
from rules.speed_freeks.routes import Route
from rules.speed_freeks.scenarios.ending import CheckEnd
from rules.speed_freeks.spots import Site
from rules.speed_freeks.state import KeptCard
from tests.rules.speed_freeks.builder import BOLT, GAME, SHIELD, STAR, TARGET, Game

MOST = {"brawl": 4, "smash": 2, "horizon": 4, "big-race": 8}


def bolts(*counts):
    return [face for count in counts for face in [BOLT] * count + [SHIELD] * (10 - count)]


def smash(**settings):
    return Game("smash", entrants=[Entrant(carry_overs=["attacker"]), Entrant()], **settings)


def at_round_end(game, number):
    game.state.round = number
    return game.do(CheckEnd(round_over=True))


@pytest.mark.parametrize(
    ("mode", "field", "zone", "mob", "obstacles"),
    [
        pytest.param(
            "brawl",
            (44, 32),
            (11, 8),
            4,
            6,
            marks=pytest.mark.rule("SF-SCN-BRAWL-1", "SF-SCN-BRAWL-2", "SF-SCN-BRAWL-3"),
        ),
        pytest.param(
            "smash", (48, 22), (8, 11), 4, 4, marks=pytest.mark.rule("SF-SCN-SMASH-1", "SF-SCN-SMASH-4")
        ),
        pytest.param(
            "horizon",
            (80, 22),
            (12, 5.5),
            4,
            6,
            marks=pytest.mark.rule("SF-SCN-HORIZON-1", "SF-SCN-HORIZON-2", "SF-SCN-HORIZON-3"),
        ),
        pytest.param(
            "big-race",
            (64, 44),
            (6, 4),
            1,
            8,
            marks=pytest.mark.rule("SF-SCN-RACE-1", "SF-SCN-RACE-2", "SF-SCN-RACE-3"),
        ),
    ],
)
def test_the_quick_set_up_is_legal_and_leaves_everyone_a_clear_first_move(mode, field, zone, mob, obstacles):
    for players in (1, MOST[mode] + 1):
        with pytest.raises(RefusedError, match="players"):
            Game(mode, players)
    game = Game(mode, MOST[mode], terrain="stock")
    assert (ground(game).bounds[2:], len(game.state.standing_obstacles())) == (field, obstacles)
    assert len(game.state.vehicles) == mob * MOST[mode]
    for vehicle in game.state.vehicles.values():
        own = scenario_of(game).zones[game.state.mobs[vehicle.seat].zone]
        assert (own.box[2] - own.box[0], own.box[3] - own.box[1]) == zone
        assert inset(shape_of(game, vehicle), own.box) >= 0
        assert vehicle.pose == own.spots[int(vehicle.id[1]) - 1]
        assert (vehicle.id[1] == "1") == (game.content.sheets[vehicle.sheet].kind == "wagon")
        finder = game.planner(vehicle.id, 1).finder
        kit = finder.kit
        routes = [Route((laid,), skid) for laid in kit.spare_basics(Route()) for skid in (0, 1, -1)]
        routes += [Route((laid._replace(side=-laid.side),), r.skid) for r in routes for laid in r.trails]
        assert any(not finder.forecast(route).stopped for route in routes), vehicle.id


@pytest.mark.rule("C-9")
def test_a_quick_brawl_of_two_starts_at_the_ends_of_one_long_edge():
    game = Game("brawl")
    corners = {scenario_of(game).zones[mob.zone].box[:2] for mob in game.state.mobs}
    assert corners == {(0, 0), (33, 0)}


@pytest.mark.rule("SF-SCN-4", "SF-SCN-5", "R-36")
def test_players_draft_obstacles_in_d8_order_at_standard_spacing():
    game = Game(players=3, set_up="full", dice={"roll_off": [3, 8, 3, 1, 2]}).answer("22 16 30")
    for spot, why in [
        ("22 24", '8" from X1'),
        ("13 3", "deployment zone"),
        ("22 0", "wholly"),
        ("22 16", "touch"),
    ]:
        with pytest.raises(IllegalAnswerError, match=why):
            game.answer(spot)
    while game.asked.kind == "place":
        game.answer(GAME.planner(game.view(0), game.asked).suggest()[0].answer)
    assert [event.seat for event in game.told("placed")] == [1, 2, 0, 1, 2, 0]
    assert game["X1"].pose == (22, 16, 30)


def test_the_usual_obstacles_keep_standard_spacing():
    for mode in ("brawl", "smash", "horizon"):
        game = Game(mode)
        shapes = [shape_of(game, obstacle) for obstacle in game.state.standing_obstacles()]
        assert min(gap(*pair) for pair in combinations(shapes, 2)) > 8
        assert (
            min(gap(shape, rectangle(zone.box)) for shape in shapes for zone in scenario_of(game).zones) > 2
        )


@pytest.mark.rule("R-36")
def test_with_no_legal_spot_an_obstacle_takes_the_roomiest():
    game = Game(set_up="full")
    for number, (x, y) in enumerate((x, y) for x in (2, 15, 29, 42) for y in (3, 16, 29)):
        game.obstacle(f"Y{number}", x, y)
    [spot] = Site(game, "X1").choices
    assert Site(game, "X1").fault(spot)
    assert game.answer(" ".join(map(str, spot)))["X1"].placed


@pytest.mark.rule("SF-SCN-6", "R-08", "R-48")
def test_zones_are_taken_from_fewest_bolts_to_most_and_deployed_in_freely():
    game = Game("big-race", 4, set_up="full", dice={"roll_off": bolts(2, 1, 2, 1, 3, 0, 0, 1)})
    assert game.told("rolled_off")[0].order == [3, 1, 0, 2]
    with pytest.raises(IllegalAnswerError, match="wholly in your zone"):
        game.answer("2", "22 13 north")
    assert game.answer("22, 13, west")["D1"].pose == (22, 13, 180)
    assert (game.asked.seat, "2" in game.options) == (1, False)


def test_a_random_scenario_is_rolled_again_until_the_players_fit():
    game = Game("random", 3, dice={"scenario": [1, 2, 5]})
    assert (game.state.mode, game.rolled("scenario")) == ("horizon", [1, 2, 5])


@pytest.mark.rule("SF-SCN-SMASH-2", "SF-SCN-SMASH-3")
def test_the_roll_off_winner_picks_a_role_and_the_defender_sets_up_first():
    game = Game("smash", set_up="full", dice={"roll_off": bolts(1, 1, 0, 2)})
    assert game.asked.seat == 1
    game.answer("defend")
    while game.asked.kind == "place":
        game.answer(GAME.autopilot("steady", game.view(0), game.asked, None))
    assert [event.seat for event in game.told("placed")] == [1] * 8 + [0] * 4
    assert (game.state.attacker, game.state.mobs[1].zone) == (0, 0)


@pytest.mark.rule("SF-SCN-SMASH-6", "SF-SCN-SMASH-7", "R-35")
@pytest.mark.parametrize(("d8", "south"), [(2, 22), (3, 0), (6, -22), (7, -22)])
def test_the_dunes_shift_once_when_any_part_of_a_base_stops_on_the_third_board(d8, south):
    game = smash().only(A2=(20, 10, 0), B2=(3, 3, 0)).rolling(dunes=[d8])
    assert len(game.drive("A2", "short").state.boards) == 3
    game.drive("A2", "long")
    if d8 == 7:
        game.answer("south")
    assert (game.asked.seat, game.asked.subject, game.state.boards[3][1]) == (1, "X5", south)
    with pytest.raises(IllegalAnswerError, match="wholly on the board"):
        game.answer("3 12")
    assert len(game.obeying().state.standing_obstacles()) == 6
    (side,) = [side for side in scenario_of(game).dunes.sides if side.board == game.state.boards[3]]
    assert (game["X5"].pose[:2], game["X6"].pose[:2]) == side.spots
    assert len(game.drive("A2", "short").state.boards) == 4


@pytest.mark.rule("SF-SCN-SMASH-8", "SF-SCN-SMASH-9", "SF-SCN-SMASH-10", "R-34", "R-35")
@pytest.mark.parametrize(
    ("smashed", "left", "rounds", "winners"),
    [(6, "AB", 1, [0]), (6, "B", 1, [0]), (0, "A", 1, [0]), (5, "B", 1, [1]), (5, "", 1, [1]),
     (4, "AB", 5, [1]), (5, "AB", 4, None)],
)  # fmt: skip
def test_who_wins_a_smash(smashed, left, rounds, winners):
    game = smash().only(**{f"{seat}1": (9, 9, 0) for seat in left})
    for number in range(smashed):
        game.set(f"X{number + 1}", lost=True)
    assert at_round_end(game, rounds).winners == winners


@pytest.mark.rule("SF-SCN-BRAWL-5")
def test_a_brawl_ends_after_five_rounds_or_with_one_mob_left():
    assert (at_round_end(Game(), 4).winners, at_round_end(Game().mob(1, score=1), 5).winners) == (None, [1])
    assert Game().only(A1=(9, 9, 0)).do(CheckEnd()).state.outcome.ending == "last-mob"


def horizon(**settings):
    return Game("horizon", **settings).only(A2=(55, 9, 0), B2=(21, 9, 0), B3=(22, 15, 0))


@pytest.mark.rule("SF-SCN-HORIZON-4", "SF-SCN-HORIZON-5", "SF-SCN-HORIZON-6")
def test_entering_the_head_board_scrolls_the_tail_board_away():
    game = horizon().obstacle("X1", 10, 5).obstacle("X2", 10, 18).drive("A2", "short")
    assert (ground(game).bounds, game["B2"].lost, game["B3"].lost) == ((20, 0, 100, 22), "scroll", None)
    assert game.asked.seat == 0
    game.answer("none").obeying()
    assert [(obstacle.id, obstacle.pose) for obstacle in game.state.standing_obstacles()] == [
        ("X2", (90, 18, 0))
    ]
    assert not game.drive("A2", "short").told("scrolled")


@pytest.mark.rule("R-39")
def test_a_scroll_comes_in_mid_move_unless_the_table_agrees_otherwise():
    route = "rokkit, boost, long, long, short"
    game = horizon().set("B3", pose=(50, 15, 0)).drive("A2", route, bolt=True)
    assert (len(game.told("scrolled")), game["A2"].lost) == (2, None)
    assert horizon(scrolling="after").drive("A2", route, bolt=True)["A2"].lost == "edge"
    assert len(horizon(scrolling="after").drive("A2", "long").told("scrolled")) == 1


@pytest.mark.rule("R-40")
def test_time_favours_the_furthest():
    game = horizon()
    assert (at_round_end(game, 14).winners, at_round_end(game, 15).winners) == (None, [0])


@pytest.mark.rule("SF-SCN-HORIZON-7", "SF-SCN-HORIZON-8", "SF-SCN-RACE-9", "R-31")
@pytest.mark.parametrize("mode", ["horizon", "big-race"])
@pytest.mark.parametrize(("fires", "winners"), [([STAR, SHIELD], [1]), ([STAR, STAR], [0, 1])])
def test_the_last_mob_wins_and_those_lost_in_one_batch_share(mode, fires, winners):
    game = Game(mode, 3).only(A1=(30, 9, 0), B1=(50, 9, 0))
    for key in ("A1", "B1"):
        game.set(key, damage=game[key].hits - 1, kept=[KeptCard(card=None)])
    assert game.rolling(fire=fires).do(StartRound()).winners == winners


@pytest.mark.rule("SF-SCN-RACE-4", "R-41")
def test_markers_are_passed_along_the_whole_path_and_a_sprint_doubles_hits():
    def passed(y, route):
        return Game("big-race").only(A1=(33, y, 0), B1=(9, 9, 0)).drive("A1", route)["A1"].passed

    assert [passed(33 + 4 + 1.8701, "boost, long"), passed(38.88, "boost, long")] == [1, 0]
    assert passed(32, "boost, long, long") == 2
    hits = [Game("big-race", race_length=length)["A1"].hits for length in ("sprint", "endurance", "full")]
    assert hits == [24, 72, 12]


@pytest.mark.rule("SF-SCN-RACE-8", "R-41")
@pytest.mark.parametrize(
    ("length", "passed", "winners"),
    [("sprint", 7, [0]), ("full", 15, None), ("endurance", 15, None), ("full", 23, [0])],
)
def test_the_last_marker_wins_at_once_even_before_a_fatal_crash(length, passed, winners):
    game = Game("big-race", race_length=length).only(A1=(12, 11, 0), B1=(24, 11, 0))
    game.set("A1", passed=passed, damage=game["A1"].hits - 1).rolling(
        against_A1=[TARGET] * (winners is not None)
    )
    assert game.drive("A1", "long").winners == winners


@pytest.mark.rule("R-41")
def test_a_race_that_runs_out_of_time_goes_to_the_nearest_to_the_next_marker():
    assert at_round_end(Game("big-race").only(A1=(9, 9, 0), B1=(30, 30, 0)), 15).winners == [1]


@pytest.mark.rule("SF-SCN-RACE-7")
@pytest.mark.parametrize(("y", "damage"), [(4.87, 1), (4.88, 0)])
def test_the_crowd_pelts_anyone_who_stops_within_three_inches_of_the_edge(y, damage):
    game = Game("big-race").only(A1=(30, y, 0), B1=(9, 9, 0)).rolling(hazard=[STAR]).drive("A1", "short")
    assert game["A1"].damage == damage
