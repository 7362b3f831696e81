"""The decisions that people owe, and the messages that ask for them."""

from dataclasses import dataclass

from bot.games.timers import DeadlineDue, ReminderDue
from bot.runtime import timers
from bot.runtime.database import Reader, Transaction
from bot.runtime.rows import from_row, put

_OWED = """
SELECT owed.*, guild.guild_id, timers.due + uptime.downtime - timers.downtime AS due
FROM owed JOIN games AS guild ON guild.id = owed.game_id JOIN uptime ON uptime.id = 1
LEFT JOIN timers ON kind = 'deadline' AND key = owed.game_id || ':' || decision_id
"""


@dataclass
class Owed:
    game_id: int
    decision_id: int
    user_id: int
    task: str
    asked_at: int
    guild_id: int
    due: int | None = None


@dataclass
class Prompt:
    """A posted message whose buttons must go once `decision_id` has passed."""

    message_id: int
    channel_id: int
    game_id: int
    decision_id: int
    personal: bool
    """A DM or a reminder, as against a hand-off."""
    first_event: int = 0
    end_event: int = 0
    story: str = ""
    """Only release 1 kept the words. They are told again from the events, so that no name is kept here."""


async def in_game(db: Reader, game_id: int) -> list[Owed]:
    rows = await db.all(f"{_OWED} WHERE owed.game_id = ? ORDER BY decision_id", game_id)
    return [from_row(Owed, row) for row in rows]


async def by(db: Reader, user_id: int, guild_id: int | None = None) -> list[Owed]:
    """The most urgent first."""
    rows = await db.all(
        f"{_OWED} WHERE user_id = ?1 AND (?2 IS NULL OR guild.guild_id = ?2) ORDER BY due NULLS LAST, asked_at",
        user_id,
        guild_id,
    )
    return [from_row(Owed, row) for row in rows]


async def add(tx: Transaction, owed: Owed) -> None:
    await tx.run(
        "INSERT INTO owed (game_id, decision_id, user_id, task, asked_at) VALUES (?, ?, ?, ?, ?)",
        *(owed.game_id, owed.decision_id, owed.user_id, owed.task, owed.asked_at),
    )


async def remove(tx: Transaction, owed: Owed) -> None:
    await tx.run("DELETE FROM owed WHERE game_id = ? AND decision_id = ?", owed.game_id, owed.decision_id)
    await timers.stop(
        tx, *(one(game=owed.game_id, decision=owed.decision_id) for one in (DeadlineDue, ReminderDue))
    )


async def prompts(db: Reader, game_id: int) -> list[Prompt]:
    rows = await db.all("SELECT * FROM prompts WHERE game_id = ? ORDER BY message_id", game_id)
    return [from_row(Prompt, row) for row in rows]


async def add_prompt(tx: Transaction, prompt: Prompt) -> None:
    await put(tx, "prompts", prompt)


async def take_prompt(tx: Transaction, message_id: int) -> Prompt | None:
    row = await tx.one("DELETE FROM prompts WHERE message_id = ? RETURNING *", message_id)
    return from_row(Prompt, row) if row else None
