"""Naming whatever holds the event loop or the writer past its budget, in processor time."""

import asyncio
import logging
import sys
import threading
import time
from collections.abc import Coroutine, Generator
from dataclasses import dataclass
from typing import Any

log = logging.getLogger(__name__)


@dataclass
class HoldMeter:
    what: str
    budget: float
    longest: float = 0

    def note(self, seconds: float) -> None:
        self.longest = max(self.longest, seconds)
        if seconds > self.budget:
            task = asyncio.current_task()
            name = task.get_name() if task else "A callback"
            log.warning(
                "%s held %s for %d ms, over its %d", name, self.what, seconds * 1000, self.budget * 1000
            )


LOOP, WRITER = HoldMeter("the event loop", 0.05), HoldMeter("the writer", 0.1)


class _Timed(Coroutine[Any, Any, Any]):
    """Times each stretch between two of a task's waits."""

    def __init__(self, work: Any) -> None:
        self._work = work
        self._resumed = self._spent = 0.0

    @property
    def spent(self) -> float:
        return self._spent + time.thread_time() - self._resumed

    def _step(self, resume: Any, *arguments: Any) -> Any:
        self._resumed = time.thread_time()
        try:
            return resume(*arguments)
        finally:
            held = time.thread_time() - self._resumed
            self._spent += held
            LOOP.note(held)

    def send(self, value: Any) -> Any:
        return self._step(self._work.send, value)

    def throw(self, *error: Any) -> Any:
        return self._step(self._work.throw, *error)

    def close(self) -> None:
        self._work.close()

    def __await__(self) -> Generator[Any, None, Any]:
        raise TypeError("Await its task.")


def watch(loop: asyncio.AbstractEventLoop) -> None:
    loop.set_task_factory(lambda loop, work, **options: asyncio.Task(_Timed(work), loop=loop, **options))


def name_task(name: str) -> None:
    if task := asyncio.current_task():
        task.set_name(name)


def task_seconds() -> float:
    """The processor time that this task has had, on a loop that is watched."""
    task = asyncio.current_task()
    return work.spent if task and isinstance(work := task.get_coro(), _Timed) else 0


def thread_clock() -> int | None:
    """For `thread_seconds`, which another thread can then call. Only Linux has such a clock."""
    return time.pthread_getcpuclockid(threading.get_ident()) if sys.platform == "linux" else None


def thread_seconds(clock: int | None) -> float:
    return 0 if clock is None else time.clock_gettime(clock)
