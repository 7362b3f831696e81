"""Where a campaign's public messages are, so that they can be kept up to date."""

import json
from collections.abc import Sequence
from dataclasses import astuple, dataclass

from bot.runtime.database import Reader, Transaction
from bot.runtime.outbox import Envelope
from bot.runtime.rows import fetch_all, fetch_one, put

_THE_ONE = "campaign_id = ? AND kind = ? AND subject = ?"


@dataclass
class Post:
    campaign_id: int
    kind: str
    subject: int
    channel_id: int
    message_id: int | None = None

    @property
    def key(self) -> str:
        return key(self.campaign_id, self.kind, self.subject)


def key(campaign_id: int, kind: str, subject: int) -> str:
    return f"{campaign_id}:{kind}:{subject}"


async def get(db: Reader, key: str) -> Post | None:
    return await fetch_one(db, Post, f"SELECT * FROM campaign_posts WHERE {_THE_ONE}", *key.split(":"))


async def of_subjects(db: Reader, campaign_id: int, kind: str, subjects: Sequence[int]) -> list[Post]:
    theirs = "campaign_id = ? AND kind = ? AND subject IN (SELECT value FROM json_each(?))"
    sql = f"SELECT * FROM campaign_posts WHERE {theirs}"
    return await fetch_all(db, Post, sql, campaign_id, kind, json.dumps(subjects))


async def add_all(tx: Transaction, new: Sequence[Post]) -> None:
    await tx.many("INSERT OR REPLACE INTO campaign_posts VALUES (?, ?, ?, ?, ?)", map(astuple, new))


async def save(tx: Transaction, post: Post) -> None:
    await put(tx, "campaign_posts", post)


async def remove(tx: Transaction, post: Post) -> None:
    await tx.run(f"DELETE FROM campaign_posts WHERE {_THE_ONE}", post.campaign_id, post.kind, post.subject)


async def is_superseded(db: Reader, letter: Envelope) -> bool:
    """Whether the same post is to be drawn again further down the lane."""
    later = await db.one(
        "SELECT 1 FROM outbox WHERE lane = ?1 AND id > ?2 AND body = (SELECT body FROM outbox WHERE id = ?2)",
        *(letter.lane, letter.id),
    )
    return later is not None
