"""Looking up a rule in every game's rulebook."""

from bot.games.store import games
from bot.runtime.database import Reader
from rules.core.content.rulebook import Rule
from rules.core.engine.game import AnyGame
from rules.core.spelling import folded
from rules.registry import GAMES


async def search(db: Reader, channel_id: int, typed: str, most: int) -> list[tuple[AnyGame, Rule]]:
    """A rule named by its id or title, then those of the game whose thread this is, then the main game's."""
    game_id = await games.in_thread(db, channel_id)
    here = await games.get(db, game_id) if game_id else None
    books = sorted(GAMES.values(), key=lambda game: game.key != (here and here.game))
    found = [(game, rule) for game in books for rule in game.rulebook.search(typed, most)]

    def later(pair: tuple[AnyGame, Rule]) -> tuple[bool, bool, bool]:
        game, rule = pair
        elsewhere = here is not None and game.key != here.game
        return (
            game.rulebook.rule(typed) is not rule,
            elsewhere,
            folded(rule.title) != folded(typed),
        )

    return sorted(found, key=later)[:most]
