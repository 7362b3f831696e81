"""The log names what holds the loop or the writer."""

import asyncio
import time

import pytest

from bot.runtime import holds
from bot.runtime.database import Database
from bot.runtime.wiring import Wiring

_SLOW_SQL = (
    "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 300000) SELECT max(i) FROM n"
)


@pytest.fixture
async def db(tmp_path, monkeypatch):
    monkeypatch.setattr(holds, "LOOP", holds.HoldMeter("the event loop", 0.02))
    monkeypatch.setattr(holds, "WRITER", holds.HoldMeter("the writer", 0.02))
    db = Database(tmp_path / "holds.db", lambda: 0, Wiring([]))
    await db.open()
    holds.watch(asyncio.get_running_loop())
    yield db
    await db.close()


def work_for(seconds):
    end = time.thread_time() + seconds
    while time.thread_time() < end:
        pass


async def test_a_long_stretch_is_named_and_waiting_is_not(db, caplog):
    async def patient():
        await asyncio.sleep(0.05)

    async def greedy():
        work_for(0.03)

    await asyncio.gather(
        asyncio.create_task(patient(), name="Nap"), asyncio.create_task(greedy(), name="Hog")
    )
    assert "Hog held the event loop for" in caplog.text
    assert "Nap" not in caplog.text


async def test_the_writer_is_charged_for_many_short_stretches_and_for_sql(db, caplog):
    async def by_steps():
        async with db.write() as tx:
            for _ in range(6):
                work_for(0.005)
                await tx.value("SELECT 1")

    async def by_sql():
        async with db.write() as tx:
            await tx.value(_SLOW_SQL)

    await asyncio.create_task(by_steps(), name="Steps")
    await asyncio.create_task(by_sql(), name="Query")
    assert "Steps held the writer" in caplog.text
    assert "Query held the writer" in caplog.text


async def test_a_refused_change_is_charged_to_its_own_task_and_not_the_next(db, caplog):
    async def write(sql, refusal=None):
        async with db.write() as tx:
            await tx.value(sql)
            if refusal:
                raise refusal

    with pytest.raises(LookupError):
        await asyncio.create_task(write(_SLOW_SQL, LookupError()), name="Refused")
    await asyncio.create_task(write("SELECT 1"), name="Next")
    assert "Refused held the writer" in caplog.text
    assert "Next" not in caplog.text
