"""The content that a server's next game is played with: what ships, under the server's packs."""

from functools import lru_cache
from typing import Any, cast

from bot.runtime.database import Reader
from bot.servers.store import packs
from rules.core.engine.game import Game
from rules.core.engine.table import C
from rules.core.model import Model
from rules.registry import GAMES


@lru_cache(maxsize=64)
def of_body(game: str, body: str | None) -> Model:
    content: Model = GAMES[game].content_type.stored(body) if body else GAMES[game].stock()
    return content


async def body(db: Reader, guild_id: int, game: str) -> str | None:
    merged = await packs.merged(db, guild_id, game)
    return merged.body if merged else None


async def for_server(db: Reader, guild_id: int, game: Game[Any, C]) -> C:
    return cast(C, of_body(game.key, await body(db, guild_id, game.key)))
