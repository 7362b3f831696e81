"""The `sharp` autopilot. `python -m tests.bench autopilots` measures its strength."""

from random import Random

import pytest

from rules.core.match import Match
from rules.core.setup import Entrant, Setup
from rules.speed_freeks.combat import loaded_guns
from rules.speed_freeks.phases.driving import Drive
from rules.speed_freeks.phases.shooting import Fire
from tests.speed_freeks.builder import GAME, STOCK, Game, brawl
from tests.speed_freeks.test_soak import play


def pick(pilot, game, seed=0):
    return GAME.autopilot(pilot, game.view(game.asked.seat), game.asked, Random(seed))


@pytest.mark.parametrize(
    ("mode", "ending"),
    [("brawl", "last-mob"), ("smash", "demolished"), ("horizon", "last-mob"), ("big-race", "finish")],
)
def test_it_plays_each_scenario_to_its_goal(mode, ending):
    setup = Setup(mode=mode, entrants=[Entrant(carry_overs=["attacker"]), Entrant()])
    outcome = Match(GAME, setup, STOCK, ["sharp", "steady"], 1).play().table.state.outcome
    assert (outcome.winners, outcome.ending) == ([0], ending)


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
