"""Real worker processes: their budgets, and each server's share of them."""

import asyncio
import os
import signal
import sys
from dataclasses import replace

import psutil
import pytest

from bot.runtime import workers as module
from bot.runtime.workers import ADVICE, UPLOAD, OverBudgetError, Workers
from rules.core.model import RefusedError
from tests.bot.runtime import jobs
from tests.standin.people import until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces every limit")
GREEDY, QUIET = 1, 2


@pytest.fixture
async def workers():
    workers = Workers()
    yield workers
    await workers.close()


@pytest.mark.parametrize(("job", "why"), [(jobs.spin, "0.2 seconds"), (jobs.hoard, "100 MB of memory")])
async def test_a_job_past_its_budget_is_stopped_alone_and_says_why(workers, tmp_path, job, why):
    other = asyncio.create_task(workers.run(QUIET, UPLOAD, jobs.wait_for, tmp_path / "go"))
    with pytest.raises(OverBudgetError, match=f"read that file within {why}"):
        await workers.run(GREEDY, replace(UPLOAD, seconds=0.2), job)
    assert not other.done()
    (tmp_path / "go").touch()
    assert await other != os.getpid()
    assert await workers.run(GREEDY, UPLOAD, abs, -3) == 3


async def test_one_server_cannot_fill_a_pool_or_its_queue(workers, tmp_path, monkeypatch):
    monkeypatch.setattr(module, "_QUEUED", 5)
    held = [
        asyncio.create_task(workers.run(GREEDY, ADVICE, jobs.wait_for, tmp_path / "go")) for _ in range(5)
    ]
    assert await workers.run(QUIET, ADVICE, abs, -3) == 3
    with pytest.raises(RefusedError, match="too much in hand"):
        await workers.run(GREEDY, ADVICE, abs, -3)
    (tmp_path / "go").touch()
    await asyncio.gather(*held)


async def test_a_tap_goes_ahead_of_uploads_unless_its_server_has_overrun(workers, tmp_path):
    uploads = [asyncio.create_task(workers.run(n, UPLOAD, jobs.wait_for, tmp_path / "go")) for n in (1, 2, 3)]
    urgent = await workers.run(GREEDY, ADVICE, jobs.niceness)
    (tmp_path / "go").touch()
    await asyncio.gather(*uploads)
    patient = await workers.run(QUIET, UPLOAD, jobs.niceness)
    assert patient > urgent
    with pytest.raises(OverBudgetError):
        await workers.run(GREEDY, ADVICE, jobs.hoard)
    assert await workers.run(GREEDY, ADVICE, jobs.niceness) == patient
    assert await workers.run(QUIET, ADVICE, jobs.niceness) == urgent


async def test_a_worker_that_is_killed_between_jobs_is_replaced(workers):
    first = await workers.run(QUIET, ADVICE, os.getpid)
    os.kill(first, signal.SIGKILL)
    await until(lambda: not psutil.pid_exists(first))
    await asyncio.sleep(0.1)
    assert await workers.run(QUIET, ADVICE, os.getpid) != first
