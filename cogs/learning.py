"""/help, /tutorial and /rules."""

from bot.screens.requests import Request
from bot.screens.text import clipped
from discord import app_commands

from bot.chat.commands import Command
from bot.games.screens import game_views
from bot.help import actions as rulebooks
from bot.help import screens as welcome
from bot.screens.screen import Screen, reply, think
from rules.core.model import RefusedError


@app_commands.command(name="help", description="What Speedboss does, and how to start a game")
async def show_help(interaction: Request) -> None:
    await reply(interaction, await welcome.overview(interaction.client.host.db.read, interaction.guild_id))


@app_commands.command(description="Learn to play in five minutes, against the computer")
@app_commands.guild_only()
async def tutorial(interaction: Request) -> None:
    await think(interaction)
    await welcome.start_tutorial(interaction)


async def _topics(interaction: Request, typed: str) -> list[app_commands.Choice[str]]:
    found = await rulebooks.search(interaction.client.host.db.read, interaction.channel_id or 0, typed, 25)
    return [
        app_commands.Choice(name=clipped(f"{rule.title} · {game.title} ({rule.id})", 100), value=rule.id)
        for game, rule in found
    ]


@app_commands.command(description="Look up a rule")
@app_commands.describe(topic="A word such as skid, or an id such as SF-COL-3")
@app_commands.autocomplete(topic=_topics)
async def rules(interaction: Request, topic: app_commands.Range[str, 1, 100]) -> None:
    found = await rulebooks.search(interaction.client.host.db.read, interaction.channel_id or 0, topic, 25)
    if not found:
        raise RefusedError("No rule matches that. Try one word, such as `ram`, `fire` or `skid`.")
    related = game_views.rule_menu(found[1:], "Related rules")
    await reply(interaction, Screen(game_views.rule_text(*found[0]), [related]))


COMMANDS: tuple[Command, ...] = (show_help, tutorial, rules)
