"""What every use case works with."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from bot.runtime.database import Database, Transaction
from bot.runtime.recent import Recent
from bot.runtime.workers import Workers
from rules.core.model import Model, RefusedError
from rules.core.planner import Suggestion

MINUTE, HOUR, DAY = 60, 3600, 86400


@dataclass
class Host:
    db: Database
    # Two pools, so that a player's routes never queue behind an autopilot's thinking.
    searchers: Workers = field(default_factory=Workers)
    thinkers: Workers = field(default_factory=Workers)
    contents: Recent[str, Model] = field(default_factory=lambda: Recent(64))
    suggestions: Recent[tuple[int, int], list[Suggestion]] = field(default_factory=lambda: Recent(512))

    async def close(self) -> None:
        self.searchers.close()
        self.thinkers.close()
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
    def server(self) -> int:
        if self.guild_id is None:
            raise RefusedError("Use this on a server, not in a DM.")
        return self.guild_id


TimerHandler = Callable[[Host, Transaction, str], Awaitable[None]]
TIMER_HANDLERS: dict[str, TimerHandler] = {}


def on_timer(kind: str) -> Callable[[TimerHandler], TimerHandler]:
    """Handle a kind of timer, given its key, in the transaction that removes it. Kinds are stored."""

    def register(handler: TimerHandler) -> TimerHandler:
        TIMER_HANDLERS[kind] = handler
        return handler

    return register
