"""A knockout's bracket, derived from its seeds and its results."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import cycle, islice
from typing import NamedTuple

from rules.campaigns.history import Played, Player, Seeded

_TIE = "tie-"
_FROM_THE_END = ("Final", "Semi-final", "Quarter-final")

Spot = tuple[int, int]
"""A tie's round, from 1, and its place in that round, from 0."""


class _Outline(NamedTuple):
    sources: tuple[tuple[int, int], ...]
    """For each seat, a tie of the round before and a place in it. In round 1, a seed and 0."""
    takes: int


@dataclass
class Tie:
    """Two players, or a heat."""

    round: int
    slot: int
    takes: int
    """How many go on from it."""
    players: list[Player]
    unknown: int
    """Its seats that wait for an earlier tie."""
    result: Played | None = None
    through: list[Player] | None = None
    """None until it is decided."""
    feeds: list[int] = field(default_factory=list)
    """The next round's ties that they go to."""

    @property
    def spot(self) -> Spot:
        return self.round, self.slot

    @property
    def is_to_play(self) -> bool:
        return not self.unknown and self.through is None


Bracket = list[list[Tie]]


def stage(spot: Spot) -> str:
    return f"{_TIE}{spot[0]}-{spot[1]}"


def is_tie(result: Played) -> bool:
    return (result.stage or "").startswith(_TIE)


def _first_pairs(count: int) -> list[list[int]]:
    """Seeds 1 and 2 can meet only in the final, and the top seeds have the byes."""
    order = [0, 1]
    while len(order) < count:
        order = [one for seed in order for one in (seed, 2 * len(order) - 1 - seed)]
    return [[seed for seed in order[at : at + 2] if seed < count] for at in range(0, len(order), 2)]


def _heats(origins: Sequence[int], size: int) -> list[list[int]]:
    """As few as will seat everyone, dealt there and back so that they are equally strong. Those with the same
    origin, which is their last heat, are kept apart where there is room."""
    count = -(-len(origins) // size)
    turns = list(islice(cycle([*range(count), *reversed(range(count))]), len(origins)))
    dealt: list[list[int]] = [[] for _ in range(count)]
    for seat, origin in enumerate(origins):
        apart = (at for at, heat in enumerate(turns) if all(origins[one] != origin for one in dealt[heat]))
        dealt[turns.pop(next(apart, 0))].append(seat)
    return dealt


@lru_cache(64)
def _outline(count: int, size: int, through: int) -> list[list[_Outline]]:
    rounds: list[list[_Outline]] = []
    seats = [(seed, 0) for seed in range(count)]
    while not rounds or len(rounds[-1]) > 1:
        if size > 2:
            groups = _heats([origin for origin, _ in seats], size)
        else:
            groups = [[at, at + 1] for at in range(0, len(seats), 2)] if rounds else _first_pairs(count)
        # Every heat puts someone out.
        takes = [max(1, min(through, len(group) - 1)) if groups[1:] else 1 for group in groups]
        rounds.append(
            [_Outline(tuple(seats[at] for at in one), n) for one, n in zip(groups, takes, strict=True)]
        )
        seats = [(slot, place) for place in range(through) for slot, n in enumerate(takes) if place < n]
    return rounds


def _outline_of(seeded: Seeded) -> list[list[_Outline]]:
    return _outline(len(seeded.players), seeded.size, seeded.through)


def round_name(seeded: Seeded, number: int) -> str:
    left = len(_outline_of(seeded)) - number
    if left == 0 or (seeded.size == 2 and 0 < left < len(_FROM_THE_END)):
        return _FROM_THE_END[left]
    return f"Round {number}" if seeded.size == 2 else f"Heats {number}"


def finishers(result: Played) -> list[Player]:
    """The best first. In a walkover only the winners are placed."""
    others = [] if result.source == "walkover" else result.losers
    return result.winners + [player for player in others if player not in result.unfinished]


def _decide(tie: Tie, result: Played | None) -> None:
    """A game with more winners than can go on, or none, decides nothing, so the tie is played again."""
    if len(tie.players) <= tie.takes:
        tie.through = tie.players
    elif result and len(result.winners) <= tie.takes and (result.winners or result.source == "walkover"):
        tie.result, tie.through = result, finishers(result)[: tie.takes]


def bracket(seeded: Seeded, stages: Mapping[str, Played]) -> Bracket:
    rounds: Bracket = []
    arrivals: Sequence[list[Player] | None] = [[player] for player in seeded.players]
    for number, outlines in enumerate(_outline_of(seeded), 1):
        ties = []
        for slot, (sources, takes) in enumerate(outlines):
            players = [one for at, place in sources for one in (arrivals[at] or [])[place : place + 1]]
            tie = Tie(number, slot, takes, players, sum(arrivals[at] is None for at, _ in sources))
            if not tie.unknown:
                _decide(tie, stages.get(stage(tie.spot)))
            for at in {at for at, _ in sources} if rounds else ():
                rounds[-1][at].feeds.append(slot)
            ties.append(tie)
        rounds.append(ties)
        arrivals = [tie.through for tie in ties]
    return rounds


def downstream(rounds: Bracket, spot: Spot) -> set[Spot]:
    """The ties whose players depend on this one."""
    found, slots = set[Spot](), {spot[1]}
    for number, ties in enumerate(rounds[spot[0] - 1 : -1], spot[0] + 1):
        slots = {fed for slot in slots for fed in ties[slot].feeds}
        found |= {(number, slot) for slot in slots}
    return found


def merits(rounds: Bracket) -> dict[Player, tuple[bool, int, int]]:
    """More is better: still being in, then the round reached, then the place in the final."""
    found = {}
    for tie in (tie for ties in rounds for tie in ties):
        order = finishers(tie.result) if tie.result and tie.round == len(rounds) else []
        for player in tie.players:
            still_in = tie.through is None or player in tie.through
            found[player] = still_in, tie.round, -order.index(player) if player in order else -len(order)
    return found
