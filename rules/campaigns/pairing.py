"""Who plays whom, by maximum-weight matching. It is slow for a crowd, so the bot runs it in a worker."""

from collections.abc import Mapping, Sequence
from itertools import combinations

from rules.campaigns.history import Player

Met = Mapping[Player, Mapping[Player, int]]
"""How bad a rematch would be, by player and rival: usually, how often they have met."""
Tables = list[list[Player]]

WINDOW = 48
"""The most players that are matched at once. A longer list is paired from the top, half a window at a time."""

# Each outweighs any sum of those after it, down to the distance in the order given.
_A_SECOND_BYE, _A_REMATCH, _A_SCORE_GAP = 10**28, 10**18, 10**7
_EFFORT = 20_000
"""Over the square of the players, it is how many tables of three are tried."""


def _times(met: Met, one: Player, other: Player) -> int:
    return met.get(one, {}).get(other, 0)


def _matched(
    players: Sequence[Player], met: Met, scores: Mapping[Player, int], byes: Mapping[Player, int]
) -> list[tuple[int, int]]:
    """Places in the list, from the top. With an odd number, a stand-in below everyone takes the bye."""
    # Only workers need it, and it would add 20 MB to the bot's own process.
    import networkx

    count, points = len(players), [scores.get(player, 0) for player in players]
    points.append(min(points, default=0) - 1)
    costs = {}
    for one, other in combinations(range(count + count % 2), 2):
        if other == count:
            repeat = _A_SECOND_BYE * byes.get(players[one], 0)
        elif players[one] == players[other]:
            continue
        else:
            repeat = _A_REMATCH * _times(met, players[one], players[other])
        costs[one, other] = repeat + _A_SCORE_GAP * (points[one] - points[other]) ** 2 + (other - one) ** 2
    graph: networkx.Graph[int] = networkx.Graph()
    worst = max(costs.values(), default=0)
    graph.add_weighted_edges_from((*pair, 1 + worst - cost) for pair, cost in costs.items())
    found = networkx.max_weight_matching(graph, maxcardinality=True)
    return sorted((min(pair), max(pair)) for pair in found if count not in pair)


def pairs(
    players: Sequence[Player],
    met: Met,
    scores: Mapping[Player, int] | None = None,
    byes: Mapping[Player, int] | None = None,
) -> tuple[Tables, list[Player]]:
    """No second bye, then the fewest rematches, then the closest scores, then neighbours in the order given.
    Also returns who is left over. A player who is listed twice gets two games."""
    waiting, made = list(players), Tables()
    while True:
        last = len(waiting) <= WINDOW
        found = _matched(waiting[:WINDOW], met, scores or {}, byes or {})[: None if last else WINDOW // 4]
        made += [[waiting[one], waiting[other]] for one, other in found]
        seated = {place for pair in found for place in pair}
        waiting = [player for place, player in enumerate(waiting) if place not in seated]
        if last or not found:
            return made, waiting


def _rematches(made: Sequence[Sequence[Player]], met: Met) -> int:
    return sum(_times(met, *pair) for table in made for pair in combinations(table, 2))


def tables(players: Sequence[Player], met: Met) -> Tables:
    """Pairs, with a third at one table if the number is odd."""
    made, left_over = pairs(players, met)
    if not (made and left_over):
        return made
    floor, (third,) = _rematches(made, met), left_over
    min(reversed(made), key=lambda pair: sum(_times(met, third, player) for player in pair)).append(third)
    # A matching knows only pairs, so where the third makes a rematch, other threes are tried.
    threes = sorted(combinations(players[-WINDOW:], 3), key=lambda three: _rematches([three], met))
    for three in threes[: _EFFORT // len(players) ** 2]:
        if _rematches(made, met) <= max(floor, _rematches([three], met)):
            break
        other = [*pairs([one for one in players if one not in three], met)[0], list(three)]
        made = min(made, other, key=lambda seated: _rematches(seated, met))
    return made
