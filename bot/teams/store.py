"""People's own teams, and seasons' teams."""

import json

from bot.runtime.database import Reader, Transaction
from rules.core.engine.setup import StoredTeam


async def own(db: Reader, guild_id: int, user_id: int | None, game: str) -> StoredTeam | None:
    body = await db.value(
        "SELECT body FROM teams WHERE guild_id = ? AND user_id = ? AND game = ?", guild_id, user_id, game
    )
    return json.loads(body) if body else None


async def save_own(tx: Transaction, guild_id: int, user_id: int, game: str, team: StoredTeam) -> None:
    await tx.run("REPLACE INTO teams VALUES (?, ?, ?, ?)", guild_id, user_id, game, json.dumps(team))


async def in_season(db: Reader, player_id: int) -> tuple[int, StoredTeam | None]:
    """The latest result that stands, and the team since."""
    row = await db.one(
        "SELECT result, season_teams.body FROM season_teams JOIN players ON players.id = player_id "
        "LEFT JOIN campaign_history AS history ON history.campaign_id = players.campaign_id AND number = result "
        "WHERE player_id = ? AND voided IS NOT 1 ORDER BY result DESC LIMIT 1",
        player_id,
    )
    return (row["result"], json.loads(row["body"])) if row else (0, None)


async def save_in_season(tx: Transaction, player_id: int, result: int, team: StoredTeam) -> None:
    await tx.run("REPLACE INTO season_teams VALUES (?, ?, ?)", player_id, result, json.dumps(team))
