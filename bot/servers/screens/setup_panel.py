"""A server's set-up, checked against what Discord allows the bot."""

import discord
from bot.screens.requests import Request
from bot.screens.text import lines

from bot.chat import permissions
from bot.screens.taps import caller_of
from bot.servers.actions import logbook, server_settings
from bot.servers.actions.server_settings import PARTS
from rules.core.model import RefusedError

_NEEDS = {
    "games_channel": permissions.TO_PLAY,
    "results_channel": permissions.TO_POST,
    "log_channel": discord.Permissions(view_channel=True, send_messages=True),
}
_DEFAULTS = {
    "organiser_role": "none, so Manage Server is needed",
    "games_channel": "wherever a game is asked for",
    "results_channel": "wherever a campaign was opened",
    "log_channel": "none; `/gm log` shows the log",
    "seats_role": "none",
}


def _check(interaction: Request, part: str, value: int) -> None:
    if part in _NEEDS:
        permissions.require(interaction, value, _NEEDS[part])
        return
    guild = interaction.guild
    role = guild.get_role(value) if guild else None
    if guild is None or role is None:
        raise RefusedError("That role is gone. Choose another.")
    if role.is_default():
        raise RefusedError("Everyone has that role. Choose one that only some people have.")
    if part == "seats_role" and not (role.mentionable or guild.me.guild_permissions.mention_everyone):
        raise RefusedError(f"I can't ping {role.mention}. In its settings, allow anyone to @mention it.")


async def change(interaction: Request, chosen: dict[str, int | None]) -> str:
    """Nothing is saved unless all of it would work. Returns the whole set-up, with what no longer does."""
    host, caller = interaction.client.host, caller_of(interaction)
    await logbook.require_organiser(host.db.read, caller)
    for part, value in chosen.items():
        if value:
            _check(interaction, part, value)
    server, told = await server_settings.change(host, caller, chosen), []
    for part, label in PARTS.items():
        value = getattr(server, part)
        line = f"{label}: {server_settings.shown(part, value) if value else _DEFAULTS[part]}"
        try:
            if value or part == "games_channel":
                _check(interaction, part, value or permissions.parent_channel(interaction))
            told.append(f"{'✅' if value else '▫️'} {line}")
        except RefusedError as problem:
            told.append(f"⚠️ {line}. {problem}")
    return lines("**This server's set-up**", *told, "-# Change any of these with the options of `/setup`.")
