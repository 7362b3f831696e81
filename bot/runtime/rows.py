"""Dataclasses to rows and back. Field names are column names; dicts and lists are stored as JSON."""

import json
import sqlite3
from dataclasses import fields
from typing import TYPE_CHECKING, Any, TypeVar, get_origin

from bot.runtime.database import Reader

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

from bot.runtime.database import Transaction

R = TypeVar("R", bound="DataclassInstance")


def from_row(shape: type[R], row: sqlite3.Row) -> R:
    return shape(**{field.name: _read(field.type, row[field.name]) for field in fields(shape)})


async def fetch_all(db: Reader, shape: type[R], sql: str, *values: object) -> list[R]:
    return [from_row(shape, row) for row in await db.all(sql, *values)]


async def fetch_one(db: Reader, shape: type[R], sql: str, *values: object) -> R | None:
    return next(iter(await fetch_all(db, shape, sql, *values)), None)


def _read(kind: Any, value: Any) -> Any:
    if get_origin(kind) in (dict, list):
        return json.loads(value)
    return bool(value) if kind is bool else value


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
