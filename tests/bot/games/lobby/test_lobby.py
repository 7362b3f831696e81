import asyncio

import discord
import pytest

from bot.games.actions.lobby import limits, seating
from bot.games.store import games
from bot.runtime.host import Caller
from rules.core.model import RefusedError
from tests.club import Club, answer_to, buttons, highlighted, menus, privately

pytestmark = pytest.mark.usefixtures("no_pictures")


async def test_the_highlight_moves_from_join_to_start(club):
    lobby = await club.lobby(club.ann)
    assert [button.label for button in highlighted(lobby)] == ["Join"]
    assert "days" in lobby.content
    assert "needs 2 players" in privately(await club.tap(club.ann, lobby, "Start"))
    await club.tap(club.bob, lobby)
    assert [button.label for button in highlighted(lobby)] == ["Start"]


@pytest.mark.parametrize("label", ["Cancel", "Add a computer", "Options"])
async def test_only_the_creator_runs_the_lobby(club, label):
    lobby = await club.lobby()
    before = lobby.content
    assert "who opened this lobby" in privately(await club.tap(club.bob, lobby, label))
    assert lobby.content == before


async def test_the_thread_opens_with_how_to_win_pinned(club):
    game = await club.game()
    (pinned,) = game.thread.pinned_messages()
    assert "How to win" in pinned.content
    assert list(buttons(pinned)) == ["Board", "My turn", "Replay"]
    assert game.thread.mention in club.channel.history()[0].content
    name = (await game.loaded()).row.name
    assert game.dm(club.ann).content.startswith(
        f"**{name}** · round 1 · split your dice\n-# {game.thread.mention}"
    )
    assert game.dm(club.ann).attachments[0].description


async def test_a_reserved_seat_is_kept(club):
    lobby = await club.lobby(club.ann, mode="smash", opponent=club.bob)
    assert "taken or reserved" in privately(await club.tap(club.cat, lobby, "Join"))
    await club.tap(club.bob, lobby, "Join")
    assert "reserved" not in lobby.content


async def test_the_creator_removes_someone_and_leaves_the_lobby_to_the_next(club):
    lobby = await club.lobby(club.ann, club.bob, club.cat)
    await club.pick(club.ann, answer_to(await club.tap(club.ann, lobby, "Options")), str(club.bob.id))
    await club.tap(club.ann, lobby, "Leave")
    assert "Bob" not in lobby.content
    await club.tap(club.cat, lobby, "Cancel")
    assert "cancelled" in lobby.content
    assert not buttons(lobby)


async def test_a_mob_picked_in_the_lobby_is_the_one_that_plays(club):
    lobby = await club.lobby()
    panel = answer_to(await club.tap(club.bob, lobby, "Mob"))
    wagon, clan = (menu.options[-1] for menu in menus(panel))
    assert wagon.description
    assert clan.description
    await club.set(club.bob, await club.set(club.bob, panel, "wagon", wagon.value), "clan", clan.value)
    game = await club.start(lobby, club.ann, club.bob)
    sheet = privately(await club.cat.slash(game.thread, "board", vehicle=" b1"))
    assert wagon.label.removeprefix("Wagon: ") in sheet
    assert clan.label.removeprefix("Clan: ") in sheet


async def test_house_rules_show_at_the_top_and_can_be_the_servers_default(club):
    lobby = await club.lobby(club.admin, club.bob, options={"whole-mob": "on"})
    await club.tap(
        club.admin,
        answer_to(await club.tap(club.admin, lobby, "Options")),
        "Make these house rules the default",
    )
    game = await club.game()
    assert "House rule" in game.thread.pinned_messages()[0].content
    assert "House rule" not in (await Club(club.env, "Elsewhere").lobby()).content


@pytest.mark.parametrize(("pace", "whole_mob"), [("24", "on"), ("live", "off")])
async def test_slow_games_of_three_move_a_whole_mob_at_once(club, pace, whole_mob):
    game = await club.game(club.ann, club.bob, club.cat, pace=pace)
    assert (await game.loaded()).row.settings["whole-mob"] == whole_mob


@pytest.mark.parametrize("typed", ["BRAWL", " The Big Brawl ", "big brawl"])
async def test_a_mode_is_read_as_typed(club, typed):
    assert "Big Brawl" in (await club.lobby(club.ann, mode=typed)).content


async def test_an_unknown_mode_lists_the_real_ones(club):
    assert "`big-race`" in privately(await club.ann.slash(club.channel, "game new", mode="chess"))
    offered = await club.ann.autocomplete(club.channel, "game new", "mode", "")
    assert {"brawl", "smash", "horizon", "big-race", "random"} <= {choice["value"] for choice in offered}


async def test_a_missing_permission_is_named_before_a_game_starts(club):
    no_threads = {
        club.guild.default_role: discord.PermissionOverwrite(create_public_threads=False, attach_files=False)
    }
    channel = club.guild.create_text_channel("strict", overwrites=no_threads)
    refusal = privately(await club.ann.slash(channel, "game new", mode="brawl"))
    assert "Create Public Threads" in refusal
    assert "Attach Files" in refusal


async def test_a_lobby_asked_for_in_a_thread_opens_in_its_channel(club):
    game = await club.game()
    assert club.channel.mention in privately(await club.cat.slash(game.thread, "game new", mode="brawl"))
    assert "**A** Cat" in club.channel.history()[-1].content


async def test_open_lobbies_are_limited(club):
    for _ in range(limits.LOBBIES_A_PERSON):
        await club.lobby(club.ann)
    assert "the limit" in privately(await club.ann.slash(club.channel, "game new", mode="brawl"))


async def test_joins_at_the_same_moment_fill_one_seat(club):
    """simcord refuses simultaneous actions, so these go to the use case."""
    await club.lobby(club.ann, mode="smash")
    callers = [Caller(m.id, m.name, club.guild.id, club.channel.id) for m in (club.bob, club.bob, club.cat)]
    tries = await asyncio.gather(*(seating.join(club.host, c, 1) for c in callers), return_exceptions=True)
    assert [isinstance(result, RefusedError) for result in tries] == [False, True, True]
    assert [seat.user_id for seat in await games.seats(club.host.db.read, 1)] == [club.ann.id, club.bob.id]


async def test_the_list_shows_only_this_servers_games(club):
    game = await club.game()
    elsewhere = Club(club.env, "Elsewhere")
    assert game.thread.mention in privately(await club.cat.slash(club.channel, "game list"))
    assert "No game is open" in privately(await elsewhere.ann.slash(elsewhere.channel, "game list"))


async def test_a_games_title_finds_its_modes_and_paperwork_is_no_mode(club):
    assert "The Big Brawl" in (await club.lobby(club.ann, mode="Speed Freeks")).content
    offered = await club.ann.autocomplete(club.channel, "game new", "mode", "freeks")
    assert "smash" in [choice["value"] for choice in offered]
    assert "Pick one of" in privately(await club.ann.slash(club.channel, "game new", mode="post-game"))


async def test_a_game_against_the_computer_is_timed_in_minutes_until_someone_joins(club):
    lobby = await club.lobby(club.ann, computers=1)
    assert "minutes" in lobby.content
    assert "Join it first" in privately(await club.tap(club.bob, lobby, "Mob"))
    await club.tap(club.bob, lobby, "Join")
    assert "days" in lobby.content


async def test_a_datasheet_is_found_by_a_name_that_only_it_has(club):
    game = await club.game()
    assert "**B1 " in privately(await club.ann.slash(game.thread, "board", vehicle="shokk jump"))
    assert "A2, B2." in privately(await club.ann.slash(game.thread, "board", vehicle="boss nob"))
