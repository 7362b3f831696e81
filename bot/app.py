"""Wiring."""

import discord

from bot.chat.client import Speedboss
from bot.runtime.database import Database
from bot.runtime.host import Host
from bot.settings import Settings
from cogs import COMMANDS

__all__ = ["create_bot"]


def create_bot() -> Speedboss:
    """The bot, configured from the environment or `.env` and not yet started. It needs no token."""
    return build(Settings())


def build(settings: Settings) -> Speedboss:
    database = Database(settings.speedboss_database, lambda: int(discord.utils.utcnow().timestamp()))
    bot = Speedboss(Host(database), shards=settings.speedboss_shards)
    for command in COMMANDS:
        bot.tree.add_command(command)
    return bot
