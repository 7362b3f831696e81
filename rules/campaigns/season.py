"""A season's standings."""

from collections.abc import Mapping
from math import inf

from rules.campaigns.history import Player
from rules.core.standings import places


def ranks(earned: Mapping[Player, int], last_race: Mapping[Player, int]) -> dict[Player, int]:
    """From the top: most points earned, then the better place in the last race (GP-B5)."""
    return places({player: (points, -last_race.get(player, inf)) for player, points in earned.items()})
