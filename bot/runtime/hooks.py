"""The hooks that need no screen: timers, news from Discord, and a person's data."""

from collections.abc import Awaitable, Callable, Mapping, Set
from dataclasses import dataclass
from typing import Any, TypeVar

from bot.runtime import timers
from bot.runtime.database import Database, Reader, Transaction
from bot.runtime.host import Host
from bot.runtime.outbox import Envelope
from bot.runtime.timers import Timer
from bot.runtime.wiring import Hook

T = TypeVar("T", bound=Timer)


@dataclass
class TimerHook(Hook):
    key: str
    shape: type[Timer]
    fire: Callable[[Host, Any], Awaitable[None]]
    """It is called again for as long as the timer stays due."""


def on_timer(shape: type[T]) -> Callable[[Callable[[Host, Transaction, T], Awaitable[None]]], TimerHook]:
    """Handle a kind of timer, in the transaction that removes it."""

    def hook(handle: Callable[[Host, Transaction, T], Awaitable[None]]) -> TimerHook:
        async def fire(host: Host, timer: T) -> None:
            async with host.db.write() as tx:
                if await timers.claim(tx, timer):
                    await handle(host, tx, timer)

        return TimerHook(shape.kind, shape, fire)

    return hook


class Listener(Hook):
    """Hears what happens to the bot and its servers."""

    async def opened(self, host: Host) -> None:
        """The database is open, and no request has been taken yet."""

    async def joined(self, host: Host, guild_id: int) -> None:
        """The bot has been added to a server."""

    async def left(self, host: Host, guild_id: int) -> None:
        """The bot has been removed from a server."""

    async def roll_call(self, host: Host, present: Set[int]) -> None:
        """These are the bot's servers, whatever happened while it was down."""

    async def results_moved(self, tx: Transaction, guild_id: int) -> None:
        """A server has chosen another results channel."""

    async def thread_lost(self, host: Host, thread_id: int) -> None:
        """A thread has been deleted or locked."""

    async def undelivered(self, host: Host, envelope: Envelope, *, refused: bool) -> None:
        """A letter has been given up: Discord `refused` it, or else it could not be drawn."""


class PersonalData(Hook):
    """What a feature holds about one person."""

    async def export(self, db: Reader, user_id: int) -> Mapping[str, object]:
        return {}

    async def withdraw(self, host: Host, tx: Transaction, user_id: int) -> None:
        """Take them out of what is under way. Every feature does this before any forgets."""

    async def forget(self, host: Host, tx: Transaction, user_id: int) -> None:
        """Delete what is theirs alone, and take their name off the rest."""

    async def forget_slowly(self, db: Database, user_id: int) -> None:
        """Afterwards, whatever must be searched for, in short transactions. It is safe to do again."""
