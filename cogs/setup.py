"""/setup."""

import discord
from discord import app_commands

from bot.chat.commands import command
from bot.screens.requests import Request
from bot.screens.screen import Reply
from bot.servers.actions.server_settings import PARTS
from bot.servers.screens import setup_panel


@command("Organisers: choose this server's roles and channels, and check my permissions")
@app_commands.guild_only()
@app_commands.describe(
    organiser_role="Who may organise, besides those with Manage Server",
    games_channel="Where lobbies and their threads go",
    results_channel="Where standings, fixtures and results go",
    log_channel="Where what organisers do is recorded",
    seats_role="A role that people opt into, to be pinged about open seats",
    lobbies_role="A role that people opt into, to be pinged about open lobbies, once an hour at most",
    reset="Put one of these back to its default",
)
@app_commands.choices(reset=[app_commands.Choice(name=label, value=part) for part, label in PARTS.items()])
async def setup(
    request: Request,
    organiser_role: discord.Role | None = None,
    games_channel: discord.TextChannel | None = None,
    results_channel: discord.TextChannel | None = None,
    log_channel: discord.TextChannel | None = None,
    seats_role: discord.Role | None = None,
    lobbies_role: discord.Role | None = None,
    reset: str | None = None,
) -> Reply:
    given = zip(
        PARTS,
        (organiser_role, games_channel, results_channel, log_channel, seats_role, lobbies_role),
        strict=True,
    )
    chosen: dict[str, int | None] = {reset: None} if reset in PARTS else {}
    return await setup_panel.change(request, chosen | {part: one.id for part, one in given if one})
