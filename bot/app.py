"""The bot, put together from its features and commands."""

import discord

from bot.campaigns import feature as campaigns
from bot.chat.client import Speedboss
from bot.dice import feature as dice
from bot.games import feature as games
from bot.help import feature as help_pages
from bot.lookup import feature as lookup
from bot.mobs import feature as mobs
from bot.people import feature as people
from bot.runtime.database import Database
from bot.runtime.host import Host
from bot.runtime.wiring import Feature, Wiring, hooks_in
from bot.runtime.workers import Workers
from bot.screens import forms, mail
from bot.servers import feature as servers
from bot.settings import Settings
from bot.teams import feature as teams
from cogs import commands

WIRING = Wiring(
    [
        Feature(taps=hooks_in(forms), letters=[mail.send_notice]),
        people.FEATURE,
        servers.FEATURE,
        games.FEATURE,
        campaigns.FEATURE,
        teams.FEATURE,
        mobs.FEATURE,
        dice.FEATURE,
        lookup.FEATURE,
        help_pages.FEATURE,
    ]
)
"""Each feature stands only on those before it."""


def create_bot() -> Speedboss:
    """The bot, configured from the environment or `.env` and not yet started. It needs no token."""
    return build(Settings())


def build(settings: Settings) -> Speedboss:
    database = Database(settings.speedboss_database, lambda: int(discord.utils.utcnow().timestamp()), WIRING)
    bot = Speedboss(Host(database, Workers("bot.render.warm_up:warm_up")), shards=settings.speedboss_shards)
    for command in commands(WIRING):
        bot.tree.add_command(command)
    return bot
