"""A Swiss: everyone plays every round, against someone with the same score."""

from collections.abc import Mapping, Sequence

from rules.campaigns.history import Player


def usual_rounds(players: int) -> int:
    """The base-2 logarithm, rounded up: enough to leave one player unbeaten at most."""
    return max(1, (players - 1).bit_length())


def buchholz(
    points: Mapping[Player, int], meetings: Mapping[Player, Mapping[Player, Sequence[int]]]
) -> dict[Player, int]:
    """The sum of the points of each player's opponents. A bye adds nothing."""
    return {
        player: sum(points[rival] * len(times) for rival, times in meetings.get(player, {}).items())
        for player in points
    }
