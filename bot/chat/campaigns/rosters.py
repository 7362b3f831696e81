"""A lasting mob's panel, and recording what a real table did to it."""

from bot.chat import forms, taps
from bot.chat.campaigns import forces
from bot.chat.forms import Form, form
from bot.chat.message import Item, Message, lines
from bot.chat.taps import Action, Tap
from bot.play import words
from bot.play.campaigns import rosters
from bot.play.campaigns.campaign import Campaign, load, shown
from bot.play.host import Caller, Host
from bot.store.campaigns.campaigns import PlayerRow
from rules.campaigns.rosters import MOST_JOBS
from rules.core.decisions import Option

RECRUIT = Action("roster-recruit", int)
REFIT = Action("roster-refit", int, int)  # result
CHOOSE_RIDE = Action("roster-ride", int, int)  # result
GAIN_JOB = Action("roster-job", int, int, int)  # result, ride
EXPLODED = Action("roster-exploded", int, int)  # result


def _roster_lines(listing: list[Option]) -> list[str]:
    return [
        words.plain(ride.label) + (f" · 🔧 {words.plain(ride.detail)}" if ride.detail else "")
        for ride in listing
    ]


@forces.force(forces.ROSTERS, "mob")
async def _panel(host: Host, caller: Caller, campaign: Campaign, player: PlayerRow) -> Message:
    if player.user_id == caller.id and not campaign.row.ended_at:
        return await forms.panel(host, caller, "roster", str(campaign.row.id))
    garage = await rosters.garage(host.db.read, campaign.row)
    picks = [f"{pick.label}: **{words.plain(pick.chosen(player.picks).label)}**" for pick in garage.picks]
    rides = _roster_lines(garage.listing(rosters.roster(campaign, player)))
    return Message(lines(f"The mob of {shown(player)} in {campaign.title}", *rides, *picks))


@form("roster")
async def _own(host: Host, caller: Caller, subject: str) -> Form:
    campaign = await load(host.db.read, taps.number(subject), caller)
    rosters.require_mobs(campaign)
    player, garage = campaign.entrant(caller.id, caller), await rosters.garage(host.db.read, campaign.row)

    async def save(key: str, value: str) -> None:
        await rosters.pick(host, caller, campaign.row.id, key, value)

    fixed = [f"{pick.label}: **{words.plain(pick.chosen(player.picks).label)}**" for pick in garage.picks]
    title = lines(
        f"**Your mob** in {campaign.title}",
        *_roster_lines(garage.listing(rosters.roster(campaign, player))),
        *(fixed if player.mustered else ["-# You can change these until its first battle."]),
    )
    rows = [[RECRUIT.menu("Recruit a vehicle", garage.sheets, campaign.row.id)]] * rosters.may_recruit(
        campaign, player
    )
    return Form(title, [] if player.mustered else garage.picks, player.picks, save, rows)


@RECRUIT.handler
async def _recruit(tap: Tap, campaign_id: int) -> None:
    await rosters.recruit(tap.host, tap.caller, campaign_id, tap.picked)
    await tap.show(await forces.panel(tap.host, tap.caller, campaign_id))


async def _refitting(tap: Tap, campaign_id: int, number: int, chosen: str | None = None) -> None:
    db = tap.host.db.read
    campaign = await load(db, campaign_id, tap.caller)
    player = campaign.entrant(tap.caller.id, tap.caller)
    _, result = await rosters.table_result(db, campaign, player, number)
    garage, roster = await rosters.garage(db, campaign.row), rosters.roster(campaign, player)
    listing, left = garage.listing(roster), rosters.jobs_to_record(campaign, player, result)
    rows: list[list[Item]] = []
    if at_risk := [ride for ride in listing if ride.detail]:
        rows.append([EXPLODED.menu("A vehicle exploded, and loses its jobs", at_risk, campaign_id, number)])
    roomy = [ride for ride in listing if len(roster[int(ride.key)].jobs) < MOST_JOBS] if left > 0 else []
    if roomy:
        rows.append(
            [CHOOSE_RIDE.menu("Which vehicle drew a job?", roomy, campaign_id, number, chosen=chosen)]
        )
    if chosen in [ride.key for ride in roomy]:
        key = int(chosen or 0)
        jobs = [job for job in garage.jobs if job.key not in roster[key].jobs]
        rows.append([GAIN_JOB.menu("Which job did you keep?", jobs, campaign_id, number, key)])
    rule = "The winner draws 2 and keeps 1." if player.id in result.winners else "Draw 1."
    hint = (
        f"Pick one vehicle for a kustom job. {rule}" if roomy else "No job is left to record for this battle."
    )
    await tap.show(Message(lines(f"**Your mob** after result {number}", *_roster_lines(listing), hint), rows))


@REFIT.handler
async def _refit(tap: Tap, campaign_id: int, number: int) -> None:
    await _refitting(tap, campaign_id, number)


@CHOOSE_RIDE.handler
async def _choose_ride(tap: Tap, campaign_id: int, number: int) -> None:
    await _refitting(tap, campaign_id, number, tap.picked)


@GAIN_JOB.handler
async def _gain_job(tap: Tap, campaign_id: int, number: int, key: int) -> None:
    await rosters.record_refit(tap.host, tap.caller, campaign_id, number, key, tap.picked)
    await _refitting(tap, campaign_id, number)


@EXPLODED.handler
async def _exploded(tap: Tap, campaign_id: int, number: int) -> None:
    await rosters.record_refit(tap.host, tap.caller, campaign_id, number, taps.number(tap.picked), None)
    await _refitting(tap, campaign_id, number)
