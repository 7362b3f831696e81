"""The daily look for players who hold a rank without playing."""

from bot.campaigns.actions import noticeboard, results
from bot.campaigns.actions.campaign import Campaign
from bot.campaigns.actions.loading import load
from bot.campaigns.store import campaigns, fixtures, reports
from bot.campaigns.store.campaigns import PlayerRow
from bot.campaigns.timers import IdleCheck
from bot.people import store as people
from bot.runtime.database import Transaction
from bot.runtime.hooks import on_timer
from bot.runtime.host import DAY, Host
from bot.runtime.sentences import Moment
from rules.campaigns.history import Dropped
from rules.campaigns.settings import IDLE_DAYS, IDLE_DROP, WARNING_DAYS


async def watch(tx: Transaction, campaign: Campaign) -> None:
    started = campaign.row.started_at or tx.now
    await campaign.wake(tx, IdleCheck(campaign=campaign.row.id), tx.now + DAY - (tx.now - started) % DAY)


async def _idle(tx: Transaction, campaign: Campaign, warn_after: int) -> dict[int, int]:
    """Those who have been idle long enough to be warned, with the time at which they had been."""
    row, idle = campaign.row, {}
    active = await fixtures.busy_players(tx, row.guild_id, row.id)
    active |= {player for report in await reports.unsettled(tx, row.id) for player in report.result.players}
    for player in campaign.entered:
        since = max(player.idle_since, row.started_at or 0, campaign.standings.record(player.id).last_played)
        if player.id in active or since + warn_after > tx.now:
            continue
        if player.user_id:
            if await people.away_until(tx, player.user_id) > tx.now:
                continue
            since += await people.seconds_away(tx, player.user_id, since)
        if since + warn_after <= tx.now:
            idle[player.id] = since + warn_after
    return idle


@on_timer(IdleCheck)
async def on_idle_check(host: Host, tx: Transaction, timer: IdleCheck) -> None:
    campaign = await load(tx, timer.campaign)
    if campaign.row.status != "running":
        return
    await watch(tx, campaign)
    if not (days := campaign.amount(IDLE_DAYS)):
        return
    idle = await _idle(tx, campaign, (days - WARNING_DAYS) * DAY)
    order = list(campaign.standings.order)
    # With nobody below them who plays, they have no rank to lose and are left in peace.
    while order and order[-1] in idle:
        order.pop()
    at_risk = [campaign.players[player] for player in order if player in idle]
    unwarned = [player for player in at_risk if player.warned_at < idle[player.id]]
    # Half a day's slack, because the look is never at quite the same second.
    cut_off = tx.now - WARNING_DAYS * DAY + DAY // 2
    await _drop(
        tx, campaign, [player for player in at_risk if idle[player.id] <= player.warned_at <= cut_off]
    )
    await _warn(tx, campaign, unwarned)


async def _warn(tx: Transaction, campaign: Campaign, players: list[PlayerRow]) -> None:
    for player in players:
        player.warned_at = tx.now
        await campaigns.save_player(tx, player)
    heading = campaign.sentence(
        "💤 {title} · play a ranked game by {when}, or drop {idle_drop} places for idling (a house "
        "limit). `/away` stops the clock.",
        when=Moment(at=tx.now + WARNING_DAYS * DAY, style="date"),
        idle_drop=IDLE_DROP,
    )
    await noticeboard.call(
        tx, campaign, heading, [(campaign.who(player.id), [player.id]) for player in players]
    )


async def _drop(tx: Transaction, campaign: Campaign, players: list[PlayerRow]) -> None:
    if not players:
        return
    for player in players:
        player.idle_since = tx.now
        await campaigns.save_player(tx, player)
    await results.enter(
        tx, campaign, Dropped(players=[one.id for one in players], places=IDLE_DROP, why="idle")
    )
