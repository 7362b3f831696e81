"""A lasting mob's panel, and recording what a real table did to it."""

from bot.campaigns.actions.campaign import Campaign, addressed
from bot.campaigns.actions.loading import load
from bot.campaigns.actions.players import lasting_mobs
from bot.campaigns.actions.players.lasting_mobs import MobStock
from bot.campaigns.screens import forces
from bot.campaigns.store.campaigns import PlayerRow
from bot.runtime.host import Caller, Host
from bot.screens import forms, taps
from bot.screens.forms import Form, form
from bot.screens.markup import shown
from bot.screens.requests import Tap
from bot.screens.screen import Component, Screen
from bot.screens.taps import Action
from bot.screens.text import lines
from rules.campaigns.rosters import has_room, how_to_draw, jobs_owed
from rules.core import wording
from rules.core.engine.decisions import Option

RECRUIT = Action("roster-recruit", int)
REFIT = Action("roster-refit", int, int)  # result
CHOOSE_RIDE = Action("roster-ride", int, int)  # result
GAIN_JOB = Action("roster-job", int, int, int)  # result, ride
EXPLODED = Action("roster-exploded", int, int)  # result


def _roster_lines(listing: list[Option]) -> list[str]:
    return [" · 🔧 ".join(map(wording.plain, filter(None, (ride.label, ride.detail)))) for ride in listing]


def _pick_lines(garage: MobStock, player: PlayerRow) -> list[str]:
    return [f"{pick.label}: **{wording.plain(pick.chosen(player.picks).label)}**" for pick in garage.picks]


@forces.force(forces.ROSTERS, "mob")
async def _panel(host: Host, caller: Caller, campaign: Campaign, player: PlayerRow) -> Screen:
    if player.user_id == caller.id and not campaign.row.ended_at:
        return await forms.panel(host, caller, "roster", str(campaign.row.id))
    garage = await lasting_mobs.garage(host.db.read, campaign.row)
    rides = _roster_lines(garage.listing(lasting_mobs.roster(campaign, player)))
    return Screen(
        lines(
            f"The mob of {shown(addressed(player))} in {campaign.title}", *rides, *_pick_lines(garage, player)
        )
    )


@form("roster")
async def _own(host: Host, caller: Caller, subject: str) -> Form:
    campaign = await load(host.db.read, taps.number(subject), caller)
    lasting_mobs.require_mobs(campaign)
    player = campaign.entrant(caller.id, caller)
    garage = await lasting_mobs.garage(host.db.read, campaign.row)

    async def save(key: str, value: str) -> None:
        await lasting_mobs.pick(host, caller, campaign.row.id, key, value)

    title = lines(
        f"**Your mob** in {campaign.title}",
        *_roster_lines(garage.listing(lasting_mobs.roster(campaign, player))),
        *(
            _pick_lines(garage, player)
            if player.mustered
            else ["-# You can change these until its first battle."]
        ),
    )
    rows = [[RECRUIT.menu("Recruit a vehicle", garage.sheets, campaign.row.id)]] * lasting_mobs.may_recruit(
        campaign, player
    )
    return Form(title, [] if player.mustered else garage.picks, player.picks, save, rows)


@RECRUIT.handler
async def _recruit(tap: Tap, campaign_id: int) -> None:
    await lasting_mobs.recruit(tap.host, tap.caller, campaign_id, tap.picked)
    await tap.show(await forces.panel(tap.host, tap.caller, campaign_id))


async def _refitting(tap: Tap, campaign_id: int, number: int, chosen: str | None = None) -> None:
    db = tap.host.db.read
    campaign = await load(db, campaign_id, tap.caller)
    player = campaign.entrant(tap.caller.id, tap.caller)
    _, result = await lasting_mobs.table_result(db, campaign, player, number)
    garage, roster = await lasting_mobs.garage(db, campaign.row), lasting_mobs.roster(campaign, player)
    listing, left = garage.listing(roster), jobs_owed(player.id, result, campaign.standings.stages)
    rows: list[list[Component]] = []
    if at_risk := [ride for ride in listing if ride.detail]:
        rows.append([EXPLODED.menu("A vehicle exploded, and loses its jobs", at_risk, campaign_id, number)])
    roomy = [ride for ride in listing if has_room(roster[int(ride.key)])] if left > 0 else []
    if roomy:
        rows.append(
            [CHOOSE_RIDE.menu("Which vehicle drew a job?", roomy, campaign_id, number, chosen=chosen)]
        )
    if chosen in [ride.key for ride in roomy]:
        key = int(chosen or 0)
        jobs = [job for job in garage.jobs if job.key not in roster[key].jobs]
        rows.append([GAIN_JOB.menu("Which job did you keep?", jobs, campaign_id, number, key)])
    rule = how_to_draw(player.id, result)
    hint = (
        f"Pick one vehicle for a kustom job. {rule}" if roomy else "No job is left to record for this battle."
    )
    await tap.show(Screen(lines(f"**Your mob** after result {number}", *_roster_lines(listing), hint), rows))


_refit = REFIT.handler(_refitting)


@CHOOSE_RIDE.handler
async def _choose_ride(tap: Tap, campaign_id: int, number: int) -> None:
    await _refitting(tap, campaign_id, number, tap.picked)


@GAIN_JOB.handler
async def _gain_job(tap: Tap, campaign_id: int, number: int, key: int) -> None:
    await lasting_mobs.record_refit(tap.host, tap.caller, campaign_id, number, key, tap.picked)
    await _refitting(tap, campaign_id, number)


@EXPLODED.handler
async def _exploded(tap: Tap, campaign_id: int, number: int) -> None:
    await lasting_mobs.record_refit(tap.host, tap.caller, campaign_id, number, taps.number(tap.picked), None)
    await _refitting(tap, campaign_id, number)
