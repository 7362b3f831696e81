"""Messages still to send. Those of one lane go in order, and no lane waits for another."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from bot.runtime.database import Reader, Transaction
from bot.runtime.rows import from_row, put
from bot.runtime.sentences import Words
from rules.core.model import Model


class Letter(Model):
    """What to send. Its sender draws it when its turn comes."""

    kind: ClassVar[str]


class Notice(Letter):
    kind = "text"
    text: Words
    pings: Sequence[int] = ()


@dataclass
class Envelope:
    id: int
    guild_id: int
    lane: str
    kind: str
    body: dict[str, Any]
    posted_at: int

    @property
    def address(self) -> int:
        """The id of the game, channel, person or server that the lane leads to."""
        return int(self.lane.partition(":")[2])


def game_lane(game_id: int) -> str:
    return f"game:{game_id}"


def channel_lane(channel_id: int) -> str:
    return f"channel:{channel_id}"


def dm_lane(user_id: int) -> str:
    return f"dm:{user_id}"


def server_lane(guild_id: int) -> str:
    return f"server:{guild_id}"


async def post(tx: Transaction, guild_id: int, lane: str, letter: Letter) -> None:
    await put(tx, "outbox", Envelope(0, guild_id, lane, letter.kind, letter.model_dump(mode="json"), tx.now))
    tx.lanes.add(lane)


async def post_all(tx: Transaction, guild_id: int, letters: Sequence[tuple[str, Letter]]) -> None:
    """Each with its lane."""
    await tx.many(
        "INSERT INTO outbox (guild_id, lane, kind, body, posted_at) VALUES (?, ?, ?, ?, ?)",
        [
            (guild_id, lane, one.kind, json.dumps(one.model_dump(mode="json")), tx.now)
            for lane, one in letters
        ],
    )
    tx.lanes.update(lane for lane, _ in letters)


async def first(db: Reader, lane: str) -> Envelope | None:
    row = await db.one("SELECT * FROM outbox WHERE lane = ? ORDER BY id LIMIT 1", lane)
    return from_row(Envelope, row) if row else None


async def lanes(db: Reader) -> list[str]:
    return [row["lane"] for row in await db.all("SELECT DISTINCT lane FROM outbox")]


async def remove(tx: Transaction, envelope: Envelope) -> None:
    await tx.run("DELETE FROM outbox WHERE id = ?", envelope.id)


async def empty(tx: Transaction, lane: str) -> None:
    await tx.run("DELETE FROM outbox WHERE lane = ?", lane)
