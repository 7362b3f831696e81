"""One writer behind a lock, and a connection of its own for reads."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from contextlib import asynccontextmanager, closing
from pathlib import Path
from typing import Any

import aiosqlite

from bot.runtime import holds, waits
from bot.runtime.database_file import expire_copies, migrate
from bot.runtime.wiring import Wiring


def read_apart(path: Path, sql: str, *values: object) -> list[Any]:
    """For a job in a worker. Rows too many for the loop never pass through the bot's own process."""
    with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as connection:
        return connection.execute(sql, values).fetchall()


class Reader:
    def __init__(self, connection: aiosqlite.Connection, wiring: Wiring) -> None:
        self._connection = connection
        self.wiring = wiring
        """Rows name kinds of things, so whatever reads one can find the code for its kind."""

    async def all(self, sql: str, *values: object) -> list[sqlite3.Row]:
        return list(await self._connection.execute_fetchall(sql, values))

    async def one(self, sql: str, *values: object) -> sqlite3.Row | None:
        rows = await self.all(sql, *values)
        return rows[0] if rows else None

    async def value(self, sql: str, *values: object) -> Any:
        row = await self.one(sql, *values)
        return row[0] if row else None


class Transaction(Reader):
    def __init__(self, connection: aiosqlite.Connection, wiring: Wiring, now: int) -> None:
        super().__init__(connection, wiring)
        self.now = now
        # What must be woken once this has committed.
        self.lanes: set[str] = set()
        self.dues: list[int] = []

    async def run(self, sql: str, *values: object) -> None:
        await self._connection.execute_fetchall(sql, values)

    async def many(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        await self._connection.executemany(sql, rows)


class Database:
    read: Reader

    def __init__(self, path: Path, now: Callable[[], int], wiring: Wiring) -> None:
        self.wiring = wiring
        self.path = path
        self.now = now
        self.after_commit: list[Callable[[Transaction], None]] = []
        self._lock = asyncio.Lock()
        self._sql_thread: int | None = None
        self._connections: list[aiosqlite.Connection] = []

    async def open(self) -> None:
        await asyncio.to_thread(migrate, self.path)
        self._writer = await self._connect(
            "foreign_keys = ON", "synchronous = FULL", "fullfsync = ON", "secure_delete = ON"
        )
        self.read = Reader(await self._connect("query_only = ON"), self.wiring)
        await self._writer.create_function("thread_clock", 0, holds.thread_clock)
        ((self._sql_thread,),) = await self._writer.execute_fetchall("SELECT thread_clock()")
        await self.scrub()

    async def _connect(self, *pragmas: str) -> aiosqlite.Connection:
        connection = await aiosqlite.connect(self.path, isolation_level=None)
        self._connections.append(connection)
        connection.row_factory = sqlite3.Row
        for pragma in pragmas:
            await connection.execute_fetchall(f"PRAGMA {pragma}")
        return connection

    async def scrub(self) -> None:
        """Drop what has been deleted from the write-ahead log and from old copies. A long reader, such as
        a backup, makes this give way until it is next called."""
        await asyncio.to_thread(expire_copies, self.path, self.now())
        async with self._turn_to_write():
            try:
                await self._writer.execute_fetchall("PRAGMA busy_timeout = 100")
                await self._writer.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
            finally:
                await self._writer.execute_fetchall("PRAGMA busy_timeout = 5000")

    async def close(self) -> None:
        async with self._lock:
            self._sql_thread = None
            while self._connections:
                await self._connections.pop().close()

    def _seconds_spent(self) -> float:
        """SQLite has a thread of its own, which only the holder of the lock keeps busy."""
        return holds.task_seconds() + holds.thread_seconds(self._sql_thread)

    @asynccontextmanager
    async def _turn_to_write(self) -> AsyncIterator[None]:
        with waits.waiting():
            await self._lock.acquire()
        try:
            began = self._seconds_spent()
            try:
                yield
            finally:
                holds.WRITER.note(self._seconds_spent() - began)
        finally:
            self._lock.release()

    @asynccontextmanager
    async def write(self) -> AsyncIterator[Transaction]:
        async with self._turn_to_write():
            transaction = Transaction(self._writer, self.wiring, self.now())
            try:
                # Inside the try: a cancelled BEGIN may still have run.
                await transaction.run("BEGIN IMMEDIATE")
                yield transaction
                await self._writer.commit()
            except BaseException:
                await asyncio.shield(self._writer.rollback())
                raise
        for listener in self.after_commit:
            listener(transaction)
