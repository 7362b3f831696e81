"""/team."""

from discord import app_commands

from bot.chat import teams
from bot.chat.campaigns import suggesting
from bot.chat.message import reply, think
from bot.chat.taps import Interaction, caller_of
from bot.play.campaigns.campaign import load, meant
from bot.play.teams import keeping
from cogs.campaign import Line, Name
from rules.registry import TEAM_GAME


@app_commands.command(
    description=f"Build your {TEAM_GAME.title} team, or repair and upgrade it between races"
)
@app_commands.guild_only()
@app_commands.describe(
    player="Look at a rival's team in a season", campaign="Which season, if there are several"
)
@app_commands.autocomplete(player=suggesting.players, campaign=suggesting.campaigns)
async def team(interaction: Interaction, player: Line | None = None, campaign: Name | None = None) -> None:
    await think(interaction)
    host, caller = interaction.client.host, caller_of(interaction)
    db = host.db.read
    mine = await keeping.seasons_of(db, caller.server, caller.id)
    if not (mine or player or campaign):
        await reply(interaction, await teams.panel(host, caller, 0))
        return
    season = await load(
        db, mine[0].id if mine and not campaign else await meant(db, caller, campaign), caller
    )
    owner = season.read_player(player, caller) if player else season.entrant(caller.id, caller)
    await reply(interaction, await teams.in_season(host, caller, season, owner))
