"""A server's first day."""

import re

import discord
import pytest

from bot.games.screens import pictures
from tests.bot.chat import schema
from tests.club import answer_to, buttons, highlighted, privately

WAYS_IN = {"Learn in five minutes", "Play", "Find an opponent", "Roll", "Ladder"}


async def test_the_welcome_goes_once_to_where_the_bot_may_post_and_works_after_a_restart(club):
    guild = club.env.create_guild("Strict")
    silent = {guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    rules, chat, other = (
        guild.create_text_channel(name, overwrites=silent if name == "rules" else {})
        for name in ("rules", "chat", "other")
    )
    ann = guild.add_member(club.ann.user)
    await club.bot_joins(guild)
    await club.restart()
    assert [len(channel.history()) for channel in (rules, chat, other)] == [0, 1, 0]
    hub = chat.last_message
    assert set(buttons(hub)) >= WAYS_IN
    assert [button.label for button in highlighted(hub)] == ["Learn in five minutes"]
    for label in buttons(hub):
        assert answer_to(await club.tap(ann, hub, label)).ephemeral
    assert chat.history()[0].content == hub.content
    assert len(chat.threads) == 1
    schema.check(club.env.http_requests)


async def test_help_shows_tools_only_to_organisers_who_can_pin_the_hub(club):
    plain, organisers = [answer_to(await one.slash(club.channel, "help")) for one in (club.ann, club.admin)]
    assert set(buttons(plain)) == WAYS_IN | {"Commands", "Credits"}
    told = [
        privately(await club.tap(*pair, "Commands")) for pair in ((club.ann, plain), (club.admin, organisers))
    ]
    assert ["/setup" in text for text in told] == [False, True]
    assert "set-up" in privately(await club.tap(club.admin, organisers, "Set-up"))
    await club.tap(club.admin, organisers, "Pin the hub here")
    (pinned,) = club.channel.pinned_messages()
    assert set(buttons(pinned)) == WAYS_IN | {"Help"}


@pytest.mark.parametrize("way", ["Open a lobby", "Play the computer"])
async def test_play_takes_a_mode_and_a_pace(club, way):
    await club.bot_joins()
    panel = answer_to(await club.tap(club.ann, club.channel.last_message, "Play"))
    for value in ("48", "smash"):
        panel = answer_to(await club.pick(club.ann, panel, value))
    await club.tap(club.ann, panel, way)
    shown = (club.channel if way == "Open a lobby" else club.channel.threads[0]).history()
    assert any("Smash" in one.content and "48 hours a go" in one.content for one in shown)


async def test_from_the_invite_to_a_ranked_result_with_no_command_typed(club, monkeypatch):
    monkeypatch.setattr(pictures, "draw_board", lambda *_: b"picture")
    ann, bob = club.ann, club.bob

    async def follow(member, message, *labels):
        """None is the green button."""
        for label in labels:
            message = answer_to(await club.tap(member, message, label))
        return message

    await club.bot_joins()
    hub = club.channel.last_message
    ladder = await follow(club.admin, hub, "Ladder", None)
    for member in (ann, bob):
        await follow(member, hub, "Ladder", None)
    await club.tap(club.admin, ladder, "Start")

    panel = answer_to(await club.pick(ann, await follow(ann, hub, "Find an opponent"), "rolling-road"))
    assert "You are waiting" in (await follow(ann, panel, None)).content
    assert "Your opponent is Ann" in (await follow(bob, hub, "Find an opponent", None)).content
    game = club.playing(ann, bob)
    await game.finish()

    assert "**Ladder**, result 1" in game.last.content
    loaded, standings = await game.loaded(), (await follow(club.cat, hub, "Ladder")).content
    assert any(f"**1** {loaded.names[seat]}" in standings for seat in loaded.state.outcome.winners)
    for message in club.channel.history():
        mentioned = set(map(int, re.findall(r"<@(\d+)>", message.content)))
        assert not mentioned or club.pings(message.content) == [mentioned]
