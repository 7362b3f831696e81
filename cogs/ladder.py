"""/ladder: the server's own ladder."""

import discord
from bot.screens.requests import Request
from discord import app_commands

from bot.campaigns.actions import seasons
from bot.campaigns.actions.campaign import the_ladder
from bot.campaigns.actions.kinds import ladder
from bot.campaigns.actions.ladder import challenges
from bot.campaigns.actions.real_tables.reported_games import Claim
from bot.campaigns.actions.seasons import Plan
from bot.campaigns.screens import confirmations, nicknames, publishing, result_posts, sign_up_post
from bot.chat import permissions
from bot.screens.screen import reply, think
from bot.screens.taps import caller_of
from cogs.campaign import Date, Name, Number
from cogs.game import modes
from rules.campaigns.settings import MOBS, WITH_FINAL
from rules.core.setup import ON

group = app_commands.Group(name="ladder", description="This server's ladder", guild_only=True)


async def _ladder(interaction: Request) -> int:
    ladder_id = await the_ladder(interaction.client.host.db.read, caller_of(interaction))
    await nicknames.learn(interaction, ladder_id)
    return ladder_id


@group.command(description="Organisers: open a ladder for people to join")
@app_commands.describe(
    name="What to call it",
    ends="Its last day, such as 31 March or 12 weeks",
    final="True: ranks 1 and 2 play for the title at the end",
    mobs="True: each player keeps one mob and its kustom jobs",
)
async def create(
    interaction: Request,
    name: Name | None = None,
    ends: Date | None = None,
    final: bool = False,
    mobs: bool = False,
) -> None:
    chosen = {setting.key: ON for setting, on in ((WITH_FINAL, final), (MOBS, mobs)) if on}
    plan, channel_id = (
        Plan(ladder.KIND, name, ends, settings=chosen),
        await publishing.results_channel(interaction),
    )
    await publishing.publicly(
        interaction, seasons.create(interaction.client.host, caller_of(interaction), plan, channel_id)
    )


@group.command(description="Join the ladder. A late joiner starts at the bottom")
async def join(interaction: Request) -> None:
    await think(interaction)
    await reply(
        interaction,
        await sign_up_post.join(interaction.client.host, caller_of(interaction), await _ladder(interaction)),
    )


@group.command(description="Leave the ladder and give up your rank")
async def leave(interaction: Request) -> None:
    await think(interaction)
    await reply(
        interaction,
        await confirmations.leave(
            interaction.client.host, caller_of(interaction), await _ladder(interaction)
        ),
    )


@group.command(description="Organisers: draw the ranks and start play")
async def start(interaction: Request) -> None:
    await think(interaction)
    await reply(
        interaction,
        await seasons.start(interaction.client.host, caller_of(interaction), await _ladder(interaction)),
    )


@group.command(description="Ranks, wins and losses, ratings and recent moves")
async def show(interaction: Request) -> None:
    await think(interaction)
    host, caller = interaction.client.host, caller_of(interaction)
    await reply(interaction, await sign_up_post.overview(host, caller, await _ladder(interaction)))


@group.command(description="Challenge someone to a ranked game")
@app_commands.describe(opponent="Who to challenge", mode="What to play. The Big Brawl unless you say")
@app_commands.autocomplete(mode=modes)
async def challenge(interaction: Request, opponent: discord.Member, mode: str | None = None) -> None:
    host, caller = interaction.client.host, caller_of(interaction)
    ladder_id, channel_id = await _ladder(interaction), await permissions.games_channel(interaction)
    await publishing.publicly(
        interaction, challenges.challenge(host, caller, ladder_id, opponent.id, mode, channel_id)
    )


@group.command(description="Report a game played on a real table")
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
    interaction: Request,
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
    await result_posts.report(interaction, await _ladder(interaction), claim)


@group.command(description="Organisers: remove a result, as if it had never been")
@app_commands.describe(result="Its number. The latest unless you say")
async def void(interaction: Request, result: Number | None = None) -> None:
    await think(interaction)
    host, caller = interaction.client.host, caller_of(interaction)
    await reply(interaction, await result_posts.void(host, caller, await _ladder(interaction), result))


@group.command(description="Organisers: end the ladder and name its champion")
@app_commands.describe(final="True: ranks 1 and 2 play for the title. False: rank 1 takes it now")
async def close(interaction: Request, final: bool | None = None) -> None:
    await think(interaction)
    host, caller = interaction.client.host, caller_of(interaction)
    await reply(interaction, await confirmations.close(host, caller, await _ladder(interaction), final))
