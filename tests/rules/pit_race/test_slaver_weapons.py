"""Whips, grabbas, nets and bolas, and flak against blasts."""

import pytest

from rules.pit_race.gunnery import can_act
from rules.pit_race.phases.melee import blow_of
from rules.pit_race.phases.turns import Recover
from tests.rules.pit_race.builder import race


def afoot(*weapons, apart=3):
    return race().put(A3=(30, 8), B3=(31 + apart, 8)).arm("A3", *weapons)


@pytest.mark.parametrize(
    ("weapons", "strength"),
    [(["whip"], 2), (["grabba"], 3), (["whip", "knife"], 3), (["whip", "slugga"], 3), (["net"], 3)],
)
def test_the_strength_of_a_slavers_blow(weapons, strength):
    game = afoot(*weapons)
    assert blow_of(game, game["A3"]).strength == strength


@pytest.mark.rule("PIT-H8")
@pytest.mark.parametrize(("weapon", "spent"), [("net", [0]), ("bolas", [])])
def test_a_hit_entangles_and_does_not_wound_and_a_net_is_thrown_once(weapon, spent):
    game = afoot(weapon).rolling(to_hit=[5]).shoot("A3", "B3")
    assert (game["B3"].entangled, can_act(game, game["B3"]), game["A3"].empty) == (True, False, spent)
    assert game.dice("to wound") == []
    assert not afoot(weapon).rolling(to_hit=[1]).shoot("A3", "B3")["B3"].entangled


def test_bolas_reach_8_inches_and_catch_no_vehicle():
    game = afoot("bolas", apart=7.9).put(B=(30, 12, 0))
    assert game.volley("A3", "B3") and not game.volley("A3", "B")
    assert not afoot("bolas", apart=8.1).volley("A3", "B3")


@pytest.mark.rule("PIT-H8")
def test_he_stays_put_until_he_passes_an_s_test():
    game = afoot("net").rolling(to_hit=[5], break_free=[4, 3]).shoot("A3", "B3").turn("B")
    assert "move your crew on foot" not in [decision.task for decision in game.asked]
    assert game["B3"].entangled and not can_act(game, game["B3"])
    game.do(Recover(seat=1))
    assert not game["B3"].entangled and can_act(game, game["B3"])


@pytest.mark.parametrize(("weapon", "saved"), [("frag", True), ("spear-gun", False)])
def test_flak_is_one_better_against_a_blast(weapon, saved):
    game = afoot(weapon).give("B3", "flak").rolling(to_hit=[5], to_wound=[6], save=[6]).shoot("A3", "B3")
    assert (game.seen("hurt")[0].injury == "saved") == saved
