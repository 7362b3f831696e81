"""Mobs, the ratings that they have had, and imports that wait to be saved."""

import asyncio
from dataclasses import dataclass, field
from functools import cached_property

from cachetools import LRUCache

from bot.runtime.database import Reader, Transaction
from bot.runtime.rows import fetch_one, from_row, put
from rules.mobs.roster import Mob
from rules.mobs.summary import MobSummary, summary

_SUMMARIES: LRUCache[tuple[int, int], MobSummary] = LRUCache(10_000)
"""By player, and the hash of a stored roster. Reading a hundred full rosters takes a fifth of a second."""


@dataclass
class MobRow:
    player_id: int
    campaign_id: int
    body: str
    battle_id: int | None = None
    wanted: str | None = None
    """The special character whom it hopes to meet."""
    crew: list[int] = field(default_factory=list)
    """The vehicle that it races, and then the passengers. Empty for the usual ones."""
    ransoms: dict[str, int] = field(default_factory=dict)
    """What captors ask, by the captive's id."""
    brew_first: list[int] = field(default_factory=list)
    """The warriors whom its Brewboys treat before any other, in order."""

    @cached_property
    def mob(self) -> Mob:
        return Mob.model_validate_json(self.body)

    @property
    def summary(self) -> MobSummary:
        # A roster that has been read may have changed since it was stored.
        return summary(self.mob) if "mob" in vars(self) else _stored_summary(self)


def _stored_summary(row: MobRow) -> MobSummary:
    if (key := (row.player_id, hash(row.body))) not in _SUMMARIES:
        _SUMMARIES[key] = summary(Mob.model_validate_json(row.body))
    return _SUMMARIES[key]


@dataclass
class Import:
    id: int
    player_id: int
    user_id: int
    body: str
    replaces: str


async def campaign_of(db: Reader, player_id: int) -> int | None:
    campaign_id: int | None = await db.value("SELECT campaign_id FROM players WHERE id = ?", player_id)
    return campaign_id


async def in_campaign(db: Reader, campaign_id: int) -> dict[int, MobRow]:
    rows = await db.all("SELECT * FROM mobs WHERE campaign_id = ? ORDER BY player_id", campaign_id)
    found = {row["player_id"]: from_row(MobRow, row) for row in rows}
    for row in found.values():
        if (row.player_id, hash(row.body)) not in _SUMMARIES:
            _stored_summary(row)
            await asyncio.sleep(0)
    return found


async def save(tx: Transaction, row: MobRow) -> None:
    row.body = row.mob.model_dump_json()
    await put(tx, "mobs", row)


async def remove(tx: Transaction, player_id: int) -> None:
    for table in ("mobs", "mob_ratings"):
        await tx.run(f"DELETE FROM {table} WHERE player_id = ?", player_id)


async def note_rating(tx: Transaction, player_id: int, rating: int, battle_id: int | None) -> bool:
    """Returns whether it has changed."""
    last = await tx.value(
        "SELECT rating FROM mob_ratings WHERE player_id = ? ORDER BY id DESC LIMIT 1", player_id
    )
    if last != rating:
        await tx.run(
            "INSERT INTO mob_ratings VALUES (NULL, ?, ?, ?, ?)", player_id, tx.now, rating, battle_id
        )
    return bool(last != rating)


async def forget_ratings(tx: Transaction, player_id: int, battle_id: int) -> None:
    await tx.run("DELETE FROM mob_ratings WHERE player_id = ? AND battle_id = ?", player_id, battle_id)


async def ratings(db: Reader, campaign_id: int) -> list[tuple[int, int, int]]:
    """Each is a player, a time and a rating, the oldest first."""
    rows = await db.all(
        "SELECT player_id, at, rating FROM mobs JOIN mob_ratings USING (player_id) WHERE campaign_id = ? ORDER BY id",
        campaign_id,
    )
    return [(player, at, rating) for player, at, rating in rows]


async def offer_import(tx: Transaction, offered: Import) -> None:
    """It takes the place of any earlier one for that mob."""
    await drop_import(tx, offered.player_id)
    offered.id = await put(tx, "mob_imports", offered)


async def find_import(db: Reader, import_id: int) -> Import | None:
    return await fetch_one(db, Import, "SELECT * FROM mob_imports WHERE id = ?", import_id)


async def drop_import(tx: Transaction, player_id: int) -> None:
    await tx.run("DELETE FROM mob_imports WHERE player_id = ?", player_id)
