"""What lasts from turn to turn, and what standing orders must not give up."""

import pytest

from rules.core.engine.decisions import Plan
from rules.rolling_road import forces
from rules.rolling_road.phases.assault import StartAssaults
from rules.rolling_road.phases.driving import StartMoves
from rules.rolling_road.phases.shooting import StartShooting
from rules.rolling_road.planning.building import hires_in
from rules.rolling_road.position import shape_of
from tests.rules.rolling_road.builder import STOCK, Game, Road
from tests.rules.rolling_road.test_combat import alongside


def planned(game, plan):
    return game.run(StartMoves(), StartShooting(), StartAssaults()).answer(plan).obeying()


@pytest.mark.rule("ROAD-7")
def test_a_unit_that_went_flat_out_shoots_again_in_its_next_turn():
    game = Road().unit("A1", "buggy", 20).unit("B1", "buggy", 30, 40)
    game.shoot("A1 flat").answer("A1 ahead")
    assert (game.x("A1"), game.told("shot")) == (21, [])
    assert len(game.next_turn().next_turn().shoot("A1 B1").told("shot")) == 1


@pytest.mark.rule("ROAD-7")
def test_a_plan_to_shoot_that_finds_no_target_offers_flat_out_instead():
    game = planned(Road().unit("A1", "warbikers", 10).unit("B1", "buggy", 60), "A1 ahead; A1-guns best")
    assert "A1 found nothing to shoot at" in game.asked.hint
    assert game.answer().obeying().x("A1") == 12
    held = planned(Road().unit("A1", "warbikers", 10).unit("B1", "buggy", 60), "A1 ahead; A1-guns hold")
    assert (held.state.owed(), held.x("A1")) == ([], 11)


@pytest.mark.rule("ROAD-9")
@pytest.mark.parametrize(("intent", "x"), [("auto", 12), ("Move on", 12), ("Stay put", 11)])
def test_an_eldar_jetbike_takes_its_assault_move_unless_told_to_stay(intent, x):
    game = Road().unit("A1", "windriders", 10).unit("B1", "buggy", 60)
    assert planned(game, f"A1 ahead; A1-guns hold; A1-assault {intent}").x("A1") == x


@pytest.mark.rule("ROAD-17")
def test_of_a_whole_unit_only_one_model_attacks_a_vehicle_in_each_turn():
    game = alongside(theirs="rhino").rolling(leap=[4, 4]).assault("A6 B1")
    assert [len(game.dice("to hit")), len(game.assault("A6 B1").dice("to hit"))] == [3, 6]


@pytest.mark.rule("ROAD-20")
def test_a_boarding_fight_goes_on_in_the_other_sides_turn_until_it_drives_off():
    game = alongside(defenders="boyz").rolling(dangerous_terrain=[2] * 10, leap=[2]).assault("A6 B1")
    assert len(game.next_turn().assault().told("fought")) == 2
    assert len(game.move("B1 left", 3).assault().told("fought")) == 2


@pytest.mark.rule("ROAD-B6")
def test_overwatch_is_once_a_turn_and_comes_back():
    game = Road().unit("A1", "warbikers", 20).unit("A2", "warbikers", 26, 31).unit("B1", "warbikers", 26)
    assert len(game.assault("A1 B1; A2 B1").told("shot")) == 1
    assert len(game.next_turn().next_turn().assault("A1 B1").told("shot")) == 2


@pytest.mark.rule("ROAD-B7")
def test_a_rammer_has_its_full_skill_back_in_its_next_turn():
    game = Road().unit("A1", "rhino", 20, rammed=True).unit("B1", "buggy", 30)
    assert game.rolling(to_hit=[5, 5]).shoot("A1 B1").told("shot")[-1].hits == 0
    assert game.next_turn().next_turn().rolling(to_hit=[5, 5]).shoot("A1 B1").told("shot")[-1].hits == 2


@pytest.mark.rule("ROAD-R1")
def test_as_printed_the_winner_picks_a_side_of_the_lengthwise_line():
    game = Game(as_printed="on").answer("Right").answer().answer()
    assert all(shape_of(game, unit).bounds()[3] <= 18 for unit in game.state.on_table(0))
    assert all(shape_of(game, unit).bounds()[1] >= 30 for unit in game.state.on_table(1))


def trimmed(changes):
    game = Game(("build:orks", "marines"))
    drafter = game.drafter()
    picks = drafter.picks(changes)
    assert drafter.review(picks).fault
    mended = drafter.mended(picks)
    assert game.answer(Plan.write(mended)).state.sides[0].hires == list(hires_in(mended).values())
    return hires_in(mended)


@pytest.mark.rule("ROAD-B1")
def test_a_force_over_its_points_is_trimmed_around_what_the_player_added():
    hires = trimmed("8 warbikers; 8-models 8")
    assert hires["8"].models == 8 and hires["1"].sheet == "boyz"
    assert 370 < forces.cost(STOCK, *hires.values()) <= 400


def test_a_trimmed_force_keeps_room_for_troops_and_is_given_some_if_it_has_none():
    assert trimmed("8 warbikers; 8-models 12; 9 warbikers; 9-models 12")["8"].models == 12
    assert [hire.sheet for hire in trimmed("1 none; 2 none").values()].count("boyz") == 1


def test_changing_an_entrys_unit_keeps_the_upgrades_that_still_fit():
    drafter = Game(("build:orks", "marines")).drafter()
    [rokkit] = [key for key, upgrade in STOCK.upgrades.items() if upgrade.gun and "buggy" in upgrade.fits]
    picks = drafter.picks(f"8 buggy; 8-upgrades red-paint+{rokkit}; 8 boyz/trukk")
    assert "red-paint" in hires_in(picks)["8"].upgrades
