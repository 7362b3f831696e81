"""Every place in the games' tables that names a person."""

from bot.runtime.database import Database, Reader, Transaction
from bot.runtime.rows import converted, stretches
from bot.runtime.sentences import FORMER, unname

_GAMES_AT_ONCE, _ANSWERS_AT_ONCE = 200, 500
_MINE = {
    "games": "SELECT guild_id AS server, games.name AS game, mode, status, created_at, seat, seats.name, picks, "
    "round_orders, misses, resigned FROM seats JOIN games ON id = game_id WHERE user_id = ?1 UNION ALL "
    "SELECT guild_id, games.name, mode, 'left', created_at, seat, past_holders.name, NULL, NULL, NULL, NULL "
    "FROM past_holders JOIN games ON games.id = game_id WHERE user_id = ?1",
    "lobbies": "SELECT games.name AS game, terms AS agreed_to, here_at FROM seats JOIN games ON id = game_id "
    "WHERE user_id = ?1 AND terms != '{}'",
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
    return {name: await converted(await db.all(sql, user_id), dict) for name, sql in _MINE.items()}


async def forget(tx: Transaction, user_id: int) -> None:
    await tx.run(
        "UPDATE seats SET name = ?2, user_id = NULL WHERE user_id = ?1 OR (game_id, seat) IN "
        "(SELECT game_id, seat FROM past_holders WHERE user_id = ?1 AND end_event ISNULL)",
        *(user_id, FORMER),
    )
    await tx.run("UPDATE past_holders SET name = ?2, user_id = NULL WHERE user_id = ?1", user_id, FORMER)
    for sql in (
        "UPDATE seats SET first_user_id = NULL WHERE first_user_id = ?",
        "UPDATE goes SET user_id = NULL, time_zone = 'UTC', quiet_from = NULL, quiet_until = NULL WHERE user_id = ?",
        "DELETE FROM prompts WHERE channel_id = (SELECT dm_channel FROM people WHERE id = ?)",
        "DELETE FROM teams WHERE user_id = ?",
    ):
        await tx.run(sql, user_id)
    await tx.run("UPDATE prompts SET story = '' WHERE story != ''")


async def forget_slowly(db: Database, user_id: int) -> None:
    theirs = f"SELECT id FROM answers WHERE user_id = ? LIMIT {_ANSWERS_AT_ONCE}"
    while await db.read.one(theirs, user_id):
        async with db.write() as tx:
            await tx.run(f"UPDATE answers SET user_id = NULL WHERE id IN ({theirs})", user_id)
    for among in await stretches(db.read, "games", _GAMES_AT_ONCE):
        async with db.write() as tx:
            await tx.run(f"UPDATE seats SET heir_id = NULL WHERE game_id {among} AND heir_id = ?", user_id)
            await tx.run(f"UPDATE games SET creator_id = 0 WHERE id {among} AND +creator_id = ?", user_id)
            await unname(tx, "games", "verdict", user_id, f"id {among}")
            await unname(tx, "events", "body", user_id, f"game_id {among} AND announced")
