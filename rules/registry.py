"""The games that the bot runs. A new game is one line here."""

from rules.core.game import AnyGame
from rules.core.model import RefusedError
from rules.speed_freeks.game import SpeedFreeks

GAMES: dict[str, AnyGame] = {game.key: game for game in (SpeedFreeks(),)}
MAIN_GAME = GAMES["speed-freeks"]


def game_with(mode: str) -> AnyGame:
    """The game that ships this mode."""
    modes = {one: game for game in GAMES.values() for one in game.modes(game.stock())}
    for one, game in modes.items():
        if one.key == mode:
            return game
    raise RefusedError(f"There is no mode {mode!r}. Pick one of: {', '.join(m.key for m in modes if m.listed)}.")
