"""/campaign: what a player does in any kind of campaign, the ladder included."""

from discord import app_commands

from bot.chat.campaigns import (
    closing,
    fixtures,
    forces,
    nicknames,
    results,
    signing_up,
    standings,
    suggesting,
)
from bot.chat.message import reply, think
from bot.chat.taps import Interaction, caller_of
from bot.play.campaigns.campaign import meant
from bot.play.campaigns.reporting import Claim
from bot.play.campaigns.seasons import NAME_LENGTH
from bot.play.host import Caller, Host
from cogs.game import modes

Name = app_commands.Range[str, 1, NAME_LENGTH]
Date = app_commands.Range[str, 1, 60]
Line = app_commands.Range[str, 1, 200]
Players = app_commands.Range[str, 1, 1000]
Number = app_commands.Range[int, 1, 10**9]

group = app_commands.Group(
    name="campaign", description="Championships, campaigns and club nights", guild_only=True
)


async def which(
    interaction: Interaction, typed: str | None, *, joining: bool = False, organising: bool = False
) -> tuple[Host, Caller, int]:
    host, caller = interaction.client.host, caller_of(interaction)
    campaign_id = await meant(host.db.read, caller, typed, joining=joining, organising=organising)
    await nicknames.learn(interaction, campaign_id)
    return host, caller, campaign_id


@group.command(description="Join a campaign")
async def join(interaction: Interaction, campaign: Name | None = None) -> None:
    await think(interaction)
    await reply(interaction, await signing_up.join(*await which(interaction, campaign, joining=True)))


@group.command(description="Withdraw from a campaign. Your results stand")
async def leave(interaction: Interaction, campaign: Name | None = None) -> None:
    await think(interaction)
    await reply(interaction, await closing.leave(*await which(interaction, campaign)))


@group.command(description="Standings and results")
async def show(interaction: Interaction, campaign: Name | None = None) -> None:
    await think(interaction)
    await reply(interaction, await signing_up.overview(*await which(interaction, campaign)))


@group.command(name="list", description="This server's campaigns, and past seasons with their champions")
async def list_campaigns(interaction: Interaction) -> None:
    await think(interaction)
    await reply(interaction, await signing_up.listing(interaction.client.host, caller_of(interaction), 0))


@group.command(name="fixtures", description="Who plays whom and by when, yours first")
async def list_fixtures(interaction: Interaction, campaign: Name | None = None) -> None:
    await think(interaction)
    await reply(interaction, await fixtures.listing(*await which(interaction, campaign), 0))


@group.command(description="Your lasting mob or team")
@app_commands.describe(player="See someone else's")
@app_commands.autocomplete(player=suggesting.players)
async def mob(interaction: Interaction, player: Line | None = None, campaign: Name | None = None) -> None:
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
    winner=suggesting.players, loser=suggesting.players, unfinished=suggesting.players, mode=modes
)
async def report(
    interaction: Interaction,
    winner: Players,
    loser: Players | None = None,
    played: Date | None = None,
    mode: str | None = None,
    campaign: Name | None = None,
    unfinished: Players | None = None,
) -> None:
    _, _, campaign_id = await which(interaction, campaign)
    await results.report(
        interaction,
        campaign_id,
        Claim(winner, loser or "", played, mode, unfinished, campaign_guessed=campaign is None),
    )


@group.command(description="Standings and results as CSV files")
async def export(interaction: Interaction, campaign: Name | None = None) -> None:
    await think(interaction)
    await reply(interaction, await standings.export(*await which(interaction, campaign)))
