"""Sends what is in the outbox: in order within a lane, and again after a failure."""

import asyncio
import logging

import discord

from bot.chat.channels import is_passing
from bot.runtime import holds, outbox
from bot.runtime.database import Transaction
from bot.runtime.hooks import Listener
from bot.runtime.host import Host
from bot.runtime.outbox import Envelope
from bot.runtime.shares import Shares
from bot.runtime.tasks import Tasks
from bot.screens.mail import Chat, LetterHook, Mail

log = logging.getLogger(__name__)

_LANES_AT_ONCE, _LANES_A_SERVER = 64, 8
_PATIENCE = 90
_LONGEST_WAIT = 60
_WAITS_WHEN_REFUSED = (60, 600)
"""Discord bans an address that keeps making refused requests."""


class Delivery:
    def __init__(self, host: Host, chat: Chat, tasks: Tasks) -> None:
        self._host, self._chat, self._tasks = host, chat, tasks
        self._db = host.db
        self._running: set[str] = set()
        self._woken: set[str] = set()
        self._failures: dict[str, int] = {}
        self._refusals: dict[str, int] = {}
        self._resting: dict[str, asyncio.TimerHandle] = {}
        self._slots = Shares(_LANES_AT_ONCE, _LANES_A_SERVER)
        self._db.after_commit.append(self._committed)

    def _committed(self, tx: Transaction) -> None:
        for lane in tx.lanes:
            self.wake(lane)

    async def catch_up(self) -> None:
        for lane in await outbox.lanes(self._db.read):
            self.wake(lane)

    def stop(self) -> None:
        for timer in self._resting.values():
            timer.cancel()

    def wake(self, lane: str) -> None:
        if lane in self._resting:
            return
        self._woken.add(lane)
        if lane not in self._running:
            self._running.add(lane)
            self._tasks.start(self._drain(lane))

    async def _drain(self, lane: str) -> None:
        try:
            # A commit may land between an empty read and this task's end.
            while lane in self._woken:
                self._woken.discard(lane)
                while letter := await outbox.first(self._db.read, lane):
                    if not await self._deliver(letter):
                        return
        finally:
            self._running.discard(lane)

    async def _deliver(self, letter: Envelope) -> bool:
        lane = letter.lane
        holds.name_task(f"Letter {letter.kind} on server {letter.guild_id}")
        try:
            async with self._slots.take(letter.guild_id), asyncio.timeout(_PATIENCE):
                hook = self._db.wiring[LetterHook][letter.kind]
                await hook.send(Mail(self._host, self._chat, letter), hook.shape.model_validate(letter.body))
        except Exception as error:
            if (wait := self._wait_after(letter, error)) is not None:
                self._resting[lane] = asyncio.get_running_loop().call_later(wait, self._rested, lane)
                return False
            log.warning("Set aside %s for %s", letter.kind, lane)
            refused = isinstance(error, discord.Forbidden | discord.NotFound)
            for listener in self._db.wiring[Listener].values():
                await listener.undelivered(self._host, letter, refused=refused)
        self._failures.pop(lane, None)
        self._refusals.pop(lane, None)
        async with self._db.write() as tx:
            await outbox.remove(tx, letter)
        return True

    def _wait_after(self, letter: Envelope, error: Exception) -> int | None:
        """None means that it is time to give up."""
        lane = letter.lane
        if is_passing(error):
            failures = self._failures[lane] = self._failures.get(lane, 0) + 1
            log.warning("Discord did not take %s for %s (try %d): %r", letter.kind, lane, failures, error)
            return min(_LONGEST_WAIT, 1 << min(failures, 8))
        if isinstance(error, discord.Forbidden | discord.NotFound):
            log.warning("Discord refused %s for %s: %s", letter.kind, lane, error)
        else:
            log.error("Could not send %s for %s", letter.kind, lane, exc_info=error)
        refusals = self._refusals[lane] = self._refusals.get(lane, 0) + 1
        return _WAITS_WHEN_REFUSED[refusals - 1] if refusals <= len(_WAITS_WHEN_REFUSED) else None

    def _rested(self, lane: str) -> None:
        del self._resting[lane]
        self.wake(lane)
