"""/profile."""

import discord
from discord import app_commands

from bot.campaigns.screens import profile_card
from bot.chat.commands import command
from bot.screens.requests import Request
from bot.screens.screen import Reply
from cogs.campaign import Name
from cogs.suggestions import campaign_suggestions


@command("A player's card: rank and rating over time, record and titles")
@app_commands.guild_only()
@app_commands.describe(
    player="Whose. Yours unless you say", campaign="Which ranks to chart. The ladder unless you say"
)
@app_commands.autocomplete(campaign=campaign_suggestions.campaigns)
async def profile(
    request: Request, player: discord.Member | None = None, campaign: Name | None = None
) -> Reply:
    user_id = (player or request.caller).id
    return await profile_card.card(request.host, request.caller, user_id, campaign)
