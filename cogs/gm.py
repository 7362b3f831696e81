"""/gm: an organiser's powers over the game in this thread."""

import discord
from discord import app_commands

from bot.chat.commands import command
from bot.games.actions import referee
from bot.games.actions.loaded import meant
from bot.runtime.host import Caller, Host
from bot.screens import markup
from bot.screens.requests import Request
from bot.screens.screen import Reply
from bot.screens.text import lines, pages
from bot.servers.actions import logbook
from bot.servers.store import log_lines
from cogs.game import human

group = app_commands.Group(name="gm", description="Organisers: step in to a game", guild_only=True)

_SEAT = "The seat's letter, or its player's name"
_DONE = "Done. I've announced it in the thread and logged it."


async def _table(request: Request) -> tuple[Host, Caller, int]:
    host, caller = request.host, request.caller
    await logbook.require_organiser(host.db.read, caller)
    return host, caller, (await meant(host, caller)).row.id


@command("Make a seat's go for it", group)
@app_commands.describe(
    seat=_SEAT, answer="A vehicle, a route, dice (2,4,4) or a plan (A1 stay). Leave it out for an autopilot's"
)
async def act(request: Request, seat: str, answer: app_commands.Range[str, 1, 200] | None = None) -> Reply:
    await referee.act(*await _table(request), seat, answer, request.id)
    return _DONE


@command("Give a seat to someone else", group)
@app_commands.describe(seat=_SEAT, player="Who takes it. Leave it out to offer it to anyone")
async def replace(request: Request, seat: str, player: discord.Member | None = None) -> Reply:
    table = await _table(request)
    if player:
        await request.require_access((await meant(request.host, request.caller)).row.channel_id, [player.id])
    await referee.replace(*table, seat, (human(player).id, player.display_name) if player else None)
    return _DONE


@command("Give more time for the current go", group)
@app_commands.describe(hours="How much longer (24 unless you say)")
async def extend(request: Request, hours: app_commands.Range[int, 1, 720] = 24) -> Reply:
    await referee.extend(*await _table(request), hours)
    return _DONE


@command("Take back players' answers. The dice that follow are new", group)
@app_commands.describe(answers="How many (1 unless you say). Picking a vehicle and its route are two")
async def rewind(request: Request, answers: app_commands.Range[int, 1, 1000] = 1) -> Reply:
    await referee.rewind(*await _table(request), answers)
    return _DONE


@command("End this game with no result", group)
async def end(request: Request) -> Reply:
    await referee.end(*await _table(request))
    return _DONE


@command("What organisers have done lately on this server", group)
async def log(request: Request) -> Reply:
    db, caller = request.host.db.read, request.caller
    await logbook.require_organiser(db, caller)
    newest = await log_lines.newest(db, caller.server, 30)
    entries = [f"{markup.when(at, 'd')} {markup.shown(words)}" for at, words in newest]
    return lines("**The organisers' log**, newest first", pages(entries)[0] or "It is empty.")
