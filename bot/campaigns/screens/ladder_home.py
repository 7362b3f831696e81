"""A private panel from which a ladder can be opened, joined and played by buttons alone."""

from bot.campaigns.actions import noticeboard, seasons
from bot.campaigns.actions.campaign import Campaign
from bot.campaigns.actions.kinds import ladder
from bot.campaigns.actions.loading import load
from bot.campaigns.actions.players import entrants
from bot.campaigns.actions.seasons import NAME_LENGTH, CampaignPlan
from bot.campaigns.screens import confirmations, fixture_posts, forces, report_form
from bot.campaigns.screens.organiser_desk import DESK
from bot.campaigns.screens.sign_up_post import played_in, roll_call
from bot.campaigns.screens.standings_post import PAGE, timing
from bot.campaigns.store import campaigns
from bot.runtime.host import Caller, Host
from bot.runtime.sentences import Words
from bot.screens import forms, markup, taps
from bot.screens.requests import Tap
from bot.screens.screen import Component, Modal, Screen, TextBox
from bot.screens.taps import Action
from bot.screens.text import lines
from bot.servers.actions import logbook
from bot.servers.screens import channels
from rules.core.engine.decisions import Option
from rules.core.model import RefusedError

HOME = Action("ladder-home")
PICK = Action("ladder-pick")
CREATE = Action("ladder-create")
ASK = Action("ladder-ask", modal=True)
JOIN = Action("ladder-join", int)
LEAVE = Action("ladder-leave", int)
START = Action("ladder-start", int)
CHALLENGE = Action("ladder-challenge", int)
REPORT = Action("ladder-report", int, modal=True)

_LEADERS = 5


async def _first_page(host: Host, caller: Caller) -> Screen:
    """The oldest ladder that the caller is on, or else the oldest."""
    db = host.db.read
    mine = {key for key, player in (await campaigns.places_of(db, caller.id)).items() if player.entered}
    if ladders := await campaigns.ladders(db, caller.server):
        return await _panel(host, caller, min(ladders, key=lambda row: row.id not in mine).id)
    text = f"This server has no ladder yet. {ladder.KIND.about}"
    if not await logbook.is_organiser(db, caller):
        return Screen(lines(text, "Ask an organiser to tap **Ladder** and create one."))
    row = [CREATE.button("Create a ladder", highlight=True), ASK.button("Choose its game and dates")]
    return Screen(text, [row])


def _state(campaign: Campaign, caller: Caller) -> list[str]:
    if not campaign.row.started_at:
        entered = [player.id for player in campaign.entered]
        joined = f"Joined: {roll_call(campaign, entered)}." if entered else "Nobody has joined yet."
        return [campaign.kind.about, joined, "-# An organiser starts it once 2 have joined."]
    return [
        f"**{rank}** {campaign.named(player)}{' · you' if campaign.includes([player], caller) else ''}"
        for player, rank in campaign.standings.ranks().items()
        if rank <= _LEADERS or campaign.includes([player], caller)
    ]


def _rival_menus(campaign: Campaign, me: int) -> list[list[Component]]:
    """The nearest in rank come first."""
    ranks, row = campaign.standings.ranks(), campaign.row
    rivals = sorted((one for one in ranks if one != me), key=lambda one: abs(ranks[one] - ranks[me]))
    options = [Option(key=str(one), label=f"{ranks[one]}. {campaign.players[one].name}") for one in rivals]
    members = [option for option in options if campaign.players[int(option.key)].user_id]
    reporting = "Report a game against…" if campaign.is_outside else "Report a real-table game against…"
    return [[CHALLENGE.menu("Challenge…", members, row.id)], [REPORT.menu(reporting, options, row.id)]]


async def _panel(host: Host, caller: Caller, campaign_id: int, news: Words = "") -> Screen:
    db = host.db.read
    campaign = await load(db, campaign_id, caller)
    if campaign.kind is not ladder.KIND:
        raise RefusedError(f"{campaign.title} is not a ladder. See `/campaign show`.")
    row, me = campaign.row, campaign.find(caller.id)
    me = me if me and me.entered else None
    running = row.status == "running" and not campaign.time_is_up(host.db.now())
    own: list[Component] = []
    if not me and (running or not row.started_at):
        own.append(JOIN.button("Join", row.id, highlight=True))
    if row.started_at:
        own += [PAGE.button("Standings", row.id, 0), fixture_posts.LIST.button("Games to play", row.id, 0)]
    if me and not row.ended_at:
        own += [*forces.buttons(campaign), LEAVE.button("Leave", row.id)]
    organising: list[Component] = []
    if await campaign.is_organiser(db, caller):
        if not row.started_at:
            organising.append(START.button("Start", row.id, highlight=bool(me and campaign.entered[1:])))
        organising += [
            forms.OPEN.button("Settings", "campaign", row.id),
            DESK.button("Desk", 0),
            ASK.button("Another ladder"),
        ]
    ladders = [Option(key=str(one.id), label=one.name) for one in await campaigns.ladders(db, caller.server)]
    others: list[Component] = [PICK.menu("Ladders", ladders, chosen=str(row.id))] if ladders[1:] else []
    text = lines(
        markup.shown(news),
        f"🪜 {campaign.title}",
        await played_in(host, campaign),
        *_state(campaign, caller),
        timing(campaign),
    )
    return Screen(text, [others, *(_rival_menus(campaign, me.id) if me and running else []), own, organising])


@HOME.handler
async def _home(tap: Tap) -> None:
    await tap.reply(await _first_page(tap.host, tap.caller))


@PICK.handler
async def _pick(tap: Tap) -> None:
    await tap.show(await _panel(tap.host, tap.caller, taps.number(tap.picked)))


@ASK.handler
async def _ask(tap: Tap) -> None:
    await logbook.require_organiser(tap.host.db.read, tap.caller)
    fields = [
        TextBox(
            "game", "Game", hint="Any game's title. Empty for all of mine", required=False, length=NAME_LENGTH
        ),
        TextBox("name", "Name", required=False, length=NAME_LENGTH),
        TextBox("ends", "Last day", hint="Such as 31 March or 12 weeks", required=False, length=60),
    ]
    await tap.ask(Modal(CREATE.id(), "Create a ladder", fields))


@CREATE.handler
async def _create(tap: Tap) -> None:
    name, ends, game = (tap.fields.get(key, "").strip() or None for key in ("name", "ends", "game"))
    plan, channel_id = CampaignPlan(ladder.KIND, name, ends, game=game), await channels.results_channel(tap)
    post = await seasons.create(tap.host, tap.caller, plan, channel_id)
    await noticeboard.send_now(tap.host, post)
    news = f"It is open. People join from its post in {markup.channel(channel_id)}, or with **Ladder**."
    await tap.show(await _panel(tap.host, tap.caller, post.campaign_id, news))


@JOIN.handler
async def _join(tap: Tap, campaign_id: int) -> None:
    await entrants.join(tap.host, tap.caller, campaign_id)
    await tap.show(await _panel(tap.host, tap.caller, campaign_id, "You are in."))


@START.handler
async def _start(tap: Tap, campaign_id: int) -> None:
    news = await seasons.start(tap.host, tap.caller, campaign_id)
    await tap.show(await _panel(tap.host, tap.caller, campaign_id, news))


@CHALLENGE.handler
async def _challenge(tap: Tap, campaign_id: int) -> None:
    rival = (await load(tap.host.db.read, campaign_id, tap.caller)).players.get(taps.number(tap.picked))
    if not (rival and rival.user_id):
        raise RefusedError("Pick a rival from the list.")
    await fixture_posts.challenge(tap, campaign_id, rival.user_id, None)


@REPORT.handler
async def _report(tap: Tap, campaign_id: int) -> None:
    campaign, rival = await load(tap.host.db.read, campaign_id, tap.caller), taps.number(tap.picked)
    me = campaign.entrant(tap.caller.id, tap.caller)
    if rival == me.id or rival not in campaign.standings.order:
        raise RefusedError("Pick a rival from the list.")
    await tap.ask(report_form.form(campaign, [me.id, rival]))


_leave = LEAVE.runs(confirmations.ask_to_leave)
