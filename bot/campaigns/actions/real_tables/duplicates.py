"""Telling a second report of one game from a report of a second game."""

from bot.campaigns.actions.campaign import Campaign
from bot.campaigns.store import campaigns, entries, reports
from bot.campaigns.store.entries import EntryRow
from bot.campaigns.store.reports import ReportRow
from bot.runtime.database import Reader
from bot.runtime.host import DAY
from rules.campaigns import scores
from rules.campaigns.history import Played
from rules.core import wording

_LATE = 3 * DAY
"""How long after a game its other player may get round to reporting it, with no date."""


def agree(campaign: Campaign, one: Played, other: Played) -> bool:
    """Whether they say the same in all that both say."""
    if set(one.winners) != set(other.winners) or is_variant(one, other) or scores.differ(one, other):
        return False
    return placed(campaign, one) == placed(campaign, other)


def placed(campaign: Campaign, result: Played) -> list[int]:
    """The losers whose places matter."""
    return [one for one in result.losers if one not in result.unfinished][: campaign.places - 1]


def is_variant(one: Played, other: Played) -> bool:
    """Whether they name different modes, or different tables."""
    return set(one.players) != set(other.players) or bool(one.mode and other.mode and one.mode != other.mode)


def _alike(campaign: Campaign, new: Played, old: object, *, undated: bool) -> bool:
    if not isinstance(old, Played) or old.source == "walkover":
        return False
    if is_variant(new, old):
        # People forget a third player, or what was played. Only one who names two modes means two games.
        two_games = new.reporter == old.reporter and new.mode and old.mode and new.mode != old.mode
        if two_games or set(new.winners) != set(old.winners) or set(new.losers).isdisjoint(old.losers):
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
    near = await entries.played_near(db, campaign.row.id, result.players[0], result.at, _LATE)
    return [one for one in near if _alike(campaign, result, one.entry, undated=undated)]


async def in_another_campaign(db: Reader, campaign: Campaign, result: Played) -> str:
    """Names a game that the bot ran and counted elsewhere, if this report may be of it."""
    row, winners = campaign.row, campaign.users(result.winners)
    if campaign.is_outside or campaign.kind.reported_with or not winners:
        return ""
    for other in await campaigns.on_server(db, row.guild_id):
        if other.id == row.id or 0 < (other.ended_at or 0) < result.at - DAY:
            continue
        users = await campaigns.accounts(db, other.id, campaign.users(result.players))
        won = {player for player, user in users.items() if user in winners}
        for stored in await entries.played_near(db, other.id, min(won), result.at, DAY) if won else []:
            old = stored.entry
            if isinstance(old, Played) and old.source == "bot" and set(old.winners) == won:
                same_mode = (result.mode or old.mode) == old.mode
                if same_mode and not users.keys().isdisjoint(old.losers):
                    return f"result {stored.number} of {wording.plain(other.name)}"
    return ""


def named(counted: list[EntryRow], waiting: list[ReportRow]) -> str:
    """What a report looks like a copy of, if anything."""
    return "a report that is still open" if waiting else f"result {counted[0].number}" if counted else ""
