"""Telling a task that it is being kept waiting, so that a command can be acknowledged first."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from weakref import WeakKeyDictionary

_MOMENT = 0.2
"""Nearly all waits for the writer are shorter, and acknowledging costs a command its public answer."""
_CALLBACKS: WeakKeyDictionary[asyncio.Task[object], Callable[[], None]] = WeakKeyDictionary()


def when_kept_waiting(callback: Callable[[], None]) -> None:
    if task := asyncio.current_task():
        _CALLBACKS[task] = callback


@contextmanager
def waiting() -> Iterator[None]:
    """Around a wait for the writer or a worker."""
    task = asyncio.current_task()
    callback = _CALLBACKS.get(task) if task else None
    timer = asyncio.get_running_loop().call_later(_MOMENT, callback) if callback else None
    try:
        yield
    finally:
        if timer:
            timer.cancel()
