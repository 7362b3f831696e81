"""Limits on what one person or server may use. docs/hosting.md states them."""

from collections.abc import Mapping

from bot.games.store import games
from bot.games.store.games import Status
from bot.runtime.database import Reader
from rules.core.model import RefusedError

LOBBIES_A_PERSON = 10
GAMES_A_PERSON = 50
LOBBIES_A_SERVER = 200
GAMES_A_SERVER = 1000


async def check_new_lobby(db: Reader, creator_id: int, on_server: Mapping[str, Status]) -> None:
    if len(on_server) >= GAMES_A_SERVER:
        raise RefusedError(f"This server has {GAMES_A_SERVER} open games, the limit. Finish one first.")
    if sum(status == "lobby" for status in on_server.values()) >= LOBBIES_A_SERVER:
        raise RefusedError(
            f"This server has {LOBBIES_A_SERVER} open lobbies, the limit. Join one: `/game list`."
        )
    mine = await check_new_seat(db, creator_id)
    if sum(row.status == "lobby" and row.creator_id == creator_id for row in mine) >= LOBBIES_A_PERSON:
        raise RefusedError(f"You have {LOBBIES_A_PERSON} open lobbies, the limit. Start or cancel one first.")


async def check_new_seat(db: Reader, user_id: int) -> list[games.GameRow]:
    mine = await games.open_for(db, user_id)
    if len(mine) >= GAMES_A_PERSON:
        raise RefusedError(f"You are in {GAMES_A_PERSON} games, the limit. Finish one first.")
    return mine
