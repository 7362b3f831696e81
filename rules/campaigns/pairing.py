"""Who plays whom, among the players at hand."""

from collections.abc import Callable, Sequence
from itertools import combinations

from rules.campaigns.history import Player

Meetings = Callable[[Player, Player], int]

_NEVER = 10**9
_A_REMATCH = 10**4
_PASSES = 4


def pairs(players: Sequence[Player], meetings: Meetings) -> tuple[list[list[Player]], list[Player]]:
    """As few rematches as can readily be found, then neighbours in the order given. Also returns who is
    left over. A player who is listed twice gets two games."""

    def cost(one: int, other: int) -> int:
        if players[one] == players[other]:
            return _NEVER
        return _A_REMATCH * meetings(players[one], players[other]) + abs(one - other)

    waiting, made = list(range(len(players))), []
    while len(waiting) > 1:
        one = waiting.pop(0)
        other = min(waiting, key=lambda candidate: cost(one, candidate))
        waiting.remove(other)
        made.append((one, other))
    for _ in range(_PASSES):
        before = list(made)
        for first, second in combinations(range(len(made)), 2):
            (a, b), (c, d) = made[first], made[second]
            if max(cost(a, b), cost(c, d)) >= _A_REMATCH:
                swaps = ((a, b), (c, d)), ((a, c), (b, d)), ((a, d), (b, c))
                made[first], made[second] = min(swaps, key=lambda two: cost(*two[0]) + cost(*two[1]))
        if made == before:
            break
    waiting += [place for pair in made if cost(*pair) == _NEVER for place in pair]
    paired = [[players[place] for place in sorted(pair)] for pair in made if cost(*pair) < _NEVER]
    return paired, [players[place] for place in waiting]


def tables(players: Sequence[Player], meetings: Meetings) -> list[list[Player]]:
    """Pairs, with a third at one table if the number is odd."""
    made, left_over = pairs(players, meetings)
    if made and left_over:
        (third,) = left_over
        min(reversed(made), key=lambda pair: sum(meetings(third, player) for player in pair)).append(third)
    return made
