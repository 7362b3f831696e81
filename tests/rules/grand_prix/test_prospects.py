"""What a gear or a route is said to win and risk, against what the dice then do."""

import pytest

from rules.grand_prix.phases.rounds import EndRound, GiveRoutes
from rules.grand_prix.state import Spectator
from tests.rules.grand_prix.builder import GAME, Race, team
from tests.rules.grand_prix.test_planning import on_the_bowl
from tests.rules.scripted import about, rate


@pytest.mark.parametrize("vehicle", [team("marine-bike"), team("jetbike"), team("marine-bike", mechanic=1)])
def test_the_chance_of_a_crash_destroying_it_is_that_of_the_dice(vehicle):
    def table():
        return on_the_bowl(45, 20, 90, vehicle=vehicle, speed=4, gates=0).orders("A", mechanic="survive")

    stakes = table().planner("A").preview("s4").prospect
    assert stakes.mishaps == ("crashes",) and str(stakes).startswith("⚠️") == (stakes.wreck >= 0.25)
    assert rate(table(), lambda game: game.drive(1, A="s4")["A"].lost, 150) == about(stakes.wreck, 150)


def test_the_chance_of_failing_a_turn_is_that_of_the_dice():
    def table():
        return Race(team("marine-bike", skill=1)).put("A", 50, 50, gear=5, speed=6).orders("A", skill="2")

    stakes = table().planner("A").preview("l6").prospect
    assert (stakes.mishaps, stakes.wreck) == (("50% to fail",), pytest.approx(1 / 2 / 36))
    assert rate(table(), lambda game: game.drive(1, A="l6").told("lost_control"), 150) == about(0.5, 150)


def test_rival_fans_and_guns_are_among_a_routes_risks():
    race = Race("jetbike", "buggy").put("A", 20, 40, speed=6).put("B", 50, 40, speed=6)
    race.state.fans = [Spectator(seat=1, fan="marine", at=(26, 45))]
    stakes = race.planner("A").preview("s6").prospect
    assert (stakes.wreck, stakes.attackers, stakes.reachers) == (0, ("B's fans",), ("B",))
    # Two shots, each 2/3 to hit and 1/6 to unsettle, then 1/6 to spin with damage and 11/36 to be destroyed.
    assert stakes.lost == pytest.approx(1 - (1 - 2 / 3 / 6 / 6 * 11 / 36) ** 2)
    assert race.drive(A="s6").run(EndRound()).told("shot")
    assert [(fan.look, fan.spread) for fan in GAME.board.threats(race.view(0), 0).fans] == [
        ("unmoved", 90),
        ("guns", 360),
    ]
    assert [fan.look for fan in GAME.board.reach(race.view(0), "A").fans] == ["guns", "reach"]


@pytest.mark.parametrize(
    "pose", [(30, 17, 0), (36, 19, 5), (50, 17, 10), (70, 18, 50), (66, 41, 180), (22, 38, 240)]
)
def test_no_suggestion_ends_where_every_gear_is_likely_to_crash(pose):
    for one in on_the_bowl(*pose).planner("A").suggest():
        if not one.prospect.mishaps or one.label == "Inside":
            gears = on_the_bowl(*pose).drive(A=one.answer).next_round().asked("A").options
            assert not all("likely to crash" in gear.detail for gear in gears), one.label


def test_a_built_route_that_ends_facing_the_wall_says_so():
    preview = on_the_bowl(45, 16, 90, speed=6, gates=0).planner("A").preview("s6")
    assert "likely to crash next round" in preview.lines[-1] and "every gear" in preview.warning


def test_each_gear_states_its_speed_and_its_risk():
    details = {one.label: one.detail for one in on_the_bowl(50, 14).next_round().asked("A").options}
    assert details["Gear 3"] == '11–26" · 33% to fail turns'
    assert details["Brake to 1"] == '6" · 33% to fail braking'


def test_an_aim_finds_the_nearest_route():
    planner = on_the_bowl(40, 14).put("B", 50, 9, speed=10).planner("A")
    assert on_the_bowl(40, 14).drive(A=planner.aim("to 57,18").answer)["A"].pose[:2] == pytest.approx(
        (57, 18), abs=1
    )
    assert planner.preview(planner.aim("behind b").answer).overlay.marks[0].at[:2] == pytest.approx(
        (57, 9), abs=1
    )
    assert planner.aim("straight 6") is None


def test_the_builders_labels_can_be_typed_and_each_bend_shows_where_it_leads():
    planner, typed = on_the_bowl(40, 14, stopped=True, gear=1, speed=6).planner("A"), ""
    for label in ("Face north-east", "Easy right 3", "Straight 3"):
        [typed] = [one.key for one in planner.completions(typed) if one.key.endswith(label)]
    assert planner.read(typed) == "f45 er3 s3"
    assert planner.read("Keep my heading, straight") == "f0 s6"
    leads = {lead.label: lead.points[-1] for lead in planner.preview("f0 s3").leads.traces}
    assert leads["S"] == pytest.approx((46, 14)) and leads["TL"][1] > leads["L"][1] > 14 > leads["R"][1]


def test_a_route_that_a_rival_has_locked_in_changes_no_advice_or_threat():
    def seen_by_a(route):
        race = Race("jetbike", "buggy").put("A", 20, 40, speed=12).put("B", 26, 43, speed=12)
        view = race.run(GiveRoutes(seats=[0, 1])).answer(B=route).view(0)
        planner = GAME.planner(view, race.asked("A"))
        return (
            planner.suggest(),
            planner.aim("ram B"),
            GAME.board.threats(view, 0),
            GAME.board.reach(view, "B"),
        )

    assert seen_by_a("tight left") == seen_by_a("tight right")


def test_a_spot_off_the_board_is_not_read_as_one_on_it():
    planner = on_the_bowl(40, 14).planner("A")
    assert planner.aim("to -57,18").answer != planner.aim("to 57,18").answer


@pytest.mark.parametrize(("pose", "gear", "speed"), [((36.2, 18.8, 4), 5, 25), ((27.1, 25.3, 330), 6, 28)])
def test_the_surest_way_over_the_line_is_suggested_first(pose, gear, speed):
    first, *_ = on_the_bowl(*pose, gear=gear, speed=speed, gates=4).planner("A").suggest()
    assert (first.prospect.gain, first.prospect.mishaps) == ("🏁 finishes", ())


def test_an_aim_says_by_how_much_it_misses():
    race = Race("jetbike", "buggy").put("A", 20, 40, speed=12).put("B", 40, 40, speed=12)
    aim = GAME.planner(race.run(GiveRoutes(seats=[0, 1])).view(0), race.asked("A")).aim
    assert "misses B by 1" in aim("ram B").note
    assert 'misses 42,40 by 10"**. A starts at 20,40' in aim("to 42,40").note
    assert "misses" not in aim("to 32,40").note
