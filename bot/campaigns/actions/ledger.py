"""Writing a campaign's history, and keeping what is derived from it at hand."""

import asyncio
import secrets
from collections.abc import Iterator, Sequence

from cachetools import LRUCache

from bot.campaigns.store import campaigns, entries
from bot.campaigns.store.campaigns import CampaignRow
from bot.campaigns.store.entries import EntryRow
from bot.runtime.database import Reader, Transaction
from rules.campaigns.history import ENTRY, Awarded, Dropped, Played
from rules.campaigns.standings import Numbered, Standings

# Revisions are random, so one from a transaction that failed is never asked for again.
_KEPT: LRUCache[tuple[int, int], Standings] = LRUCache(4096)
_BEHIND: LRUCache[int, tuple[int, int]] = LRUCache(4096)


def new_revision() -> int:
    return secrets.randbits(63)


async def standings(db: Reader, row: CampaignRow, climbs: bool) -> Standings:
    if (key := (row.id, row.revision)) not in _KEPT:
        _KEPT[key] = await asyncio.to_thread(Standings(climbs).after, await _history(db, row))
    return _KEPT[key]


async def career(db: Reader, row: CampaignRow, climbs: bool, player_id: int) -> Sequence[tuple[int, int]]:
    return await asyncio.to_thread(Standings(climbs).career, await _history(db, row), player_id)


async def _history(db: Reader, row: CampaignRow) -> Iterator[Numbered]:
    """Parsed as it is read, which is off the event loop."""
    return ((number, ENTRY.validate_json(body)) for number, body in await entries.standing(db, row.id))


async def append(tx: Transaction, row: CampaignRow, before: Standings, new: EntryRow) -> Standings:
    if isinstance(new.entry, Played | Dropped | Awarded):
        new.number = await entries.last_number(tx, row.id) + 1
    await _write(tx, row, new)
    after = _KEPT[row.id, row.revision] = before.after([(new.number, new.entry)])
    return after


async def rewrite(tx: Transaction, row: CampaignRow, changed: EntryRow) -> None:
    changed.body = changed.entry.model_dump_json()
    await _write(tx, row, changed)


async def _write(tx: Transaction, row: CampaignRow, entry: EntryRow) -> None:
    await entries.save(tx, entry)
    # A reader may be one revision behind the writer, but no more.
    _KEPT.pop(_BEHIND.pop(row.id, (0, 0)), None)
    _BEHIND[row.id], row.revision = (row.id, row.revision), new_revision()
    await campaigns.save(tx, row)
