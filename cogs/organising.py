"""/campaign: what an organiser does."""

import discord
from discord import app_commands

from bot.chat import forms
from bot.chat.campaigns import (
    closing,
    desk,
    nights,
    posting,
    results,
    suggesting,
)
from bot.chat.message import reply, think
from bot.chat.taps import Interaction, caller_of
from bot.chat.tree import share_option
from bot.play.campaigns import entering, reporting, seasons
from bot.play.campaigns import results as corrections
from bot.play.campaigns.kind import KINDS
from bot.play.campaigns.kinds import championship, linear, narrative
from bot.play.campaigns.rosters import Prize, award
from bot.play.campaigns.seasons import Plan
from bot.play.host import Caller, Host
from bot.play.mobs import kind as mobs
from bot.play.teams import season as racing
from cogs.campaign import Date, Line, Name, Number, Players, group, which
from cogs.game import human, modes
from rules.campaigns.rosters import MOST_RIDES

Story = app_commands.Range[str, 1, 800]
Points = app_commands.Range[int, -99, 99]
Place = app_commands.Range[int, 1, MOST_RIDES]

__all__ = ["group"]

_KINDS = (championship.KIND, linear.KIND, narrative.KIND, racing.KIND, mobs.KIND)


async def _organised(interaction: Interaction, typed: str | None) -> tuple[Host, Caller, int]:
    return await which(interaction, typed, organising=True)


@group.command(description="Organisers: open a campaign for people to join")
@app_commands.describe(
    kind="What sort",
    name="What to call it",
    mode="What its fixtures play. The Big Brawl unless you say",
    ends="Its last day, such as 31 March or 12 weeks",
)
@app_commands.choices(kind=[app_commands.Choice(name=kind.offer, value=kind.key) for kind in _KINDS])
@app_commands.autocomplete(mode=modes)
async def create(
    interaction: Interaction,
    kind: str,
    name: Name | None = None,
    mode: str | None = None,
    ends: Date | None = None,
) -> None:
    plan, channel_id = Plan(KINDS[kind], name, ends, mode), await posting.results_channel(interaction)
    await posting.publicly(
        interaction, seasons.create(interaction.client.host, caller_of(interaction), plan, channel_id)
    )


@group.command(description="Organisers: start play")
async def start(interaction: Interaction, campaign: Name | None = None) -> None:
    await think(interaction)
    await reply(interaction, await seasons.start(*await _organised(interaction, campaign)))


@group.command(name="desk", description="Organisers: settle everything that is disputed or overdue")
async def open_desk(interaction: Interaction) -> None:
    await think(interaction)
    await reply(interaction, await desk.view(interaction.client.host, caller_of(interaction), 0))


@group.command(description="Organisers: put a result right. It keeps its place in history")
@app_commands.describe(
    result="Its number",
    winner="Who really won. For a shared win, names with commas between",
    loser="Who lost, if the wrong people were named",
    played="When it was really played",
)
@app_commands.autocomplete(winner=suggesting.players, loser=suggesting.players)
async def correct(
    interaction: Interaction,
    result: Number,
    winner: Players,
    loser: Players | None = None,
    played: Date | None = None,
    campaign: Name | None = None,
) -> None:
    await think(interaction)
    host, caller, campaign_id = await _organised(interaction, campaign)
    at = await reporting.date_played(host.db.read, caller, campaign_id, played, host.db.now())
    await reply(interaction, await corrections.correct(host, caller, campaign_id, result, winner, loser, at))


@group.command(description="Organisers: remove a result, penalty or award, as if it had never been")
@app_commands.describe(result="Its number. The latest result unless you say")
async def void(interaction: Interaction, result: Number | None = None, campaign: Name | None = None) -> None:
    await think(interaction)
    await reply(interaction, await results.void(*await _organised(interaction, campaign), result))


@group.command(description="Organisers: take attendance at a club night, and pair those present")
@app_commands.describe(present="Anyone to tick in now, with commas between")
@app_commands.autocomplete(present=suggesting.players)
async def night(
    interaction: Interaction, present: Players | None = None, campaign: Name | None = None
) -> None:
    _, _, campaign_id = await _organised(interaction, campaign)
    await nights.open_night(interaction, campaign_id, present)


@group.command(description="Organisers: enter someone with no Discord account, or link them to one")
@app_commands.describe(name="The guest's name", player="The account that this guest now has")
async def guest(
    interaction: Interaction, name: Name, player: discord.Member | None = None, campaign: Name | None = None
) -> None:
    await think(interaction)
    asking = await _organised(interaction, campaign)
    if player:
        await reply(
            interaction, await entering.link_guest(*asking, name, human(player).id, player.display_name)
        )
    else:
        await reply(interaction, await entering.enter_guest(*asking, name))


@group.command(description="Organisers: withdraw a player. Their results stand")
@app_commands.describe(player="Who")
@app_commands.autocomplete(player=suggesting.players)
async def remove(interaction: Interaction, player: Line, campaign: Name | None = None) -> None:
    await think(interaction)
    await reply(interaction, await closing.remove(*await _organised(interaction, campaign), player))


@group.command(description="Organisers: set the next battle of a narrative campaign")
@app_commands.describe(
    story="What is going on",
    mode="The scenario",
    objectives="Side objectives, which you judge afterwards",
    reward="What is at stake",
    players="Who fights, with commas between. Everyone unless you say",
)
@app_commands.autocomplete(mode=modes, players=suggesting.players)
async def battle(
    interaction: Interaction,
    story: Story,
    mode: str | None = None,
    objectives: Line | None = None,
    reward: Line | None = None,
    players: Players | None = None,
    campaign: Name | None = None,
) -> None:
    await think(interaction)
    parts = {"story": story, "objectives": objectives, "reward": reward}
    briefing = {part: text for part, text in parts.items() if text}
    await reply(
        interaction,
        await narrative.set_battle(*await _organised(interaction, campaign), briefing, mode, players),
    )


@group.command(name="award", description="Organisers: reward a player with points, a kustom job or a vehicle")
@app_commands.describe(
    player="Who",
    reason="What for",
    points="Points to add, or to take away",
    job="A kustom job",
    vehicle="Which vehicle gets the job, as /campaign mob numbers them. The first unless you say",
    recruit="A new vehicle for their roster",
)
@app_commands.autocomplete(player=suggesting.players, job=suggesting.jobs, recruit=suggesting.sheets)
async def give_award(
    interaction: Interaction,
    player: Line,
    reason: Line,
    points: Points = 0,
    job: Line | None = None,
    vehicle: Place = 1,
    recruit: Line | None = None,
    campaign: Name | None = None,
) -> None:
    await think(interaction)
    prize = Prize(points, job, vehicle, recruit)
    await reply(interaction, await award(*await _organised(interaction, campaign), player, reason, prize))


@group.command(description="Organisers: house limits and other settings")
@app_commands.describe(ends="A new last day, or never")
async def settings(interaction: Interaction, ends: Date | None = None, campaign: Name | None = None) -> None:
    await think(interaction)
    host, caller, campaign_id = await _organised(interaction, campaign)
    if ends:
        await seasons.set_last_day(host, caller, campaign_id, ends)
    await reply(interaction, await forms.panel(host, caller, "campaign", str(campaign_id)))


@group.command(description="Organisers: end a campaign now and name its champion")
async def close(interaction: Interaction, campaign: Name | None = None) -> None:
    await think(interaction)
    await reply(interaction, await closing.close(*await _organised(interaction, campaign), None))


@group.command(
    description="Organisers: archive a season and start the next, with the same players and settings"
)
@app_commands.describe(name="What to call the new one", ends="Its last day. The same length unless you say")
async def season(
    interaction: Interaction, name: Name | None = None, ends: Date | None = None, campaign: Name | None = None
) -> None:
    await think(interaction)
    await reply(interaction, await closing.next_season(*await _organised(interaction, campaign), name, ends))


share_option(group, "campaign", "Which one, if there are several", suggesting.campaigns)
