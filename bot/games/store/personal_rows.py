"""Every place in the games' tables that names a person."""

from bot.runtime.database import Reader, Transaction

_MINE = {
    "absences": "SELECT since, until FROM absences WHERE user_id = ?1",
    "games": "SELECT guild_id AS server, games.name AS game, mode, status, created_at, seat, seats.name, picks, "
    "round_orders, misses, resigned FROM seats JOIN games ON id = game_id WHERE user_id = ?1 UNION ALL "
    "SELECT guild_id, games.name, mode, 'left', created_at, seat, past_holders.name, NULL, NULL, NULL, NULL "
    "FROM past_holders JOIN games ON games.id = game_id WHERE user_id = ?1",
    "answers": "SELECT games.name AS game, text, abandoned AS taken_back FROM answers JOIN games ON games.id = game_id "
    "WHERE user_id = ?1 ORDER BY answers.id",
    "drafts": "SELECT games.name AS game, draft FROM seats JOIN games ON id = game_id JOIN goes USING (game_id, seat) "
    "WHERE seats.user_id = ?1 AND draft NOTNULL",
    "teams": "SELECT guild_id AS server, game, body AS team FROM teams WHERE user_id = ?1",
    "season_teams": "SELECT guild_id AS server, campaigns.name AS season, result AS after_result, body AS team "
    "FROM players JOIN season_teams ON player_id = players.id JOIN campaigns ON campaigns.id = campaign_id "
    "WHERE user_id = ?1",
}


async def everything(db: Reader, user_id: int) -> dict[str, list[dict[str, object]]]:
    return {name: [dict(row) for row in await db.all(sql, user_id)] for name, sql in _MINE.items()}


async def open_games(db: Reader, user_id: int) -> list[int]:
    rows = await db.all(
        "SELECT id FROM seats JOIN games ON id = game_id "
        "WHERE user_id = ? AND NOT resigned AND status NOT IN ('over', 'closed')",
        user_id,
    )
    return [row["id"] for row in rows]


async def games_told_of(db: Reader, user_id: int) -> list[int]:
    """The games with posted prompts whose stories may name this person."""
    rows = await db.all(
        "SELECT DISTINCT game_id FROM prompts WHERE game_id IN (SELECT game_id FROM seats WHERE user_id = ?1 "
        "UNION SELECT game_id FROM past_holders WHERE user_id = ?1)",
        user_id,
    )
    return [row["game_id"] for row in rows]


async def forget(tx: Transaction, user_id: int, former: str) -> None:
    await tx.run(
        "UPDATE seats SET name = ?2, user_id = NULL WHERE user_id = ?1 OR (game_id, seat) IN "
        "(SELECT game_id, seat FROM past_holders WHERE user_id = ?1 AND end_event ISNULL)",
        *(user_id, former),
    )
    await tx.run("UPDATE past_holders SET name = ?2, user_id = NULL WHERE user_id = ?1", user_id, former)
    for sql in (
        "UPDATE seats SET first_user_id = NULL WHERE first_user_id = ?",
        "UPDATE seats SET heir_id = NULL WHERE heir_id = ?",
        "UPDATE answers SET user_id = NULL WHERE user_id = ?",
        "UPDATE goes SET user_id = NULL, time_zone = 'UTC', quiet_from = NULL, quiet_until = NULL WHERE user_id = ?",
        "UPDATE games SET creator_id = 0 WHERE creator_id = ?",
        "DELETE FROM outbox WHERE lane = 'dm:' || ?",
        "DELETE FROM prompts WHERE channel_id = (SELECT dm_channel FROM people WHERE id = ?)",
        "DELETE FROM teams WHERE user_id = ?",
        "DELETE FROM absences WHERE user_id = ?",
        "DELETE FROM people WHERE id = ?",
    ):
        await tx.run(sql, user_id)
    mention = f"<@{user_id}>"
    for table, column, where in (
        ("outbox", "body", ""),
        ("prompts", "story", ""),
        ("games", "verdict", ""),
        ("events", "body", "announced AND"),
    ):
        await tx.run(
            f"UPDATE {table} SET {column} = replace({column}, ?1, ?2) WHERE {where} instr({column}, ?1)",
            mention,
            former,
        )
