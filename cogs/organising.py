"""/campaign: what an organiser does."""

from collections.abc import Iterable

import discord
from discord import app_commands

from bot.campaigns.actions import amendments, seasons
from bot.campaigns.actions.campaign import Kind
from bot.campaigns.actions.kinds import narrative
from bot.campaigns.actions.players import entrants
from bot.campaigns.actions.players.lasting_mobs import Prize, award
from bot.campaigns.actions.real_tables import club_nights, reported_games
from bot.campaigns.actions.seasons import CampaignPlan
from bot.campaigns.screens import (
    amendment_prompts,
    confirmations,
    organiser_desk,
    publishing,
    role_picker,
    sign_up_post,
)
from bot.chat.commands import command, share_option
from bot.runtime.host import Caller, Host
from bot.screens import forms
from bot.screens.requests import Request
from bot.screens.screen import Reply
from bot.servers.screens import channels
from cogs.campaign import Date, Line, Name, Number, Players, Score, group, which
from cogs.game import human
from cogs.suggestions import campaign_suggestions
from rules.campaigns.rosters import MOST_RIDES

Story = app_commands.Range[str, 1, 800]
Points = app_commands.Range[int, -99, 99]
Place = app_commands.Range[int, 1, MOST_RIDES]


async def _organised(request: Request, typed: str | None) -> tuple[Host, Caller, int]:
    return await which(request, typed, organising=True)


@command("Organisers: open a campaign for people to join", group, answer="public")
@app_commands.describe(
    kind="What sort",
    name="What to call it",
    mode="What its fixtures play. The Big Brawl unless you say",
    ends="Its last day, such as 31 March or 12 weeks",
    game="One of my modes, or any other game by its title",
)
@app_commands.autocomplete(game=campaign_suggestions.games)
async def create(
    request: Request,
    kind: str,
    name: Name | None = None,
    mode: str | None = None,
    ends: Date | None = None,
    game: Name | None = None,
) -> None:
    await sign_up_post.create(
        request, CampaignPlan(request.host.db.wiring[Kind][kind], name, ends, mode, game=game)
    )


@command("Organisers: start play", group)
async def start(request: Request, campaign: Name | None = None) -> Reply:
    return await seasons.start(*await _organised(request, campaign))


@command("Organisers: settle everything that is disputed or overdue", group, name="desk")
async def open_desk(request: Request) -> Reply:
    return await organiser_desk.view(request.host, request.caller, 0)


@command("Organisers: put a result right. It keeps its place in history", group)
@app_commands.describe(
    result="Its number",
    winner="Who really won. For a shared win, names with commas between",
    loser="Who lost, if the wrong people were named",
    played="When it was really played",
    score="Such as 12-7, the winner's first",
)
async def correct(
    request: Request,
    result: Number,
    winner: Players,
    loser: Players | None = None,
    played: Date | None = None,
    campaign: Name | None = None,
    score: Score | None = None,
) -> Reply:
    host, caller, campaign_id = await _organised(request, campaign)
    at = await reported_games.date_played(host.db.read, caller, campaign_id, played, host.db.now())
    return await amendment_prompts.asking_first(
        amendments.correct(host, caller, campaign_id, result, winner, loser, at, score)
    )


@command("Organisers: remove a result, penalty or award, as if it had never been", group)
@app_commands.describe(result="Its number. The latest result unless you say")
async def void(request: Request, result: Number | None = None, campaign: Name | None = None) -> Reply:
    return await amendment_prompts.void(*await _organised(request, campaign), result)


@command("Organisers: take attendance at a club night, and pair those present", group, answer="public")
@app_commands.describe(present="Anyone to tick in now, with commas between")
async def night(request: Request, present: Players | None = None, campaign: Name | None = None) -> None:
    asking, channel_id = await _organised(request, campaign), await channels.results_channel(request)
    await publishing.publicly(request, club_nights.open_night(*asking, present, channel_id))


@command("Organisers: enter someone with no Discord account, or link them to one", group)
@app_commands.describe(name="The guest's name", player="The account that this guest now has")
async def guest(
    request: Request, name: Name, player: discord.Member | None = None, campaign: Name | None = None
) -> Reply:
    asking = await _organised(request, campaign)
    if player:
        return await entrants.link_guest(*asking, name, human(player).id, player.display_name)
    return await entrants.enter_guest(*asking, name)


@command("Organisers: withdraw a player. Their results stand", group)
@app_commands.describe(player="Who")
@app_commands.autocomplete(player=campaign_suggestions.players)
async def remove(request: Request, player: Line, campaign: Name | None = None) -> Reply:
    return await confirmations.remove(*await _organised(request, campaign), player)


@command("Organisers: set the next battle of a narrative campaign", group)
@app_commands.describe(
    story="What is going on",
    mode="The scenario",
    objectives="Side objectives, which you judge afterwards",
    reward="What is at stake",
    players="Who fights, with commas between. Everyone unless you say",
)
async def battle(
    request: Request,
    story: Story,
    mode: str | None = None,
    objectives: Line | None = None,
    reward: Line | None = None,
    players: Players | None = None,
    campaign: Name | None = None,
) -> Reply:
    parts = {"story": story, "objectives": objectives, "reward": reward}
    briefing = {part: text for part, text in parts.items() if text}
    return await narrative.set_battle(*await _organised(request, campaign), briefing, mode, players)


@command("Organisers: reward a player with points, a kustom job or a vehicle", group, name="award")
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
    request: Request,
    player: Line,
    reason: Line,
    points: Points = 0,
    job: Line | None = None,
    vehicle: Place = 1,
    recruit: Line | None = None,
    campaign: Name | None = None,
) -> Reply:
    prize = Prize(points, job, vehicle, recruit)
    return await award(*await _organised(request, campaign), player, reason, prize)


@command("Organisers: house limits and other settings", group)
@app_commands.describe(ends="A new last day, or never", champion_role="A role for its champion to hold")
async def settings(
    request: Request,
    ends: Date | None = None,
    campaign: Name | None = None,
    champion_role: discord.Role | None = None,
) -> Reply:
    host, caller, campaign_id = await _organised(request, campaign)
    if champion_role:
        await role_picker.choose(request, campaign_id, champion_role.id)
    if ends:
        await seasons.set_last_day(host, caller, campaign_id, ends)
    return await forms.panel(host, caller, "campaign", str(campaign_id))


@command("Organisers: end a campaign now and name its champion", group)
async def close(request: Request, campaign: Name | None = None) -> Reply:
    return await confirmations.close(*await _organised(request, campaign), None)


@command("Organisers: archive a season and start the next, with the same players and settings", group)
@app_commands.describe(name="What to call the new one", ends="Its last day. The same length unless you say")
async def season(
    request: Request, name: Name | None = None, ends: Date | None = None, campaign: Name | None = None
) -> Reply:
    return await confirmations.next_season(*await _organised(request, campaign), name, ends)


def offer_kinds(kinds: Iterable[Kind]) -> None:
    """In `/campaign create`, unless a kind has a command of its own."""
    offered = [
        app_commands.Choice(name=kind.offer, value=kind.key) for kind in kinds if kind.command == Kind.command
    ]
    app_commands.choices(kind=offered)(create)


share_option(group, "campaign", "Which one, if there are several", campaign_suggestions.campaigns)
for naming in ("winner", "loser", "unfinished", "players", "present"):
    share_option(group, naming, "Who", campaign_suggestions.players)
share_option(group, "mode", "What to play", campaign_suggestions.modes)
