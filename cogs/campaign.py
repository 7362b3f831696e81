"""/campaign: what a player does in any kind of campaign, the ladder included."""

from collections.abc import Sequence

from discord import app_commands

from bot.campaigns.actions import replays
from bot.campaigns.actions.finding import meant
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
from bot.chat.commands import command
from bot.runtime.host import Caller, Host
from bot.screens.requests import Request
from bot.screens.screen import Reply
from cogs.suggestions import campaign_suggestions

Name = app_commands.Range[str, 1, NAME_LENGTH]
Date = app_commands.Range[str, 1, 60]
Score = app_commands.Range[str, 1, 80]
Line = app_commands.Range[str, 1, 200]
Players = app_commands.Range[str, 1, 1000]
Number = app_commands.Range[int, 1, 10**9]

group = app_commands.Group(
    name="campaign", description="Championships, campaigns and club nights", guild_only=True
)


async def which(
    request: Request,
    typed: str | None,
    *,
    joining: bool = False,
    organising: bool = False,
    kind: str | None = None,
    players: Sequence[int] = (),
    mode: str | None = None,
) -> tuple[Host, Caller, int]:
    host, caller = request.host, request.caller
    campaign_id = await meant(
        host.db.read,
        caller,
        typed,
        joining=joining,
        organising=organising,
        kind=kind,
        players=players,
        mode=mode,
    )
    await replays.catch_up(host, campaign_id)
    await nicknames.learn(request, campaign_id)
    return host, caller, campaign_id


@command("Join a campaign", group)
async def join(request: Request, campaign: Name | None = None) -> Reply:
    return await sign_up_post.join(*await which(request, campaign, joining=True))


@command("Withdraw from a campaign. Your results stand", group)
async def leave(request: Request, campaign: Name | None = None) -> Reply:
    return await confirmations.leave(*await which(request, campaign))


@command("Standings and results", group)
async def show(request: Request, campaign: Name | None = None) -> Reply:
    return await sign_up_post.overview(*await which(request, campaign))


@command("This server's campaigns, and past seasons with their champions", group, name="list")
async def list_campaigns(request: Request) -> Reply:
    return await sign_up_post.listing(request.host, request.caller, 0)


@command("Who plays whom and by when, yours first", group, name="fixtures")
async def list_fixtures(request: Request, campaign: Name | None = None) -> Reply:
    return await fixture_posts.listing(*await which(request, campaign), 0)


@command("Your lasting mob or team", group)
@app_commands.describe(player="See someone else's")
@app_commands.autocomplete(player=campaign_suggestions.players)
async def mob(request: Request, player: Line | None = None, campaign: Name | None = None) -> Reply:
    return await forces.panel(*await which(request, campaign), player)


@command("Report a game played on a real table", group, answer="public")
@app_commands.describe(
    winner="Who won. For a shared win, names with commas between",
    loser="Who lost, with commas between",
    played="When, such as Friday or 14 March. Today unless you say",
    mode="What you played",
    unfinished="In a race, who was wrecked or did not finish. They earn no prize",
    score="Such as 12-7, the winner's first",
)
async def report(
    request: Request,
    winner: Players,
    loser: Players | None = None,
    played: Date | None = None,
    mode: str | None = None,
    campaign: Name | None = None,
    unfinished: Players | None = None,
    score: Score | None = None,
) -> None:
    _, _, campaign_id = await which(request, campaign)
    claim = Claim(
        winner, loser or "", played, mode, unfinished, campaign_guessed=campaign is None, score=score
    )
    await result_posts.report(request, campaign_id, claim)


@command("Standings and results as CSV files", group)
async def export(request: Request, campaign: Name | None = None) -> Reply:
    return await standings_post.export(*await which(request, campaign))
