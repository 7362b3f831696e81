import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.runtime import database_file
from bot.runtime.database import Database
from bot.runtime.wiring import Wiring
from bot.servers.store import servers


@pytest.fixture
async def db(tmp_path):
    database = Database(tmp_path / "new folder" / "speedboss.db", lambda: 0, Wiring([]))
    await database.open()
    yield database
    await database.close()


async def test_failed_and_cancelled_transactions_take_nothing_else_with_them(db):
    async def write(number):
        async with db.write() as tx:
            await servers.ensure(tx, number)
            if number % 5 == 0:
                raise ValueError
            if number % 7 == 0:
                asyncio.current_task().cancel()
                await asyncio.sleep(0)

    await asyncio.gather(*map(write, range(1, 100)), return_exceptions=True)
    assert await servers.ids(db.read) == {n for n in range(1, 100) if n % 5 and n % 7}


async def test_readers_do_not_see_a_transaction_in_progress(db):
    async with db.write() as tx:
        await servers.ensure(tx, 1)
        assert await servers.ids(db.read) == set()


def version(path):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute("PRAGMA user_version").fetchone()[0]


def test_a_migration_is_backed_up_and_all_or_nothing(tmp_path, monkeypatch):
    path, released = tmp_path / "speedboss.db", database_file.scripts()
    database_file.migrate(path)
    monkeypatch.setattr(database_file, "scripts", lambda: [*released, "DROP TABLE logbook; NOT SQL;"])
    with pytest.raises(sqlite3.OperationalError):
        database_file.migrate(path)
    assert version(tmp_path / f"speedboss.db.before-{len(released) + 1}") == version(path) == len(released)
    monkeypatch.setattr(database_file, "scripts", lambda: [*released, "DROP TABLE logbook;"])
    database_file.migrate(path)
    assert version(path) == len(released) + 1


def test_a_database_newer_than_the_program_is_refused(tmp_path):
    with closing(sqlite3.connect(tmp_path / "new.db")) as connection:
        connection.execute("PRAGMA user_version = 999")
    with pytest.raises(database_file.DatabaseTooNewError, match="newer Speedboss"):
        database_file.migrate(tmp_path / "new.db")


async def test_a_commit_asks_the_disk_itself_to_write(db):
    async with db.write() as tx:
        assert (await tx.value("PRAGMA synchronous"), await tx.value("PRAGMA fullfsync")) == (2, 1)
