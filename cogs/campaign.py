"""/campaign: what a player does in any kind of campaign, the ladder included."""

from bot.screens.requests import Request
from discord import app_commands

from bot.campaigns.actions.campaign import meant
from bot.campaigns.actions.real_tables.reported_games import Claim
from bot.campaigns.actions.seasons import NAME_LENGTH
from bot.campaigns.screens import (
    confirmations,
    fixture_posts,
    forces,
    nicknames,
    result_posts,
    sign_up_post,
    standings_post,
)
from bot.runtime.host import Caller, Host
from bot.screens.screen import reply, think
from bot.screens.taps import caller_of
from cogs.game import modes
from cogs.suggestions import campaign_suggestions

Name = app_commands.Range[str, 1, NAME_LENGTH]
Date = app_commands.Range[str, 1, 60]
Line = app_commands.Range[str, 1, 200]
Players = app_commands.Range[str, 1, 1000]
Number = app_commands.Range[int, 1, 10**9]

group = app_commands.Group(
    name="campaign", description="Championships, campaigns and club nights", guild_only=True
)


async def which(
    interaction: Request, typed: str | None, *, joining: bool = False, organising: bool = False
) -> tuple[Host, Caller, int]:
    host, caller = interaction.client.host, caller_of(interaction)
    campaign_id = await meant(host.db.read, caller, typed, joining=joining, organising=organising)
    await nicknames.learn(interaction, campaign_id)
    return host, caller, campaign_id


@group.command(description="Join a campaign")
async def join(interaction: Request, campaign: Name | None = None) -> None:
    await think(interaction)
    await reply(interaction, await sign_up_post.join(*await which(interaction, campaign, joining=True)))


@group.command(description="Withdraw from a campaign. Your results stand")
async def leave(interaction: Request, campaign: Name | None = None) -> None:
    await think(interaction)
    await reply(interaction, await confirmations.leave(*await which(interaction, campaign)))


@group.command(description="Standings and results")
async def show(interaction: Request, campaign: Name | None = None) -> None:
    await think(interaction)
    await reply(interaction, await sign_up_post.overview(*await which(interaction, campaign)))


@group.command(name="list", description="This server's campaigns, and past seasons with their champions")
async def list_campaigns(interaction: Request) -> None:
    await think(interaction)
    await reply(interaction, await sign_up_post.listing(interaction.client.host, caller_of(interaction), 0))


@group.command(name="fixtures", description="Who plays whom and by when, yours first")
async def list_fixtures(interaction: Request, campaign: Name | None = None) -> None:
    await think(interaction)
    await reply(interaction, await fixture_posts.listing(*await which(interaction, campaign), 0))


@group.command(description="Your lasting mob or team")
@app_commands.describe(player="See someone else's")
@app_commands.autocomplete(player=campaign_suggestions.players)
async def mob(interaction: Request, player: Line | None = None, campaign: Name | None = None) -> None:
    await think(interaction)
    await reply(interaction, await forces.panel(*await which(interaction, campaign), player))


@group.command(description="Report a game played on a real table")
@app_commands.describe(
    winner="Who won. For a shared win, names with commas between",
    loser="Who lost, with commas between",
    played="When, such as Friday or 14 March. Today unless you say",
    mode="What you played",
    unfinished="In a race, who was wrecked or did not finish. They earn no prize",
)
@app_commands.autocomplete(
    winner=campaign_suggestions.players,
    loser=campaign_suggestions.players,
    unfinished=campaign_suggestions.players,
    mode=modes,
)
async def report(
    interaction: Request,
    winner: Players,
    loser: Players | None = None,
    played: Date | None = None,
    mode: str | None = None,
    campaign: Name | None = None,
    unfinished: Players | None = None,
) -> None:
    _, _, campaign_id = await which(interaction, campaign)
    await result_posts.report(
        interaction,
        campaign_id,
        Claim(winner, loser or "", played, mode, unfinished, campaign_guessed=campaign is None),
    )


@group.command(description="Standings and results as CSV files")
async def export(interaction: Request, campaign: Name | None = None) -> None:
    await think(interaction)
    await reply(interaction, await standings_post.export(*await which(interaction, campaign)))
