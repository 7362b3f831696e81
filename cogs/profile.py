"""/profile."""

import discord
from discord import app_commands

from bot.chat.campaigns import profiles, suggesting
from bot.chat.message import reply, think
from bot.chat.taps import Interaction, caller_of
from cogs.campaign import Name


@app_commands.command(description="A player's card: rank and rating over time, record and titles")
@app_commands.guild_only()
@app_commands.describe(
    player="Whose. Yours unless you say", campaign="Which ranks to chart. The ladder unless you say"
)
@app_commands.autocomplete(campaign=suggesting.campaigns)
async def profile(
    interaction: Interaction, player: discord.Member | None = None, campaign: Name | None = None
) -> None:
    await think(interaction)
    user_id = (player or interaction.user).id
    await reply(
        interaction, await profiles.card(interaction.client.host, caller_of(interaction), user_id, campaign)
    )
