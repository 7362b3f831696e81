"""/profile."""

import discord
from bot.screens.requests import Request
from discord import app_commands

from bot.campaigns.screens import profile_card
from bot.screens.screen import reply, think
from bot.screens.taps import caller_of
from cogs.campaign import Name
from cogs.suggestions import campaign_suggestions


@app_commands.command(description="A player's card: rank and rating over time, record and titles")
@app_commands.guild_only()
@app_commands.describe(
    player="Whose. Yours unless you say", campaign="Which ranks to chart. The ladder unless you say"
)
@app_commands.autocomplete(campaign=campaign_suggestions.campaigns)
async def profile(
    interaction: Request, player: discord.Member | None = None, campaign: Name | None = None
) -> None:
    await think(interaction)
    user_id = (player or interaction.user).id
    await reply(
        interaction,
        await profile_card.card(interaction.client.host, caller_of(interaction), user_id, campaign),
    )
