"""Campaigns and their players."""

from dataclasses import dataclass, field
from typing import Any, Literal

from bot.runtime.database import Reader, Transaction
from bot.runtime.rows import from_row, put

Status = Literal["signing-up", "running", "final", "over", "closed"]
"""`over` ended with its last fixture, and `closed` on its date or at an organiser's word."""


@dataclass
class CampaignRow:
    id: int
    guild_id: int
    channel_id: int
    kind: str
    name: str
    game: str
    mode: str
    revision: int
    settings: dict[str, str] = field(default_factory=dict)
    status: Status = "signing-up"
    started_at: int | None = None
    ends_at: int | None = None
    ended_at: int | None = None
    followed_by: int | None = None
    """Its next season."""


@dataclass
class PlayerRow:
    id: int
    campaign_id: int
    user_id: int | None
    name: str
    guest: bool = False
    entered: bool = True
    champion: bool = False
    picks: dict[str, str] = field(default_factory=dict)
    first_roster: list[dict[str, Any]] = field(default_factory=list)
    mustered: bool = False
    """The mob has been used, so its picks are fixed."""
    rides_added: int = 0
    idle_since: int = 0
    """When they joined or last dropped for idling. A later result overrides it."""
    warned_at: int = 0
    refusals: int = 0
    refused_at: int = 0
    refusal_warned: bool = False


async def get(db: Reader, campaign_id: int) -> CampaignRow | None:
    row = await db.one("SELECT * FROM campaigns WHERE id = ?", campaign_id)
    return from_row(CampaignRow, row) if row else None


async def on_server(db: Reader, guild_id: int) -> list[CampaignRow]:
    """Those that have not ended come first, and then the newest."""
    rows = await db.all(
        "SELECT * FROM campaigns WHERE guild_id = ? ORDER BY ended_at NOTNULL, id DESC", guild_id
    )
    return [from_row(CampaignRow, row) for row in rows]


async def ladder(db: Reader, guild_id: int) -> CampaignRow | None:
    row = await db.one(
        "SELECT * FROM campaigns WHERE guild_id = ? AND kind = 'ladder' AND ended_at IS NULL", guild_id
    )
    return from_row(CampaignRow, row) if row else None


async def save(tx: Transaction, row: CampaignRow) -> None:
    row.id = await put(tx, "campaigns", row)


async def players(db: Reader, campaign_id: int) -> dict[int, PlayerRow]:
    rows = await db.all("SELECT * FROM players WHERE campaign_id = ? ORDER BY id", campaign_id)
    return {row["id"]: from_row(PlayerRow, row) for row in rows}


async def places_of(db: Reader, user_id: int) -> dict[int, PlayerRow]:
    """A person in each campaign that they have entered, on any server."""
    rows = await db.all("SELECT * FROM players WHERE user_id = ?", user_id)
    return {row["campaign_id"]: from_row(PlayerRow, row) for row in rows}


async def champions(db: Reader, campaign_id: int) -> list[PlayerRow]:
    rows = await db.all("SELECT * FROM players WHERE campaign_id = ? AND champion", campaign_id)
    return [from_row(PlayerRow, row) for row in rows]


async def save_player(tx: Transaction, player: PlayerRow) -> None:
    player.id = await put(tx, "players", player)


async def misnamed(db: Reader, guild_id: int, user_id: int, name: str) -> list[PlayerRow]:
    """This person in a server's live campaigns, wherever they go by another name."""
    rows = await db.all(
        "SELECT players.* FROM players JOIN campaigns ON campaigns.id = campaign_id "
        "WHERE user_id = ? AND guild_id = ? AND ended_at IS NULL AND players.name != ?",
        *(user_id, guild_id, name),
    )
    return [from_row(PlayerRow, row) for row in rows]


async def reword(tx: Transaction, guild_id: int, old: str, new: str) -> None:
    """Change how a player is named in the text that a server's campaigns have left behind."""
    for table, column in (("logbook", "text"), ("games", "verdict")):
        await tx.run(
            f"UPDATE {table} SET {column} = replace({column}, ?1, ?2) WHERE guild_id = ?3 AND instr({column}, ?1)",
            *(old, new, guild_id),
        )
