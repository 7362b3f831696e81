"""The ranks and columns of a campaign's standings, which its kind chooses."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rules.campaigns.history import Player
from rules.campaigns.standings import Standings


@dataclass(frozen=True)
class Column:
    heading: str
    values: Mapping[Player, int]
    unit: str = ""
    """Follows the figure in text, as in "9 pts"."""


@dataclass(frozen=True)
class LeagueTable:
    ranks: dict[Player, int]
    """Everyone who has not left, from the top."""
    columns: Sequence[Column]
    """At most three, shown after wins and losses. The one that decides the ranks comes first."""
    tie_break: str | None = "they share the place"
    """What happens to players who are level in the first column. None if that does not decide the ranks."""


def points(standings: Standings) -> Column:
    return Column("Points", {player: standings.record(player).points for player in standings.listed}, "pts")


def ratings(standings: Standings) -> Column:
    return Column("Rating", {player: standings.record(player).rating.shown for player in standings.listed})
