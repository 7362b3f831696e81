"""A lobby's pings, /game find, the role that hears of lobbies, and /game list."""

import discord
import pytest

from bot.games.actions.lobby import visibility
from bot.games.actions.lobby.visibility import LONGEST_UNSEEN
from bot.games.store import games
from bot.runtime import sweep
from bot.screens.screen import Menu, Screen
from rules.core.engine.decisions import Option
from tests.bot.campaigns.league import League
from tests.bot.mobs.mob_league import MobLeague
from tests.club import DAY, HOUR, Club, answer_to, buttons, menus, privately

pytestmark = pytest.mark.usefixtures("no_pictures")


@pytest.fixture(autouse=True)
def _daily_heartbeat(monkeypatch):
    monkeypatch.setattr(sweep, "HEARTBEAT", DAY)


async def find(club, member, **options):
    return answer_to(await member.slash(club.channel, "game find", **{"mode": "brawl"} | options))


def staff_channel(club):
    staff = club.guild.create_role("Staff")
    hidden = {
        club.guild.default_role: discord.PermissionOverwrite(view_channel=False),
        staff: discord.PermissionOverwrite(view_channel=True),
        club.env.bot.user: discord.PermissionOverwrite(view_channel=True),
    }
    return club.guild.create_text_channel("staff", overwrites=hidden), staff


async def old_menu(club, custom_id, value):
    screen = Screen("Options", [[Menu(custom_id, "Pick", [Option(key=value, label=value)])]])
    await club.env.bot.channels.send(club.channel.id, screen, len(club.channel.history()))
    return club.channel.last_message


async def test_the_creator_is_pinged_once_and_after_an_hour_anyone_seated_can_start(club):
    lobby = await club.lobby()
    for label in ("Leave", "Join"):
        await club.tap(club.bob, lobby, label)
    assert club.pings("can start, with Bob") == [{club.ann.id}]
    await club.env.advance_time(HOUR - 120)
    assert "Ann, who opened this lobby, starts it" in privately(await club.tap(club.bob, lobby, "Start"))
    await club.env.advance_time(120)
    assert "Join it first" in privately(await club.tap(club.cat, lobby, "Start"))
    await club.tap(club.bob, lobby, "Start")
    assert "Under way" in lobby.content


async def test_anyone_seated_starts_a_full_lobby(club):
    lobby = await club.lobby(mode="smash")
    await club.tap(club.bob, club.channel.last_message, "Start")
    assert "Under way" in lobby.content
    assert not buttons(club.channel.last_message)


async def test_only_an_invitation_mentions_anyone(club):
    lobby = await club.lobby(club.ann, opponent=club.bob)
    assert club.pings("has kept you a seat") == [{club.bob.id}]
    await club.tap(club.cat, lobby, "Join")
    assert "<@" not in lobby.content


async def test_its_players_hear_a_day_before_it_expires_and_can_keep_it(club):
    lobby = await club.lobby()
    await club.env.advance_time(2 * DAY + 60)
    assert club.pings("expires") == [{club.ann.id, club.bob.id}]
    await club.tap(club.bob, club.channel.last_message, "Keep it open")
    await club.env.advance_time(3 * DAY - HOUR)
    assert "It expires" in lobby.content
    await club.env.advance_time(2 * HOUR)
    assert "expired" in lobby.content
    assert not any(map(buttons, club.channel.history()))


async def test_find_pairs_by_mode_pace_and_server_and_pings_both(club):
    elsewhere = Club(club.env, "Elsewhere")
    await find(elsewhere, elsewhere.ann)
    await find(club, club.cat, pace="48")
    await find(club, club.dan, mode="smash")
    for _ in range(2):
        assert "You are waiting" in (await find(club, club.ann)).content
    assert (len(club.channel.history()), club.channel.threads) == (3, [])
    assert "Your opponent is Ann" in (await find(club, club.bob, mode="The Big Brawl")).content
    assert club.pings("You have an opponent") == [{club.ann.id, club.bob.id}]
    assert (await club.playing().loaded()).names == ["Ann", "Bob"]
    assert club.playing().thread.mention in club.channel.last_message.content


async def test_a_wait_can_be_left_and_expires(club):
    assert "no longer waiting" in privately(
        await club.tap(club.ann, await find(club, club.ann), "Stop waiting")
    )
    assert "You are waiting" in (await find(club, club.bob)).content
    await club.env.advance_time(3 * DAY + 60)
    assert club.pings("unless someone joins") == [{club.bob.id}]
    assert "You are waiting" in (await find(club, club.cat)).content


@pytest.mark.parametrize("by_button", [True, False])
async def test_a_live_wait_is_short_and_asks_whoever_has_been_quiet(club, by_button):
    await find(club, club.cat, pace="live")
    await club.env.advance_time(31 * 60)
    assert "You are waiting" in (await find(club, club.ann, pace="live")).content
    await club.env.advance_time(15 * 60)
    assert "once you are both here" in (await find(club, club.bob, pace="live")).content
    assert not club.channel.threads
    await (
        club.tap(club.ann, club.channel.last_message, "I am here")
        if by_button
        else find(club, club.ann, pace="live")
    )
    assert club.pings("You have an opponent") == [{club.ann.id, club.bob.id}]


async def test_someone_who_deletes_their_data_waits_no_longer(club):
    await find(club, club.ann)
    await club.tap(club.ann, answer_to(await club.ann.slash(club.channel, "me delete")), "Delete my data")
    assert "You are waiting" in (await find(club, club.bob)).content


async def test_the_role_hears_of_open_lobbies_once_an_hour(club):
    role = club.guild.create_role("Racers", mentionable=True)
    await club.admin.slash(club.channel, "setup", lobbies_role=role)
    await club.lobby(club.dan, opponent=club.cat)
    lobby = await club.lobby(club.ann)
    await club.tap(club.bob, club.channel.last_message, "Join")
    assert "**B** Bob" in lobby.content
    await club.lobby(club.cat)
    assert club.pings("wants a game") == [{role.id}]
    await club.env.advance_time(HOUR)
    await find(club, club.cat)
    assert club.pings("wants a game") == [{role.id}] * 2


async def test_the_list_gives_host_pace_and_free_seats_with_join(club):
    await club.lobby(club.cat, club.dan, mode="smash")
    lobby = await club.lobby(club.ann, pace="48")
    listed = answer_to(await club.bob.slash(club.channel, "game list"))
    assert "48 hours a go · hosted by Ann · 3 seats free" in listed.content
    assert "hosted by Cat · no seat free" in listed.content
    (join,) = buttons(listed)
    assert "You have a seat" in privately(await club.tap(club.bob, listed, join))
    assert "**B** Bob" in lobby.content


async def test_options_opens_with_three_and_the_lobby_turns_dms_off(club):
    lobby = await club.lobby()
    panel = answer_to(await club.tap(club.ann, lobby, "Options"))
    assert [menu.placeholder for menu in menus(panel)] == ["Pace", "Ranked", "As printed", "Remove a player"]
    assert "house rule)" not in panel.content
    assert "house rule)" in privately(await club.tap(club.ann, panel, "Rulings"))

    assert "Secret choices come by DM" in lobby.content
    await club.set(club.bob, answer_to(await club.tap(club.bob, lobby, "DMs")), "dms", "off")
    await club.start(lobby, club.ann, club.bob)
    assert [len(one.user.dm_channel.history()) for one in (club.ann, club.bob)] == [1, 0]


async def test_a_ranked_lobby_whose_message_is_deleted_is_posted_again(club):
    league = await League.started(club, club.ann, club.bob)
    await club.tap(club.bob, await league.challenge(club.ann, club.bob), "Accept")
    moderator = club.member(
        "Mod", club.guild.create_role("Mods", permissions=discord.Permissions(manage_messages=True))
    )
    await moderator.delete(league.said("🏅 Ranked")[-1])
    await league.challenge(club.ann, club.bob)
    (lobby,) = league.said("🏅 Ranked")
    await moderator.delete(lobby)
    await club.env.advance_time(120)
    (lobby,) = league.said("🏅 Ranked")
    await club.tap(club.ann, lobby, "Start")
    assert "Under way" in league.now(lobby).content


async def test_an_old_lobby_whose_message_is_deleted_is_back_within_the_hour(club, monkeypatch):
    monkeypatch.setattr(visibility, "LONGEST_UNSEEN", LONGEST_UNSEEN)
    mods = club.guild.create_role("Mods", permissions=discord.Permissions(manage_messages=True))
    lobby = await club.lobby(club.ann)
    await club.env.advance_time(5 * HOUR)
    await club.member("Mod", mods).delete(lobby.message)
    await club.env.advance_time(HOUR + 60)
    (lobby,) = club.channel.history()
    assert "Join" in buttons(lobby)


async def test_someone_who_must_wait_is_offered_the_open_lobbies_of_that_mode(club):
    await club.lobby(club.cat, mode="smash")
    lobby = await club.lobby(club.ann, pace="48")
    waiting = await find(club, club.bob)
    assert "48 hours a go · hosted by Ann" in waiting.content
    _, join = buttons(waiting)
    await club.tap(club.bob, waiting, join)
    assert "**B** Bob" in lobby.content


async def test_a_wait_from_before_the_ladder_starts_at_once_and_is_ranked(club):
    await find(club, club.ann)
    wait = club.channel.last_message
    assert "Ranked if both players are on a ladder" in wait.content
    league = await League.started(club, club.ann, club.bob)
    await club.tap(club.bob, wait, "Join")
    assert (await club.playing().loaded()).row.campaign_id == league.id


async def test_a_resignation_pings_the_players(club):
    game = await club.game(club.ann, club.bob, club.cat)
    for member in (club.ann, club.bob):
        await club.tap(member, answer_to(await member.slash(game.thread, "game resign")), "Resign")
    assert club.pings("Cat wins") == [{club.ann.id, club.bob.id, club.cat.id}]


async def test_an_options_panel_of_release_1_reaches_the_settings_that_lie_deeper(club):
    lobby = await club.lobby()
    panel = answer_to(await club.tap(club.ann, lobby, "Options"))
    game_id = menus(panel)[0].custom_id.split("|")[2]
    for page in ("Set-up", "Rulings"):
        panel = answer_to(
            await club.tap(club.ann, answer_to(await club.tap(club.ann, lobby, "Options")), page)
        )
        first = menus(panel)[0]
        key = (
            first.options[0].value
            if first.custom_id.startswith("form-focus")
            else first.custom_id.split("|")[-1]
        )
        old = await old_menu(club, f"form-focus|table|{game_id}", key)
        focused = answer_to(await club.pick(club.ann, old, key))
        (menu,) = [one for one in menus(focused) if one.custom_id.endswith(f"|{key}")]
        other = next(option for option in menu.options if not option.default)
        old = await old_menu(club, f"form-set|table|{game_id}|{key}", other.value)
        assert (
            f"**{other.label.partition(': ')[2]}**"
            in answer_to(await club.pick(club.ann, old, other.value)).content
        )
        assert (await games.get(club.host.db.read, int(game_id))).settings[key] == other.value


async def test_nobody_is_put_in_a_game_whose_channel_they_cannot_see(club):
    channel, staff = staff_channel(club)
    insider = club.member("Insider", staff)
    await insider.slash(channel, "game find", mode="brawl")
    assert "You are waiting" in (await find(club, club.ann)).content

    league = await League.started(club, insider, club.bob, kind="championship")
    await club.member("Boss", staff, club.guild.roles["Admins"]).slash(
        channel, "setup", games_channel=channel
    )
    assert f"You can't see {channel.mention}" in (await find(club, club.bob)).content
    invited = await insider.slash(channel, "game new", mode="brawl", opponent=club.bob)
    assert "Bob can't see" in privately(invited)
    await club.tap(insider, league.said("🗓️")[-1])
    assert "Bob can't see" in privately(await club.tap(insider, channel.last_message, "Start"))
    assert not channel.threads


async def test_a_battle_is_not_reported_into_a_post_game_that_a_player_cannot_enter(club):
    channel, staff = staff_channel(club)
    boss = club.member("Boss", staff, club.guild.roles["Admins"])
    league = await MobLeague.ready(club, boss, club.bob)
    await boss.slash(channel, "setup", games_channel=channel)
    assert "Bob can't see" in (await league.press(boss, await league.screen(boss, club.bob), "Send")).content
