"""Whatever goes wrong, the player gets a private reply."""

import logging
import secrets
import sqlite3

import discord

from bot.screens import markup
from bot.screens.requests import Request
from bot.screens.text import lines
from rules.core import wording
from rules.core.content.packs.reading import PackError
from rules.core.model import RefusedError

log = logging.getLogger(__name__)

_TOO_LATE = 10062


async def explain(request: Request, error: BaseException) -> None:
    if isinstance(error, discord.NotFound) and error.code == _TOO_LATE:
        log.warning("An interaction was not answered within Discord's three seconds")
        return
    if isinstance(error, PackError):
        text = lines(*map(wording.plain, str(error).splitlines()))
    elif isinstance(error, RefusedError):
        text = markup.reason(error)
    elif isinstance(
        error, discord.app_commands.CommandNotFound | discord.app_commands.CommandSignatureMismatch
    ):
        text = "That command has changed. Restart Discord and try again."
    elif isinstance(error, discord.app_commands.TransformerError):
        text = "I can't use one of those options. Pick it from the list that Discord shows."
    else:
        reference = secrets.token_hex(4)
        log.error("Unexpected error, reference %s", reference, exc_info=error)
        if isinstance(error, sqlite3.OperationalError):
            cause = "I couldn't save that, so nothing has changed. Try again later."
        else:
            cause = "Something broke on my side. Use `/turn` to see where your game stands."
        text = f"{cause}\n-# If it happens again, give the bot's host this reference: `{reference}`"
    try:
        await request.reply(text)
    except (discord.HTTPException, OSError) as failure:
        log.warning("Could not reply to an interaction: %s", failure)
