"""Suggested routes, aims, typing, threats and the advised split."""

import re
from itertools import combinations
from math import dist
from random import Random

import pytest

from rules.core.board.planner import FIRST_SUGGESTIONS
from rules.core.engine import runner
from rules.core.engine.decisions import Steer
from rules.core.engine.match import Match
from rules.core.engine.setup import Entrant, Setup
from rules.core.model import IllegalAnswerError
from rules.speed_freeks.phases.cunning import SplitDice
from rules.speed_freeks.phases.vroom import NextMove
from tests.rules.speed_freeks.builder import GAME, STOCK, Game, brawl


def test_through_a_game_routes_differ_and_their_names_are_true():
    match = Match(GAME, Setup(mode="brawl", entrants=[Entrant(), Entrant()]), STOCK, ["steady"] * 2, 2)
    for _ in match.stops():
        if not isinstance(asked := match.table.state.owed()[0], Steer):
            continue
        planner = GAME.planner(match.table.view(asked.seat), asked)
        found = planner.suggest()
        assert len({one.label for one in found}) == len(found) >= 3
        assert found[0].answer == planner.best_answer()
        for one, other in combinations(found[:FIRST_SUGGESTIONS], 2):
            assert dist(one.mark.at[:2], other.mark.at[:2]) > 1
        lengths = {one.label: dist(one.mark.at[:2], planner.vehicle.pose[:2]) for one in found}
        assert lengths.get("Furthest", max(lengths.values())) == max(lengths.values())
        assert lengths.get("Shortest", min(lengths.values())) == min(lengths.values())
        for place, one in enumerate(found):
            if one.label.startswith(("Shoot", "Flank", "Fight", "Keep clear")):
                assert str(one.prospect) not in [str(earlier.prospect) for earlier in found[:place]]
            assert one.label != "Keep clear" or one.prospect.risks == ["safe"]
            assert str(one.prospect) in planner.preview(one.answer).lines
            assert one.detail.endswith(" · ".join(one.prospect.risks))
            assert one.trace.points[-1] == pytest.approx(one.mark.at[:2], abs=0.01)
            if one.label.startswith(("Ram", "Shoot", "Flank")):
                assert one.label.split()[1] in one.prospect.gain


def test_the_advised_route_is_named_for_its_purpose_where_its_figures_are_no_better():
    first, *others = brawl(A2=(5, 5, 90)).planner("A2", 2).suggest()[:FIRST_SUGGESTIONS]
    assert first.detail in [other.detail for other in others]
    assert first.label in ("Set up next round", "Room to drive")


def test_every_label_in_the_builder_can_be_typed():
    planner = brawl(B1=(22, 16, 0)).set("B1", jobs=["boosters"]).planner("B1", 1, bolt=True)
    for piece in planner.preview("").pieces:
        assert planner.preview(piece.label) == planner.preview(piece.key)
    assert planner.read("Long 4”") == planner.read("long 4 inches") == planner.read("long")
    with pytest.raises(IllegalAnswerError, match="measures 7"):
        planner.read('long 7"')


def test_the_builder_shows_where_each_next_trail_leads():
    planner = brawl(A2=(10, 16, 0)).planner("A2", 3)
    preview = planner.preview("long")
    assert len(preview.leads.traces) == len(preview.pieces)
    assert {lead.points[0] for lead in preview.leads.traces} == {preview.overlay.traces[0].points[-1]}
    ends = {planner.preview(piece.key).overlay.traces[0].points[-1] for piece in preview.pieces}
    assert {lead.points[-1] for lead in preview.leads.traces} == ends


def aimed(text, points=3):
    game = brawl(A2=(10, 10, 0), B2=(19, 17, 0)).mob(0, shooting=1).do()
    planner = game.planner("A2", points)
    return planner.preview(planner.read(planner.aim(text).answer))


def test_an_aim_finds_the_nearest_legal_route():
    assert "Rams B2 Boss Nob." in aimed("Ram b2").lines
    assert "B2" in aimed("shoot B2").prospect.gain
    assert dist(aimed("to 20,6").overlay.marks[0].at[:2], (20, 6)) < 1
    assert dist(aimed("behind B2", 2).overlay.marks[0].at[:2], (13.5, 17)) < 2.5
    assert not aimed("to (10, -90)", 5).warning


@pytest.mark.parametrize(
    ("aim", "note"),
    [
        ("ram B2", "nearest legal route to your aim"),
        ("shoot B2", "nearest legal route to your aim"),
        ("ram B4", r'misses B4 by 2\d"'),
        ("behind B4", r"misses B4's tail by \d\d"),
        ("to b4", r'misses B4 by 2\d"'),
        ("shoot B4", r'leaves B4 \d+" out of range'),
        ("to 40,10", r'misses 40,10 by \d+".* A2 starts at 10,10: inches right, then up'),
    ],
)
def test_an_aim_says_by_how_much_it_misses(aim, note):
    game = brawl(A2=(10, 10, 0), B2=(19, 14, 0)).mob(0, shooting=1).do()
    assert re.search(note, game.planner("A2", 2).aim(aim).note)


def test_a_route_is_no_aim_and_a_bad_aim_says_what_would_do():
    planner = brawl(A2=(10, 10, 0)).planner("A2", 1)
    assert planner.aim("turn left") is None
    for text, why in [("ram Z9", "A4 or B4"), ("ram", "A4 or B4"), ("to the moon", "to 20,10")]:
        with pytest.raises(IllegalAnswerError, match=why):
            planner.aim(text)


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("", "ram B4"), ("", "long"), ("be", "behind B4"), ("be", "bend left"), ("long, tu", "long, turn left"),
     ("long turn r", "long, turn right"), ("Long", "long, short"), ("long short", "long, short"), ("sk", "skid left")],
)  # fmt: skip
def test_typing_is_completed(typed, offered):
    planner = brawl(A2=(10, 10, 0)).planner("A2", 2)
    assert offered in [option.key for option in planner.completions(typed)]
    assert planner.completions("@?" * 300) == []


def test_threats_tell_those_that_have_moved_from_those_that_have_not():
    game = brawl(B2=(20, 16, 90)).mob(1, vroom=2, shooting=1).set("B4", vroom=1).do()
    fans = GAME.board.threats(game.view(0), 0).fans
    assert {(fan.at[:2], fan.look) for fan in fans} == {((20, 16), "guns"), ((42, 31), "unmoved")}
    longest = max((fan for fan in fans if fan.look == "guns"), key=lambda fan: fan.radius)
    assert (longest.at[2], longest.spread, round(longest.radius, 1)) == (90, 90, 13.5)
    assert max(fan.radius for fan in GAME.board.threats(game.mob(1, shooting=0).view(0), 0).fans) < 4
    assert round(GAME.board.reach(game.view(0), "B4").fans[-1].radius) == 9


def test_threats_and_advice_give_away_no_locked_split():
    def seen_by_the_rival(split):
        game = Game().answer(split)
        view = game.view(1)
        return (
            GAME.board.threats(view, 1),
            GAME.board.reach(view, "A1"),
            GAME.split_buys(view, game.asked, [1, 5, 4]),
            game.asked,
            [GAME.autopilot(pilot, view, game.asked, Random(0)) for pilot in ("steady", "sharp")],
        )

    assert seen_by_the_rival("0,10,0") == seen_by_the_rival("3,4,3")


def advised_cunning(game):
    return int(game.do(SplitDice()).asked.default.split(",")[0])


def test_cunning_is_advised_when_guns_will_bear_on_the_hurt_or_at_a_finish():
    assert advised_cunning(brawl(A2=(9, 9, 0), B2=(24, 9, 180)).set("B2", damage=3)) > 0
    assert advised_cunning(brawl(A2=(9, 9, 0), B2=(24, 9, 180))) == 0
    assert advised_cunning(Game("horizon").only(A2=(5, 9, 0), B2=(55, 9, 0))) == 0
    race = Game("big-race").only(A1=(10, 17, 270), B1=(10, 25, 270))
    assert advised_cunning(race.set("A1", passed=7).set("B1", passed=7)) == 3


@pytest.mark.parametrize("pilot", ["steady", "sharp"])
def test_a_computers_split_varies_on_the_same_board(pilot):
    game = Game()
    assert len({GAME.autopilot(pilot, game.view(0), game.asked, Random(seed)) for seed in range(12)}) > 1


def test_a_concession_leaves_a_locked_split_standing():
    game = Game(players=3).only(A2=(9, 9, 0), B2=(42, 30, 0), C2=(20, 9, 180)).do(SplitDice()).answer("3,2,5")
    runner.concede(GAME, game, 2)
    assert game.state.decisions[0].answer == "3,2,5"


def test_a_standing_order_can_pick_my_vehicles():
    game = brawl(A2=(9, 9, 0)).set("A2", vroom=1).set("A4", vroom=1).do(NextMove())
    assert game.obeying().asked.task == "move a vehicle"
    assert isinstance(game.obeying(pick="on").asked, Steer)


def test_smash_marks_the_east_board_until_the_dunes_shift():
    def goals(game):
        return [area.box for area in GAME.board.scene(game.view(0), []).overlay.areas if area.look == "goal"]

    game = Game("smash").only(A1=(30, 10, 0), B1=(5, 5, 0))
    assert goals(game) == [(32, 0, 48, 22)]
    assert goals(game.rolling(dunes=[1]).drive("A1", "short")) == []
