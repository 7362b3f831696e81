"""A game's events, and its answers with the snapshots that they answered."""

import json
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from bot.runtime.database import Reader, Transaction, read_apart
from bot.runtime.rows import fetch_one, from_row, put
from rules.core.engine.events import Announced, Event

_EVENTS = "SELECT body, abandoned FROM events WHERE game_id = ? AND n >= ? AND n < ? ORDER BY n"
_OF_SEATS = "FROM answers WHERE game_id = ? AND seat IN (SELECT value FROM json_each(?)) AND NOT abandoned"


@dataclass
class Answer:
    id: int
    game_id: int
    cause: str
    seat: int
    decision_id: int
    text: str = field(repr=False)
    in_person: bool
    is_move: bool
    undoable: bool
    events_before: int
    before: bytes | None = field(repr=False)
    user_id: int | None = None
    """Who gave it in person."""
    due: int | None = None
    """Its go's deadline, less the bot's downtime until then."""

    @staticmethod
    def pack(snapshot: str) -> bytes:
        return zlib.compress(snapshot.encode(), 1)

    @staticmethod
    def unpack(packed: bytes) -> str:
        return zlib.decompress(packed).decode()

    @property
    def snapshot(self) -> str:
        return self.unpack(self.before or b"")


async def add_events(tx: Transaction, game_id: int, first: int, new: Sequence[Event]) -> None:
    rows = [(game_id, n, e.model_dump_json(), isinstance(e, Announced)) for n, e in enumerate(new, first)]
    await tx.many("INSERT INTO events (game_id, n, body, announced) VALUES (?, ?, ?, ?)", rows)


async def events(db: Reader, game_id: int, first: int, end: int) -> list[tuple[str, bool]]:
    """Each event from `first` up to `end`, with whether it was abandoned."""
    return [(body, bool(abandoned)) for body, abandoned in await db.all(_EVENTS, game_id, first, end)]


def events_apart(path: Path, game_id: int, end: int) -> list[tuple[str, bool]]:
    return [(body, bool(abandoned)) for body, abandoned in read_apart(path, _EVENTS, game_id, 0, end)]


async def add_answer(tx: Transaction, answer: Answer) -> None:
    await put(tx, "answers", answer)


async def change_answer(tx: Transaction, answer: Answer) -> None:
    """A secret has been locked in again."""
    await tx.run(
        "UPDATE answers SET text = ?, in_person = ?, user_id = ? WHERE game_id = ? AND decision_id = ?",
        *(answer.text, answer.in_person, answer.user_id, answer.game_id, answer.decision_id),
    )


async def withdraw(tx: Transaction, game_id: int, decision_id: int) -> None:
    """A secret that was dropped before it was revealed was never played."""
    await tx.run("DELETE FROM answers WHERE game_id = ? AND decision_id = ?", game_id, decision_id)


async def was_answered(db: Reader, cause: str) -> bool:
    return await db.one("SELECT 1 FROM answers WHERE cause = ?", cause) is not None


async def answers(db: Reader, game_id: int) -> list[Answer]:
    rows = await db.all("SELECT * FROM answers WHERE game_id = ? AND NOT abandoned ORDER BY id", game_id)
    return [from_row(Answer, row) for row in rows]


async def latest_answer(db: Reader, game_id: int, seats: Sequence[int], skipping: int = 0) -> Answer | None:
    """Of those seats' answers that stand."""
    sql = f"SELECT * {_OF_SEATS} ORDER BY id DESC LIMIT 1 OFFSET ?"
    return await fetch_one(db, Answer, sql, game_id, json.dumps(seats), skipping)


async def count_answers(db: Reader, game_id: int, seats: Sequence[int]) -> int:
    count: int = await db.value(f"SELECT count(*) {_OF_SEATS}", game_id, json.dumps(seats))
    return count


async def last_acted(db: Reader, game_id: int, seat: int) -> int:
    sql = "SELECT max(events_before) FROM answers WHERE game_id = ? AND seat = ? AND in_person AND NOT abandoned"
    first: int | None = await db.value(sql, game_id, seat)
    return first or 0


async def moves(db: Reader, game_id: int) -> list[tuple[int, int, int]]:
    """Each one's id, first event and round. Of moves that were locked in together, only the first."""
    rows = await db.all(
        "SELECT id, events_before, coalesce(json_extract(body, '$.round'), 0) FROM answers "
        "LEFT JOIN events ON events.game_id = answers.game_id AND n = events_before - 1 "
        "WHERE answers.game_id = ? AND is_move AND NOT answers.abandoned "
        "AND json_extract(body, '$.kind') IS NOT 'locked_in' ORDER BY id",
        game_id,
    )
    return [(row[0], row[1], row[2]) for row in rows]


async def packed_before(db: Reader, answer_id: int) -> bytes | None:
    packed: bytes | None = await db.value("SELECT before FROM answers WHERE id = ?", answer_id)
    return packed


async def abandon_from(tx: Transaction, answer: Answer) -> None:
    await tx.run(
        "UPDATE answers SET abandoned = 1, before = NULL WHERE game_id = ? AND id >= ?",
        answer.game_id,
        answer.id,
    )
    # What organisers and deadlines did still happened.
    await tx.run(
        "UPDATE events SET abandoned = 1 WHERE game_id = ? AND n >= ? AND NOT announced",
        answer.game_id,
        answer.events_before,
    )


async def keep_only_moves(tx: Transaction, game_id: int) -> None:
    """Once a game has ended, only its replay needs snapshots."""
    await tx.run("UPDATE answers SET before = NULL WHERE game_id = ? AND NOT is_move", game_id)
