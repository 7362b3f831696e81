"""/game: opening, finding and leaving tables."""

import discord
from discord import app_commands

from bot.chat.commands import command, suggester
from bot.games.actions import records, rewinds, seats
from bot.games.actions.clock import pauses
from bot.games.actions.clock.pace import PACE, usual_length
from bot.games.actions.loaded import meant
from bot.games.actions.lobby import lobbies, visibility
from bot.games.screens import game_views, leaving, panels
from bot.games.screens.lobby import game_list, new_game
from bot.screens.requests import Request
from bot.screens.screen import Reply
from bot.screens.text import clipped
from rules.core.model import RefusedError
from rules.core.wording import plain

group = app_commands.Group(name="game", description="Start, find or leave a game", guild_only=True)
_PACES = [app_commands.Choice(name=option.label, value=option.key) for option in PACE.options]


def human(user: discord.Member | discord.User) -> discord.Member | discord.User:
    if user.bot:
        raise RefusedError("Bots can't take a seat. Name a person, or tap **Add a computer** in a lobby.")
    return user


async def mode_lines(request: Request, typed: str) -> list[tuple[str, str]]:
    offered = await lobbies.modes(request.host.db.read, request.caller.guild_id or 0)
    return [
        (
            clipped(f"{mode.title} · {usual_length(game, held, mode, {})} · {mode.blurb}", 100),
            mode.key,
        )
        for game, held, mode in offered
        if mode.listed and typed.strip().casefold() in f"{mode.key} {mode.title} {game.title}".casefold()
    ]


modes = suggester(mode_lines)


@command("Open a lobby for a new game", group, answer="public")
@app_commands.describe(
    mode="What to play. The Big Brawl is the place to start",
    pace="How long each go may take (24 hours unless you say)",
    opponent="Keep a seat for someone",
    opponent2="Keep a seat for someone else",
    opponent3="Keep a seat for a third person",
)
@app_commands.autocomplete(mode=modes)
@app_commands.choices(pace=_PACES)
async def new(
    request: Request,
    mode: str,
    pace: str | None = None,
    opponent: discord.Member | None = None,
    opponent2: discord.Member | None = None,
    opponent3: discord.Member | None = None,
) -> Reply:
    named = [human(user) for user in (opponent, opponent2, opponent3) if user]
    guests = [lobbies.person(user.id, user.display_name, reserved=True) for user in named]
    return await new_game.open_lobby(request, mode, guests, {PACE.key: pace} if pace else {})


@command("Wait for an opponent. The game starts as soon as there is one", group)
@app_commands.describe(
    mode="What to play. The Big Brawl is the place to start",
    pace="How long each go may take (24 hours unless you say)",
)
@app_commands.autocomplete(mode=modes)
@app_commands.choices(pace=_PACES)
async def find(request: Request, mode: str, pace: str = PACE.default) -> Reply:
    return await new_game.find_opponent(request, mode, pace)


@command("Your games, open lobbies and free seats on this server", group, name="list")
async def list_games(request: Request) -> Reply:
    await visibility.show_again(request.host, request.caller)
    return await game_list.listing(request.host, request.caller, 0)


@command("Give up this game", group)
async def resign(request: Request) -> Reply:
    caller = request.caller
    return leaving.confirm_resigning(await meant(request.host, caller), caller)


@command("This game as a file, with every die", group)
async def export(request: Request) -> Reply:
    host = request.host
    return await game_views.export(host, await meant(host, request.caller, or_last=True))


@command("What has happened since you last acted", group)
async def recap(request: Request) -> Reply:
    host = request.host
    loaded = await meant(host, request.caller, or_last=True)
    first = await records.last_acted(host.db.read, loaded, request.caller.id)
    return await game_views.recap(host, loaded, first)


@command("Hand your seat to a substitute. In a ranked game it counts as your loss", group)
@app_commands.describe(player="Who to ask. Leave it out to leave now and offer the seat to anyone")
async def swap(request: Request, player: discord.Member | None = None) -> Reply:
    host, caller = request.host, request.caller
    loaded = await meant(host, caller)
    if player is None:
        return leaving.confirm_leaving(loaded, caller)
    await request.require_access(loaded.row.channel_id, [player.id])
    await seats.swap(host, caller, loaded.row.id, human(player).id)
    return f"I've asked {plain(player.display_name)}. The seat is yours until they take it."


@command("Ask the other players to stop the clock", group)
async def pause(request: Request) -> Reply:
    host, caller = request.host, request.caller
    return {
        "asked": "The game pauses if everyone agrees before play goes on. `/game resume` takes this back.",
        "agreed": "The game is paused.",
        "withdrawn": "The game stays paused.",
    }[await pauses.ask(host, caller, (await meant(host, caller)).row.id, pause=True)]


@command("Ask the other players to carry on with a paused game", group)
async def resume(request: Request) -> Reply:
    host, caller = request.host, request.caller
    here = request.parent_channel
    if row := await pauses.blocked_game(host, caller):
        request.require(here)
        await pauses.ask(host, caller, row.id, pause=False, here=here)
        return f"**{row.name}** carries on."
    return {
        "asked": "The game resumes once everyone agrees. `/game pause` takes this back.",
        "agreed": "The game carries on.",
        "withdrawn": "You have taken back your wish to pause.",
    }[await pauses.ask(host, caller, (await meant(host, caller)).row.id, pause=False)]


@command("Take back your last choice, if no die has been rolled since", group)
async def undo(request: Request) -> Reply:
    host, caller = request.host, request.caller
    loaded = await rewinds.undo(host, caller, (await meant(host, caller)).row.id)
    return await panels.current(host, caller, loaded)
