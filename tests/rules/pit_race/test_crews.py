"""What a roster hands to a race, and what comes back."""

import pytest

from rules.core.carry.crews import Arm, Blame, Casualty
from rules.core.model import RefusedError
from rules.mobs.content.model import Content as MobContent
from rules.pit_race.muster import stock_crew
from rules.pit_race.phases.ending import Ending, finish
from rules.pit_race.phases.turns import Recover
from tests.rules.pit_race.builder import FAIL, GAME, STOCK, race


def aftermath(game):
    finish(game, Ending.LIMIT)
    return game.state.outcome.aftermath


@pytest.mark.rule("PIT-3", "PIT-H6")
def test_riders_without_a_seat_join_the_pit_crew_and_borrowed_grots_make_it_three():
    crew = stock_crew("trukk", STOCK).model_copy(update={"pit": []})
    crew.vehicle.type = "trak"
    game = race(crew, "trukk")
    assert [body.fighter.name for body in game.state.pit_crew(0)] == ["Nob", "Boy 2", "Grot"]
    game.rolling(to_wound=[6], injury=[6]).hit("A5")
    home = aftermath(game)
    assert (home.crews[0].fielded, home.crews[0].casualties, home.harms) == (["1", "2", "3", "4"], [], [])


def test_unknown_gear_does_nothing_and_an_unknown_vehicle_is_refused():
    crew = stock_crew("trukk", STOCK)
    crew.vehicle.gun, crew.riders[2].weapons, crew.riders[2].traits = (
        Arm(key="zap"),
        [Arm(key="zap")],
        ["zap"],
    )
    game = race(crew, "trukk").put(B=(18, 10, 0)).answering("pick a target", None).turn("A")
    assert [event.who.name for event in game.seen("shot")] == ["Boy 2"] and GAME.datasheets(game.view(None))
    crew.vehicle.type = "battlewagon"
    with pytest.raises(RefusedError, match="not a kind of vehicle"):
        race(crew, "trukk")


@pytest.mark.rule("PIT-H7", "MOB-10")
def test_each_wound_is_recorded_with_what_the_three_methods_of_experience_need():
    game = (
        race()
        .put(B4=(20, 10))
        .rolling(to_hit=[4] * 4, sustained_fire=[3, 3], to_wound=[6] * 4, injury=[3, 3, 6])
    )
    home = aftermath(game.shoot("A2", "B4"))
    by = Blame(seat=0, fighter="2", weapon="eavy-shoota")
    assert all((harm.by, harm.seat, harm.victim) == (by, 1, "4") for harm in home.harms)
    assert [(h.already_down, h.finished, h.overkill) for h in home.harms] == [
        (False, False, False), (True, False, False), (True, True, False), (False, False, True),
    ]  # fmt: skip
    assert home.crews[1].casualties == [Casualty(fighter="4", state="out", by=by)]


@pytest.mark.rule("PIT-H7", "MOB-10")
def test_whoever_downed_a_warrior_is_blamed_if_he_never_gets_up():
    game = (
        race()
        .rolling(to_wound=[6, 6], injury=[3, 3], recovery=[6, 3])
        .hit("A3")
        .hit("A4")
        .do(Recover(seat=0))
    )
    home = aftermath(game)
    assert [(one.state, one.by.fighter) for one in home.crews[0].casualties] == [("out", "2"), ("down", "2")]
    assert [harm.finished for harm in home.harms] == [True, False]


@pytest.mark.rule("PIT-H7", "MOB-31")
def test_a_deliberate_ram_credits_both_drivers_and_accidents_nobody():
    game = race().put(B=(18, 10, 0)).rolling(location=[4], damage_table=[6]).drive("A", "12")
    home = aftermath(game)
    assert [(harm.by.seat, harm.vehicle, harm.finished) for harm in home.harms] == [
        (0, True, True),
        (1, True, False),
    ]
    assert (home.crews[1].vehicle_state, home.crews[1].wrecked_by.fighter) == ("wrecked", "1")
    forced = (
        race().put(B=(18, 10, 0)).rolling(thrust=FAIL, location=[4], damage_table=[4]).drive("A", "/L5 12")
    )
    home = aftermath(forced.put(A=(36, 14, 90)).drive("A", "/12"))
    assert not home.harms and home.crews[1].vehicle_state == "immobilised"


def test_the_report_counts_the_beasts():
    assert aftermath(race(beasts="skratchers")).beasts == {"skratchers": 5}


def test_all_that_a_stock_campaign_brings_acts_in_a_race_but_for_what_the_rulebook_lists():
    mobs = MobContent.stock()
    brought = {
        *mobs.vehicles,
        *mobs.gear,
        *(key for key, skill in mobs.skills.items() if not skill.between_games),
    }
    assert brought - set(GAME.effects(STOCK)) == {"wez-orks"}
    assert set(mobs.beasts) == set(STOCK.beasts)
    assert "We'z Orks!" in GAME.rulebook.rule("PIT-H8").text


@pytest.mark.rule("PIT-H7")
def test_a_driver_who_is_down_earns_nothing_from_being_rammed():
    game = race().put(B=(18, 10, 0)).set("B1", state="down").drive("A", "12")
    assert [harm.by.seat for harm in aftermath(game).harms] == [0]


@pytest.mark.rule("PIT-H7", "MOB-31")
def test_hurting_a_friend_earns_nothing():
    game = race().rolling(to_wound=[6]).hit("A3", by="A2")
    assert game["A3"].flesh_wounds == 1 and not aftermath(game).harms
