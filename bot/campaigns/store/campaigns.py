"""Campaigns and their players."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from bot.runtime import sentences
from bot.runtime.database import Reader, Transaction
from bot.runtime.rows import fetch_all, fetch_one, put

Status = Literal["signing-up", "running", "final", "over", "closed"]
"""`over` ended with its last fixture, and `closed` on its date or at an organiser's word."""
Scope = Literal["all", "game", "mode", "outside"]
"""What counts in it: any of our modes, those of its `game`, only its `mode`, or only its `outside_game`."""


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
    scope: Scope = "all"
    outside_game: str | None = None
    """The title of a game that the bot does not run. Its `game` and `mode` are then empty."""
    organiser_id: int | None = None
    """Who opened it, and is called when something reaches the desk."""
    champion_role: int | None = None
    amendments: int = 0
    """How often its history has been rewritten."""
    replaying: bool = False
    """An old entry has changed, and its standings do not show that yet."""

    def takes(self, game: str, mode: str) -> bool:
        return {"all": True, "game": game == self.game, "mode": mode == self.mode}.get(self.scope, False)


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
    holds_role: int | None = None
    """The champion's role, if the bot gave it for this title and has not taken it back."""


async def _where(db: Reader, condition: str, *values: object) -> list[CampaignRow]:
    return await fetch_all(db, CampaignRow, f"SELECT * FROM campaigns WHERE {condition}", *values)


async def _players(db: Reader, condition: str, *values: object) -> list[PlayerRow]:
    return await fetch_all(db, PlayerRow, f"SELECT * FROM players WHERE {condition} ORDER BY id", *values)


async def get(db: Reader, campaign_id: int) -> CampaignRow | None:
    return await fetch_one(db, CampaignRow, "SELECT * FROM campaigns WHERE id = ?", campaign_id)


async def on_server(db: Reader, guild_id: int) -> list[CampaignRow]:
    """Those that have not ended come first, and then the newest."""
    return await _where(db, "guild_id = ? ORDER BY ended_at NOTNULL, id DESC", guild_id)


async def ladders(db: Reader, guild_id: int) -> list[CampaignRow]:
    """Those that have not ended, the oldest first."""
    return await _where(db, "guild_id = ? AND kind = 'ladder' AND ended_at IS NULL ORDER BY id", guild_id)


async def save(tx: Transaction, row: CampaignRow) -> None:
    row.id = await put(tx, "campaigns", row)


async def opened_by(db: Reader, user_id: int) -> list[CampaignRow]:
    return await _where(db, "organiser_id = ?", user_id)


async def players(db: Reader, campaign_id: int) -> dict[int, PlayerRow]:
    return {one.id: one for one in await _players(db, "campaign_id = ?", campaign_id)}


async def places_of(db: Reader, user_id: int) -> dict[int, PlayerRow]:
    """A person in each campaign that they have entered, on any server."""
    return {one.campaign_id: one for one in await _players(db, "user_id = ?", user_id)}


async def accounts(db: Reader, campaign_id: int, user_ids: Sequence[int]) -> dict[int, int | None]:
    """Those of these people who have entered it, by player."""
    among = "campaign_id = ? AND user_id IN (SELECT value FROM json_each(?))"
    return {one.id: one.user_id for one in await _players(db, among, campaign_id, json.dumps(user_ids))}


async def champions(db: Reader, campaign_id: int) -> list[PlayerRow]:
    return await _players(db, "campaign_id = ? AND champion", campaign_id)


async def latest_champions(db: Reader, guild_id: int, role_id: int) -> list[PlayerRow]:
    """Of the last title that was won for this role."""
    last = (
        "SELECT id FROM campaigns WHERE guild_id = ? AND champion_role = ? AND ended_at "
        "AND EXISTS (SELECT 1 FROM players WHERE campaign_id = campaigns.id AND champion) "
        "ORDER BY ended_at DESC, id DESC LIMIT 1"
    )
    return await _players(db, f"champion AND user_id AND campaign_id = ({last})", guild_id, role_id)


async def role_holders(db: Reader, guild_id: int, role_id: int) -> list[PlayerRow]:
    here = "campaign_id IN (SELECT id FROM campaigns WHERE guild_id = ?)"
    return await _players(db, f"{here} AND holds_role = ?", guild_id, role_id)


async def note_role(tx: Transaction, player_id: int, role_id: int | None) -> None:
    await tx.run("UPDATE players SET holds_role = ? WHERE id = ?", role_id, player_id)


async def save_player(tx: Transaction, player: PlayerRow) -> None:
    player.id = await put(tx, "players", player)


async def misnamed(db: Reader, guild_id: int, user_id: int, name: str) -> list[PlayerRow]:
    """This person in a server's live campaigns, wherever they go by another name."""
    live = "SELECT id FROM campaigns WHERE guild_id = ? AND ended_at IS NULL"
    return await _players(
        db, f"user_id = ? AND name != ? AND campaign_id IN ({live})", user_id, name, guild_id
    )


async def link_name(tx: Transaction, guild_id: int, name: str, person: sentences.Mention) -> None:
    """In the text that a server's campaigns have left behind."""
    for table, column in (("logbook", "text"), ("games", "verdict")):
        await sentences.link(tx, table, column, guild_id, name, person)
