"""Battles between mobs."""

import json
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from pydantic import Field

from bot.runtime.database import Reader, Transaction
from bot.runtime.rows import fetch_all, put
from rules.core.model import Model
from rules.mobs.battles.muster import Turnout
from rules.mobs.battles.report import Report
from rules.mobs.charter import Charter
from rules.mobs.content.parts import Injury
from rules.mobs.roster import Mob

State = Literal["open", "racing", "post-game", "done", "called-off"]
"""It is `open` until its report counts, or its race starts."""

_FOUGHT = "campaign_id = ? AND state IN ('post-game', 'done')"


class Undone(Model):
    """What is kept of a post-game that did not count, so that the next has the same dice (MOB-H5)."""

    seed: str
    """In hex. It was published when that game ended."""
    d66: dict[int, dict[int, int]]
    """By mob and member."""


class BattleRecord(Model):
    """Its lists are in the order of the battle's players."""

    charter: Charter
    musters: list[Turnout]
    rolls: list[str] | None
    """The pre-game in words, or None if it was left to the players."""
    report: Report
    before: list[Mob] = Field(default_factory=list)
    after: list[Mob] = Field(default_factory=list)
    """The rosters on each side of the post-game, so that it can be undone."""
    legends: dict[str, list[Injury]] = Field(default_factory=dict)
    """The injuries of those special characters whom it changed."""
    undone: Undone | None = None


@dataclass
class Battle:
    id: int
    campaign_id: int
    players: list[int]
    seed: bytes = field(repr=False)
    body: str
    at: int
    state: State = "open"
    report_id: int | None = None
    race_id: int | None = None
    post_game_id: int | None = None
    number: int | None = None
    peak: int = 0

    @cached_property
    def record(self) -> BattleRecord:
        return BattleRecord.model_validate_json(self.body)


async def _where(db: Reader, condition: str, *values: object) -> list[Battle]:
    return await fetch_all(db, Battle, f"SELECT * FROM mob_battles WHERE {condition}", *values)


async def _first(db: Reader, condition: str, *values: object) -> Battle | None:
    return next(iter(await _where(db, f"{condition} LIMIT 1", *values)), None)


async def get(db: Reader, battle_id: int | None) -> Battle | None:
    return await _first(db, "id = ?", battle_id)


async def save(tx: Transaction, battle: Battle) -> None:
    battle.body = battle.record.model_dump_json()
    battle.id = await put(tx, "mob_battles", battle)


async def of_game(db: Reader, campaign_id: int, game_id: int) -> Battle | None:
    return await _first(db, "campaign_id = ? AND ? IN (race_id, post_game_id)", campaign_id, game_id)


async def unfinished(db: Reader, campaign_id: int) -> list[Battle]:
    return await _where(
        db, "campaign_id = ? AND state IN ('open', 'racing', 'post-game') ORDER BY id", campaign_id
    )


async def peak(db: Reader, campaign_id: int) -> int:
    """The highest rating that a post-game has left a mob with."""
    top: int | None = await db.value(
        "SELECT max(peak) FROM mob_battles WHERE campaign_id = ? AND state = 'done'", campaign_id
    )
    return top or 0


async def fought(db: Reader, campaign_id: int) -> list[tuple[int, list[int], int]]:
    """The id, players and time of each that counts, the oldest first."""
    rows = await db.all(
        f"SELECT id, players, at FROM mob_battles WHERE {_FOUGHT} ORDER BY number", campaign_id
    )
    return [(battle_id, json.loads(players), at) for battle_id, players, at in rows]


async def numbers(db: Reader, campaign_id: int) -> dict[int, int]:
    rows = await db.all(f"SELECT id, number FROM mob_battles WHERE {_FOUGHT}", campaign_id)
    return {row["id"]: row["number"] for row in rows}


async def called_off(db: Reader, campaign_id: int, players: list[int], after: int) -> Battle | None:
    """The latest between these players, in any order of seats."""
    return await _first(
        db,
        """campaign_id = ? AND state = 'called-off' AND id > ? AND json_array_length(players) = ?
        AND NOT EXISTS (SELECT value FROM json_each(players) EXCEPT SELECT value FROM json_each(?))
        ORDER BY id DESC""",
        *(campaign_id, after, len(players), json.dumps(players)),
    )


async def legends(db: Reader, campaign_id: int) -> dict[str, list[Injury]]:
    rows = await db.all(
        "SELECT json_extract(body, '$.legends') FROM mob_battles INDEXED BY mob_battles_with_legends "
        f"WHERE {_FOUGHT} AND json_extract(body, '$.legends') != '{{}}' ORDER BY number",
        campaign_id,
    )
    return {key: injuries for row in rows for key, injuries in json.loads(row[0]).items()}
