"""What `speedboss doctor` checks."""

import os
import shutil
import sqlite3
from pathlib import Path

import aiohttp
import discord

from bot.chat import permissions
from bot.cli.serving import BAD_TOKEN
from bot.render.canvas.fonts import check_fonts
from bot.runtime import database_file
from bot.screens.requests import Need
from bot.settings import Settings

Finding = tuple[bool, str]

_OLDEST_SQLITE = (3, 35)
_LEAST_FREE_MB = 100


async def findings(settings: Settings) -> list[Finding]:
    found = [
        (True, f"Settings: {settings.speedboss_shards} shard(s)"),
        _database(settings.speedboss_database),
        _fonts(),
    ]
    if not settings.discord_token:
        return [*found, (True, "Discord: not checked, because DISCORD_TOKEN is not set")]
    return found + await _discord(settings.discord_token.get_secret_value())


def _database(path: Path) -> Finding:
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        return (
            False,
            f"Database: Python has SQLite {sqlite3.sqlite_version}, and Speedboss needs 3.35 or later",
        )
    if path.is_dir():
        return False, f"Database: {path} is a folder. SPEEDBOSS_DATABASE should name a file"
    folder = next(parent for parent in path.absolute().parents if parent.exists())
    if not folder.is_dir() or not os.access(folder, os.W_OK):
        return False, f"Database: cannot write in {folder}"
    if shutil.disk_usage(folder).free < _LEAST_FREE_MB * 2**20:
        return False, f"Database: under {_LEAST_FREE_MB} MB are free in {folder}"
    if not path.exists():
        return True, f"Database: {path} will be made at the first start"
    try:
        pending = database_file.check(path)
    except (sqlite3.DatabaseError, database_file.DatabaseTooNewError) as error:
        return False, f"Database: {path}: {error}"
    return True, f"Database: {path} is sound" + (
        ", and will be upgraded at the next start" if pending else ""
    )


def _fonts() -> Finding:
    try:
        check_fonts()
    except OSError as error:
        return False, f"Fonts: {error}. Install Speedboss again"
    return True, "Fonts: they load"


async def _discord(token: str) -> list[Finding]:
    async with discord.Client(intents=discord.Intents.none()) as client:
        try:
            await client.login(token)
            link = permissions.invite_link(client.application_id or 0)
            found = [(True, f"Discord: logged in as {client.user}. Invite link: {link}")]
            after = None
            # Only this listing gives the bot's permissions without a gateway connection.
            while servers := await client.http.get_guilds(200, after=after, with_counts=False):
                for server in servers:
                    held = discord.Permissions(int(server["permissions"]))
                    missing = [] if held.administrator else permissions.missing(held, Need.PLAY)
                    verdict = f"lacks {', '.join(missing)}" if missing else "has every permission it needs"
                    found.append((not missing, f"Server {server['name']!r}: the bot {verdict}"))
                after = servers[-1]["id"]
        except discord.LoginFailure:
            return [(False, BAD_TOKEN)]
        except (OSError, aiohttp.ClientError, discord.HTTPException) as error:
            return [(False, f"Discord: could not be reached: {error}")]
    return found
