"""What a route is said to win and risk, against what the dice then do."""

import pytest
from pytest import approx

from rules.core.model import IllegalAnswerError
from rules.pit_race.notation import parse
from rules.pit_race.phases.shooting import Shoot
from rules.pit_race.planning import danger
from rules.pit_race.planning.forecast import Forecast
from tests.rules.pit_race.builder import GAME, STOCK, race
from tests.rules.scripted import about, rate

FRAGILE = STOCK.model_copy(
    update={"damage": {location: [("crippled",), ("crippled",), (), (), (), ()] for location in STOCK.damage}}
)
"""A third of damage rolls cripple, so that a few hundred trials can tell a wrong figure."""


def shown(game, route):
    return game.planner().preview(route).prospect


@pytest.mark.parametrize(
    ("places", "route"),
    [
        ({"A": (36, 8, 90)}, "1/R45 6"),
        ({"A": (36, 10, 90)}, "1/3"),
        ({"A": (20, 10, 0), "B": (30, 10, 180)}, "12"),
    ],
    ids=["a failed steer", "a thruster buster", "a head-on ram"],
)
def test_the_chance_of_a_wreck_is_that_of_the_dice(places, route):
    def table():
        return race(content=FRAGILE).put(**places)

    wreck = shown(table(), route).wreck
    assert wreck > 0.02
    assert rate(table(), lambda game: game.drive("A", route)["A"].out, 150) == about(wreck, 150)


def test_the_chance_of_being_shot_to_pieces_is_that_of_the_dice():
    def table():
        return race(content=FRAGILE).put(A=(22, 10, 0), B=(30, 5, 0)).answering("pick a target", None)

    stakes = shown(table().put(A=(10, 10, 0)), "12")
    assert (stakes.wreck, stakes.attackers) == (0, ("B",))
    assert rate(table(), lambda game: game.do(Shoot(seat=1))["A"].out, 150) == about(stakes.lost, 150)


def test_a_route_to_shelter_counts_the_guns_that_bear_on_where_a_thrust_may_fail():
    def table():
        return race(content=FRAGILE).put(A=(58, 12, 90), B=(40, 5, 0)).answering("pick a target", None)

    route, game = "3/12/L45 12/L45 12", table()
    forecast = Forecast(game.view(0), game["A"], parse(route))
    assert not danger.under_fire(forecast.after, forecast.after.state.cars[0])[1]
    stakes = shown(table(), route)
    assert stakes.lost > stakes.wreck + 0.05
    lost = rate(table(), lambda game: game.drive("A", route).do(Shoot(seat=1))["A"].out, 150)
    assert lost == about(stakes.lost, 150)


def test_a_route_names_who_could_ram_it_and_one_out_of_sight_is_safe():
    assert str(shown(race(), "12")) == '12" · safe'
    assert shown(race().put(B=(12, 5, 0)), "12").reachers == ("B",)
    assert shown(race().put(B=(12, 5, 180)), "12").reachers == ()


@pytest.mark.parametrize("spot", [(16, 10), (20, 10.5), (30, 12)])
def test_no_suggestion_runs_over_a_fallen_rider(spot):
    def table():
        return race().put(A3=spot).set("A3", state="down")

    offered = table().planner().suggest()
    assert offered[0].mark.at[0] > 25
    assert not any(table().drive("A", one.answer).seen("run-over") for one in offered)
    assert "your own rider" in table().put(A3=(16, 10)).planner().preview("12").warning


def test_each_thrust_and_stopping_state_their_gain_and_risk():
    asked = race().put(A=(36, 8, 90)).drive("A", "1/R45 6").asked[1]
    assert asked.options[0].detail.startswith('58% to go 6" · 17% damage')
    assert asked.options[1].detail == "no move · safe"


def test_suggestions_have_their_own_names_and_paths():
    offered = race().put(A=(26, 10, 0), B=(35, 11, 0)).planner().suggest()
    assert len({one.label for one in offered}) == len(offered) >= 4
    assert all(one.trace.points[-1] == one.mark.at[:2] and one.detail == str(one.prospect) for one in offered)


def test_an_aim_finds_the_nearest_route():
    def table():
        return race().put(A=(26, 10, 0), B=(35, 11, 0))

    aim = table().planner().aim
    assert table().drive("A", aim("Ram b").answer).seen("collided")
    assert table().turn("A", aim("behind B").answer)["A"].drafting
    assert table().drive("A", aim("to 33, 5").answer)["A"].pose[:2] == approx((33, 5), abs=1)
    assert aim("12 thrust 6") is None
    with pytest.raises(IllegalAnswerError, match="C is not a rival"):
        aim("ram C")
    game = race().put(A=(28, 36, 180)).set("A", passed=7)
    assert game.drive("A", game.planner().aim("pit").answer).seen("pitted")


def test_the_builders_labels_can_be_typed_and_each_piece_shows_where_it_leads():
    planner, typed = race().planner(), ""
    for label in ("Left 30°", 'Ahead 3"', "Thrust", 'Ahead 12"'):
        [typed] = [one.key for one in planner.completions(typed) if one.key.endswith(label)]
    assert planner.read(typed) == "L30 3/12"
    leads = {lead.label: lead.points[-1] for lead in planner.preview("3").leads.traces}
    assert leads['9"'] == approx((22, 10)) and leads["L45"][1] > 10 > leads["R45"][1]


def test_threats_are_the_rivals_guns_and_the_board_in_words_has_the_fuel():
    game = race("trukk", "bike")
    [fan] = GAME.board.threats(game.view(0), 0).fans
    assert (fan.look, fan.seat, fan.spread, fan.radius) == ("unmoved", 1, 90, 19.25)
    assert GAME.board.threats(game.set("B", halted=True).view(0), 0).fans[0].look == "guns"
    assert [fan.radius for fan in GAME.board.reach(game.view(0), "A").fans if fan.look == "reach"] == [12, 48]
    assert "fuel 0/4" in " ".join(GAME.describe(game.set("A", dry=True).view(None), "AB"))


def test_a_rival_that_could_drive_into_range_is_named():
    def reachers(heading):
        return shown(race("trukk", "bike").put(A=(38, 10, 0), B=(22, 8, heading)), "12").reachers

    assert (reachers(0), reachers(180)) == (("B",), ())


def test_a_thrust_that_is_likely_to_wreck_it_is_not_green_but_the_order_to_push_on_still_makes_it():
    deadly = STOCK.model_copy(update={"damage": {location: [("crippled",)] * 6 for location in STOCK.damage}})
    game = race(content=deadly).put(A=(36, 8, 90)).drive("A", "1/12")
    push = game.asked[1]
    assert push.options[0].detail.startswith("⚠️") and push.default == "no"
    assert GAME.obey(game.view(0), push, {"push": "auto"}) == "thrust"


def test_a_piece_that_is_half_typed_is_finished():
    completions = race().planner().completions
    assert [one.key for one in completions("6, lef")] == ["6, Left 45°", "6, Left 30°", "6, Left 15°"]
    assert completions("nonsense") == []


def test_one_hemmed_in_by_its_own_rider_is_told_that_it_stays_and_shown_the_way_on():
    game = race().put(A=(24.15, 32.58, 225), A3=(22.91, 33.82)).set("A3", state="down").set("A", passed=3)
    stay, onward, *_ = game.planner().suggest()
    assert (stay.label, onward.label) == ("Stay put", "Drive on")
    assert "runs over your rider" in onward.detail


def test_a_spot_just_behind_is_reached_by_a_crawl():
    assert race().put(A=(26, 10, 0)).planner().aim("to 23,10").answer.startswith("c")


@pytest.mark.parametrize("pose", [(24.6, 12.6, -20), (25.5, 7.1, -60)])
def test_a_sure_win_is_suggested_before_one_that_takes_a_thrust(pose):
    first, *_ = race(laps="1").put(A=pose).set("A", passed=4).planner().suggest()
    assert (first.label, first.prospect.gain) == ("For the win", "wins")


def test_an_aim_says_by_how_much_it_misses():
    aim = race().put(A=(26, 10, 0), B=(36, 10, 0)).planner().aim
    assert "misses" not in aim("ram B").note
    assert "A starts at 26,10" in aim("to 300,10").note
    assert "misses 300,10 by 2" in aim("to 300,10").note
    assert "misses B by" in race().put(A=(26, 10, 0), B=(30, 38, 180)).planner().aim("ram B").note
