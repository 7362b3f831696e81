"""Slash commands, a file a group: read options, call a use case, reply."""

# Imported for the buttons and letters that they handle.
from bot.chat import hand_offs, plan_taps, turns  # noqa: F401
from bot.chat.taps import Command
from bot.chat.tree import guarded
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
