"""What the bot must be allowed to do."""

from collections.abc import Iterable
from typing import Any

import discord

from bot.screens import markup
from bot.screens.requests import Need
from rules.core.model import RefusedError
from rules.core.wording import listed, plain


def _flag(name: str) -> str:
    return name.lower().replace(" ", "_")


def invite_link(application_id: int) -> str:
    asked = discord.Permissions(pin_messages=True, **{_flag(name): True for name in Need.PLAY.value})
    return discord.utils.oauth_url(application_id, permissions=asked, scopes=("bot", "applications.commands"))


def missing(held: discord.Permissions, need: Need) -> list[str]:
    return [name for name in need.value if not getattr(held, _flag(name))]


def best_channel(guild: discord.Guild) -> int | None:
    """Of those that the bot may post in: one that everyone sees, then one that games can be played in, then
    the server's system channel, then the topmost."""

    def faults(channel: discord.TextChannel) -> tuple[bool, ...]:
        hidden = not channel.permissions_for(guild.default_role).view_channel
        read_only = channel.is_news() or not channel.permissions_for(guild.default_role).send_messages
        unplayable = bool(missing(channel.permissions_for(guild.me), Need.PLAY))
        return hidden, unplayable, channel != guild.system_channel, read_only

    allowed = [one for one in guild.text_channels if not missing(one.permissions_for(guild.me), Need.LOG)]
    return min(allowed, key=faults).id if allowed else None


def _server(interaction: discord.Interaction[Any]) -> discord.Guild:
    if interaction.guild_id is None:
        raise RefusedError("Use this on a server, not in a DM.")
    guild: discord.Guild | None = interaction.client.get_guild(interaction.guild_id)
    if guild is None:
        raise RefusedError(
            "This server has my commands but not my bot user, so I can't post here. Ask someone with Manage "
            f"Server to add it: <{invite_link(interaction.application_id)}>"
        )
    return guild


def _text_channel(guild: discord.Guild, channel_id: int) -> discord.TextChannel:
    channel = guild.get_channel(channel_id)
    if channel is None:
        raise RefusedError(
            "The channel for that has been deleted. An organiser can pick another in `/setup`."
        )
    if not isinstance(channel, discord.TextChannel):
        raise RefusedError(f"I need a text channel for that, and {markup.channel(channel_id)} is not one.")
    return channel


async def require_access(
    interaction: discord.Interaction[Any], channel_id: int, user_ids: Iterable[int]
) -> None:
    """Members are not cached, so others than the caller are fetched, and only for a channel that some lack."""
    guild = _server(interaction)
    channel = _text_channel(guild, channel_id)
    hides = any(overwrite.view_channel is False for overwrite in channel.overwrites.values())
    if channel.permissions_for(guild.default_role).view_channel and not hides:
        return
    for user_id in user_ids:
        member = interaction.user
        if member.id != user_id or not isinstance(member, discord.Member):
            try:
                member = await guild.fetch_member(user_id)
            except discord.NotFound:  # They have left the server, which deadlines deal with.
                continue
        if not channel.permissions_for(member).view_channel:
            who = "You" if member.id == interaction.user.id else plain(member.display_name)
            raise RefusedError(
                f"{who} can't see {channel.mention}, where the game's thread would be. Ask an admin for "
                "**View Channel** there, or an organiser to pick another games channel in `/setup`."
            )


def require(interaction: discord.Interaction[Any], channel_id: int, need: Need) -> None:
    guild = _server(interaction)
    channel = _text_channel(guild, channel_id)
    here = channel_id == interaction.channel_id
    held = interaction.app_permissions if here else channel.permissions_for(guild.me)
    if lacking := missing(held, need):
        raise RefusedError(
            f"I need **{listed(lacking)}** in {channel.mention}. Ask an admin to allow it, then try again."
        )


def require_role(interaction: discord.Interaction[Any], role_id: int, *, to_ping: bool) -> None:
    guild = _server(interaction)
    role = guild.get_role(role_id)
    if role is None:
        raise RefusedError("That role is gone. Choose another.")
    if role.is_default():
        raise RefusedError("Everyone has that role. Choose one that only some people have.")
    if to_ping and not (role.mentionable or guild.me.guild_permissions.mention_everyone):
        raise RefusedError(f"I can't ping {role.mention}. In its settings, allow anyone to @mention it.")


def require_honorary_role(interaction: discord.Interaction[Any], role_id: int) -> None:
    guild, member = _server(interaction), interaction.user
    require_role(interaction, role_id, to_ping=False)
    role = guild.get_role(role_id)
    outranks = isinstance(member, discord.Member) and role and member.top_role > role
    if member.id != guild.owner_id and not (interaction.permissions.manage_roles and outranks):
        raise RefusedError(
            "Only someone who could give that role by hand can choose it: they need **Manage Roles**, "
            "and a role above it."
        )
    require_giveable(guild, role_id)


def require_giveable(guild: discord.Guild, role_id: int) -> None:
    """Winning a game must never be a way to a permission, on the server or in any channel."""
    role = guild.get_role(role_id)
    if role is None:
        raise RefusedError("That role is gone. Choose another.")
    if role.permissions.value or any(one.overwrites_for(role).pair()[0].value for one in guild.channels):
        raise RefusedError(
            f"{role.mention} grants a permission. Choose a role that grants none, in any channel."
        )
    if role.managed:
        raise RefusedError(
            f"{role.mention} belongs to an integration, so nobody can give it. Choose another."
        )
    if not (guild.me.guild_permissions.manage_roles and guild.me.top_role > role):
        raise RefusedError(
            f"To give {role.mention} I need **Manage Roles**, and my role above it. Ask an admin."
        )
