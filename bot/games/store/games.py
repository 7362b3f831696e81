"""Games and their seats."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from bot.runtime.database import Reader, Transaction
from bot.runtime.rows import from_row, put

Status = Literal["lobby", "playing", "paused", "deserted", "blocked", "over", "closed"]
"""`paused` is by agreement, `deserted` has no player left, `blocked` has nowhere to post,
and `closed` ended with no outcome."""

_OPEN = "status IN ('lobby', 'playing', 'paused', 'deserted', 'blocked')"


@dataclass
class GameRow:
    id: int
    guild_id: int
    channel_id: int
    creator_id: int
    name: str
    game: str
    mode: str
    content_hash: str
    created_at: int
    seed: bytes = field(repr=False)
    status: Status = "lobby"
    settings: dict[str, str] = field(default_factory=dict)
    campaign_id: int | None = None
    """In a lobby, the campaign that arranged it. Once started, the one that its result counts in."""
    fixture_id: int | None = None
    """The campaign's own reference for it."""
    rematch_id: int | None = None
    lobby_message: int | None = None
    thread_id: int | None = None
    threads: int = 0
    snapshot: str | None = field(default=None, repr=False)
    round: int = 0
    events: int = 0
    told: int = 0
    prompted: int = 0
    verdict: str = ""
    """In play, what is at stake. Afterwards, what came of it or why the game was closed."""
    starts_itself: bool = False
    """Its creator waits for any opponent, and the first to come starts it."""
    agreed_terms: dict[str, str] = field(default_factory=dict)
    """In a campaign's lobby, the options that all its players last agreed to."""
    ready_at: int | None = None
    """When the lobby's creator learnt that it could start."""
    expires_at: int | None = None
    """Once the lobby's players have been warned."""
    call_message: int | None = None
    """The lobby's latest ping, while that has buttons."""
    thread_starter: int | None = None
    """The message that a thread is being opened under, if that is not the lobby's."""

    @property
    def ended(self) -> bool:
        return self.status in ("over", "closed")


class OpenGame(NamedTuple):
    """Enough to list a game by. A server's snapshots can come to tens of megabytes."""

    id: int
    channel_id: int
    mode: str
    status: Status
    campaign_id: int | None


@dataclass
class SeatRow:
    game_id: int
    seat: int
    name: str
    user_id: int | None = None
    first_user_id: int | None = None
    autopilot: str | None = None
    reserved: bool = False
    """Kept for `user_id`, who has not joined yet."""
    picks: dict[str, str] = field(default_factory=dict)
    round_orders: dict[str, str] = field(default_factory=dict)
    misses: int = 0
    covered: bool = False
    """An autopilot is making the go that its player missed."""
    abandoned: bool = False
    resigned: bool = False
    agrees: bool = False
    """To the pause or resumption that has been proposed."""
    heir_id: int | None = None
    """Who has been asked to take this seat over."""
    held_since: int | None = None
    """When it last changed hands."""
    seconds_away: int = 0
    """How long those who held it before then were away."""
    terms: dict[str, str] = field(default_factory=dict)
    """In a lobby, the options that its player last agreed to."""
    here_at: int = 0
    """In a lobby, when its player last showed that they were there."""
    asked_at: int = 0
    """In a lobby, when its player was pinged because the start waits for them."""

    @property
    def vacant(self) -> bool:
        return self.user_id is None and self.autopilot is None


async def get(db: Reader, game_id: int) -> GameRow | None:
    row = await db.one("SELECT * FROM games WHERE id = ?", game_id)
    return from_row(GameRow, row) if row else None


async def in_thread(db: Reader, thread_id: int) -> int | None:
    game_id: int | None = await db.value("SELECT id FROM games WHERE thread_id = ?", thread_id)
    return game_id


async def open_on(db: Reader, guild_id: int) -> list[OpenGame]:
    sql = f"SELECT {', '.join(OpenGame._fields)} FROM games WHERE guild_id = ? AND {_OPEN} ORDER BY id DESC"
    return [OpenGame(*row) for row in await db.all(sql, guild_id)]


async def open_for(db: Reader, user_id: int, *, or_invited: bool = False) -> list[GameRow]:
    rows = await db.all(
        "SELECT games.* FROM seats JOIN games ON games.id = game_id "
        f"WHERE user_id = ? AND NOT resigned AND (NOT reserved OR ?) AND {_OPEN} ORDER BY id DESC",
        *(user_id, or_invited),
    )
    return [from_row(GameRow, row) for row in rows]


async def starting_themselves(db: Reader, guild_id: int) -> list[GameRow]:
    sql = "SELECT * FROM games WHERE guild_id = ? AND status = 'lobby' AND starts_itself ORDER BY id"
    return [from_row(GameRow, row) for row in await db.all(sql, guild_id)]


async def last_played(db: Reader, user_id: int, guild_id: int | None) -> int | None:
    game_id: int | None = await db.value(
        "SELECT max(game_id) FROM seats JOIN games ON games.id = game_id "
        "WHERE user_id = ?1 AND events > 0 AND (?2 IS NULL OR guild_id = ?2)",
        user_id,
        guild_id,
    )
    return game_id


async def has_finished(db: Reader, user_id: int, game: str) -> bool:
    found = await db.one(
        "SELECT 1 FROM seats JOIN games ON games.id = game_id WHERE user_id = ? AND game = ? AND status = 'over'",
        *(user_id, game),
    )
    return found is not None


async def with_free_seats(db: Reader, guild_id: int) -> set[int]:
    rows = await db.all(
        "SELECT id FROM games JOIN seats ON game_id = id "
        f"WHERE guild_id = ? AND {_OPEN} AND user_id IS NULL AND autopilot IS NULL AND NOT resigned",
        guild_id,
    )
    return {row["id"] for row in rows}


async def open_names(db: Reader, guild_id: int) -> dict[str, Status]:
    rows = await db.all(f"SELECT name, status FROM games WHERE guild_id = ? AND {_OPEN}", guild_id)
    return {row["name"]: row["status"] for row in rows}


async def save(tx: Transaction, row: GameRow) -> None:
    row.id = await put(tx, "games", row)


async def set_thread(tx: Transaction, row: GameRow) -> None:
    await tx.run(
        "UPDATE games SET thread_id = ?, threads = ?, thread_starter = ? WHERE id = ?",
        *(row.thread_id, row.threads, row.thread_starter, row.id),
    )


async def set_call(tx: Transaction, game_id: int, message_id: int | None) -> None:
    await tx.run("UPDATE games SET call_message = ? WHERE id = ?", message_id, game_id)


async def set_told(tx: Transaction, game_id: int, told: int, prompted: int) -> None:
    await tx.run("UPDATE games SET told = ?, prompted = ? WHERE id = ?", told, prompted, game_id)


async def seats(db: Reader, game_id: int) -> list[SeatRow]:
    rows = await db.all("SELECT * FROM seats WHERE game_id = ? ORDER BY seat", game_id)
    return [from_row(SeatRow, row) for row in rows]


async def save_seat(tx: Transaction, seat: SeatRow) -> None:
    await put(tx, "seats", seat)


async def reseat(tx: Transaction, game_id: int, seated: list[SeatRow]) -> None:
    """Replace a lobby's seats, numbering them from 0."""
    await tx.run("DELETE FROM seats WHERE game_id = ?", game_id)
    for number, seat in enumerate(seated):
        seat.game_id, seat.seat = game_id, number
        await save_seat(tx, seat)


async def keep_content(tx: Transaction, content_hash: str, body: str) -> None:
    await tx.run("INSERT OR IGNORE INTO contents VALUES (?, ?)", content_hash, body)


async def content(db: Reader, content_hash: str) -> str:
    body: str = await db.value("SELECT body FROM contents WHERE hash = ?", content_hash)
    return body
