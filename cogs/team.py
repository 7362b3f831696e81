"""/team."""

from discord import app_commands

from bot.campaigns.actions.finding import meant
from bot.campaigns.actions.loading import load
from bot.chat.commands import command
from bot.screens.requests import Request
from bot.screens.screen import Reply
from bot.teams import screens as teams
from bot.teams.actions import kept_teams
from cogs.campaign import Line, Name
from cogs.suggestions import campaign_suggestions
from rules.registry import TEAM_GAME


@command(f"Build your {TEAM_GAME.title} team, or repair and upgrade it between races")
@app_commands.guild_only()
@app_commands.describe(
    player="Look at a rival's team in a season", campaign="Which season, if there are several"
)
@app_commands.autocomplete(player=campaign_suggestions.players, campaign=campaign_suggestions.campaigns)
async def team(request: Request, player: Line | None = None, campaign: Name | None = None) -> Reply:
    host, caller = request.host, request.caller
    db = host.db.read
    mine = await kept_teams.seasons_of(db, caller.server, caller.id)
    if not (mine or player or campaign):
        return await teams.panel(host, caller, 0)
    season = await load(
        db, mine[0].id if mine and not campaign else await meant(db, caller, campaign), caller
    )
    owner = season.read_player(player, caller) if player else season.entrant(caller.id, caller)
    return await teams.in_season.panel(host, caller, season, owner)
