"""A season's standings."""

from collections.abc import Collection, Mapping, Sequence
from math import inf

from rules.campaigns.history import Player
from rules.core.standings import places


def ranks(earned: Mapping[Player, int], last_race: Mapping[Player, int]) -> dict[Player, int]:
    """From the top: most points earned, then the better place in the last race (GP-B5)."""
    return places({player: (points, -last_race.get(player, inf)) for player, points in earned.items()})


def without_leavers(places: Mapping[Player, int | None], leavers: Collection[Player]) -> dict[Player, int]:
    """The finishers' places, once those who left their seats have been struck out."""
    stayed = {player: place for player, place in places.items() if place and player not in leavers}
    return {player: 1 + sum(other < place for other in stayed.values()) for player, place in stayed.items()}


def reported_places(order: Sequence[Player], winners: Collection[Player]) -> dict[Player, int]:
    """Winners come first, whatever the order given."""
    others = [player for player in order if player not in winners]
    return dict.fromkeys(winners, 1) | {player: at for at, player in enumerate(others, len(winners) + 1)}
