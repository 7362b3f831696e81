"""Games that a campaign has arranged, and who is fielded in those that have started."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from bot.games.store.games import GameRow
from bot.runtime.database import Reader, Transaction
from bot.runtime.rows import columns, fetch_all, put

State = Literal["asked", "open", "played", "declined", "expired", "cancelled", "undone"]
"""Only a challenge is ever `asked`, `declined` or `expired`. An `undone` one was drawn from a result that
has since been voided or corrected."""

_UNPLAYED = "campaign_id = ? AND state IN ('asked', 'open')"
_OPEN = "campaign_id = ? AND state = 'open'"
_UNDER_WAY = "status IN ('playing', 'paused', 'deserted', 'blocked')"


@dataclass
class Fixture:
    id: int
    campaign_id: int
    kind: Literal["battle", "challenge", "final", "tie"]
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
    slot: int = 0
    """A tie's place in its round of the bracket."""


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
        db, Fixture, f"SELECT * FROM fixtures WHERE {condition} ORDER BY kind = 'tie', round, id", *values
    )


async def get(db: Reader, fixture_id: int | None) -> Fixture | None:
    return next(iter(await _where(db, "id = ?", fixture_id)), None)


async def unplayed(db: Reader, campaign_id: int) -> list[Fixture]:
    """A championship may have 10,000, so the writer asks one of the narrower questions."""
    return await _where(db, _UNPLAYED, campaign_id)


async def count_unplayed(db: Reader, campaign_id: int) -> int:
    count: int = await db.value(f"SELECT count(*) FROM fixtures WHERE {_UNPLAYED}", campaign_id)
    return count


async def any_drawn(db: Reader, campaign_id: int) -> bool:
    return await db.one("SELECT 1 FROM fixtures WHERE campaign_id = ? LIMIT 1", campaign_id) is not None


async def of_player(db: Reader, campaign_id: int, player_id: int) -> list[Fixture]:
    mine = f"{_UNPLAYED} AND instr(players, ?) AND ? IN (SELECT value FROM json_each(players))"
    return await _where(db, mine, campaign_id, str(player_id), player_id)


async def among(db: Reader, campaign_id: int, player_ids: Sequence[int]) -> list[Fixture]:
    """The open ones that name nobody else."""
    inside = (
        "NOT EXISTS (SELECT 1 FROM json_each(players) WHERE value NOT IN (SELECT value FROM json_each(?)))"
    )
    return await _where(db, f"{_OPEN} AND {inside}", campaign_id, json.dumps(player_ids))


async def leavers(db: Reader, campaign_id: int) -> list[int]:
    """Those who have left, but whom an unplayed fixture still names."""
    rows = await db.all(
        f"SELECT DISTINCT value FROM fixtures, json_each(fixtures.players) WHERE {_UNPLAYED} "
        "AND value IN (SELECT id FROM players WHERE campaign_id = ? AND NOT entered) ORDER BY value",
        *(campaign_id, campaign_id),
    )
    return [player for (player,) in rows]


async def earliest_round(db: Reader, campaign_id: int, due_after: int | None) -> int | None:
    """Of the open battles, or of those that are not due by then."""
    sql = f"SELECT min(round) FROM fixtures WHERE {_OPEN} AND kind = 'battle' AND (? IS NULL OR due > ?)"
    number: int | None = await db.value(sql, campaign_id, due_after, due_after)
    return number


async def unannounced(db: Reader, campaign_id: int, last_round: int | None) -> list[tuple[int, int, bool]]:
    """Each one's id and round, and whether it has a briefing."""
    rows = await db.all(
        f"SELECT id, round, briefing != '{{}}' FROM fixtures WHERE {_OPEN} AND bill IS NULL "
        "AND kind != 'challenge' AND round <= coalesce(?, round) ORDER BY round, id",
        *(campaign_id, last_round),
    )
    return [(fixture_id, number, bool(briefed)) for fixture_id, number, briefed in rows]


async def put_on_bills(tx: Transaction, bills: Sequence[Sequence[int]], due: int) -> None:
    """One that has a date already keeps it."""
    await tx.many(
        "UPDATE fixtures SET bill = ?, due = coalesce(due, ?) WHERE id IN (SELECT value FROM json_each(?))",
        [(listed[0], due, json.dumps(listed)) for listed in bills],
    )


async def next_reminder(db: Reader, campaign_id: int) -> int | None:
    due: int | None = await db.value(
        f"SELECT min(due) FROM fixtures WHERE {_OPEN} AND NOT reminded", campaign_id
    )
    return due


async def overdue(db: Reader, campaign_id: int, now: int) -> list[Fixture]:
    return await _where(db, f"{_OPEN} AND due <= ?", campaign_id, now)


async def remind(tx: Transaction, campaign_id: int) -> list[Fixture]:
    """Those that have fallen overdue since this was last called."""
    newly = f"{_OPEN} AND due <= ? AND NOT reminded"
    found = await _where(tx, newly, campaign_id, tx.now)
    await tx.run(f"UPDATE fixtures SET reminded = 1 WHERE {newly}", campaign_id, tx.now)
    return found


async def cancel_unplayed(tx: Transaction, campaign_id: int) -> tuple[list[int], list[int]]:
    """Returns the challenges among them, and the bills that announced the rest."""
    rows = await tx.all(
        f"SELECT DISTINCT iif(kind = 'challenge', id, NULL), bill FROM fixtures WHERE {_UNPLAYED}",
        campaign_id,
    )
    await tx.run(f"UPDATE fixtures SET state = 'cancelled' WHERE {_UNPLAYED}", campaign_id)
    return [one for one, _ in rows if one], [bill for _, bill in rows if bill]


async def drawn_after(db: Reader, campaign_id: int, kind: str, first_round: int) -> list[Fixture]:
    """Of one kind, from that round on, but for those that were called off."""
    later = "campaign_id = ? AND state IN ('open', 'played') AND kind = ? AND round >= ?"
    return await _where(db, later, campaign_id, kind, first_round)


async def undo(tx: Transaction, undone: Sequence[Fixture]) -> None:
    await tx.many("UPDATE fixtures SET state = 'undone' WHERE id = ?", [(one.id,) for one in undone])


async def open_spots(db: Reader, campaign_id: int) -> set[tuple[int, int]]:
    """The round and slot of each tie that is being played."""
    rows = await db.all(f"SELECT round, slot FROM fixtures WHERE {_OPEN} AND kind = 'tie'", campaign_id)
    return {(number, slot) for number, slot in rows}


async def add_round(tx: Transaction, like: Fixture, tables: Mapping[int, Sequence[int]]) -> None:
    """A fixture for each table, by slot, and otherwise `like` that one."""
    shared = {name: value for name, value in columns(like).items() if name not in ("id", "players", "slot")}
    await tx.run(
        f"INSERT INTO fixtures (slot, players, {', '.join(shared)}) "
        f"SELECT CAST(key AS INTEGER), value, {', '.join('?' * len(shared))} FROM json_each(?)",
        *(*shared.values(), json.dumps(tables)),
    )


async def scheduled(db: Reader, campaign_id: int) -> list[Fixture]:
    """All that are to be played, and those that have been unless they were challenges."""
    shown = "campaign_id = ? AND (state IN ('asked', 'open') OR state = 'played' AND kind != 'challenge')"
    return await _where(db, shown, campaign_id)


async def in_round(db: Reader, campaign_id: int, number: int) -> list[Fixture]:
    kept = "campaign_id = ? AND state IN ('open', 'played') AND kind = 'battle' AND round = ?"
    return await _where(db, kept, campaign_id, number)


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
