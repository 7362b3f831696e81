"""What a game counts for, and what its players bring. Games ask and announce here, and later features listen."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field

from bot.games.store.games import GameRow, SeatRow
from bot.runtime.database import Reader, Transaction
from bot.runtime.host import Caller, Host
from bot.runtime.sentences import Words
from bot.runtime.wiring import Hook
from rules.core.engine.decisions import Option
from rules.core.engine.setup import Entrant, Outcome, StoredTeam

LADDER_KEY = "ladder"
"""Where a lobby's options say which of several ladders it counts on."""


@dataclass(frozen=True)
class Stake:
    campaign_id: int | None
    line: Words
    """Says whether the game is ranked, and if not, why."""
    entrants: dict[int, Entrant] = field(default_factory=dict)
    """What each person brings from the campaign. Its picks override the lobby's."""
    force_picked_with: str | None = None


@dataclass
class Ranking(Hook):
    key = "ranking"
    defaults: Callable[[Reader, GameRow], Awaitable[dict[str, str]]]
    stake: Callable[[Reader, GameRow, Sequence[SeatRow], bool], Awaitable[Stake]]
    ladders: Callable[[Reader, GameRow, Sequence[SeatRow]], Awaitable[tuple[Option, ...]]]
    """Those that a lobby could count on, the likeliest first."""
    require_may_set: Callable[[Reader, GameRow, Caller, str], Awaitable[None]]
    walk_out: Callable[[Transaction, GameRow, Caller], Awaitable[None]]
    begin: Callable[[Transaction, GameRow, Sequence[SeatRow]], Awaitable[None]]
    record: Callable[
        [Host, Transaction, GameRow, Sequence[SeatRow], Outcome | None], Awaitable[Sequence[Words]]
    ]


@dataclass
class OwnTeams(Hook):
    key = "teams"
    find: Callable[[Reader, int, int | None, str], Awaitable[StoredTeam | None]]
    """Given a server, a person and a game."""


def ranking(db: Reader) -> Ranking:
    return db.wiring[Ranking][Ranking.key]
