"""Messages still to send. Those of one lane go in order, and no lane waits for another."""

from dataclasses import dataclass
from typing import Any

from bot.runtime.database import Reader, Transaction
from bot.runtime.rows import from_row, put


@dataclass
class Letter:
    id: int
    guild_id: int
    lane: str
    kind: str
    body: dict[str, Any]
    posted_at: int

    @property
    def address(self) -> int:
        """The id of the game, channel or person that the lane leads to."""
        return int(self.lane.partition(":")[2])


def game_lane(game_id: int) -> str:
    return f"game:{game_id}"


def channel_lane(channel_id: int) -> str:
    return f"channel:{channel_id}"


def dm_lane(user_id: int) -> str:
    return f"dm:{user_id}"


async def post(tx: Transaction, guild_id: int, lane: str, kind: str, /, **body: object) -> None:
    """`kind` names the sender that draws the message when its turn comes."""
    await put(tx, "outbox", Letter(0, guild_id, lane, kind, body, tx.now))
    tx.lanes.add(lane)


async def first(db: Reader, lane: str) -> Letter | None:
    row = await db.one("SELECT * FROM outbox WHERE lane = ? ORDER BY id LIMIT 1", lane)
    return from_row(Letter, row) if row else None


async def lanes(db: Reader) -> list[str]:
    return [row["lane"] for row in await db.all("SELECT DISTINCT lane FROM outbox")]


async def remove(tx: Transaction, letter: Letter) -> None:
    await tx.run("DELETE FROM outbox WHERE id = ?", letter.id)


async def empty(tx: Transaction, lane: str) -> None:
    await tx.run("DELETE FROM outbox WHERE lane = ?", lane)
