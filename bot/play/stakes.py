"""Where games meet ladders and campaigns."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.play.host import Host
from bot.store.database import Reader, Transaction
from bot.store.games import GameRow, SeatRow
from rules.core.setup import Entrant, Outcome


@dataclass(frozen=True)
class Stake:
    campaign_id: int | None
    line: str
    """Says whether the game is ranked, and if not, why."""
    entrants: dict[int, Entrant] = field(default_factory=dict)
    """What each person brings from the campaign. Its picks override the lobby's."""


async def stake(db: Reader, row: GameRow, seats: Sequence[SeatRow], *, friendly: bool) -> Stake:
    """What a game would count for if it started with these seats."""
    return Stake(None, "Not ranked: this server has no ladder running.")


async def record(
    host: Host, tx: Transaction, row: GameRow, seats: Sequence[SeatRow], outcome: Outcome | None
) -> list[str]:
    """Count a game of `row.campaign_id` that has just ended, and say what changed.

    A seat's result is its `first_user_id`'s, and a loss if it was `abandoned`. With no outcome the
    lobby or game was closed: `row.status` is still "deserted" if that is because everyone left.
    """
    return []
