"""The role that a champion holds."""

import discord
import pytest

from bot.chat.permissions import invite_link
from bot.people import actions as people_actions
from tests.bot.campaigns.league import League


@pytest.fixture
async def role(club):
    """The admin can give it by hand: a new role goes to the bottom."""
    club.high_role = club.guild.create_role("High")
    managers = club.guild.create_role(
        "Managers", permissions=discord.Permissions(manage_guild=True, manage_roles=True)
    )
    made = club.guild.create_role("Champion")
    club.plain_admin, club.admin = club.admin, club.member("Boss", managers)
    await club.env.settle()
    return made


async def holders(club, role):
    guild = club.env.bot.get_guild(club.guild.id)
    members = [await guild.fetch_member(one.id) for one in (club.ann, club.bob)]
    return [one.name for one in members if one.get_role(role.id)]


async def test_it_moves_with_each_title_and_leaves_with_the_data(club, role):
    league = await League.started(club, club.ann, club.bob, kind="knockout")
    assert role.mention in await league.ask(club.admin, "campaign settings", champion_role=role)
    await league.enter(club.ann, club.bob)
    assert await holders(club, role) == ["Ann"]
    await league.ask(club.admin, "campaign season", name="Second")
    league.name = "Second"
    assert await holders(club, role) == ["Ann"]
    await club.env.advance_time(60)
    await league.enter(club.bob, club.ann)
    assert await holders(club, role) == ["Bob"]
    await league.ask(club.admin, "campaign void")
    assert await holders(club, role) == ["Ann"]
    await league.enter(club.ann, club.bob)
    assert await holders(club, role) == ["Ann"]
    await people_actions.delete(club.host, club.ann.id)
    await club.env.settle()
    assert await holders(club, role) == []


async def test_only_a_role_that_grants_nothing_and_that_the_chooser_could_give(club, role):
    league = await League.started(club, club.ann, club.bob, kind="knockout")
    guild = club.env.bot.get_guild(club.guild.id)

    async def refusal(member, wanted):
        return await league.ask(member, "campaign settings", champion_role=wanted)

    assert "by hand" in await refusal(club.plain_admin, role)
    assert "by hand" in await refusal(club.admin, club.high_role)
    await guild.get_role(role.id).edit(permissions=discord.Permissions(add_reactions=True))
    assert "grants a permission" in await refusal(club.admin, role)
    await guild.get_role(role.id).edit(permissions=discord.Permissions.none())
    await club.admin.slash(club.channel, "setup", organiser_role=role)
    assert "organisers' role" in await refusal(club.admin, role)
    await club.admin.slash(club.channel, "setup", reset="organiser_role")
    assert not (await league.loaded()).row.champion_role

    await refusal(club.admin, role)
    await guild.get_channel(club.channel.id).set_permissions(guild.get_role(role.id), manage_messages=True)
    assert "grants a permission" in await refusal(club.admin, role)
    await league.enter(club.ann, club.bob)
    assert await holders(club, role) == []
    assert "couldn't move the champion's role" in await league.log()


def test_the_invite_link_does_not_ask_for_manage_roles():
    asked = int(invite_link(1).partition("permissions=")[2].partition("&")[0])
    assert not discord.Permissions(asked).manage_roles
