"""Slash commands, a file a group: read options, call a use case, reply."""

# Imported for the buttons and letters that they handle.
from bot.chat import hand_offs, turns  # noqa: F401
from bot.chat.taps import Command
from cogs import dice, game, gm, learning, playing, preferences

COMMANDS: list[Command] = [
    game.group,
    *playing.COMMANDS,
    *dice.COMMANDS,
    *learning.COMMANDS,
    *preferences.COMMANDS,
    gm.group,
]
