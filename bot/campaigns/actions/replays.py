"""Replaying a history in a worker, to make its next checkpoint."""

import asyncio
from weakref import WeakValueDictionary

from bot.campaigns.actions import endings, ledger
from bot.campaigns.actions.campaign import Kind
from bot.campaigns.actions.loading import load
from bot.campaigns.store import campaigns, checkpoints, entries
from bot.campaigns.store.campaigns import CampaignRow
from bot.campaigns.store.checkpoints import Checkpoint
from bot.campaigns.timers import ReplayDue
from bot.runtime import timers, waits
from bot.runtime.database import Reader
from bot.runtime.hooks import TimerHook
from bot.runtime.host import Host
from bot.runtime.workers import REPLAY
from rules.campaigns import replay

_A_JOB = 2500
"""Entries. However long the history, each job is well within its budget."""
_TURNS: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()


async def _behind(db: Reader, campaign_id: int) -> CampaignRow | None:
    row = await campaigns.get(db, campaign_id)
    return (
        row
        if row and (row.replaying or await checkpoints.is_behind(db, row.id, ledger.LONGEST_TAIL))
        else None
    )


async def catch_up(host: Host, campaign_id: int) -> None:
    """Returns once its standings are right, and quick to read."""
    if not await _behind(host.db.read, campaign_id):
        return
    with waits.waiting():
        async with _TURNS.setdefault(campaign_id, asyncio.Lock()):
            while row := await _behind(host.db.read, campaign_id):
                await _adopt(host, row, await _replayed(host, row))


async def _replayed(host: Host, row: CampaignRow) -> Checkpoint:
    db, climbs = host.db.read, host.db.wiring[Kind][row.kind].climbs
    made = Checkpoint(row.id) if row.replaying else await checkpoints.get(db, row.id)
    ids = (await entries.ids_after(db, row.id, made.through))[: -ledger.SHORTEST_TAIL]
    for start in range(0, len(ids), _A_JOB):
        through = ids[start : start + _A_JOB][-1]
        history = await entries.standing(db, row.id, made.through, through)
        body = await host.workers.run(row.guild_id, REPLAY, replay.advanced, climbs, made.body, history)
        made = Checkpoint(row.id, through, body)
    return made


async def _adopt(host: Host, seen: CampaignRow, made: Checkpoint) -> None:
    """Entries that were added meanwhile follow it. If one was rewritten, it is thrown away."""
    async with host.db.write() as tx:
        row = await campaigns.get(tx, seen.id)
        if row is None or row.amendments != seen.amendments:
            return
        await checkpoints.save(tx, made)
        if row.replaying:
            row.replaying = False
            await ledger.revise(tx, row)
            await endings.carry_on(tx, await load(tx, row.id))


async def _fire(host: Host, timer: ReplayDue) -> None:
    await catch_up(host, timer.campaign)
    async with host.db.write() as tx:
        if not await _behind(tx, timer.campaign):
            await timers.stop(tx, timer)


on_replay_due = TimerHook(ReplayDue.kind, ReplayDue, _fire)
