"""Dataclasses to rows and back. Field names are column names; dicts and lists are stored as JSON."""

import asyncio
import json
import sqlite3
from collections.abc import Callable, Sequence
from dataclasses import fields
from functools import cache, partial
from typing import TYPE_CHECKING, Any, TypeVar, get_origin

from bot.runtime.database import Reader

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

from bot.runtime.database import Transaction

T = TypeVar("T")
R = TypeVar("R", bound="DataclassInstance")

_A_STRETCH = 500
"""Rows to convert before other tasks get a turn."""


@cache
def _readers(shape: Any) -> list[tuple[str, Callable[[Any], Any] | None]]:
    return [
        (one.name, json.loads if get_origin(one.type) in (dict, list) else bool if one.type is bool else None)
        for one in fields(shape)
    ]


def from_row(shape: type[R], row: sqlite3.Row) -> R:
    return shape(**{name: read(row[name]) if read else row[name] for name, read in _readers(shape)})


async def converted(rows: Sequence[sqlite3.Row], convert: Callable[[sqlite3.Row], T]) -> list[T]:
    found = list[T]()
    for start in range(0, len(rows), _A_STRETCH):
        if start:
            await asyncio.sleep(0)
        found += map(convert, rows[start : start + _A_STRETCH])
    return found


async def fetch_all(db: Reader, shape: type[R], sql: str, *values: object) -> list[R]:
    return await converted(await db.all(sql, *values), partial(from_row, shape))


async def stretches(db: Reader, table: str, rows: int) -> list[str]:
    """SQL's `BETWEEN`s that cover a table's ids, for searching every server's rows a few at a time."""
    first, last = (
        await db.value(f"SELECT min(id) FROM {table}"),
        await db.value(f"SELECT max(id) FROM {table}"),
    )
    return [f"BETWEEN {start} AND {start + rows - 1}" for start in range(first or 0, (last or 0) + 1, rows)]


async def fetch_one(db: Reader, shape: type[R], sql: str, *values: object) -> R | None:
    return next(iter(await fetch_all(db, shape, sql, *values)), None)


def columns(record: "DataclassInstance") -> dict[str, object]:
    values = {field.name: getattr(record, field.name) for field in fields(record)}
    return {name: json.dumps(v) if isinstance(v, dict | list) else v for name, v in values.items()}


async def put(tx: Transaction, table: str, record: "DataclassInstance") -> int:
    """Insert or update, and return the first column. An `id` of 0 asks for a new one."""
    values = columns(record)
    if values.get("id") == 0:
        values["id"] = None
    names = list(values)
    # An upsert, because REPLACE would delete the row and all that hangs from it.
    first: int = await tx.value(
        f"INSERT INTO {table} ({', '.join(names)}) VALUES ({', '.join('?' * len(names))}) "
        f"ON CONFLICT DO UPDATE SET {', '.join(f'{name} = excluded.{name}' for name in names[1:])} "
        f"RETURNING {names[0]}",
        *values.values(),
    )
    return first
