"""Departures from print: told, turned off, and off by default."""

import pytest

from rules.core.engine.setup import Entrant, Setup
from rules.registry import GAMES
from tests.bot.campaigns.league import League
from tests.club import Club, answer_to, menus


def departures(message):
    [line] = [line for line in message.content.splitlines() if line.startswith("📖")]
    return line


@pytest.mark.parametrize(
    ("game", "settings", "told"),
    [
        ("grand-prix", {}, ["1 lap, not 2", "orders at once and in secret", "the bot steers after a mishap"]),
        ("pit-race", {}, []),
        (
            "pit-race",
            {"exploding-shafts": "on", "beasts": "jabberz"},
            ["beasts on the track", "Gammy Shafts can explode"],
        ),
        ("rolling-road", {}, ["the bot deploys both sides"]),
    ],
)
def test_each_race_names_its_departures_and_as_printed_leaves_only_the_fixed_ones(game, settings, told):
    game, content = GAMES[game], GAMES[game].stock()
    setup = Setup(mode=game.key, entrants=[Entrant(), Entrant()], settings=settings)
    fixed = game.fixed_departures(setup, content)
    assert game.departures(game.settle(setup, content), content) == told + fixed
    setup.settings["as-printed"] = "on"
    assert game.departures(game.settle(setup, content), content) == fixed


async def test_the_lobby_and_the_thread_list_default_departures(club):
    lobby = await club.lobby(mode="grand-prix")
    line = departures(lobby)
    assert line.startswith("📖 Not as printed: 1 lap, not 2; ")
    game = await club.start(lobby, club.ann, club.bob)
    assert departures(game.thread.pinned_messages()[0]) == line


async def test_the_switch_turns_them_off_and_can_be_the_servers_default(club):
    lobby = await club.lobby(club.admin, club.bob, mode="grand-prix", options={"as-printed": "on"})
    panel = answer_to(await club.tap(club.admin, lobby, "Options"))
    laps = menus(answer_to(await club.tap(club.admin, panel, "Set-up")))[0]
    assert [option.value for option in laps.options] == ["2"]
    await club.tap(
        club.admin, answer_to(await club.tap(club.admin, panel, "Back")), "Make these house rules the default"
    )

    game = await club.game(mode="rolling-road")
    assert departures(game.thread.pinned_messages()[0]).startswith("📖 As printed, except: our terrain")
    assert (await game.loaded()).state.owed()[0].task == "pick a zone"
    assert "Not as printed" in (await Club(club.env, "Elsewhere").lobby(mode="rolling-road")).content


async def test_a_ladder_can_make_it_the_default(club):
    await League.started(club, club.ann, club.bob, settings={"as-printed": "on"})
    assert departures(await club.lobby(club.ann, mode="grand-prix")).startswith("📖 As printed")


@pytest.mark.parametrize(("before_the_start", "laps"), [(True, "2"), (False, "1")])
async def test_a_seasons_default_does_not_overrule_a_calendar_that_is_drawn(club, before_the_start, laps):
    printed = {"as-printed": "on"}
    league = await League.started(
        club, club.ann, club.bob, kind="season", settings=printed if before_the_start else {}
    )
    await league.set({} if before_the_start else printed)
    settings = (await (await league.play(club.ann, club.bob)).loaded()).state.settings
    assert (settings["laps"], settings["as-printed"]) == (laps, "on" if before_the_start else "off")
