"""The work in hand, so that shutting down can finish it."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any

log = logging.getLogger(__name__)


class Tasks:
    def __init__(self) -> None:
        self._running: set[asyncio.Task[Any]] = set()

    def start(self, work: Coroutine[Any, Any, None]) -> None:
        self._hold(asyncio.create_task(self._logged(work)))

    def hold_current(self) -> None:
        if task := asyncio.current_task():
            self._hold(task)

    def _hold(self, task: asyncio.Task[Any]) -> None:
        self._running.add(task)
        task.add_done_callback(self._running.discard)

    @staticmethod
    async def _logged(work: Coroutine[Any, Any, None]) -> None:
        try:
            await work
        except Exception:
            log.exception("Background work failed")

    async def finish(self, seconds: float) -> None:
        """Wait for the work, and the work that it starts, then cancel what is left."""
        loop = asyncio.get_running_loop()
        deadline = loop.time() + seconds
        while self._running and loop.time() < deadline:
            await asyncio.wait(self._running, timeout=deadline - loop.time())
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)
