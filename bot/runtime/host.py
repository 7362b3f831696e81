"""What every use case works with."""

from collections.abc import Callable
from dataclasses import dataclass, field

from cachetools import LRUCache

from bot.runtime.database import Database
from bot.runtime.shares import Shares
from bot.runtime.workers import Workers
from rules.core.board.planner import Suggestion
from rules.core.engine.table import State
from rules.core.model import Model, RefusedError

MINUTE, HOUR, DAY = 60, 3600, 86400


@dataclass(eq=False)
class Host:
    db: Database
    workers: Workers = field(default_factory=Workers)
    contents: LRUCache[str, Model] = field(default_factory=lambda: LRUCache(64))
    suggestions: LRUCache[tuple[int, int, int], list[Suggestion]] = field(
        default_factory=lambda: LRUCache(128)
    )
    bulk: Shares = field(default_factory=lambda: Shares(8, 1))
    """Taken to read a whole history for a worker, so that a queue of such jobs does not hold a copy each."""
    states: LRUCache[str, State] = field(default_factory=lambda: LRUCache(32))
    """By snapshot, those just saved. The letters that follow a move read them, and nothing may change them."""

    async def close(self) -> None:
        await self.workers.close()
        await self.db.close()


@dataclass(frozen=True)
class Caller:
    """Who is asking, and from where. In a DM there is no server."""

    id: int
    name: str
    guild_id: int | None
    channel_id: int
    manages_server: bool = False
    roles: frozenset[int] = frozenset()
    sees: Callable[[int], bool] = lambda _: True
    """Whether they can view a channel of this server."""

    @property
    def owner(self) -> int:
        """Whose share of the workers their requests use."""
        return self.guild_id or self.id

    @property
    def server(self) -> int:
        if self.guild_id is None:
            raise RefusedError("Use this on a server, not in a DM.")
        return self.guild_id
