"""Runs timers when they fall due, and keeps count of the time that the bot is down."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable

from bot.runtime import holds, timers
from bot.runtime.database import Transaction
from bot.runtime.hooks import TimerHook
from bot.runtime.host import MINUTE, Host
from bot.runtime.tasks import Tasks
from bot.runtime.timers import TimerRow

log = logging.getLogger(__name__)

HEARTBEAT = 30 * MINUTE
"""The longest sleep. After a crash, downtime is counted from the last beat, in the players' favour."""
_AT_ONCE, _A_SERVER = 32, 4
"""An autopilot's timer waits for a worker, so one server may not have them all."""
_REST = 5 * MINUTE


class Sweep:
    def __init__(self, host: Host, tasks: Tasks, on_heartbeat: Callable[[], None]) -> None:
        self._host = host
        self._tasks = tasks
        self._on_heartbeat = on_heartbeat
        self._awake = False
        self._beaten = 0
        self._alarm: tuple[int, asyncio.TimerHandle] | None = None
        self._busy: set[TimerRow] = set()
        self._resting: set[TimerRow] = set()
        self._lock = asyncio.Lock()
        host.db.after_commit.append(self._committed)

    async def wake(self) -> None:
        """Discord can be reached. The time since the last heartbeat is downtime."""
        if not self._awake:
            await self._beat(down_since=await timers.last_heartbeat(self._host.db.read))
            self._awake = True
            self._ring_at(0)

    async def sleep(self) -> None:
        """Discord cannot be reached, so nobody can answer and nothing may expire."""
        if self._awake:
            self._awake = False
            if self._alarm:
                self._alarm[1].cancel()
                self._alarm = None
            await self._beat()

    async def _beat(self, down_since: int | None = None) -> None:
        async with self._host.db.write() as tx:
            await timers.beat(tx, max(0, tx.now - down_since) if down_since else 0)
        self._beaten = tx.now

    def _committed(self, tx: Transaction) -> None:
        if tx.dues:
            self._ring_at(min(tx.dues))

    def _ring_at(self, due: int) -> None:
        if not self._awake or (self._alarm and self._alarm[0] <= due):
            return
        if self._alarm:
            self._alarm[1].cancel()
        delay = max(0, due - self._host.db.now())
        self._alarm = due, asyncio.get_running_loop().call_later(delay, self._ring)

    def _ring(self) -> None:
        self._alarm = None
        # Set first, so that a sweep that fails is followed by another.
        self._ring_at(self._host.db.now() + HEARTBEAT)
        self._tasks.start(self.run())

    async def run(self) -> None:
        async with self._lock:
            db = self._host.db
            now = db.now()
            if now >= self._beaten + HEARTBEAT:
                self._on_heartbeat()
                overslept = now > self._beaten + 2 * HEARTBEAT + MINUTE
                await self._beat(down_since=self._beaten if overslept else None)
                await db.scrub()
            while await self._start_due(now):
                pass
            if soonest := await timers.next_due(db.read, now):
                self._ring_at(soonest)

    async def _start_due(self, now: int) -> bool:
        """Returns whether a server reached its share, and so may have hidden others' timers."""
        busy = Counter(timer.guild_id for timer in self._busy)
        full = [guild_id for guild_id, count in busy.items() if count >= _A_SERVER]
        hidden = False
        for timer in await timers.due(self._host.db.read, now, _AT_ONCE + len(self._resting), full):
            if timer in self._busy or timer in self._resting or len(self._busy) >= _AT_ONCE:
                continue
            if busy[timer.guild_id] >= _A_SERVER:
                hidden = True
                continue
            busy[timer.guild_id] += 1
            self._busy.add(timer)
            self._tasks.start(self._fire(timer))
        return hidden

    async def _fire(self, timer: TimerRow) -> None:
        holds.name_task(f"Timer {timer.kind} on server {timer.guild_id}")
        try:
            hook = self._host.db.wiring[TimerHook][timer.kind]
            await hook.fire(self._host, hook.shape.from_key(timer.key))
        except Exception:
            log.exception("Timer %s %s failed, and will be tried again", timer.kind, timer.key)
            self._resting.add(timer)
            asyncio.get_running_loop().call_later(_REST, self._rested, timer)
        finally:
            self._busy.discard(timer)
            self._ring_at(0)

    def _rested(self, timer: TimerRow) -> None:
        self._resting.discard(timer)
        self._ring_at(0)
