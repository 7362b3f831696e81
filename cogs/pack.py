"""/pack: a server's own datasheets, decks, trails and scenarios."""

import discord
from bot.screens.requests import Request
from bot.screens.text import lines
from discord import app_commands

from bot.screens import markup
from bot.screens.screen import Attachment, Screen, reply, think
from bot.screens.taps import caller_of
from bot.servers.actions import content, logbook
from bot.servers.store import packs
from cogs.choices import EVERY_GAME
from rules.core import wording
from rules.core.packs.reading import check_size
from rules.core.packs.template import template as write_template
from rules.registry import GAMES, MAIN_GAME

group = app_commands.Group(name="pack", description="This server's own game content", guild_only=True)

_NAMED = 15


@group.command(description="Today's content as a file to edit")
@app_commands.describe(game=f"Which game's ({MAIN_GAME.title} unless you say)")
@app_commands.choices(game=EVERY_GAME)
async def template(interaction: Request, game: str = MAIN_GAME.key) -> None:
    await think(interaction)
    held = await content.for_server(
        interaction.client.host.db.read, caller_of(interaction).server, GAMES[game]
    )
    file = Attachment(f"{game}.toml", write_template(GAMES[game], held).encode())
    text = (
        "Edit this in any text editor, keeping only what you change. An organiser adds it with `/pack add`."
    )
    await reply(interaction, Screen(text, files=[file]))


@group.command(description="Organisers: add a pack, or replace the one of the same name")
@app_commands.describe(file="An edited template, of 1 MB at most")
async def add(interaction: Request, file: discord.Attachment) -> None:
    await think(interaction)
    host, caller = interaction.client.host, caller_of(interaction)
    await logbook.require_organiser(host.db.read, caller)
    check_size(file.size)
    name, changed = await content.add(host, caller, file.filename, await file.read())
    named = [f"`{entry}`" for entry in changed[:_NAMED]] + (
        [f"{len(changed) - _NAMED} more"] if changed[_NAMED:] else []
    )
    text = lines(
        f"Added **{name}**. It changes {wording.listed(named) or 'nothing yet'}.",
        "New lobbies use it. Games that are open keep the content they began with.",
    )
    await reply(interaction, text)


@group.command(name="list", description="This server's packs")
async def list_packs(interaction: Request) -> None:
    held = await packs.on_server(interaction.client.host.db.read, caller_of(interaction).server)
    listed = [f"**{pack.name}** · {GAMES[pack.game].title}" for pack in held]
    none = "This server has no packs. Start one with `/pack template`."
    await reply(
        interaction,
        lines("Where two packs change the same value, the later wins.", *listed) if held else none,
    )


async def _names(interaction: Request, typed: str) -> list[app_commands.Choice[str]]:
    held = await packs.on_server(interaction.client.host.db.read, interaction.guild_id or 0)
    return [
        app_commands.Choice(name=p.name, value=p.name) for p in held if typed.strip().casefold() in p.name
    ]


@group.command(description="Organisers: remove a pack")
@app_commands.describe(name="The pack, from /pack list")
@app_commands.autocomplete(name=_names)
async def remove(interaction: Request, name: app_commands.Range[str, 1, 100]) -> None:
    await think(interaction)
    removed = await content.remove(interaction.client.host, caller_of(interaction), name)
    await reply(interaction, f"Removed **{removed}**. Games that are open keep the content they began with.")
