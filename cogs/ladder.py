"""/ladder: the server's own ladder."""

import discord
from discord import app_commands

from bot.campaigns.actions import seasons
from bot.campaigns.actions.kinds import ladder
from bot.campaigns.actions.ladder import challenges
from bot.campaigns.actions.real_tables.reported_games import Claim
from bot.campaigns.actions.seasons import CampaignPlan
from bot.campaigns.screens import confirmations, publishing, result_posts, sign_up_post
from bot.chat.commands import command
from bot.runtime.host import Caller, Host
from bot.screens.requests import Request
from bot.screens.screen import Reply
from bot.servers.screens import channels
from cogs.campaign import Date, Name, Number, which
from cogs.game import modes
from rules.campaigns.settings import MOBS, WITH_FINAL
from rules.core.engine.setup import ON

group = app_commands.Group(name="ladder", description="This server's ladder", guild_only=True)


async def _ladder(request: Request) -> tuple[Host, Caller, int]:
    return await which(request, None, kind=ladder.KIND.key)


@command("Organisers: open a ladder for people to join", group, answer="public")
@app_commands.describe(
    name="What to call it",
    ends="Its last day, such as 31 March or 12 weeks",
    final="True: ranks 1 and 2 play for the title at the end",
    mobs="True: each player keeps one mob and its kustom jobs",
)
async def create(
    request: Request,
    name: Name | None = None,
    ends: Date | None = None,
    final: bool = False,
    mobs: bool = False,
) -> None:
    chosen = {setting.key: ON for setting, on in ((WITH_FINAL, final), (MOBS, mobs)) if on}
    await sign_up_post.create(request, CampaignPlan(ladder.KIND, name, ends, settings=chosen))


@command("Join the ladder. A late joiner starts at the bottom", group)
async def join(request: Request) -> Reply:
    return await sign_up_post.join(*await _ladder(request))


@command("Leave the ladder and give up your rank", group)
async def leave(request: Request) -> Reply:
    return await confirmations.leave(*await _ladder(request))


@command("Organisers: draw the ranks and start play", group)
async def start(request: Request) -> Reply:
    return await seasons.start(*await _ladder(request))


@command("Ranks, wins and losses, ratings and recent moves", group)
async def show(request: Request) -> Reply:
    return await sign_up_post.overview(*await _ladder(request))


@command("Challenge someone to a ranked game", group, answer="public")
@app_commands.describe(opponent="Who to challenge", mode="What to play. The Big Brawl unless you say")
@app_commands.autocomplete(mode=modes)
async def challenge(request: Request, opponent: discord.Member, mode: str | None = None) -> None:
    asking, channel_id = await _ladder(request), await channels.games_channel(request)
    await publishing.publicly(request, challenges.challenge(*asking, opponent.id, mode, channel_id))


@command("Report a game played on a real table", group, answer="public")
@app_commands.describe(
    winner="Who won",
    loser="Who lost",
    shared="True: those two shared the win",
    loser2="Someone else who lost. For guests or more players, use /campaign report",
    loser3="Someone else who lost",
    played="When, such as Friday or 14 March. Today unless you say",
    mode="What you played",
)
@app_commands.autocomplete(mode=modes)
async def report(
    request: Request,
    winner: discord.Member,
    loser: discord.Member,
    shared: bool = False,
    loser2: discord.Member | None = None,
    loser3: discord.Member | None = None,
    played: Date | None = None,
    mode: str | None = None,
) -> None:
    named = [member.mention for member in (winner, loser, loser2, loser3) if member]
    claim = Claim(" ".join(named[: 1 + shared]), " ".join(named[1 + shared :]), played, mode)
    await result_posts.report(request, (await _ladder(request))[2], claim)


@command("Organisers: remove a result, as if it had never been", group)
@app_commands.describe(result="Its number. The latest unless you say")
async def void(request: Request, result: Number | None = None) -> Reply:
    return await result_posts.void(*await _ladder(request), result)


@command("Organisers: end the ladder and name its champion", group)
@app_commands.describe(final="True: ranks 1 and 2 play for the title. False: rank 1 takes it now")
async def close(request: Request, final: bool | None = None) -> Reply:
    return await confirmations.close(*await _ladder(request), final)
