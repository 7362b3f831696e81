"""Slash commands, a file a group: read options, call a use case, reply."""

# Imported for the buttons and letters that they handle.
from bot.chat.commands import Command, guarded
from bot.games.screens import (
    hand_offs,
    turns,  # noqa: F401
)
from bot.games.screens.decisions import plan_taps
from cogs import (
    dice,
    game,
    gm,
    ladder,
    learning,
    me,
    mob,
    organising,
    pack,
    playing,
    preferences,
    profile,
    setup,
    team,
)

_OFFERED: list[Command] = [
    game.group,
    *playing.COMMANDS,
    *dice.COMMANDS,
    *learning.COMMANDS,
    *preferences.COMMANDS,
    gm.group,
    ladder.group,
    organising.group,
    team.team,
    mob.group,
    profile.profile,
    setup.setup,
    pack.group,
    me.group,
]
COMMANDS = [guarded(command) for command in _OFFERED]
