"""A campaign's chronicle and deputies, and all that names a person in these tables."""

import json
from dataclasses import dataclass
from pathlib import Path

from bot.runtime.database import Reader, Transaction, read_apart
from bot.runtime.rows import fetch_all, fetch_one, put


@dataclass
class ChronicleLine:
    id: int
    campaign_id: int
    at: int
    text: str
    battle_id: int | None = None
    author_id: int | None = None
    author: str = ""


async def write(tx: Transaction, line: ChronicleLine) -> None:
    await put(tx, "mob_chronicle", line)


def chronicle(path: Path, campaign_id: int) -> list[ChronicleLine]:
    sql = "SELECT * FROM mob_chronicle WHERE campaign_id = ? ORDER BY id"
    return [ChronicleLine(*row) for row in read_apart(path, sql, campaign_id)]


async def notes_by(db: Reader, campaign_id: int, user_id: int) -> list[ChronicleLine]:
    sql = "SELECT * FROM mob_chronicle WHERE +campaign_id = ? AND author_id = ?"
    return await fetch_all(db, ChronicleLine, sql, campaign_id, user_id)


async def note(db: Reader, campaign_id: int, line_id: int) -> ChronicleLine | None:
    sql = "SELECT * FROM mob_chronicle WHERE id = ? AND campaign_id = ? AND author_id NOTNULL"
    return await fetch_one(db, ChronicleLine, sql, line_id, campaign_id)


async def strike(tx: Transaction, campaign_id: int, battle_id: int) -> None:
    await tx.run("DELETE FROM mob_chronicle WHERE campaign_id = ? AND battle_id = ?", campaign_id, battle_id)


async def erase(tx: Transaction, line: ChronicleLine) -> None:
    await tx.run("DELETE FROM mob_chronicle WHERE id = ?", line.id)


async def deputies(db: Reader, campaign_id: int) -> list[int]:
    return [
        row[0] for row in await db.all("SELECT user_id FROM mob_deputies WHERE campaign_id = ?", campaign_id)
    ]


async def set_deputy(tx: Transaction, campaign_id: int, user_id: int, *, deputy: bool) -> None:
    await tx.run(
        "INSERT INTO mob_deputies VALUES (?, ?)"
        if deputy
        else "DELETE FROM mob_deputies WHERE campaign_id = ? AND user_id = ?",
        *(campaign_id, user_id),
    )


_WHERE = "SELECT guild_id AS server, campaigns.name AS campaign"
_MINE = {
    "mobs": f"{_WHERE}, body AS roster FROM players JOIN mobs ON player_id = players.id "
    "JOIN campaigns ON campaigns.id = mobs.campaign_id WHERE user_id = ?",
    "unsaved_imports": "SELECT body AS roster FROM mob_imports WHERE user_id = ?",
    "notes": f"{_WHERE}, at, author, text FROM mob_chronicle JOIN campaigns ON campaigns.id = campaign_id "
    "WHERE author_id = ?",
    "deputy_of": f"{_WHERE} FROM mob_deputies JOIN campaigns ON id = campaign_id WHERE user_id = ?",
}


async def everything(db: Reader, user_id: int) -> dict[str, list[dict[str, object]]]:
    return {
        name: [
            {key: json.loads(value) if key == "roster" else value for key, value in dict(row).items()}
            for row in await db.all(sql, user_id)
        ]
        for name, sql in _MINE.items()
    }


async def forget(tx: Transaction, user_id: int) -> None:
    """A mob that has fought stays, because other people's ratings, captives and battles name it."""
    for sql in (
        "DELETE FROM mob_chronicle WHERE author_id = ?",
        "DELETE FROM mob_deputies WHERE user_id = ?",
        "DELETE FROM mob_imports WHERE user_id = ?1 OR player_id IN (SELECT id FROM players WHERE user_id = ?1)",
        "DELETE FROM mobs WHERE player_id IN (SELECT id FROM players WHERE user_id = ?) AND NOT EXISTS ("
        "SELECT 1 FROM mob_battles, json_each(players) WHERE campaign_id = mobs.campaign_id "
        "AND value = player_id AND state != 'called-off')",
    ):
        await tx.run(sql, user_id)
