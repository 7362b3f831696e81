"""A report that waits to be confirmed, and the result that it becomes."""

from bot.campaigns.actions import history_text, noticeboard, results
from bot.campaigns.actions.campaign import Campaign
from bot.campaigns.actions.players import lasting_mobs
from bot.campaigns.actions.real_tables import reported_games
from bot.campaigns.actions.real_tables.reported_games import Claim
from bot.campaigns.actions.subjects import mode_titles
from bot.campaigns.screens import publishing
from bot.campaigns.screens.lasting_mob_panel import REFIT
from bot.campaigns.screens.publishing import drawer
from bot.campaigns.store.reports import ReportRow
from bot.runtime.host import Host
from bot.screens import markup
from bot.screens.markup import shown
from bot.screens.requests import Request, Tap
from bot.screens.screen import Component, Screen
from bot.screens.taps import Action
from bot.screens.text import lines
from bot.servers.screens import channels
from rules.campaigns.history import Dropped, Played
from rules.campaigns.standings import LadderShift
from rules.core import wording

CONFIRM = Action("report-confirm", int)
DISPUTE = Action("report-dispute", int)
WITHDRAW = Action("report-withdraw", int)
ANOTHER = Action("report-another", int)

_DROPS_SHOWN = 25
_SETTLED = {
    "withdrawn": "It was withdrawn.",
    "thrown-out": "An organiser threw it out.",
    "lapsed": "It does not count: its fixture was settled, or play ended, before it was confirmed.",
    "counted": "It counts.",
}


async def report(request: Request, campaign_id: int, claim: Claim) -> None:
    channel_id = await channels.results_channel(request)
    work = reported_games.report(request.host, request.caller, campaign_id, claim, channel_id)
    await publishing.publicly(request, work)


async def particulars(host: Host, campaign: Campaign, result: Played) -> str:
    titles = await mode_titles(host.db.read, campaign.row.guild_id)
    mode = wording.plain(titles.get(result.mode, result.mode)) if result.mode else None
    where = None if campaign.is_outside else {"table": "Real table", "bot": "On Discord"}.get(result.source)
    return "-# " + " · ".join(filter(None, [mode, where, markup.when(result.at, "D")]))


def reporter(campaign: Campaign, found: ReportRow) -> str:
    return campaign.named(found.reporter) if found.reporter else "An organiser"


@drawer(noticeboard.REPORT)
async def _report(host: Host, campaign: Campaign, report_id: int) -> Screen:
    campaign, found = await reported_games.find(host.db.read, report_id, None)
    told = lines(
        f"📝 {campaign.title} · {reporter(campaign, found)} reports:",
        f"{shown(history_text.outcome(campaign, found.result))}.",
        *map(markup.shown, await campaign.kind.describe(host.db.read, campaign, found.result)),
        await particulars(host, campaign, found.result),
    )
    if not found.is_open:
        return Screen(lines(told, _SETTLED[found.state]))
    pings = [] if found.disputer else campaign.users(found.waiting)
    if found.disputer:
        state = f"⚖️ {shown(campaign.who(found.disputer))} disputes this. An organiser settles it at `/campaign desk`."
    elif found.waiting:
        state = f"{shown(campaign.who(*found.waiting), pings)}, is that right?"
    elif not found.reporter:
        state = "It does not count yet."
    else:
        state = "No opponent is on Discord, so an organiser can settle it at `/campaign desk`."
    text = lines(
        told,
        f"⚠️ This looks like a duplicate of {found.duplicate}. It counts only if confirmed as another game."
        if found.duplicate
        else None,
        state,
        f"-# Unless disputed, it confirms itself {markup.when(found.due)}."
        if found.due and not found.disputer
        else None,
    )
    answers: list[Component] = [
        CONFIRM.button("Confirm", found.id, highlight=not (found.disputer or found.duplicate)),
        DISPUTE.button("Dispute", found.id, off=bool(found.disputer)),
    ]
    row = answers * bool(found.waiting or found.disputer) + [WITHDRAW.button("Withdraw", found.id)]
    if not found.reporter:
        row.insert(0, ANOTHER.button("It was another game", found.id))
    return Screen(text, [row], pings=pings)


@drawer(noticeboard.RESULT)
async def _result(host: Host, campaign: Campaign, number: int) -> Screen:
    stored = await results.numbered(host.db.read, campaign, number)
    entry, heading = stored.entry, f"{campaign.title} · result {number}"
    told = f"{shown(history_text.summary(campaign, entry))}."
    if stored.voided:
        return Screen(f"🚫 {heading} is void.\n~~{told}~~")
    if isinstance(entry, Dropped):
        moves = [
            m for m in campaign.standings.shifts.get(number, LadderShift()).moves if m.player in entry.players
        ]
        drops = [
            f"{shown(campaign.who(move.player))} {history_text.arrow(move)}" for move in moves[:_DROPS_SHOWN]
        ]
        return Screen(lines(f"📉 {heading}, by a house limit", told, *drops))
    stock = await lasting_mobs.garage(host.db.read, campaign.row)
    names = lasting_mobs.labels([*stock.jobs, *stock.sheets])
    gains = [
        f"🔧 {campaign.named(refit.player)} gains {wording.plain(names.get(gain, gain))}."
        for refit in getattr(entry, "refits", ())
        for gain in ([refit.sheet] if refit.sheet else refit.gained)
    ]
    if not isinstance(entry, Played):
        return Screen(lines(f"🎁 {heading}", told, *gains))
    text = lines(
        f"✅ {heading}",
        told,
        await particulars(host, campaign, entry),
        *map(markup.shown, await campaign.kind.describe(host.db.read, campaign, entry)),
        *map(markup.shown, await results.effects(host.db.read, campaign, number, entry)),
        *gains,
    )
    records_jobs = (
        campaign.brings_rosters(entry.mode) and entry.source == "table" and not campaign.row.ended_at
    )
    return Screen(text, [[REFIT.button("Record my kustom job", campaign.row.id, number)] * records_jobs])


@CONFIRM.handler
async def _confirm(tap: Tap, report_id: int) -> None:
    if not await reported_games.confirm(tap.host, tap.caller, report_id):
        await tap.reply("You have confirmed. It counts once the others do.")


@DISPUTE.handler
async def _dispute(tap: Tap, report_id: int) -> None:
    await reported_games.dispute(tap.host, tap.caller, report_id)
    await tap.reply(
        "It won't count until an organiser settles it. I have called one: tell them what happened."
    )


_another = ANOTHER.runs(reported_games.settle)
_withdraw = WITHDRAW.runs(reported_games.withdraw)
