"""Options that several commands offer."""

from discord import app_commands

from rules.registry import GAMES

EVERY_GAME = [app_commands.Choice(name=game.title, value=key) for key, game in GAMES.items()]
GAMES_WITH_ORDERS = [choice for choice in EVERY_GAME if GAMES[choice.value].orders]
