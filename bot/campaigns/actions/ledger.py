"""Writing a campaign's history, and keeping what is derived from it at hand."""

import asyncio
import secrets
from collections.abc import Sequence

from bot.campaigns.store import campaigns, entries
from bot.campaigns.store.campaigns import CampaignRow
from bot.campaigns.store.entries import EntryRow
from bot.runtime.database import Reader, Transaction
from bot.runtime.recent import Recent
from rules.campaigns.history import ENTRY, Awarded, Dropped, Entry, Played
from rules.campaigns.settings import LADDER
from rules.campaigns.standings import Standings

# Revisions are random, so one from a transaction that failed is never asked for again.
# Two are kept, because a reader may be one behind the writer.
_KEPT: Recent[int, Recent[int, Standings]] = Recent(4096)


def new_revision() -> int:
    return secrets.randbits(63)


async def _revisions(row: CampaignRow) -> Recent[int, Standings]:
    async def none_yet() -> Recent[int, Standings]:
        return Recent(2)

    return await _KEPT.get(row.id, none_yet)


async def standings(db: Reader, row: CampaignRow) -> Standings:
    async def derive() -> Standings:
        stored = await entries.standing(db, row.id)
        history = ((number, ENTRY.validate_json(body)) for number, body in stored)
        return await asyncio.to_thread(Standings(row.kind == LADDER).after, history)

    return await (await _revisions(row)).get(row.revision, derive)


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

    async def extend() -> Standings:
        return before.after([(number, entry)])

    return number, await (await _revisions(row)).get(row.revision, extend)


async def rewrite(tx: Transaction, row: CampaignRow, changed: EntryRow) -> Standings:
    changed.body = changed.entry.model_dump_json()
    await _write(tx, row, changed)
    return await standings(tx, row)


async def _write(tx: Transaction, row: CampaignRow, entry: EntryRow) -> None:
    await entries.save(tx, entry)
    row.revision = new_revision()
    await campaigns.save(tx, row)
