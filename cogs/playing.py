"""/turn, /move, /board and /orders."""

from discord import app_commands

from bot.chat.commands import Command, command, suggester
from bot.games.actions.loaded import load, meant
from bot.games.screens import game_views, orders, panels
from bot.games.screens.decisions import typed_moves
from bot.games.store import games, owed
from bot.screens import forms
from bot.screens.requests import Request
from bot.screens.screen import Reply
from cogs.choices import GAMES_WITH_ORDERS
from rules.registry import MAIN_GAME


@command("Open whatever is waiting for you")
async def turn(request: Request) -> Reply:
    host, caller = request.host, request.caller
    game_id = await games.in_thread(host.db.read, caller.channel_id)
    if game_id is None:
        waiting = await owed.by(host.db.read, caller.id)
        if len(waiting) != 1 or caller.guild_id not in (None, waiting[0].guild_id):
            return await panels.everything_owed(host, caller)
        game_id = waiting[0].game_id
    return await panels.current(host, caller, await load(host, host.db.read, game_id, caller))


@suggester
async def _ways_to_go_on(request: Request, typed: str) -> list[tuple[str, str]]:
    host, caller = request.host, request.caller
    offered = await typed_moves.completions(host, caller, await meant(host, caller), typed)
    return [(one.label, one.key) for one in offered]


@command("Type a route or an aim, and see it before you go")
@app_commands.describe(
    route="Such as: long, turn left. An aim: ram B2, behind B1, to 20,10 (inches right, up). Or: A1 4 left 30"
)
@app_commands.autocomplete(route=_ways_to_go_on)
async def move(request: Request, route: app_commands.Range[str, 1, 200]) -> Reply:
    host, caller = request.host, request.caller
    return await typed_moves.preview(host, caller, await meant(host, caller), route)


@suggester
async def _vehicles(request: Request, typed: str) -> list[tuple[str, str]]:
    loaded = await meant(request.host, request.caller, or_last=True)
    return [(sheet.label, sheet.key) for sheet in game_views.sheets_named(loaded, typed)]


@command("See the board, or one vehicle's arcs, reach and datasheet")
@app_commands.describe(text="Describe the position in words", vehicle="Show this vehicle, such as A1")
@app_commands.autocomplete(vehicle=_vehicles)
async def board(request: Request, text: bool = False, vehicle: str | None = None) -> Reply:
    host, caller = request.host, request.caller
    loaded = await meant(host, caller, or_last=True)
    if vehicle:
        return await game_views.datasheet(host, caller, loaded, vehicle)
    return game_views.in_words(loaded) if text else await game_views.board(host, caller, loaded)


@command("Set what the bot decides for you, so that nobody waits", name="orders")
@app_commands.describe(game=f"Which game's (this thread's, or else {MAIN_GAME.title})")
@app_commands.choices(game=GAMES_WITH_ORDERS)
async def standing_orders(request: Request, game: str | None = None) -> Reply:
    host, caller = request.host, request.caller
    game_id = await games.in_thread(host.db.read, caller.channel_id)
    loaded = await load(host, host.db.read, game_id, caller) if game_id else None
    message = await forms.panel(host, caller, "orders", game or (loaded.game if loaded else MAIN_GAME).key)
    seat = loaded.find_seat(caller.id) if loaded and loaded.row.status == "playing" else None
    if loaded and seat and loaded.game.round_orders(loaded.view(seat.seat)):
        message.rows = [
            *message.rows,
            [forms.OPEN.button("This round only", "round", orders.this_round(loaded))],
        ]
    return message


COMMANDS: tuple[Command, ...] = (turn, move, board, standing_orders)
