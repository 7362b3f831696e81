"""What a player chose is what is played and recorded."""

import json
from random import Random

import discord
import pytest

from bot.dice.screens.roll_text import roll_reply
from rules.notation import roll
from tests.club import answer_to, buttons, privately, text_of
from tests.rules.rolling_road.test_chat import choose, planning  # noqa: F401

pytestmark = pytest.mark.usefixtures("no_pictures")


async def my_data(member):
    return json.loads(await answer_to(await member.user.slash("me export")).attachments[0].read())


async def test_the_threads_green_button_asks_before_dropping_a_changed_plan(club, planning):  # noqa: F811
    game, player, _, unit, panel = planning
    start = (await game.loaded()).state.units[unit].pose
    await choose(club, player, await choose(club, player, panel, unit, "stay"), f"{unit}-guns", "hold")
    question = answer_to(await club.tap(player, game.last))
    assert "changes of your own" in text_of(question)
    await club.tap(player, question)
    assert player.mention not in game.last.content
    assert (await game.loaded()).state.units[unit].pose == start


async def test_a_panel_says_what_is_still_locked_and_the_last_lock_is_recorded(club):
    game = await club.game()
    await club.tap(club.ann, game.dm(club.ann))
    locked = game.dm(club.ann).content.partition("Locked in: ")[2].partition("\n")[0]
    await club.tap(club.ann, game.dm(club.ann), "Change")
    await club.tap(club.ann, game.dm(club.ann), "+ Cunning")
    assert f"Still locked in: {locked}" in game.dm(club.ann).content
    second = buttons(game.dm(club.ann))["Lock in"].custom_id.rpartition("|")[2]
    await club.tap(club.ann, game.dm(club.ann))
    assert [answer["text"] for answer in (await my_data(club.ann))["answers"]] == [second]


async def test_past_events_keep_the_name_of_their_time(club):
    game = await club.game(pace="live")
    await club.tap(club.ann, game.dm(club.ann))
    await club.env.advance_time(601)
    await club.admin.slash(game.thread, "gm replace", seat="B", player=club.cat)
    recap = privately(await club.dan.slash(game.thread, "game recap"))
    assert "Bob confirmed nothing" in recap
    assert "Cat takes over" in recap
    record = json.loads(
        await answer_to(await club.dan.slash(game.thread, "game export")).attachments[0].read()
    )
    assert (record["events"][0]["players_then"], record["players"]) == (["Ann", "Bob"], ["Ann", "Cat"])


async def test_a_hidden_channels_games_are_hidden(club):
    hidden = {club.cat: discord.PermissionOverwrite(view_channel=False)}
    lounge, club.channel = club.channel, club.guild.create_text_channel("members", overwrites=hidden)
    game = await club.game()
    await club.tap(club.ann, answer_to(await club.ann.slash(game.thread, "game swap")), "Offer my seat")
    name = (await game.loaded()).row.name
    assert name in privately(await club.dan.slash(lounge, "game list"))
    listing = answer_to(await club.cat.slash(lounge, "game list"))
    assert name not in listing.content
    assert not buttons(listing)


async def test_a_seat_cannot_be_taken_from_a_list_made_before_the_channel_was_hidden(club):
    game = await club.game()
    await club.tap(club.ann, answer_to(await club.ann.slash(game.thread, "game swap")), "Offer my seat")
    listing = answer_to(await club.cat.slash(club.guild.create_text_channel("lounge"), "game list"))
    channel = club.env.bot.get_channel(club.channel.id)
    channel._overwrites.append(
        discord.abc._Overwrites({"id": club.cat.id, "type": 1, "allow": 0, "deny": 1024})
    )
    assert "can't find" in privately(await club.tap(club.cat, listing, next(iter(buttons(listing)))))


@pytest.mark.parametrize("link", ["https://example.com", "discord.gg/abc", "www.example.com"])
@pytest.mark.parametrize("typed", ["d6 # {}", "d6[{}]"])
def test_a_roll_links_nowhere(typed, link):
    reply = roll_reply(roll(typed.format(link), Random(0)))
    assert link not in reply
    assert link in reply.replace("\\", "").replace("\u200b", "")


async def test_a_seat_is_not_offered_to_someone_who_cannot_see_the_game(club):
    hidden = {club.cat: discord.PermissionOverwrite(view_channel=False)}
    club.channel = club.guild.create_text_channel("members", overwrites=hidden)
    game = await club.game()
    assert "Cat can't see" in privately(await club.ann.slash(game.thread, "game swap", player=club.cat))
    given = await club.admin.slash(game.thread, "gm replace", seat="A", player=club.cat)
    assert "Cat can't see" in privately(given)
    await club.admin.slash(game.thread, "gm replace", seat="A", player=club.dan)
    assert "Organiser Admin gave seat A to Dan" in game.last.content
