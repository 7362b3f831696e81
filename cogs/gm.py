"""/gm: an organiser's powers over the game in this thread."""

import discord
from bot.screens.requests import Request
from bot.screens.text import lines, pages
from discord import app_commands

from bot.games.actions import referee
from bot.games.actions.loaded import meant
from bot.runtime.host import Caller, Host
from bot.screens import markup
from bot.screens.screen import reply, think
from bot.screens.taps import caller_of
from bot.servers.actions import logbook
from bot.servers.store import servers
from cogs.game import human

group = app_commands.Group(name="gm", description="Organisers: step in to a game", guild_only=True)

_SEAT = "The seat's letter, or its player's name"
_DONE = "Done. I've announced it in the thread and logged it."


async def _table(interaction: Request) -> tuple[Host, Caller, int]:
    await think(interaction)
    host, caller = interaction.client.host, caller_of(interaction)
    await logbook.require_organiser(host.db.read, caller)
    return host, caller, (await meant(host, caller)).row.id


@group.command(description="Make a seat's go for it")
@app_commands.describe(
    seat=_SEAT, answer="A vehicle, a route, dice (2,4,4) or a plan (A1 stay). Leave it out for an autopilot's"
)
async def act(interaction: Request, seat: str, answer: app_commands.Range[str, 1, 200] | None = None) -> None:
    await referee.act(*await _table(interaction), seat, answer, str(interaction.id))
    await reply(interaction, _DONE)


@group.command(description="Give a seat to someone else")
@app_commands.describe(seat=_SEAT, player="Who takes it. Leave it out to offer it to anyone")
async def replace(interaction: Request, seat: str, player: discord.Member | None = None) -> None:
    await referee.replace(
        *await _table(interaction), seat, (human(player).id, player.display_name) if player else None
    )
    await reply(interaction, _DONE)


@group.command(description="Give more time for the current go")
@app_commands.describe(hours="How much longer (24 unless you say)")
async def extend(interaction: Request, hours: app_commands.Range[int, 1, 720] = 24) -> None:
    await referee.extend(*await _table(interaction), hours)
    await reply(interaction, _DONE)


@group.command(description="Take back players' answers. The dice that follow are new")
@app_commands.describe(answers="How many (1 unless you say). Picking a vehicle and its route are two")
async def rewind(interaction: Request, answers: app_commands.Range[int, 1, 1000] = 1) -> None:
    await referee.rewind(*await _table(interaction), answers)
    await reply(interaction, _DONE)


@group.command(description="End this game with no result")
async def end(interaction: Request) -> None:
    await referee.end(*await _table(interaction))
    await reply(interaction, _DONE)


@group.command(description="What organisers have done lately on this server")
async def log(interaction: Request) -> None:
    db, caller = interaction.client.host.db.read, caller_of(interaction)
    await logbook.require_organiser(db, caller)
    entries = [f"{markup.when(at, 'd')} {text}" for at, text in await servers.read_log(db, caller.server, 30)]
    await reply(
        interaction, lines("**The organisers' log**, newest first", pages(entries)[0] or "It is empty.")
    )
