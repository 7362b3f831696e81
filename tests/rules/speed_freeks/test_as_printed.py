"""The printed rule is the default, its benefits are really had, and each departure says so."""

import pytest

from rules.core.engine.setup import Entrant, Ride, Setup
from rules.speed_freeks.phases.driving import PilotingTest
from rules.speed_freeks.phases.repairs_and_fires import Burn
from rules.speed_freeks.phases.rounds import StartRound, StartVroom
from rules.speed_freeks.phases.vroom import AssignVroom, RollVroom
from rules.speed_freeks.scenarios.ground_changes import ScrollIfIdle
from rules.speed_freeks.scenarios.kustom import EarnJob, TakeFreeJob
from rules.speed_freeks.state import KeptCard
from tests.rules.speed_freeks.builder import BOLT, GAME, STAR, STOCK, TARGET, Game, brawl

OURS = "our own datasheets, cards and trails"


def told(game, kind):
    return [event.words(["Ann", "Bob"]) for event in game.told(kind)]


def departures(mode, settings):
    return GAME.departures(Setup(mode=mode, entrants=[Entrant(), Entrant()], settings=settings), STOCK)


@pytest.mark.parametrize(
    ("mode", "by_default", "always"),
    [
        ("brawl", ["quick set-up"], []),
        ("smash", ["quick set-up, where a roll-off's winner attacks"], []),
        ("horizon", ["quick set-up", "idle boards scroll by themselves"], ["ends after 15 rounds"]),
        ("big-race", ["a 1-lap sprint with double Hits", "quick set-up"], ["ends after 15 rounds a lap"]),
    ],
)
def test_defaults_that_depart_are_listed_and_one_switch_turns_them_off(mode, by_default, always):
    assert departures(mode, {}) == [*by_default, *always, OURS]
    assert departures(mode, {"as-printed": "on", "stopping": "allowed"}) == [*always, OURS]


def test_as_printed_lets_the_roll_offs_winner_choose_and_races_three_laps_on_normal_hits():
    assert Game("smash", as_printed="on").options == ["attack", "defend"]
    assert Game("big-race", as_printed="on")["A1"].hits * 2 == Game("big-race")["A1"].hits


def horizon_in_round(number, **settings):
    game = Game("horizon", **settings).only(A1=(30, 5, 0), A2=(5, 11, 0), B1=(40, 16, 0))
    game.state.round = number - 1
    return game.do(StartRound())


@pytest.mark.rule("R-40")
def test_the_stall_breaker_warns_a_round_ahead_and_is_labelled_as_ours():
    assert not horizon_in_round(4).do(ScrollIfIdle()).told("scrolled")
    game = horizon_in_round(5)
    assert "House rule" in told(game, "scroll_threatened")[0]
    assert "House rule" in told(game.do(ScrollIfIdle()), "scrolled")[0]
    assert game["A2"].lost == "scroll"
    assert not game.obeying().do(StartRound()).told("scroll_threatened")


@pytest.mark.rule("R-40")
def test_a_players_scroll_or_the_lobby_calls_off_the_stall_breaker():
    game = horizon_in_round(5).set("B1", pose=(55, 16, 0)).drive("B1", "long")
    assert "House rule" not in told(game, "scrolled")[0]
    assert not game.do(ScrollIfIdle()).told("scrolled")
    assert not horizon_in_round(9, stall_breaker="off").do(ScrollIfIdle()).told("scrolled")


@pytest.mark.rule("SF-CLAN-BLOODAXES")
def test_blood_axes_are_asked_and_advised_by_where_the_enemy_is_heading():
    game = brawl(A1=(9, 9, 0), B1=(20, 9, 180)).mob(0, clan="blood-axes", vroom=6).mob(1, vroom=2)
    game.do(StartVroom()).answer("5,1").obeying()
    assert (game.asked.task, game.asked.default) == ("switch Vroom dice", "A1>A4")


@pytest.mark.rule("SF-KUS-2")
def test_a_campaigns_rewards_are_asked_whatever_the_standing_orders():
    roster = [Ride(sheet="dragsta"), Ride(sheet="warbiker")]
    game = Game(entrants=[Entrant(roster=roster), Entrant()])
    assert game.do(TakeFreeJob(seat=0)).obeying().options == ["A1", "A2"]
    assert game.do(EarnJob(seat=0, draws=2)).obeying().options == ["1", "2", "none"]
    second = game.answer("2").obeying().options[1]
    assert [ride.jobs for ride in game.answer(second).state.mobs[0].roster] == [[], [second]]


OPEN, CORNERED = (10, 16, 0), (42.4, 16, 0)


def stalled(pose):
    """A wall behind it leaves a cornered bike nowhere to reverse to."""
    game = brawl(A2=pose).set("A2", vroom=1).rolling(Vroom=[STAR], Vroom_reroll=[BOLT])
    game.obstacle("X1", 39, 16, "big-pile")
    return game


@pytest.mark.rule("SF-CLAN-SNAKEBITES", "R-42")
def test_snakebites_are_asked_where_a_stall_is_safe_and_a_move_is_not():
    game = stalled(OPEN).mob(0, clan="snakebites").do(RollVroom(vehicle="A2")).obeying()
    assert game["A2"].points == 2
    game = stalled(CORNERED).mob(0, clan="snakebites").do(RollVroom(vehicle="A2")).obeying()
    assert (game.options, game.asked.default) == (["keep", str(STAR)], "keep")
    assert (game.answer("keep").asked, game["A2"].pose) == (None, CORNERED)


@pytest.mark.rule("C-8")
@pytest.mark.parametrize(("job", "stay"), [("red-paint", "keep"), ("boosters", "no")])
def test_no_standing_order_restarts_a_cornered_vehicle(job, stay):
    assert stalled(OPEN).set("A2", jobs=[job]).do(RollVroom(vehicle="A2")).obeying()["A2"].points == 2
    game = stalled(CORNERED).set("A2", jobs=[job]).do(RollVroom(vehicle="A2")).obeying()
    assert game.asked.default == stay


@pytest.mark.rule("R-50")
def test_everyone_has_a_clan_or_nobody_does():
    assert [mob.clan for mob in Game().state.mobs] == [None, None]
    entrants = [Entrant(picks={"clan": "goffs"}), Entrant()]
    game = Game(entrants=entrants, dice={"clan": [6]})
    assert [mob.clan for mob in game.state.mobs] == ["goffs", "snakebites"]
    assert "Bob is dealt **Snakebites**" in told(game, "clan_dealt")[0]
    clan = GAME.seat_settings(Setup(mode="brawl", entrants=entrants), 1, STOCK)[-1]
    assert clan.chosen({}).label == "Dealt at random"


@pytest.mark.rule("SF-SCN-SMASH-7")
def test_in_the_full_set_up_the_defender_places_the_last_obstacles():
    game = Game("smash").only(A1=(30, 10, 0), B1=(5, 5, 0)).rolling(dunes=[1])
    game.state.settings["set-up"] = "full"
    asked = game.drive("A1", "short").obeying().asked
    assert (asked.subject, asked.seat) == ("X5", 1 - game.state.attacker)


@pytest.mark.rule("R-26")
def test_shooting_dice_that_are_lost_are_told():
    game = brawl(A2=(9, 9, 0), A3=(9, 12, 0), B2=(19, 10, 180)).set("B2", damage=5).mob(1, shooting=1)
    game.rolling(attack=[BOLT] * 4).shoot(4).obeying()
    assert told(game, "dice_unused") == ["A2 has no target left, and loses 2 Shooting dice."]
    assert "It takes 1 Shooting die with it." in told(game, "destroyed")[0]
    assert told(brawl().shoot(3), "dice_unused") == ["Ann has no target for 3 Shooting dice."]


@pytest.mark.rule("R-26")
def test_a_second_gun_whose_target_has_gone_says_so():
    game = brawl(B1=(9, 9, 0), A2=(19, 9, 0)).set("A2", damage=5).mob(1, shooting=2)
    game.rolling(attack=[BOLT] * 3).shoot(0).obeying()
    assert told(game, "dice_unused") == ["B1 has no target left, and loses 1 Shooting die."]


@pytest.mark.rule("C-7")
def test_a_jam_falls_on_the_weaker_gun_and_is_told():
    game = brawl(B1=(9, 9, 0), A1=(22, 9, 0)).set("B1", kept=[KeptCard(card="jammed-gun")]).mob(1, shooting=2)
    first, second = told(game.shoot(0).obeying(), "shot")
    assert first.startswith("B1 Rokkit launcha (jammed: 1 die fewer)")
    assert "jammed" not in second


def test_bent_steering_and_surplus_vroom_are_told():
    game = brawl(A2=(9, 9, 0)).set("A2", kept=[KeptCard(card="bent-steering")])
    game.do(PilotingTest(vehicle="A2", modifier=1, struck=[]))
    assert "+2 for its steering" in told(game, "piloted")[0]
    assert "no room for 3" in told(brawl().mob(0, vroom=8).do(AssignVroom(seat=0)), "vroom_assigned")[0]


@pytest.mark.rule("SF-DMG-4")
def test_the_leading_rivals_fire_burns_first():
    game = Game(players=3).mob(2, score=3).rolling(fire=[TARGET])
    game.set("A1", kept=[KeptCard(card=None, by=by, due=True) for by in (None, 1, 2)])
    assert game.do(Burn(vehicle="A1")).asked.default == "C"
