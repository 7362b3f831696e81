"""/ladder: the server's own ladder."""

import discord
from discord import app_commands

from bot.chat import permissions
from bot.chat.campaigns import closing, nicknames, posting, results, signing_up
from bot.chat.message import reply, think
from bot.chat.taps import Interaction, caller_of
from bot.play.campaigns import challenges, seasons
from bot.play.campaigns.campaign import the_ladder
from bot.play.campaigns.kinds import ladder
from bot.play.campaigns.reporting import Claim
from bot.play.campaigns.seasons import Plan
from cogs.campaign import Date, Name, Number
from cogs.game import modes
from rules.campaigns.settings import MOBS, WITH_FINAL
from rules.core.setup import ON

group = app_commands.Group(name="ladder", description="This server's ladder", guild_only=True)


async def _ladder(interaction: Interaction) -> int:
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
    interaction: Interaction,
    name: Name | None = None,
    ends: Date | None = None,
    final: bool = False,
    mobs: bool = False,
) -> None:
    chosen = {setting.key: ON for setting, on in ((WITH_FINAL, final), (MOBS, mobs)) if on}
    plan, channel_id = (
        Plan(ladder.KIND, name, ends, settings=chosen),
        await posting.results_channel(interaction),
    )
    await posting.publicly(
        interaction, seasons.create(interaction.client.host, caller_of(interaction), plan, channel_id)
    )


@group.command(description="Join the ladder. A late joiner starts at the bottom")
async def join(interaction: Interaction) -> None:
    await think(interaction)
    await reply(
        interaction,
        await signing_up.join(interaction.client.host, caller_of(interaction), await _ladder(interaction)),
    )


@group.command(description="Leave the ladder and give up your rank")
async def leave(interaction: Interaction) -> None:
    await think(interaction)
    await reply(
        interaction,
        await closing.leave(interaction.client.host, caller_of(interaction), await _ladder(interaction)),
    )


@group.command(description="Organisers: draw the ranks and start play")
async def start(interaction: Interaction) -> None:
    await think(interaction)
    await reply(
        interaction,
        await seasons.start(interaction.client.host, caller_of(interaction), await _ladder(interaction)),
    )


@group.command(description="Ranks, wins and losses, ratings and recent moves")
async def show(interaction: Interaction) -> None:
    await think(interaction)
    host, caller = interaction.client.host, caller_of(interaction)
    await reply(interaction, await signing_up.overview(host, caller, await _ladder(interaction)))


@group.command(description="Challenge someone to a ranked game")
@app_commands.describe(opponent="Who to challenge", mode="What to play. The Big Brawl unless you say")
@app_commands.autocomplete(mode=modes)
async def challenge(interaction: Interaction, opponent: discord.Member, mode: str | None = None) -> None:
    host, caller = interaction.client.host, caller_of(interaction)
    ladder_id, channel_id = await _ladder(interaction), await permissions.games_channel(interaction)
    await posting.publicly(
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
    interaction: Interaction,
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
    await results.report(interaction, await _ladder(interaction), claim)


@group.command(description="Organisers: remove a result, as if it had never been")
@app_commands.describe(result="Its number. The latest unless you say")
async def void(interaction: Interaction, result: Number | None = None) -> None:
    await think(interaction)
    host, caller = interaction.client.host, caller_of(interaction)
    await reply(interaction, await results.void(host, caller, await _ladder(interaction), result))


@group.command(description="Organisers: end the ladder and name its champion")
@app_commands.describe(final="True: ranks 1 and 2 play for the title. False: rank 1 takes it now")
async def close(interaction: Interaction, final: bool | None = None) -> None:
    await think(interaction)
    host, caller = interaction.client.host, caller_of(interaction)
    await reply(interaction, await closing.close(host, caller, await _ladder(interaction), final))
