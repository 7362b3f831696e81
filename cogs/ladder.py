"""/ladder: a server's ladders."""

from functools import partial

import discord
from discord import app_commands

from bot.campaigns.actions import seasons
from bot.campaigns.actions.kinds.ladder import KIND
from bot.campaigns.actions.real_tables.reported_games import Claim
from bot.campaigns.actions.seasons import CampaignPlan
from bot.campaigns.screens import amendment_prompts, confirmations, fixture_posts, result_posts, sign_up_post
from bot.campaigns.store import campaigns
from bot.chat.commands import command, share_option
from bot.screens.requests import Request
from bot.screens.screen import Reply
from cogs.campaign import Date, Name, Number, Score, which
from cogs.suggestions import campaign_suggestions
from rules.campaigns.settings import LADDER, MOBS, WITH_FINAL
from rules.core.engine.setup import ON

group = app_commands.Group(name="ladder", description="This server's ladders", guild_only=True)


_ladder = partial(which, kind=LADDER)


@command("Organisers: open a ladder for people to join", group, answer="public")
@app_commands.describe(
    name="What to call it",
    ends="Its last day, such as 31 March or 12 weeks",
    final="True: ranks 1 and 2 play for the title at the end",
    mobs="True: each player keeps one mob and its kustom jobs",
    game="One of my modes, or any other game by its title. All my modes unless you say",
)
@app_commands.autocomplete(game=campaign_suggestions.games)
async def create(
    request: Request,
    name: Name | None = None,
    ends: Date | None = None,
    final: bool = False,
    mobs: bool = False,
    game: Name | None = None,
) -> None:
    chosen = {setting.key: ON for setting, on in ((WITH_FINAL, final), (MOBS, mobs)) if on}
    await sign_up_post.create(request, CampaignPlan(KIND, name, ends, settings=chosen, game=game))


@command("Join the ladder. A late joiner starts at the bottom", group)
async def join(request: Request, ladder: Name | None = None) -> Reply:
    return await sign_up_post.join(*await _ladder(request, ladder, joining=True))


@command("Leave the ladder and give up your rank", group)
async def leave(request: Request, ladder: Name | None = None) -> Reply:
    return await confirmations.leave(*await _ladder(request, ladder))


@command("Organisers: draw the ranks and start play", group)
async def start(request: Request, ladder: Name | None = None) -> Reply:
    waiting = [
        row.name
        for row in await campaigns.ladders(request.host.db.read, request.caller.server)
        if not row.started_at
    ]
    typed = ladder or (waiting[0] if len(waiting) == 1 else None)
    return await seasons.start(*await _ladder(request, typed, organising=True))


@command("Ranks, wins and losses, ratings and recent moves", group)
async def show(request: Request, ladder: Name | None = None) -> Reply:
    return await sign_up_post.overview(*await _ladder(request, ladder))


@command("Challenge someone to a ranked game", group, answer="public")
@app_commands.describe(opponent="Who to challenge", mode="What to play, if the ladder has a choice")
@app_commands.autocomplete(mode=campaign_suggestions.modes)
async def challenge(
    request: Request, opponent: discord.Member, mode: str | None = None, ladder: Name | None = None
) -> None:
    _, _, campaign_id = await _ladder(request, ladder, players=[request.caller.id, opponent.id], mode=mode)
    await fixture_posts.challenge(request, campaign_id, opponent.id, mode)


@command("Report a game played on a real table", group, answer="public")
@app_commands.describe(
    winner="Who won",
    loser="Who lost",
    shared="True: those two shared the win",
    loser2="Someone else who lost. For guests or more players, use /campaign report",
    loser3="Someone else who lost",
    played="When, such as Friday or 14 March. Today unless you say",
    mode="What you played",
    score="Such as 12-7, the winner's first",
)
@app_commands.autocomplete(mode=campaign_suggestions.modes)
async def report(
    request: Request,
    winner: discord.Member,
    loser: discord.Member,
    shared: bool = False,
    loser2: discord.Member | None = None,
    loser3: discord.Member | None = None,
    played: Date | None = None,
    mode: str | None = None,
    score: Score | None = None,
    ladder: Name | None = None,
) -> None:
    members = [member for member in (winner, loser, loser2, loser3) if member]
    _, _, campaign_id = await _ladder(request, ladder, players=[member.id for member in members], mode=mode)
    named = [member.mention for member in members]
    claim = Claim(" ".join(named[: 1 + shared]), " ".join(named[1 + shared :]), played, mode, score=score)
    await result_posts.report(request, campaign_id, claim)


@command("Organisers: remove a result, as if it had never been", group)
@app_commands.describe(result="Its number. The latest unless you say")
async def void(request: Request, result: Number | None = None, ladder: Name | None = None) -> Reply:
    return await amendment_prompts.void(*await _ladder(request, ladder, organising=True), result)


@command("Organisers: end the ladder and name its champion", group)
@app_commands.describe(final="True: ranks 1 and 2 play for the title. False: rank 1 takes it now")
async def close(request: Request, final: bool | None = None, ladder: Name | None = None) -> Reply:
    return await confirmations.close(*await _ladder(request, ladder, organising=True), final)


share_option(group, "ladder", "Which one, if there are several", campaign_suggestions.ladders)
