"""/help, /tutorial and /rules."""

from discord import app_commands

from bot.chat.commands import Command, command, suggester
from bot.games.screens import game_views
from bot.help import actions as rulebooks
from bot.help import screens as welcome
from bot.screens.requests import Request
from bot.screens.screen import Reply, Screen
from bot.screens.text import clipped
from rules.core.model import RefusedError


@command("What Speedboss does, and how to start a game", name="help")
async def show_help(request: Request) -> Reply:
    return await welcome.overview(request.host.db.read, request.caller.guild_id)


@command("Learn to play in five minutes, against the computer")
@app_commands.guild_only()
async def tutorial(request: Request) -> None:
    await welcome.start_tutorial(request)


@suggester
async def _topics(request: Request, typed: str) -> list[tuple[str, str]]:
    found = await rulebooks.search(request.host.db.read, request.caller.channel_id, typed, 25)
    return [(clipped(f"{rule.title} · {game.title} ({rule.id})", 100), rule.id) for game, rule in found]


@command("Look up a rule")
@app_commands.describe(topic="A word such as skid, or an id such as SF-COL-3")
@app_commands.autocomplete(topic=_topics)
async def rules(request: Request, topic: app_commands.Range[str, 1, 100]) -> Reply:
    found = await rulebooks.search(request.host.db.read, request.caller.channel_id, topic, 25)
    if not found:
        raise RefusedError("No rule matches that. Try one word, such as `ram`, `fire` or `skid`.")
    related = game_views.rule_menu(found[1:], "Related rules")
    return Screen(game_views.rule_text(*found[0]), [related])


COMMANDS: tuple[Command, ...] = (show_help, tutorial, rules)
