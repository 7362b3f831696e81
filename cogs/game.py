"""/game: opening, finding and leaving tables."""

import discord
from bot.screens.requests import Request
from bot.screens.text import clipped
from discord import app_commands

from bot.chat import permissions
from bot.games.actions import records, rewinds, seats
from bot.games.actions.clock import pauses
from bot.games.actions.clock.pace import PACE, usual_length
from bot.games.actions.loaded import meant
from bot.games.actions.lobby import lobbies
from bot.games.screens import game_list, game_views, lobby_taps, panels
from bot.screens.screen import reply, think
from bot.screens.taps import caller_of
from rules.core.model import RefusedError

group = app_commands.Group(name="game", description="Start, find or leave a game", guild_only=True)


def human(user: discord.Member | discord.User) -> discord.Member | discord.User:
    if user.bot:
        raise RefusedError("Bots can't take a seat. Name a person, or tap **Add a computer** in a lobby.")
    return user


async def modes(interaction: Request, typed: str) -> list[app_commands.Choice[str]]:
    offered = await lobbies.modes(interaction.client.host.db.read, interaction.guild_id or 0)
    return [
        app_commands.Choice(
            name=clipped(f"{mode.title} · {usual_length(game, held, mode)} · {mode.blurb}", 100),
            value=mode.key,
        )
        for game, held, mode in offered
        if mode.listed and typed.strip().casefold() in f"{mode.key} {mode.title} {game.title}".casefold()
    ][:25]


@group.command(description="Open a lobby for a new game")
@app_commands.describe(
    mode="What to play. The Big Brawl is the place to start",
    pace="How long each go may take (24 hours unless you say)",
    opponent="Keep a seat for someone",
    opponent2="Keep a seat for someone else",
    opponent3="Keep a seat for a third person",
)
@app_commands.autocomplete(mode=modes)
@app_commands.choices(pace=[app_commands.Choice(name=o.label, value=o.key) for o in PACE.options])
async def new(
    interaction: Request,
    mode: str,
    pace: str | None = None,
    opponent: discord.Member | None = None,
    opponent2: discord.Member | None = None,
    opponent3: discord.Member | None = None,
) -> None:
    named = [human(user) for user in (opponent, opponent2, opponent3) if user]
    guests = [lobbies.person(user.id, user.display_name, reserved=True) for user in named]
    await lobby_taps.new_game(interaction, mode, guests, {PACE.key: pace} if pace else {})


@group.command(name="list", description="Your games, open lobbies and free seats on this server")
async def list_games(interaction: Request) -> None:
    await think(interaction)
    await reply(interaction, await game_list.listing(interaction.client.host, caller_of(interaction), 0))


@group.command(description="Give up this game")
async def resign(interaction: Request) -> None:
    caller = caller_of(interaction)
    await reply(
        interaction, game_list.confirm_resigning(await meant(interaction.client.host, caller), caller)
    )


@group.command(description="This game as a file, with every die")
async def export(interaction: Request) -> None:
    await think(interaction)
    host = interaction.client.host
    await reply(
        interaction, await game_views.export(host, await meant(host, caller_of(interaction), or_last=True))
    )


@group.command(description="What has happened since you last acted")
async def recap(interaction: Request) -> None:
    await think(interaction)
    host = interaction.client.host
    loaded = await meant(host, caller_of(interaction), or_last=True)
    first = await records.last_acted(host.db.read, loaded, interaction.user.id)
    await reply(interaction, await game_views.recap(host, loaded, first))


@group.command(description="Hand your seat to a substitute. In a ranked game it counts as your loss")
@app_commands.describe(player="Who to ask. Leave it out to leave now and offer the seat to anyone")
async def swap(interaction: Request, player: discord.Member | None = None) -> None:
    await think(interaction)
    host, caller = interaction.client.host, caller_of(interaction)
    loaded = await meant(host, caller)
    if player is None:
        await reply(interaction, game_list.confirm_leaving(loaded, caller))
        return
    await seats.swap(host, caller, loaded.row.id, human(player).id)
    await reply(interaction, f"I've asked {player.mention}. The seat is yours until they take it.")


@group.command(description="Ask the other players to stop the clock")
async def pause(interaction: Request) -> None:
    await think(interaction)
    host, caller = interaction.client.host, caller_of(interaction)
    agreed = await pauses.agree(host, caller, (await meant(host, caller)).row.id, pause=True)
    await reply(interaction, "The game is paused." if agreed else "The game pauses once everyone agrees.")


@group.command(description="Ask the other players to carry on with a paused game")
async def resume(interaction: Request) -> None:
    await think(interaction)
    host, caller = interaction.client.host, caller_of(interaction)
    here = permissions.parent_channel(interaction)
    if row := await pauses.blocked_game(host, caller):
        permissions.require(interaction, here)
        await pauses.agree(host, caller, row.id, pause=False, here=here)
        await reply(interaction, f"**{row.name}** carries on.")
        return
    agreed = await pauses.agree(host, caller, (await meant(host, caller)).row.id, pause=False)
    await reply(interaction, "The game carries on." if agreed else "The game resumes once everyone agrees.")


@group.command(description="Take back your last choice, if no die has been rolled since")
async def undo(interaction: Request) -> None:
    await think(interaction)
    host, caller = interaction.client.host, caller_of(interaction)
    loaded = await rewinds.undo(host, caller, (await meant(host, caller)).row.id)
    await reply(interaction, await panels.current(host, caller, loaded))
