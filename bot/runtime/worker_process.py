"""Inside a worker: starting it, and holding a job to its budget."""

import gc
import multiprocessing
import os
import pkgutil
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

import psutil

from rules.core.model import Model

T = TypeVar("T")

# Every worker gives way to the bot, which holds the writer while it waits for a processor.
if sys.platform == "win32":
    _URGENT, _PATIENT = psutil.BELOW_NORMAL_PRIORITY_CLASS, psutil.IDLE_PRIORITY_CLASS
else:
    _URGENT, _PATIENT = 7, 19


def begin(urgent: bool, prepare: str | None) -> None:
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    # A bot that was started at a lower priority may not raise it.
    with suppress(psutil.AccessDenied):
        psutil.Process().nice(_URGENT if urgent else _PATIENT)
    # A worker uses few of the models that it imports, and their validators take memory.
    Model.model_config["defer_build"] = True
    if prepare:
        pkgutil.resolve_name(prepare)()
    # Else every full collection walks all that was imported, and small ones come many times a job.
    gc.freeze()
    gc.set_threshold(10_000)


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def within(seconds: float, megabytes: int, job: Callable[[], T]) -> tuple[T, float]:
    """Returns the job's result, and the processor time that it took."""
    began = time.process_time()
    with _processor_time(seconds), _memory(megabytes):
        return job(), time.process_time() - began


@contextmanager
def _processor_time(seconds: float) -> Iterator[None]:
    """Nothing handles SIGPROF, so it ends the process even inside a library's C code."""
    if sys.platform == "win32":
        yield
        return
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


@contextmanager
def _memory(megabytes: int) -> Iterator[None]:
    """Over what the worker holds already. Only Linux enforces this."""
    if sys.platform != "linux":
        yield
        return
    process = psutil.Process()
    before = process.rlimit(psutil.RLIMIT_DATA)
    process.rlimit(psutil.RLIMIT_DATA, (process.memory_info().data + megabytes * 2**20, before[1]))
    try:
        yield
    finally:
        process.rlimit(psutil.RLIMIT_DATA, before)
