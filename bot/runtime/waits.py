"""Telling a task that it is being kept waiting, so that a command can be acknowledged first."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from weakref import WeakKeyDictionary

_MOMENT = 0.05
"""From the command's arrival. Most are answered sooner, and acknowledging costs one its public answer."""
_CALLBACKS: WeakKeyDictionary[asyncio.Task[object], tuple[float, Callable[[], None]]] = WeakKeyDictionary()


def when_kept_waiting(callback: Callable[[], None]) -> None:
    if task := asyncio.current_task():
        _CALLBACKS[task] = task.get_loop().time() + _MOMENT, callback


@contextmanager
def waiting() -> Iterator[None]:
    """Around a wait for the writer, a worker or a replay."""
    task = asyncio.current_task()
    alarm = _CALLBACKS.get(task) if task else None
    timer = asyncio.get_running_loop().call_at(*alarm) if alarm else None
    try:
        yield
    finally:
        if timer:
            timer.cancel()
