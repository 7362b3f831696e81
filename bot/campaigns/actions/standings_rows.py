"""Standings and history as rows: for the screen, and as CSV."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import islice

from bot.campaigns.actions.campaign import Campaign, mode_titles
from bot.campaigns.actions.kind import Table
from bot.campaigns.store import entries
from bot.campaigns.store.campaigns import PlayerRow
from bot.campaigns.store.entries import EntryRow
from bot.runtime.database import Reader
from bot.runtime.spreadsheets import write_csv
from rules.campaigns.history import Awarded, Dropped, Played
from rules.campaigns.standings import LadderShift, Record

_LATELY = 10


@dataclass(frozen=True)
class Place:
    rank: int | None
    """None for someone who has withdrawn."""
    player: PlayerRow
    record: Record
    move: int
    """Places gained lately."""


def recent_shifts(campaign: Campaign) -> list[LadderShift]:
    """The newest first."""
    return list(
        islice((shift for shift in reversed(campaign.standings.shifts.values()) if shift.moves), _LATELY)
    )


def places(campaign: Campaign, table: Table) -> list[Place]:
    gained = Counter[int]()
    for shift in recent_shifts(campaign):
        for move in shift.moves:
            gained[move.player] += move.was - move.now
    return [
        Place(
            rank, campaign.players[player], campaign.standings.record(player), gained[player] if rank else 0
        )
        for player, rank in (table.ranks | dict.fromkeys(campaign.standings.withdrawn)).items()
    ]


def standings_csv(campaign: Campaign, table: Table) -> bytes:
    def row(place: Place) -> list[object]:
        record, figures = place.record, [column.values.get(place.player.id, "") for column in table.columns]
        return [
            place.rank or "",
            place.player.name,
            record.games,
            record.wins,
            record.shared,
            record.losses,
            *figures,
            "" if place.rank else "withdrawn",
        ]

    headings = [
        "rank",
        "name",
        "played",
        "wins",
        "shared",
        "losses",
        *(c.heading.lower() for c in table.columns),
        "status",
    ]
    return write_csv([headings, *map(row, places(campaign, table))])


async def whole_history(db: Reader, campaign: Campaign) -> tuple[list[EntryRow], dict[str, str]]:
    """Every numbered entry, and the titles of the modes."""
    row = campaign.row
    return await entries.numbered(db, row.id, 1, await entries.last_number(db, row.id)), await mode_titles(
        db, row.guild_id
    )


def results_csv(campaign: Campaign, history: Sequence[EntryRow], titles: dict[str, str]) -> bytes:
    def names(players: Sequence[int]) -> str:
        return "; ".join(campaign.players[player].name for player in players)

    def cells(stored: EntryRow) -> list[object]:
        match stored.entry:
            case Played() as result:
                day, mode = datetime.fromtimestamp(result.at, UTC).date(), result.mode or ""
                return [
                    result.source,
                    day,
                    titles.get(mode, mode),
                    names(result.winners),
                    names(result.losers),
                    "",
                    "",
                ]
            case Awarded() as award:
                return ["award", "", "", names(award.players), "", award.points, award.reason]
            case other:
                return [
                    "penalty",
                    "",
                    "",
                    "",
                    names(other.players),
                    "",
                    other.why if isinstance(other, Dropped) else "",
                ]

    headings = ["number", "kind", "date", "scenario", "winners", "losers", "points", "reason", "void"]
    return write_csv(
        [headings, *([stored.number, *cells(stored), "yes" * stored.voided] for stored in history)]
    )
