"""Worker processes, for all that could hold the event loop. Each job has a budget, and no server fills a pool."""

import asyncio
import logging
import multiprocessing
import signal
import sys
import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from typing import Any, ParamSpec, TypeVar

from cachetools import TTLCache
from pebble import ProcessExpired, ProcessPool

from bot.runtime import waits, worker_process
from bot.runtime.shares import Shares
from rules.core.model import RefusedError

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

_WORKERS = 2
"""In each pool. A server has one at a time, so another is always there for the rest."""
_QUEUED = 100
"""The most jobs that one server may have waiting."""
_PATIENCE = 3 if sys.platform == "win32" else 60
"""A job is timed by the processor, so that a busy machine kills none. This many times its budget is the most by
the clock, which is all that Windows offers."""
_SLOW_SECONDS, _DEMOTED_SECONDS = 1, 600
"""After an urgent job as slow as this, a server's jobs wait with the patient ones, and delay nobody's turn."""


@dataclass(frozen=True)
class Budget:
    work: str
    seconds: float
    megabytes: int
    urgent: bool
    """Whether someone's turn waits for it."""


PICTURE = Budget("draw that", 3, 150, urgent=True)
ADVICE = Budget("work out those chances", 3, 100, urgent=True)
TURN = Budget("play that turn", 5, 100, urgent=True)
AUTOPILOT = Budget("think of a move", 10, 100, urgent=False)
REPLAY = Budget("put that together", 20, 150, urgent=False)
UPLOAD = Budget("read that file", 10, 100, urgent=False)


class OverBudgetError(RefusedError):
    """A job was stopped. Doing it again would end the same way."""


class _Pool:
    def __init__(self, prepare: str | None, *, urgent: bool) -> None:
        # One more than can run, so that a worker never waits for the loop to hand it a job.
        self.shares = Shares(_WORKERS + 1, 1)
        self._beginning = urgent, prepare
        self._processes: ProcessPool | None = None

    def schedule(self, budget: Budget, job: Callable[[], T]) -> Future[tuple[T, float]]:
        # pebble gives up a pool when a worker is killed between jobs.
        if not (self._processes and self._processes.active):
            self.stop()
            context: Any = multiprocessing.get_context("spawn")
            self._processes = ProcessPool(_WORKERS, 0, worker_process.begin, self._beginning, context)
        limits = budget.seconds, budget.megabytes, job
        return self._processes.schedule(worker_process.within, limits, timeout=budget.seconds * _PATIENCE)

    async def run(self, owner: int, budget: Budget, job: Callable[[], T]) -> tuple[T, float]:
        async with self.shares.take(owner):
            return await asyncio.wrap_future(self.schedule(budget, job))

    def stop(self) -> None:
        if self._processes:
            self._processes.stop()  # type: ignore[no-untyped-call]
            self._processes.join()
            self._processes = None


class Workers:
    def __init__(self, prepare: str | None = None) -> None:
        """`prepare` names a function, as `module:name`, to run in each urgent worker as it starts."""
        self._urgent, self._patient = _Pool(prepare, urgent=True), _Pool(None, urgent=False)
        self._demoted: TTLCache[int, bool] = TTLCache(4096, _DEMOTED_SECONDS, time.monotonic)

    def start(self) -> None:
        """A pool starts at its first job, which should not be a player's."""
        for pool in (self._urgent, self._patient):
            pool.schedule(ADVICE, int)

    async def run(
        self, owner: int, budget: Budget, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """`owner` is the server that it is done for, or the person where there is none."""
        pool = self._urgent if budget.urgent and owner not in self._demoted else self._patient
        if pool.shares.wanted[owner] >= _QUEUED:
            raise RefusedError("I have too much in hand for this server. Try again in a minute.")
        try:
            with waits.waiting():
                result, seconds = await pool.run(owner, budget, partial(job, *args, **kwargs))
        except (TimeoutError, MemoryError, ProcessExpired) as error:
            log.warning("Could not %s for %d: %r", budget.work, owner, error)
            if budget.urgent:
                self._demoted[owner] = True
            raise OverBudgetError(_why(budget, error)) from None
        if budget.urgent and seconds > _SLOW_SECONDS:
            self._demoted[owner] = True
        return result

    async def close(self) -> None:
        for pool in (self._urgent, self._patient):
            await asyncio.to_thread(pool.stop)


def _why(budget: Budget, error: Exception) -> str:
    timed_out = isinstance(error, TimeoutError) or (
        isinstance(error, ProcessExpired) and -error.exitcode == getattr(signal, "SIGPROF", None)
    )
    limit = f"{budget.seconds:g} seconds" if timed_out else f"{budget.megabytes} MB of memory"
    return f"I couldn't {budget.work} within {limit}, which is the limit. Try something smaller."
