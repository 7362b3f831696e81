"""Standings as rows: for the screen, and as CSV."""

from collections import Counter
from dataclasses import dataclass
from itertools import islice

from bot.campaigns.actions.campaign import Campaign
from bot.campaigns.actions.standings.league_table import LeagueTable
from bot.campaigns.store.campaigns import PlayerRow
from bot.runtime.spreadsheets import write_csv
from rules.campaigns.standings import LadderShift, Record

_LATELY = 10


@dataclass(frozen=True)
class StandingsPlace:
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


def places(campaign: Campaign, table: LeagueTable) -> list[StandingsPlace]:
    gained = Counter[int]()
    for shift in recent_shifts(campaign):
        for move in shift.moves:
            gained[move.player] += move.was - move.now
    return [
        StandingsPlace(
            rank, campaign.players[player], campaign.standings.record(player), gained[player] if rank else 0
        )
        for player, rank in (table.ranks | dict.fromkeys(campaign.standings.withdrawn)).items()
    ]


def standings_csv(campaign: Campaign, table: LeagueTable) -> bytes:
    def row(place: StandingsPlace) -> list[object]:
        record, figures = place.record, [column.values.get(place.player.id, "") for column in table.columns]
        tally = [record.games, record.wins, record.shared, record.losses]
        return [place.rank or "", place.player.name, *tally, *figures, "" if place.rank else "withdrawn"]

    figures = [column.heading.lower() for column in table.columns]
    headings = ["rank", "name", "played", "wins", "shared", "losses", *figures, "status"]
    return write_csv([headings, *map(row, places(campaign, table))])
