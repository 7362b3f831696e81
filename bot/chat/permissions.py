"""What the bot must be allowed to do."""

from typing import Any

import discord

from bot.screens import markup
from bot.screens.requests import Need
from rules.core.model import RefusedError
from rules.core.wording import listed


def _flag(name: str) -> str:
    return name.lower().replace(" ", "_")


def invite_link(application_id: int) -> str:
    asked = discord.Permissions(pin_messages=True, **{_flag(name): True for name in Need.PLAY.value})
    return discord.utils.oauth_url(application_id, permissions=asked, scopes=("bot", "applications.commands"))


def missing(held: discord.Permissions, need: Need) -> list[str]:
    return [name for name in need.value if not getattr(held, _flag(name))]


def require(interaction: discord.Interaction[Any], channel_id: int, need: Need) -> None:
    guild = interaction.guild
    channel = guild.get_channel(channel_id) if guild else None
    if guild is None or not isinstance(channel, discord.TextChannel):
        raise RefusedError(f"I need a text channel for that, and {markup.channel(channel_id)} is not one.")
    here = channel_id == interaction.channel_id
    held = interaction.app_permissions if here else channel.permissions_for(guild.me)
    if lacking := missing(held, need):
        raise RefusedError(
            f"I need **{listed(lacking)}** in {channel.mention}. Ask an admin to allow it, then try again."
        )


def require_role(interaction: discord.Interaction[Any], role_id: int, *, to_ping: bool) -> None:
    guild = interaction.guild
    role = guild.get_role(role_id) if guild else None
    if guild is None or role is None:
        raise RefusedError("That role is gone. Choose another.")
    if role.is_default():
        raise RefusedError("Everyone has that role. Choose one that only some people have.")
    if to_ping and not (role.mentionable or guild.me.guild_permissions.mention_everyone):
        raise RefusedError(f"I can't ping {role.mention}. In its settings, allow anyone to @mention it.")
