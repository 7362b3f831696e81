"""Fixture lists and points."""

from collections.abc import Mapping, Sequence

from rules.campaigns.history import Played, Player
from rules.core.standings import places

WIN, SHARED_WIN = 3, 1
Pair = tuple[Player, Player]


def points(result: Played, player: Player) -> int:
    """R-47."""
    if result.points is not None:
        return result.points.get(player, 0)
    return 0 if player not in result.winners else WIN if len(result.winners) == 1 else SHARED_WIN


def ranks(
    totals: Mapping[Player, int], taken_from: Mapping[Player, Mapping[Player, int]]
) -> dict[Player, int]:
    """SF-CAMP-LEAGUE-2 and R-47, from the top: by points, then by points taken from the others who have
    as many. Players who are still level share a rank."""

    def head_to_head(player: Player) -> int:
        taken = taken_from.get(player, {})
        return sum(taken[rival] for rival in taken if totals.get(rival) == totals[player])

    return places({player: (total, head_to_head(player)) for player, total in totals.items()})


def fixture_list(players: Sequence[Player], games: int) -> list[list[Pair]]:
    """SF-CAMP-LEAGUE-1: rounds in which nobody meets a rival again before meeting all the others.
    An odd number of players cannot each play an odd number of games, so they get one more."""
    count = len(players)
    games += games * count % 2
    rounds = []
    while games:
        lap = min(games, count - 1)
        rounds += _odd_lap(count, lap) if count % 2 else _even_lap(count, lap)
        games -= lap
    return [[(players[one], players[other]) for one, other in pairs] for pairs in rounds]


def _around(centre: int, circle: int) -> list[Pair]:
    """Everyone on a circle but `centre`, paired across it. No two centres give the same pair."""
    return [((centre + step) % circle, (centre - step) % circle) for step in range(1, circle // 2 + 1)]


def _even_lap(count: int, games: int) -> list[list[Pair]]:
    return [[(centre, count - 1), *_around(centre, count - 1)] for centre in range(games)]


def _odd_lap(count: int, games: int) -> list[list[Pair]]:
    # Those who have had a bye meet each other in a last round.
    last = _around(0, count)[: games // 2]
    return [*(_around(bye, count) for pair in last for bye in pair), last]
