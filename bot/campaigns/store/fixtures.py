"""Games that a campaign has arranged, and who is fielded in those that have started."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal

from bot.games.store.games import GameRow
from bot.runtime.database import Reader, Transaction
from bot.runtime.rows import fetch_all, put

State = Literal["asked", "open", "played", "declined", "expired", "cancelled"]
"""Only a challenge is ever `asked`, `declined` or `expired`."""

_UNDER_WAY = "status IN ('playing', 'paused', 'deserted', 'blocked')"


@dataclass
class Fixture:
    id: int
    campaign_id: int
    kind: Literal["battle", "challenge", "final"]
    players: list[int]
    """The challenger comes first."""
    mode: str
    round: int = 0
    state: State = "open"
    due: int | None = None
    reminded: bool = False
    bill: int | None = None
    game_id: int | None = None
    briefing: dict[str, str] = field(default_factory=dict)
    """The organiser's story, objectives and reward."""


@dataclass
class Fielded:
    game_id: int
    seat: int
    player_id: int
    roster: dict[str, Any]
    departure: int | None = None
    """Set once they leave the campaign in mid-game: how often they had left it before."""


async def _where(db: Reader, condition: str, *values: object) -> list[Fixture]:
    return await fetch_all(
        db, Fixture, f"SELECT * FROM fixtures WHERE {condition} ORDER BY round, id", *values
    )


async def get(db: Reader, fixture_id: int | None) -> Fixture | None:
    return next(iter(await _where(db, "id = ?", fixture_id)), None)


async def unplayed(db: Reader, campaign_id: int) -> list[Fixture]:
    return await _where(db, "campaign_id = ? AND state IN ('asked', 'open')", campaign_id)


async def of_player(db: Reader, campaign_id: int, player_id: int) -> list[Fixture]:
    mine = "campaign_id = ? AND state IN ('asked', 'open') AND ? IN (SELECT value FROM json_each(players))"
    return await _where(db, mine, campaign_id, player_id)


async def scheduled(db: Reader, campaign_id: int) -> list[Fixture]:
    """All that are to be played, and those that have been unless they were challenges."""
    shown = "campaign_id = ? AND (state IN ('asked', 'open') OR state = 'played' AND kind != 'challenge')"
    return await _where(db, shown, campaign_id)


async def in_round(db: Reader, campaign_id: int, number: int) -> list[Fixture]:
    return await _where(db, "campaign_id = ? AND kind = 'battle' AND round = ?", campaign_id, number)


async def on_bill(db: Reader, bill: int) -> list[Fixture]:
    return await _where(db, "bill = ?", bill)


async def save(tx: Transaction, fixture: Fixture) -> None:
    fixture.id = await put(tx, "fixtures", fixture)


async def field_player(tx: Transaction, fielded: Fielded) -> None:
    await put(tx, "fielded", fielded)


async def fielded_in(db: Reader, game_id: int) -> list[Fielded]:
    return await fetch_all(db, Fielded, "SELECT * FROM fielded WHERE game_id = ? ORDER BY seat", game_id)


def departures(fielded: Iterable[Fielded]) -> dict[int, int]:
    return {one.player_id: one.departure for one in fielded if one.departure is not None}


async def note_departure(tx: Transaction, player_id: int, departure: int) -> None:
    await tx.run(
        "UPDATE fielded SET departure = ? WHERE player_id = ? AND departure IS NULL "
        f"AND EXISTS (SELECT 1 FROM games WHERE id = game_id AND {_UNDER_WAY})",
        *(departure, player_id),
    )


async def busy_players(db: Reader, guild_id: int, campaign_id: int) -> set[int]:
    """Those in a game of this campaign that is under way."""
    rows = await db.all(
        "SELECT player_id FROM games JOIN fielded ON game_id = id "
        f"WHERE guild_id = ? AND {_UNDER_WAY} AND campaign_id = ?",
        *(guild_id, campaign_id),
    )
    return {row["player_id"] for row in rows}


async def games_to_count(db: Reader, guild_id: int, campaign_id: int) -> list[GameRow]:
    """Its games that have started, and have yet to give a result."""
    return await fetch_all(
        db,
        GameRow,
        f"SELECT * FROM games WHERE guild_id = ? AND {_UNDER_WAY} AND campaign_id = ? "
        "AND EXISTS (SELECT 1 FROM fielded WHERE game_id = games.id) "
        "AND NOT EXISTS (SELECT 1 FROM campaign_history WHERE game_id = games.id)",
        *(guild_id, campaign_id),
    )


async def under_way(db: Reader, guild_id: int) -> set[int]:
    """The fixtures whose game has started and not ended."""
    rows = await db.all(
        f"SELECT fixture_id FROM games WHERE guild_id = ? AND {_UNDER_WAY} AND campaign_id AND fixture_id",
        guild_id,
    )
    return {row["fixture_id"] for row in rows}
