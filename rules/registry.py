"""The games that the bot runs. A new game is one line here."""

from rules.core.game import AnyGame
from rules.speed_freeks.game import SpeedFreeks

GAMES: dict[str, AnyGame] = {game.key: game for game in (SpeedFreeks(),)}
MAIN_GAME = GAMES["speed-freeks"]
