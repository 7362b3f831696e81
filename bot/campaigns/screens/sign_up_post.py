"""The message that opens a campaign, its settings, and the list of a server's campaigns."""

from bot.campaigns.actions import noticeboard, seasons, subjects
from bot.campaigns.actions.campaign import Campaign, Kind, addressed
from bot.campaigns.actions.loading import load, organised
from bot.campaigns.actions.players import entrants
from bot.campaigns.actions.seasons import CampaignPlan
from bot.campaigns.screens import forces, publishing, role_picker
from bot.campaigns.screens.publishing import drawer
from bot.campaigns.screens.standings_post import PAGE, table, timing
from bot.campaigns.store import campaigns
from bot.games.actions.lobby.options import AS_PRINTED_BY_DEFAULT
from bot.runtime.host import Caller, Host
from bot.screens import forms, markup, taps
from bot.screens.forms import Form, form
from bot.screens.markup import shown
from bot.screens.requests import Request, Tap
from bot.screens.screen import Component, Screen
from bot.screens.taps import Action
from bot.screens.text import lines
from bot.servers.screens import channels
from rules.campaigns.settings import EARLY_RESIGNING, MOBS, ROSTERS
from rules.core import wording
from rules.core.engine.setup import on_offer

JOIN = Action("campaign-join", int)
START = Action("campaign-start", int)
LIST = Action("campaigns", int)  # page
OPEN = Action("campaign", int)

_NAMES_SHOWN = 40
_A_PAGE = 8


def roll_call(campaign: Campaign, player_ids: list[int]) -> str:
    names = [shown(addressed(campaign.players[player])) for player in player_ids[:_NAMES_SHOWN]]
    more = len(player_ids) - len(names)
    return ", ".join(names) + (f" and {more} more" if more else "")


async def played_in(host: Host, campaign: Campaign) -> str | None:
    title = await subjects.title(host.db.read, campaign.row.guild_id, subjects.of(campaign.row))
    return title and f"For **{wording.plain(title)}**{'' if campaign.is_outside else ' only'}."


@drawer(noticeboard.SIGN_UP)
async def _message(host: Host, campaign: Campaign, subject: int) -> Screen:
    row = campaign.row
    heading = f"## 🏁 {wording.plain(row.name)}"
    standings: list[Component] = [PAGE.button("Standings", row.id, 0)] if row.started_at else []
    if row.ended_at:
        return Screen(lines(heading, "It has ended."), [standings])
    join = JOIN.button("Join", row.id, highlight=True)
    settings = forms.OPEN.button("Settings", "campaign", row.id)
    about = lines(heading, await played_in(host, campaign), campaign.kind.about, timing(campaign))
    if row.started_at:
        takes_more = campaign.kind.takes_more(campaign)
        return Screen(
            lines(about, campaign.kind.once_started), [[join] * takes_more + standings + [settings]]
        )
    entered = [player.id for player in campaign.entered]
    text = lines(
        about,
        f"**{wording.counted(len(entered), 'player')}:** {roll_call(campaign, entered)}" if entered else None,
        f"-# It starts when {campaign.kind.most_players} have joined."
        if campaign.kind.starts_when_full
        else "-# An organiser starts it.",
    )
    return Screen(
        text, [[join, *([] if campaign.kind.starts_when_full else [START.button("Start", row.id)]), settings]]
    )


async def create(request: Request, plan: CampaignPlan) -> None:
    channel_id = await channels.results_channel(request)
    await publishing.publicly(request, seasons.create(request.host, request.caller, plan, channel_id))


async def join(host: Host, caller: Caller, campaign_id: int) -> Screen:
    campaign = await entrants.join(host, caller, campaign_id)
    told = [f"You are in {campaign.title}.", campaign.kind.welcome(campaign)]
    if kept := forces.of(campaign):
        told.append(f"Pick your {kept.noun} before its first {campaign.kind.stage.lower()}.")
    return Screen(" ".join(filter(None, told)), [forces.buttons(campaign)])


@form("campaign")
async def _settings(host: Host, caller: Caller, subject: str) -> Form:
    campaign = await organised(host.db.read, caller, taps.number(subject))
    campaign.require_live()
    row, kind = campaign.row, campaign.kind
    withheld = [*kind.set_at_start] * bool(row.started_at) + [ROSTERS] * (not campaign.keeps_rosters)
    if campaign.is_outside:
        withheld += [AS_PRINTED_BY_DEFAULT, EARLY_RESIGNING, MOBS]
    settings = *await kind.offered(host.db.read, campaign), AS_PRINTED_BY_DEFAULT
    offered = {one.key: one for one in settings if one.key not in [other.key for other in withheld]}

    async def save(key: str, value: str) -> None:
        await seasons.change(host, caller, row.id, offered[key], value)

    title = lines(
        f"{campaign.title} · settings. A change leaves the past as it is.",
        timing(campaign),
        f"Champion's role: {markup.role(row.champion_role) if row.champion_role else '**None**'}",
    )
    return Form(
        title, on_offer(offered.values(), row.settings), row.settings, save, [[role_picker.picker(campaign)]]
    )


async def listing(host: Host, caller: Caller, page: int) -> Screen:
    rows = await campaigns.on_server(host.db.read, caller.server)
    if not rows:
        return Screen(
            "This server has no campaign. An organiser opens one with `/ladder create` or `/campaign create`."
        )
    listed, turning = taps.paged(rows, _A_PAGE, LIST, page)
    text, buttons = ["**Campaigns on this server**"], list[Component]()
    for row in listed:
        state = {"signing-up": "signing up", "final": "in its final"}.get(row.status, "running")
        if row.ended_at:
            champions = [
                shown(addressed(player)) for player in await campaigns.champions(host.db.read, row.id)
            ]
            state = f"ended {markup.when(row.ended_at, 'd')}" + (
                f" · 🏆 {wording.listed(champions[:3])}" if champions else ""
            )
        text.append(f"**{wording.plain(row.name)}** · {host.db.wiring[Kind][row.kind].noun} · {state}")
        buttons.append(OPEN.button(row.name, row.id))
    return Screen(lines(*text), [buttons[:4], buttons[4:], turning])


async def overview(host: Host, caller: Caller, campaign_id: int) -> Screen:
    campaign = await load(host.db.read, campaign_id, caller)
    return await (
        table(host, campaign, 0, caller) if campaign.row.started_at else _message.draw(host, campaign, 0)
    )


@OPEN.handler
async def _open(tap: Tap, campaign_id: int) -> None:
    await tap.reply(await overview(tap.host, tap.caller, campaign_id))


_join = JOIN.runs(join)
_start = START.runs(seasons.start)
_list = LIST.runs(listing)
