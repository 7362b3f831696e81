"""How ranks move. An order lists the players from first to last."""

from collections.abc import Collection, Mapping, Sequence
from random import Random
from typing import Literal

from rules.campaigns.history import DAY, Played, Player

FINAL = "final"
Held = Literal["repeat", "resignation"]
Wins = Mapping[Player, Sequence[int]]
"""When a result's winner has beaten each rival before."""


def starting_order(players: Sequence[Player], rng: Random) -> list[Player]:
    """SF-CAMP-LADDER-1."""
    return rng.sample(players, len(players))


def climb(order: list[Player], result: Played, earlier: Wins) -> Held | None:
    """SF-CAMP-LADDER-2 and 3, and R-46. Returns the house limit that stopped a promotion, if one did."""
    winner = result.sole_winner
    losers = [player for player in result.losers if player in order]
    if winner is None or winner not in order or not losers:
        return None
    place, best_loser = order.index(winner), min(map(order.index, losers))
    if best_loser < place:
        order[place], order[best_loser] = order[best_loser], winner
    elif place > 0:
        fought = [loser for loser in losers if loser not in result.quitters]
        if not fought:
            return "resignation"
        if all(_is_repeat(result, earlier.get(loser, ())) for loser in fought):
            return "repeat"
        order[place], order[place - 1] = order[place - 1], winner
    return None


def climb_past_leavers(
    order: list[Player], result: Played, earlier: Wins, stood: Mapping[Player, int]
) -> Held | None:
    """Leaving the ladder does not take a promotion from whoever beat you, even if you join again. `stood` is
    where each such player was, in the order that they left."""
    back = {player: order.index(player) for player in stood if player in order}
    for player in back:
        order.remove(player)
    for player in reversed(list(stood)):
        order.insert(stood[player], player)
    held = climb(order, result, earlier)
    for player in stood:
        order.remove(player)
    for player in sorted(back, key=back.__getitem__):
        order.insert(back[player], player)
    return held


def _is_repeat(result: Played, earlier: Sequence[int]) -> bool:
    # Either way round, so that giving a result an earlier date gains nothing.
    return any(abs(result.at - at) < result.repeat_days * DAY for at in earlier)


def drop(order: list[Player], players: Collection[Player], places: int) -> None:
    """Those who drop together never pass each other."""
    for _ in range(places):
        for place in reversed(range(len(order) - 1)):
            if order[place] in players and order[place + 1] not in players:
                order[place], order[place + 1] = order[place + 1], order[place]


def champions(contenders: Sequence[Player], final: Played | None) -> list[Player]:
    """SF-CAMP-LADDER-4. A final that no contender wins outright leaves the title with the first (R-46)."""
    return final.winners if final and final.sole_winner in contenders else list(contenders[:1])
