"""A season's standings."""

from collections.abc import Collection, Mapping
from math import inf

from pydantic import Field

from rules.campaigns.history import Played, Player
from rules.core.carry.teams import Garage
from rules.core.engine.setup import Outcome, StoredTeam
from rules.core.model import Model
from rules.core.standings import places


class RaceDetails(Model):
    """What a season keeps with a result."""

    places: dict[Player, int]
    teams: dict[Player, StoredTeam]
    """As the race left them."""
    out: list[Player]
    leavers: list[Player] = Field(default_factory=list)


Payout = tuple[dict[Player, int], dict[Player, tuple[StoredTeam, int]]]
"""The finishers' places, and each team with what it earned."""


def ranks(earned: Mapping[Player, int], last_race: Mapping[Player, int]) -> dict[Player, int]:
    """From the top: most points earned, then the better place in the last race (GP-B5)."""
    return places({player: (points, -last_race.get(player, inf)) for player, points in earned.items()})


def raced(
    garage: Garage, outcome: Outcome, players: Mapping[int, Player], leavers: Collection[Player]
) -> Payout:
    """`players` are by seat. A seat that was left earns nothing, and the rest move up."""
    stayed = {
        one: place for seat, one in players.items() if (place := outcome.places[seat]) and one not in leavers
    }
    placed, after = places({player: -place for player, place in stayed.items()}), {}
    for seat, player in players.items():
        bonus = outcome.scores[seat] - garage.prize(outcome.places[seat])
        earned = 0 if player in leavers else bonus + garage.prize(placed.get(player))
        after[player] = garage.credited(outcome.teams[seat], earned - outcome.scores[seat]), earned
    return placed, after


def reported(garage: Garage, result: Played, teams: Mapping[Player, StoredTeam]) -> Payout:
    """A report lists the finishers in order. In a walkover only the winner is placed."""
    others = [one for one in result.losers if result.source == "table" and one not in result.unfinished]
    placed = dict.fromkeys(result.winners, 1) | {
        one: at for at, one in enumerate(others, len(result.winners) + 1)
    }
    return placed, {player: garage.paid(team, placed.get(player)) for player, team in teams.items()}
