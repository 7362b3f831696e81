"""The content that a server's next game is played with."""

from bot.store.database import Reader
from rules.core.game import AnyGame
from rules.core.model import Model


async def for_server(db: Reader, guild_id: int, game: AnyGame) -> Model:
    content: Model = game.stock()
    return content
