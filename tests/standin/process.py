"""The real bot as a process: `python -m tests.standin.process PORT DATABASE SHARDS`.

Its workers import this module again, so it loads nothing that they would not load in earnest.
"""

import asyncio
import os
import sys

TOKEN = "not.a.real-token"


def run_bot(port, database, shards=1):
    """`speedboss run`, with Discord's addresses replaced by the stand-in's."""
    import discord

    from bot.cli import main
    from tests.standin.server import point_discord_at

    point_discord_at(port)
    # Both waits are for Discord's pace, which the stand-in does not have.
    discord.client.Client.__init__ = _with(discord.client.Client.__init__, guild_ready_timeout=0.05)
    discord.client.Client.before_identify_hook = lambda *_, **__: asyncio.sleep(0)
    os.environ.update(DISCORD_TOKEN=TOKEN, SPEEDBOSS_DATABASE=str(database), SPEEDBOSS_SHARDS=str(shards))
    sys.argv = ["speedboss", "run"]
    main()


def _with(method, **extra):
    return lambda self, **options: method(self, **options, **extra)


if __name__ == "__main__":
    run_bot(int(sys.argv[1]), sys.argv[2], int(sys.argv[3]))
