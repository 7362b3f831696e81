"""Telling a second report of one game from a report of a second game."""

from bot.campaigns.actions.campaign import Campaign
from bot.campaigns.store import entries, reports
from bot.campaigns.store.entries import EntryRow
from bot.campaigns.store.reports import ReportRow
from bot.runtime.database import Reader
from bot.runtime.host import DAY
from rules.campaigns.history import Played

_LATE = 3 * DAY
"""How long after a game its other player may get round to reporting it, with no date."""


def agree(campaign: Campaign, one: Played, other: Played) -> bool:
    if set(one.winners) != set(other.winners):
        return False
    finishes = [(result.losers, result.unfinished) for result in (one, other)]
    return not campaign.kind.places_everyone or finishes[0] == finishes[1]


def _alike(campaign: Campaign, new: Played, old: object, *, undated: bool) -> bool:
    if not isinstance(old, Played) or old.source == "walkover" or set(old.players) != set(new.players):
        return False
    if new.mode and old.mode and new.mode != old.mode:
        return False
    return abs(new.at - old.at) < (_LATE if undated and agree(campaign, new, old) else DAY)


async def open_reports(
    db: Reader, campaign: Campaign, result: Played, *, undated: bool = False
) -> list[ReportRow]:
    """Those that may be of the same game."""
    unsettled = await reports.unsettled(db, campaign.row.id)
    return [one for one in unsettled if _alike(campaign, result, one.result, undated=undated)]


async def results(db: Reader, campaign: Campaign, result: Played, *, undated: bool = False) -> list[EntryRow]:
    """Those that may be of the same game, the newest first."""
    met = campaign.standings.meetings.get((result.players[0], result.players[-1]), ())
    if not any(abs(at - result.at) < _LATE for at in met):
        return []
    theirs = await entries.naming(db, campaign.row.id, result.players[0])
    return [one for one in reversed(theirs) if _alike(campaign, result, one.entry, undated=undated)]


def named(counted: list[EntryRow], waiting: list[ReportRow]) -> str:
    """What a report looks like a copy of, if anything."""
    return "a report that is still open" if waiting else f"result {counted[0].number}" if counted else ""
