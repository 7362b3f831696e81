"""Loading a campaign for a caller: only their own server's, and to change it only as its organiser."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TypeVar

from bot.campaigns.actions import ledger
from bot.campaigns.actions.campaign import Campaign, Kind
from bot.campaigns.store import campaigns
from bot.campaigns.store.campaigns import CampaignRow
from bot.campaigns.store.fixtures import Fixture
from bot.campaigns.store.nights import Night
from bot.campaigns.store.reports import ReportRow
from bot.runtime.database import Reader, Transaction
from bot.runtime.host import Caller, Host
from rules.core.model import RefusedError


async def of_row(db: Reader, row: CampaignRow) -> Campaign:
    # Players are read last, so that they include everyone whom the standings name.
    standings = await ledger.standings(db, row, db.wiring[Kind][row.kind].climbs)
    return Campaign(row, standings, await campaigns.players(db, row.id), db.wiring)


async def load(db: Reader, campaign_id: int | None, caller: Caller | None = None) -> Campaign:
    """A caller sees only their own server's."""
    row = await campaigns.get(db, campaign_id or 0)
    if row is None or (caller and caller.server != row.guild_id):
        raise RefusedError("I can't find that on this server. See `/campaign list`.")
    return await of_row(db, row)


async def organised(db: Reader, caller: Caller, campaign_id: int) -> Campaign:
    campaign = await load(db, campaign_id, caller)
    await campaign.require_organiser(db, caller)
    return campaign


@asynccontextmanager
async def organising(
    host: Host, caller: Caller, campaign_id: int
) -> AsyncIterator[tuple[Transaction, Campaign]]:
    async with host.db.write() as tx:
        yield tx, await organised(tx, caller, campaign_id)


Owned = TypeVar("Owned", Fixture, ReportRow, Night)


async def with_campaign(db: Reader, row: Owned | None, caller: Caller | None) -> tuple[Campaign, Owned]:
    """Refuses what is missing, or belongs to another server."""
    campaign = await load(db, row.campaign_id if row else None, caller)
    assert row
    return campaign, row
