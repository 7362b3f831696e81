"""/pack: a server's own datasheets, decks, trails and scenarios."""

import discord
from discord import app_commands

from bot.chat.commands import command, suggester
from bot.screens.requests import Request
from bot.screens.screen import Attachment, Reply, Screen
from bot.screens.text import lines
from bot.servers.actions import logbook, pack_changes
from bot.servers.screens import printed_form
from bot.servers.store import packs
from cogs.choices import EVERY_GAME
from rules.core import wording
from rules.core.content.packs.reading import check_size
from rules.registry import GAMES, MAIN_GAME

group = app_commands.Group(name="pack", description="This server's own game content", guild_only=True)

_NAMED = 15
_UNFIT = "-# ⚠️ Since the upgrade, this game's packs need mending: {}"


@command("Today's content as a file to edit", group)
@app_commands.describe(game=f"Which game's ({MAIN_GAME.title} unless you say)")
@app_commands.choices(game=EVERY_GAME)
async def template(request: Request, game: str = MAIN_GAME.key) -> Reply:
    toml = await pack_changes.template(request.host, request.caller, game)
    text = (
        "Edit this in any text editor, keeping only what you change. An organiser adds it with `/pack add`."
    )
    form = [printed_form.OPEN_PRINTED.button("Enter printed values")] if game == MAIN_GAME.key else []
    return Screen(text, [form], [Attachment(f"{game}.toml", toml.encode())])


@command("Organisers: add a pack, or replace the one of the same name", group)
@app_commands.describe(file="An edited template, of 1 MB at most")
async def add(request: Request, file: discord.Attachment) -> Reply:
    host, caller = request.host, request.caller
    await logbook.require_organiser(host.db.read, caller)
    check_size(file.size)
    name, changed = await pack_changes.add(host, caller, file.filename, await file.read())
    named = [f"`{entry}`" for entry in changed[:_NAMED]] + (
        [f"{len(changed) - _NAMED} more"] if changed[_NAMED:] else []
    )
    return lines(
        f"Added **{name}**. It changes {wording.listed(named) or 'nothing yet'}.",
        "New lobbies use it. Games that are open keep the content they began with.",
    )


@command("This server's packs", group, name="list")
async def list_packs(request: Request) -> Reply:
    held = await pack_changes.listed(request.host.db.read, request.caller.server)
    listed = [
        lines(
            f"**{pack.name}** · {GAMES[pack.game].title}", fault and _UNFIT.format(wording.plain(fault[:100]))
        )
        for pack, fault in held
    ]
    none = "This server has no packs. Start one with `/pack template`, or type in what your box prints."
    text = lines("Where two packs change the same value, the later wins.", *listed) if held else none
    return Screen(text, [[printed_form.OPEN_PRINTED.button("Enter printed values")]])


@suggester
async def _names(request: Request, typed: str) -> list[tuple[str, str]]:
    held = await packs.on_server(request.host.db.read, request.caller.guild_id or 0)
    return [(p.name, p.name) for p in held if typed.strip().casefold() in p.name]


@command("Organisers: remove a pack", group)
@app_commands.describe(name="The pack, from /pack list")
@app_commands.autocomplete(name=_names)
async def remove(request: Request, name: app_commands.Range[str, 1, 100]) -> Reply:
    removed = await pack_changes.remove(request.host, request.caller, name)
    return f"Removed **{removed}**. Games that are open keep the content they began with."
