"""What the thread and the picture say of a battle."""

import pytest

from rules.core.engine.setup import Entrant, Setup
from rules.speed_freeks.phases.cunning import RollCunning
from rules.speed_freeks.planning.placing import SpotPlanner
from tests.rules.speed_freeks.builder import BOLT, GAME, SHIELD, STAR, STOCK, TARGET, Game, brawl
from tests.rules.speed_freeks.test_content import changed

NAMES = ("Ann", "Bob")


@pytest.mark.parametrize(
    ("attack", "defence", "result"),
    [
        ([BOLT, TARGET, TARGET, STAR], [SHIELD, STAR], "2 hits through: Dent ×2 (♥4 left)"),
        ([BOLT, STAR, STAR, STAR], [SHIELD, BOLT], "all saved"),
        ([SHIELD, STAR, STAR, STAR], [STAR, STAR], "missed"),
    ],
)
def test_a_shot_tells_what_got_through_and_what_is_left(attack, defence, result):
    game = brawl(A2=(9, 9, 0), B2=(15, 9, 0)).rolling(attack=attack, defence=defence).shoot()
    assert game.told("shot")[0].words(NAMES).endswith(f", {result}")


def test_the_attackers_head_start_is_shown():
    game = Game("smash", entrants=[Entrant(carry_overs=["attacker"]), Entrant()])
    game.mob(0, cunning=1).mob(1, cunning=1).rolling(Cunning=[SHIELD, TARGET]).do(RollCunning())
    assert game.events[0].words(NAMES) == "Ann has the initiative: 🛡️ +1 vs 🎯"


@pytest.mark.parametrize(("mode", "name"), [("brawl", "Squig Nest"), ("big-race", "Rowdy Crowd")])
def test_a_hazard_is_named_once_in_the_picture(mode, name):
    areas = GAME.board.scene(Game(mode).view(None), []).overlay.areas
    assert [area.label for area in areas if area.label] == [name]


def test_nobody_has_a_score_during_set_up():
    assert {s.score for s in GAME.board.scene(Game("big-race", set_up="full").view(None), []).standings} == {
        ""
    }


def test_leaving_an_obstacle_off_draws_nothing():
    last = SpotPlanner(Game("horizon").set("X1", placed=False), "X1").suggest()[-1]
    assert (last.label, last.mark) == ("Leave it off", None)


def test_the_length_of_a_game_is_estimated_from_its_own_content():
    setup = Setup(mode="brawl", entrants=[Entrant(), Entrant()])
    assert GAME.usual_waits(setup, changed("scenarios.brawl.bikes", [])) < GAME.usual_waits(setup, STOCK)
    assert GAME.usual_waits(setup, changed("scenarios.brawl.rounds", 1)) < GAME.usual_waits(setup, STOCK) / 3
