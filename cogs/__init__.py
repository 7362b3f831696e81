"""Slash commands, a file a group: read options, call a use case, reply."""

from bot.campaigns.actions.campaign import Kind
from bot.chat.commands import Command
from bot.runtime.wiring import Wiring
from cogs import (
    campaign,
    dice,
    game,
    gm,
    ladder,
    learning,
    lookup,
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


def commands(wiring: Wiring) -> list[Command]:
    organising.offer_kinds(wiring[Kind].values())
    return [
        game.group,
        *playing.COMMANDS,
        *dice.COMMANDS,
        *learning.COMMANDS,
        lookup.rules,
        *preferences.COMMANDS,
        gm.group,
        ladder.group,
        campaign.group,
        team.team,
        mob.group,
        profile.profile,
        setup.setup,
        pack.group,
        me.group,
    ]
