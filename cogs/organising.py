"""/campaign: what an organiser does."""

import discord
from bot.screens.requests import Request
from discord import app_commands

from bot.campaigns.actions import results as corrections
from bot.campaigns.actions import seasons
from bot.campaigns.actions.kind import KINDS
from bot.campaigns.actions.kinds import championship, linear, narrative
from bot.campaigns.actions.players import entrants
from bot.campaigns.actions.players.lasting_mobs import Prize, award
from bot.campaigns.actions.real_tables import reported_games
from bot.campaigns.actions.seasons import Plan
from bot.campaigns.screens import attendance_sheet, confirmations, organiser_desk, publishing, result_posts
from bot.chat.commands import share_option
from bot.mobs.actions import kind as mobs
from bot.runtime.host import Caller, Host
from bot.screens import forms
from bot.screens.screen import reply, think
from bot.screens.taps import caller_of
from bot.teams.actions import season as racing
from cogs.campaign import Date, Line, Name, Number, Players, group, which
from cogs.game import human, modes
from cogs.suggestions import campaign_suggestions
from rules.campaigns.rosters import MOST_RIDES

Story = app_commands.Range[str, 1, 800]
Points = app_commands.Range[int, -99, 99]
Place = app_commands.Range[int, 1, MOST_RIDES]

__all__ = ["group"]

_KINDS = (championship.KIND, linear.KIND, narrative.KIND, racing.KIND, mobs.KIND)


async def _organised(interaction: Request, typed: str | None) -> tuple[Host, Caller, int]:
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
    interaction: Request,
    kind: str,
    name: Name | None = None,
    mode: str | None = None,
    ends: Date | None = None,
) -> None:
    plan, channel_id = Plan(KINDS[kind], name, ends, mode), await publishing.results_channel(interaction)
    await publishing.publicly(
        interaction, seasons.create(interaction.client.host, caller_of(interaction), plan, channel_id)
    )


@group.command(description="Organisers: start play")
async def start(interaction: Request, campaign: Name | None = None) -> None:
    await think(interaction)
    await reply(interaction, await seasons.start(*await _organised(interaction, campaign)))


@group.command(name="desk", description="Organisers: settle everything that is disputed or overdue")
async def open_desk(interaction: Request) -> None:
    await think(interaction)
    await reply(interaction, await organiser_desk.view(interaction.client.host, caller_of(interaction), 0))


@group.command(description="Organisers: put a result right. It keeps its place in history")
@app_commands.describe(
    result="Its number",
    winner="Who really won. For a shared win, names with commas between",
    loser="Who lost, if the wrong people were named",
    played="When it was really played",
)
@app_commands.autocomplete(winner=campaign_suggestions.players, loser=campaign_suggestions.players)
async def correct(
    interaction: Request,
    result: Number,
    winner: Players,
    loser: Players | None = None,
    played: Date | None = None,
    campaign: Name | None = None,
) -> None:
    await think(interaction)
    host, caller, campaign_id = await _organised(interaction, campaign)
    at = await reported_games.date_played(host.db.read, caller, campaign_id, played, host.db.now())
    await reply(interaction, await corrections.correct(host, caller, campaign_id, result, winner, loser, at))


@group.command(description="Organisers: remove a result, penalty or award, as if it had never been")
@app_commands.describe(result="Its number. The latest result unless you say")
async def void(interaction: Request, result: Number | None = None, campaign: Name | None = None) -> None:
    await think(interaction)
    await reply(interaction, await result_posts.void(*await _organised(interaction, campaign), result))


@group.command(description="Organisers: take attendance at a club night, and pair those present")
@app_commands.describe(present="Anyone to tick in now, with commas between")
@app_commands.autocomplete(present=campaign_suggestions.players)
async def night(interaction: Request, present: Players | None = None, campaign: Name | None = None) -> None:
    _, _, campaign_id = await _organised(interaction, campaign)
    await attendance_sheet.open_night(interaction, campaign_id, present)


@group.command(description="Organisers: enter someone with no Discord account, or link them to one")
@app_commands.describe(name="The guest's name", player="The account that this guest now has")
async def guest(
    interaction: Request, name: Name, player: discord.Member | None = None, campaign: Name | None = None
) -> None:
    await think(interaction)
    asking = await _organised(interaction, campaign)
    if player:
        await reply(
            interaction, await entrants.link_guest(*asking, name, human(player).id, player.display_name)
        )
    else:
        await reply(interaction, await entrants.enter_guest(*asking, name))


@group.command(description="Organisers: withdraw a player. Their results stand")
@app_commands.describe(player="Who")
@app_commands.autocomplete(player=campaign_suggestions.players)
async def remove(interaction: Request, player: Line, campaign: Name | None = None) -> None:
    await think(interaction)
    await reply(interaction, await confirmations.remove(*await _organised(interaction, campaign), player))


@group.command(description="Organisers: set the next battle of a narrative campaign")
@app_commands.describe(
    story="What is going on",
    mode="The scenario",
    objectives="Side objectives, which you judge afterwards",
    reward="What is at stake",
    players="Who fights, with commas between. Everyone unless you say",
)
@app_commands.autocomplete(mode=modes, players=campaign_suggestions.players)
async def battle(
    interaction: Request,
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
@app_commands.autocomplete(
    player=campaign_suggestions.players, job=campaign_suggestions.jobs, recruit=campaign_suggestions.sheets
)
async def give_award(
    interaction: Request,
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
async def settings(interaction: Request, ends: Date | None = None, campaign: Name | None = None) -> None:
    await think(interaction)
    host, caller, campaign_id = await _organised(interaction, campaign)
    if ends:
        await seasons.set_last_day(host, caller, campaign_id, ends)
    await reply(interaction, await forms.panel(host, caller, "campaign", str(campaign_id)))


@group.command(description="Organisers: end a campaign now and name its champion")
async def close(interaction: Request, campaign: Name | None = None) -> None:
    await think(interaction)
    await reply(interaction, await confirmations.close(*await _organised(interaction, campaign), None))


@group.command(
    description="Organisers: archive a season and start the next, with the same players and settings"
)
@app_commands.describe(name="What to call the new one", ends="Its last day. The same length unless you say")
async def season(
    interaction: Request, name: Name | None = None, ends: Date | None = None, campaign: Name | None = None
) -> None:
    await think(interaction)
    await reply(
        interaction, await confirmations.next_season(*await _organised(interaction, campaign), name, ends)
    )


share_option(group, "campaign", "Which one, if there are several", campaign_suggestions.campaigns)
