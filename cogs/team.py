"""/team."""

from bot.screens.requests import Request
from discord import app_commands

from bot.campaigns.actions.campaign import load, meant
from bot.screens.screen import reply, think
from bot.screens.taps import caller_of
from bot.teams import screens as teams
from bot.teams.actions import kept_teams
from cogs.campaign import Line, Name
from cogs.suggestions import campaign_suggestions
from rules.registry import TEAM_GAME


@app_commands.command(
    description=f"Build your {TEAM_GAME.title} team, or repair and upgrade it between races"
)
@app_commands.guild_only()
@app_commands.describe(
    player="Look at a rival's team in a season", campaign="Which season, if there are several"
)
@app_commands.autocomplete(player=campaign_suggestions.players, campaign=campaign_suggestions.campaigns)
async def team(interaction: Request, player: Line | None = None, campaign: Name | None = None) -> None:
    await think(interaction)
    host, caller = interaction.client.host, caller_of(interaction)
    db = host.db.read
    mine = await kept_teams.seasons_of(db, caller.server, caller.id)
    if not (mine or player or campaign):
        await reply(interaction, await teams.panel(host, caller, 0))
        return
    season = await load(
        db, mine[0].id if mine and not campaign else await meant(db, caller, campaign), caller
    )
    owner = season.read_player(player, caller) if player else season.entrant(caller.id, caller)
    await reply(interaction, await teams.in_season(host, caller, season, owner))
