"""The `sharp` autopilot. `python -m tests.bench autopilots` measures its strength."""

from random import Random

import pytest

from rules.core.engine.setup import Entrant
from rules.speed_freeks.combat import loaded_guns
from rules.speed_freeks.journey import on_tail_board
from rules.speed_freeks.phases.driving import Drive
from rules.speed_freeks.phases.shooting import Fire
from rules.speed_freeks.phases.vroom import AssignVroom
from rules.speed_freeks.position import shape_of
from tests.rules.speed_freeks.builder import GAME, Game, brawl
from tests.rules.speed_freeks.test_soak import play


def pick(pilot, game, seed=0):
    return GAME.autopilot(pilot, game.view(game.asked.seat), game.asked, Random(seed))


def driven(game, key, points, seed):
    """A move by `sharp` from a set position, so that no roll of the dice decides the test."""
    game.set(key, points=points).do(Drive(vehicle=key))
    return game.answer(pick("sharp", game, seed))


any_whim = pytest.mark.parametrize("seed", range(3))


@any_whim
def test_in_a_brawl_it_turns_its_guns_on_a_rival_that_is_nearly_wrecked(seed):
    game = brawl(A2=(10, 8, 0), B2=(18, 24, 90)).mob(0, shooting=4).set("B2", damage=5)
    assert not loaded_guns(game, game["A2"], [game["B2"]])
    assert loaded_guns(driven(game, "A2", 2, seed), game["A2"], [game["B2"]])


@any_whim
def test_in_a_smash_it_turns_its_guns_on_the_last_obstacle(seed):
    game = Game("smash", entrants=[Entrant(carry_overs=["attacker"]), Entrant()])
    game.only(A2=(4, 3, 0), B2=(46, 3, 0)).mob(0, shooting=4).state.obstacles.clear()
    game.obstacle("O1", 10, 20)
    assert not loaded_guns(game, game["A2"], [game["O1"]])
    assert loaded_guns(driven(game, "A2", 2, seed), game["A2"], [game["O1"]])


@any_whim
def test_in_a_horizon_it_leaves_the_board_that_falls_next(seed):
    game = Game("horizon").only(A2=(15, 5, 90), B2=(13, 20, 180)).mob(0, shooting=1)
    assert on_tail_board(shape_of(game, game["A2"]), game.state.boards)
    driven(game, "A2", 3, seed)
    assert not game["A2"].lost
    assert not on_tail_board(shape_of(game, game["A2"]), game.state.boards)


def test_in_a_horizon_it_gives_all_the_dice_it_can_to_a_runner():
    game = Game("horizon").mob(0, vroom=8).do(AssignVroom(seat=0))
    assert pick("sharp", game) == "5,1,1,1"


@any_whim
def test_in_a_horizon_its_runner_drops_a_friend_to_drop_the_last_rival(seed):
    game = Game("horizon").only(A1=(42, 11, 0), A2=(10, 5, 0), B2=(12, 16, 0))
    assert driven(game, "A1", 3, seed).state.outcome.winners == [0]


def test_in_a_smash_its_spare_dice_go_to_the_vehicle_that_is_short_of_an_obstacle():
    game = Game("smash", entrants=[Entrant(carry_overs=["attacker"]), Entrant()])
    game.only(A2=(4, 18, 0), A3=(24, 4, 0), B2=(2, 3, 0)).mob(0, vroom=4).state.obstacles.clear()
    game.obstacle("O1", 9, 18).obstacle("O2", 40, 4).state.round = 5
    assert pick("sharp", game.do(AssignVroom(seat=0))) == "1,3"


@any_whim
def test_in_a_race_it_turns_for_the_last_marker_and_wins(seed):
    game = Game("big-race").only(A1=(10, 17, 270), B1=(55, 31, 0)).set("A1", passed=7)
    outcome = driven(game, "A1", 3, seed).state.outcome
    assert (outcome.winners, outcome.ending) == ([0], "finish")


@pytest.mark.parametrize(("mode", "players"), [("brawl", 3), ("smash", 2), ("horizon", 2), ("big-race", 3)])
def test_its_answers_are_legal_under_any_house_rules_and_mobs(mode, players):
    assert play(mode, players, 0, ("sharp", "random")).state.outcome


def test_the_same_view_and_seed_give_the_same_route_and_leave_the_game_as_it_was():
    game = Game().obeying().answer("0,6,4", "0,6,4").obeying()
    game.answer(game.asked.default)
    before = GAME.save(game.state)
    assert pick("sharp", game, 5) == pick("sharp", game, 5)
    assert GAME.save(game.state) == before


def test_with_no_guns_firing_it_keeps_out_of_the_sights_of_a_wagon():
    game = (
        brawl(A2=(20, 16, 0), B1=(32, 16, 180)).mob(1, shooting=4).set("A2", points=3).do(Drive(vehicle="A2"))
    )
    assert loaded_guns(game, game["B1"], [game["A2"]])
    game.answer(pick("sharp", game))
    assert not loaded_guns(game, game["B1"], [game["A2"]])


@pytest.mark.parametrize("loaded", ["B2", "B3"])
def test_of_two_like_targets_it_shoots_the_one_that_has_yet_to_fire(loaded):
    game = brawl(A2=(10, 16, 0), B2=(19, 13, 180), B3=(19, 19, 180)).mob(0, shooting=1).mob(1, shooting=2)
    game.set("B2", sheet="warbiker", damage=3).set("B3", damage=3).set(loaded, shooting=2)
    assert pick("sharp", game.do(Fire(vehicle="A2", gun=0, dice=1))) == loaded
