"""/turn, /move, /board and /orders."""

from discord import app_commands

from bot.chat.commands import Command, command
from bot.games.actions import answers
from bot.games.actions.loaded import load, meant
from bot.games.screens import game_views, orders, panels
from bot.games.screens.decisions import plan_panel, route_panel
from bot.games.store import games, goes, owed
from bot.screens import forms
from bot.screens.requests import Request
from bot.screens.screen import Reply
from cogs.choices import GAMES_WITH_ORDERS
from rules.core.engine.decisions import Place, Plan, Steer
from rules.core.model import RefusedError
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


@command("Type a route of your own, and see it before you go")
@app_commands.describe(
    route="As your panel says. Such as: long, turn left, short. Or a spot: x y heading. Or: A1 4 left 30"
)
async def move(request: Request, route: app_commands.Range[str, 1, 200]) -> Reply:
    host, caller = request.host, request.caller
    loaded = await meant(host, caller)
    seat = loaded.seat_of(caller.id)
    loaded.require_playing()
    decision = loaded.decision_of(seat.seat)
    if not isinstance(decision, Steer | Place | Plan):
        first = (
            f"First {decision.task}: use `/turn`."
            if decision and not decision.answered
            else "It is not your go."
        )
        raise RefusedError(f"You have no route to pick right now. {first}")
    if isinstance(decision, Plan):
        if decision.answered:
            raise RefusedError("You have locked in. Use `/turn`, then **Change**.")
        so_far = plan_panel.PlanDraft.read(await goes.draft(host.db.read, loaded.row.id, decision.id))
        draft = str(so_far.changed(plan_panel.drafter(loaded, decision), route))
    else:
        draft = route_panel.BUILT + loaded.game.planner(loaded.view(seat.seat), decision).read(route)
    await answers.keep_draft(host, loaded.row.id, decision.id, draft)
    return await panels.deciding(host, loaded, decision, draft, shown_in=caller.channel_id)


@command("See the board, or a vehicle's datasheet")
@app_commands.describe(
    text="Describe the position in words", vehicle="Show this vehicle's datasheet, such as A1"
)
async def board(request: Request, text: bool = False, vehicle: str | None = None) -> Reply:
    host = request.host
    loaded = await meant(host, request.caller, or_last=True)
    if vehicle:
        return game_views.datasheet(loaded, vehicle)
    return game_views.in_words(loaded) if text else await game_views.board(host, loaded)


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
