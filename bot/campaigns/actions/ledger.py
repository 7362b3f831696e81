"""Writing a campaign's history, and keeping what is derived from it at hand."""

import asyncio
import secrets
from collections.abc import Sequence

from cachetools import LRUCache

from bot.campaigns.store import campaigns, entries
from bot.campaigns.store.campaigns import CampaignRow
from bot.campaigns.store.entries import EntryRow
from bot.runtime.database import Reader, Transaction
from rules.campaigns.history import ENTRY, Awarded, Dropped, Entry, Played
from rules.campaigns.settings import LADDER
from rules.campaigns.standings import Standings

# Revisions are random, so one from a transaction that failed is never asked for again.
_KEPT: LRUCache[tuple[int, int], Standings] = LRUCache(4096)
_BEHIND: LRUCache[int, tuple[int, int]] = LRUCache(4096)


def new_revision() -> int:
    return secrets.randbits(63)


async def standings(db: Reader, row: CampaignRow) -> Standings:
    if (key := (row.id, row.revision)) not in _KEPT:
        history = ((number, ENTRY.validate_json(body)) for number, body in await entries.standing(db, row.id))
        _KEPT[key] = await asyncio.to_thread(Standings(row.kind == LADDER).after, history)
    return _KEPT[key]


async def career(db: Reader, row: CampaignRow, player_id: int) -> Sequence[tuple[int, int]]:
    stored = await entries.standing(db, row.id)
    history = ((number, ENTRY.validate_json(body)) for number, body in stored)
    return await asyncio.to_thread(Standings(row.kind == LADDER).career, history, player_id)


async def append(
    tx: Transaction, row: CampaignRow, entry: Entry, fixture_id: int | None, game_id: int | None
) -> tuple[int | None, Standings]:
    before = await standings(tx, row)
    number = (
        await entries.last_number(tx, row.id) + 1 if isinstance(entry, Played | Dropped | Awarded) else None
    )
    await _write(tx, row, EntryRow(0, row.id, number, entry.model_dump_json(), fixture_id, game_id))
    after = _KEPT[row.id, row.revision] = before.after([(number, entry)])
    return number, after


async def rewrite(tx: Transaction, row: CampaignRow, changed: EntryRow) -> Standings:
    changed.body = changed.entry.model_dump_json()
    await _write(tx, row, changed)
    return await standings(tx, row)


async def _write(tx: Transaction, row: CampaignRow, entry: EntryRow) -> None:
    await entries.save(tx, entry)
    # A reader may be one revision behind the writer, but no more.
    _KEPT.pop(_BEHIND.pop(row.id, (0, 0)), None)
    _BEHIND[row.id], row.revision = (row.id, row.revision), new_revision()
    await campaigns.save(tx, row)
