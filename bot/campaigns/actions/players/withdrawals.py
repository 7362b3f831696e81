"""Taking someone out of a campaign, without losing a game that they have played."""

from bot.campaigns.actions import endings, results, schedule
from bot.campaigns.actions.campaign import Campaign
from bot.campaigns.actions.loading import load
from bot.campaigns.actions.tournaments import brackets
from bot.campaigns.store import campaigns, fixtures, reports
from bot.campaigns.store.campaigns import PlayerRow
from bot.campaigns.timers import DeparturesDue
from bot.runtime.database import Transaction
from bot.runtime.hooks import on_timer
from bot.runtime.host import Host
from rules.campaigns.history import Left


def is_for_good(campaign: Campaign, now: int) -> bool:
    """Whether someone who left now could not join again."""
    row = campaign.row
    closed = campaign.kind.scheduled or row.status == "final" or campaign.time_is_up(now)
    return bool(row.started_at and closed)


async def withdraw(host: Host, tx: Transaction, campaign: Campaign, player: PlayerRow) -> None:
    player.entered = False
    await campaigns.save_player(tx, player)
    if campaign.row.started_at:
        await _note_departure(tx, campaign, player.id)
        await release(host, tx, campaign, player.id)
        await campaign.add(tx, Left(players=[player.id]))
    await endings.carry_on(tx, campaign)


async def _note_departure(tx: Transaction, campaign: Campaign, leaver: int) -> None:
    """On each of their games that has yet to count, so that it finds the rank that they are leaving."""
    if not campaign.kind.climbs:
        return
    earlier = len(campaign.standings.departures.get(leaver, ()))
    await fixtures.note_departure(tx, leaver, earlier)
    for report in await reports.unsettled(tx, campaign.row.id):
        if leaver in report.result.players:
            report.result.departures.setdefault(leaver, earlier)
            await reports.save(tx, report)


async def release(host: Host, tx: Transaction, campaign: Campaign, leaver: int) -> None:
    """Settle a leaver's fixtures. One that is reported waits for its result."""
    if campaign.standings.seeded:
        await _concede_ties(host, tx, campaign, leaver)
    else:
        await campaign.kind.mend_schedule(host, tx, campaign, leaver)
    if not campaign.kind.pairs_again:
        await schedule.withdraw(tx, campaign, leaver)


async def _concede_ties(host: Host, tx: Transaction, campaign: Campaign, leaver: int) -> None:
    """A heat goes on without them, unless all who are left would go through."""
    for fixture in await schedule.given_up(tx, campaign, leaver):
        left = [player for player in fixture.players if campaign.players[player].entered]
        if (tie := brackets.tie_of(campaign, fixture)) and len(left) <= tie.takes:
            await results.walkover(host, tx, campaign, fixture, left)


async def look_again(tx: Transaction, campaign: Campaign) -> None:
    """Once this transaction is over, go on with whatever was waiting for a game to end."""
    await campaign.wake(tx, DeparturesDue(campaign=campaign.row.id), tx.now)


@on_timer(DeparturesDue)
async def on_departures_due(host: Host, tx: Transaction, timer: DeparturesDue) -> None:
    campaign = await load(tx, timer.campaign)
    for player in campaign.entered:
        if not (player.user_id or player.guest or campaign.row.ended_at):
            await withdraw(host, tx, campaign, player)
    for leaver in await fixtures.leavers(tx, campaign.row.id):
        await release(host, tx, campaign, leaver)
    await endings.carry_on(tx, campaign)
