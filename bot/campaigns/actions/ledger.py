"""Writing a campaign's history, and reading its standings from a checkpoint and the few entries since."""

import asyncio
import secrets

from cachetools import LRUCache

from bot.campaigns.store import campaigns, checkpoints, entries
from bot.campaigns.store.campaigns import CampaignRow
from bot.campaigns.store.entries import EntryRow
from bot.campaigns.timers import ReplayDue
from bot.runtime import timers
from bot.runtime.database import Reader, Transaction
from rules.campaigns import replay
from rules.campaigns.history import Awarded, Dropped, Played
from rules.campaigns.standings import Standings
from rules.core.model import RefusedError

SHORTEST_TAIL, LONGEST_TAIL = 20, 60
"""How many entries follow the checkpoint. Some always do, so that a change to a recent one shows at once."""
_MOST_AT_ONCE = 300
"""A longer tail is an upgraded campaign's, in the moments before a worker makes its first checkpoint."""
_MOST_KEPT = 400_000


def _weight(kept: Standings) -> int:
    """About 200 bytes each."""
    return 50 + 5 * len(kept.records) + sum(map(len, kept.meetings.values()))


# Revisions are random, so one from a transaction that failed is never asked for again.
_KEPT: LRUCache[tuple[int, int], Standings] = LRUCache(
    _MOST_KEPT, lambda kept: min(_weight(kept), _MOST_KEPT // 4)
)
_BEHIND: LRUCache[int, tuple[int, int]] = LRUCache(4096)


def new_revision() -> int:
    return secrets.randbits(63)


async def standings(db: Reader, row: CampaignRow, climbs: bool) -> Standings:
    if (key := (row.id, row.revision)) not in _KEPT:
        if isinstance(db, Transaction) and await checkpoints.is_behind(db, row.id, _MOST_AT_ONCE):
            raise RefusedError("I am still working out this server's standings. Try again in a minute.")
        checkpoint = await checkpoints.get(db, row.id)
        found = replay.restored(climbs, checkpoint.body)
        tail = await entries.standing(db, row.id, checkpoint.through)
        for start in range(0, len(tail), _MOST_AT_ONCE):
            found = found.after(replay.parsed(tail[start : start + _MOST_AT_ONCE]))
            await asyncio.sleep(0)
        _KEPT[key] = found
    return _KEPT[key]


async def append(tx: Transaction, row: CampaignRow, before: Standings, new: EntryRow) -> Standings:
    if isinstance(new.entry, Played | Dropped | Awarded):
        new.number = await entries.last_number(tx, row.id) + 1
    await entries.save(tx, new)
    await revise(tx, row)
    if await checkpoints.is_behind(tx, row.id, LONGEST_TAIL):
        await _ask_for_replay(tx, row)
    after = _KEPT[row.id, row.revision] = before.after([(new.number, new.entry)])
    return after


async def rewrite(tx: Transaction, row: CampaignRow, changed: EntryRow) -> None:
    """A change from before the checkpoint shows once a worker has replayed the history."""
    changed.body = changed.entry.model_dump_json()
    await entries.save(tx, changed)
    row.amendments += 1
    if changed.id <= await checkpoints.through(tx, row.id):
        row.replaying = True
        await _ask_for_replay(tx, row)
    await (campaigns.save(tx, row) if row.replaying else revise(tx, row))


async def _ask_for_replay(tx: Transaction, row: CampaignRow) -> None:
    await timers.start(tx, row.guild_id, ReplayDue(campaign=row.id), tx.now, by_calendar=True)


async def revise(tx: Transaction, row: CampaignRow) -> None:
    """Its standings have changed."""
    # A reader may be one revision behind the writer, but no more.
    _KEPT.pop(_BEHIND.pop(row.id, (0, 0)), None)
    _BEHIND[row.id], row.revision = (row.id, row.revision), new_revision()
    await campaigns.save(tx, row)
