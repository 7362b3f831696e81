"""What the bot must be allowed to do."""

import discord

from bot.screens import markup
from bot.screens.requests import Request
from bot.servers.store import servers
from rules.core import wording
from rules.core.model import RefusedError

TO_POST = discord.Permissions(view_channel=True, send_messages=True, attach_files=True)
TO_PLAY = TO_POST | discord.Permissions(
    create_public_threads=True, send_messages_in_threads=True, read_message_history=True
)
TO_INVITE = TO_PLAY | discord.Permissions(pin_messages=True)


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(
        application_id, permissions=TO_INVITE, scopes=("bot", "applications.commands")
    )


def names(permissions: discord.Permissions) -> list[str]:
    shown = {"read_messages": "View Channel", "send_messages_in_threads": "Send Messages in Threads"}
    return [shown.get(name, name.replace("_", " ").title()) for name, held in permissions if held]


def require(interaction: Request, channel_id: int, needed: discord.Permissions = TO_PLAY) -> None:
    guild = interaction.guild
    channel = guild.get_channel(channel_id) if guild else None
    if guild is None or not isinstance(channel, discord.TextChannel):
        raise RefusedError(f"I need a text channel for that, and {markup.channel(channel_id)} is not one.")
    held = (
        interaction.app_permissions
        if channel_id == interaction.channel_id
        else channel.permissions_for(guild.me)
    )
    if missing := names(needed & ~held):
        raise RefusedError(
            f"I need **{wording.listed(missing)}** in {channel.mention}. Ask an admin to allow it, then try again."
        )


def parent_channel(interaction: Request) -> int:
    """Where the interaction is, or the channel that holds that thread."""
    here = interaction.channel
    return here.parent_id if isinstance(here, discord.Thread) else interaction.channel_id or 0


async def games_channel(interaction: Request) -> int:
    """Where a lobby asked for here belongs. Refuses if a game could not be played there."""
    server = await servers.get(interaction.client.host.db.read, interaction.guild_id or 0)
    channel_id = server.games_channel or parent_channel(interaction)
    require(interaction, channel_id)
    return channel_id
