"""Going through a stored history. Each takes and gives text or small data, so that a worker can run it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from pydantic import TypeAdapter

from rules.campaigns.history import ENTRY, Played, Player
from rules.campaigns.standings import Numbered, Standings

Stored = tuple[int | None, str]
"""An entry's number and body."""

_STANDINGS = TypeAdapter(Standings)


def parsed(history: Iterable[Stored]) -> Iterator[Numbered]:
    return ((number, ENTRY.validate_json(body)) for number, body in history)


def restored(climbs: bool, checkpoint: str) -> Standings:
    """An empty checkpoint is from before the first entry."""
    return _STANDINGS.validate_json(checkpoint) if checkpoint else Standings(climbs)


def advanced(climbs: bool, checkpoint: str, history: Sequence[Stored]) -> str:
    later = restored(climbs, checkpoint).after(parsed(history))
    return _STANDINGS.dump_json(later, exclude_defaults=True).decode()


def career(climbs: bool, history: Sequence[Stored], player: Player) -> list[tuple[int, int]]:
    return Standings(climbs).career(parsed(history), player)


class GameKind(NamedTuple):
    """All that a profile tells games apart by. `how` is "wins", "shared" or "losses"."""

    how: str
    walkover: bool
    mode: str | None
    wagon: str | None


def tallies(bodies: Sequence[str], me: Player) -> tuple[Counter[GameKind], Counter[tuple[Player, str]]]:
    """A player's results, and how they have fared against each rival."""
    games, rivals = Counter[GameKind](), Counter[tuple[Player, str]]()
    for result in map(ENTRY.validate_json, bodies):
        if not isinstance(result, Played):
            continue
        walkover = result.source == "walkover"
        how = "wins" if result.sole_winner == me else "shared" if me in result.winners else "losses"
        games[GameKind(how, walkover, result.mode, result.wagons.get(me))] += 1
        for rival in () if walkover else result.players:
            won = (me in result.winners, rival in result.winners)
            if rival != me and any(won):
                rivals[rival, "shared" if all(won) else "wins" if won[0] else "losses"] += 1
    return games, rivals
