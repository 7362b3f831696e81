"""/help and /tutorial."""

from discord import app_commands

from bot.chat.commands import Command, command
from bot.help import screens as welcome
from bot.screens.requests import Request
from bot.screens.screen import Reply


@command("What Speedboss does, and how to start a game", name="help")
async def show_help(request: Request) -> Reply:
    return await welcome.private_hub(request.host.db.read, request.caller)


@command("Learn to play in five minutes, against the computer")
@app_commands.guild_only()
async def tutorial(request: Request) -> None:
    await welcome.start_tutorial(request)


COMMANDS: tuple[Command, ...] = (show_help, tutorial)
