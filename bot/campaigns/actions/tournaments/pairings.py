"""Drawing a campaign's next fixtures in a worker, and adopting them if nothing has changed meanwhile."""

from bot.campaigns.actions import endings
from bot.campaigns.actions.loading import load
from bot.campaigns.timers import PairingDue
from bot.runtime import timers
from bot.runtime.hooks import TimerHook
from bot.runtime.host import Host
from bot.runtime.workers import REPLAY


async def _fire(host: Host, timer: PairingDue) -> None:
    db = host.db
    campaign = await load(db.read, timer.campaign)
    job = await endings.pairing_due(db.read, campaign, db.now())
    drawn = await host.workers.run(campaign.row.guild_id, REPLAY, job.run, *job.inputs) if job else None
    async with db.write() as tx:
        await timers.stop(tx, timer)
        campaign = await load(tx, timer.campaign)
        fresh = await endings.pairing_due(tx, campaign, tx.now)
        if job and fresh and (fresh.run, fresh.inputs) == (job.run, job.inputs):
            await fresh.adopt(host, tx, drawn)
        await endings.carry_on(tx, campaign)


on_pairing_due = TimerHook(PairingDue.kind, PairingDue, _fire)
