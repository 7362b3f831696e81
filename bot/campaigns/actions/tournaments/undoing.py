"""The later rounds that were built on a result, and taking them back."""

import zlib
from dataclasses import dataclass, field

from bot.campaigns.actions import endings, noticeboard
from bot.campaigns.actions.campaign import Campaign
from bot.campaigns.store import entries, fixtures, reports
from bot.campaigns.store.entries import EntryRow
from bot.campaigns.store.fixtures import Fixture
from bot.runtime.database import Reader, Transaction
from rules.campaigns import knockout
from rules.campaigns.history import Paired, Seeded


@dataclass
class LaterRounds:
    draws: list[EntryRow] = field(default_factory=list)
    fixtures: list[Fixture] = field(default_factory=list)
    results: list[EntryRow] = field(default_factory=list)
    may_stand: bool = False
    """Whether they would still make sense if they were left as they are."""

    def __bool__(self) -> bool:
        return bool(self.draws or self.fixtures)

    def checksum(self, change: str) -> int:
        """A button carries it, so that nobody agrees to more than they were shown."""
        ids = [[one.id for one in part] for part in (self.draws, self.results)]
        return zlib.crc32(repr((ids, [one.id for one in self.fixtures], change)).encode())


async def built_on(db: Reader, campaign: Campaign, stored: EntryRow, *, voiding: bool) -> LaterRounds:
    row, own, later = campaign.row, await fixtures.get(db, stored.fixture_id), LaterRounds()
    if own and own.kind == "tie":
        spot = own.round, own.slot
        spots = {spot, *knockout.downstream(campaign.standings.bracket(), spot)}
        ties = await fixtures.drawn_after(db, row.id, "tie", own.round)
        later.fixtures = [one for one in ties if one.id > own.id and (one.round, one.slot) in spots]
    elif not row.ended_at or endings.may_reopen(campaign):
        later.draws = await entries.draws_after(db, row.id, stored.id)
        if paired := [one.entry.round for one in later.draws if isinstance(one.entry, Paired)]:
            later.fixtures += await fixtures.drawn_after(db, row.id, "battle", paired[0])
        if any(isinstance(one.entry, Seeded) for one in later.draws):
            later.fixtures += await fixtures.drawn_after(db, row.id, "tie", 1)
        # A voided round's game must be played again before the next.
        later.may_stand = not (voiding and own and own.kind == "battle")
    if later.fixtures:
        later.results = await entries.of_fixtures(db, row.id, stored.id, [one.id for one in later.fixtures])
    return later


async def undo(tx: Transaction, campaign: Campaign, later: LaterRounds) -> None:
    """The caller then rewrites the entry that they were built on, which comes before them all."""
    row = campaign.row
    await entries.void_all(tx, later.draws + later.results)
    await fixtures.undo(tx, later.fixtures)
    await noticeboard.refresh_all(
        tx, campaign, noticeboard.RESULT, [one.number or 0 for one in later.results]
    )
    await noticeboard.refresh_all(
        tx, campaign, noticeboard.BILL, [one.bill for one in later.fixtures if one.bill]
    )
    tables = {frozenset(one.players) for one in later.fixtures if one.state == "open"}
    waiting = await reports.unsettled(tx, row.id)
    await endings.lapse(tx, campaign, [one for one in waiting if frozenset(one.result.players) in tables])
    undone = {one.id for one in later.fixtures}
    for game in await fixtures.games_to_count(tx, row.guild_id, row.id):
        if game.fixture_id in undone:
            text = campaign.sentence("🏅 This game no longer counts: its round of {title} has been undone.")
            await noticeboard.tell_thread(tx, game, text)
    if row.ended_at:
        await endings.reopen(tx, campaign)
    if later.draws and campaign.kind.scheduled:
        row.status = "running"
