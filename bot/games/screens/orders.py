"""The panels for standing orders and for one round's orders."""

from functools import partial

from bot.games.actions import answers
from bot.games.actions.loaded import Loaded, load
from bot.people import store as people
from bot.people.actions import set_order
from bot.runtime.host import Caller, Host
from bot.screens import forms
from bot.screens.forms import Form, form
from bot.screens.screen import Component
from bot.screens.taps import number
from rules.core.model import RefusedError, Seat
from rules.registry import GAMES, MAIN_GAME


def button(loaded: Loaded, seat: Seat) -> Component:
    if not loaded.game.round_orders(loaded.view(seat)):
        return forms.OPEN.button("Orders", "orders", loaded.game.key)
    return forms.OPEN.button("Orders", "round", this_round(loaded))


def this_round(loaded: Loaded) -> str:
    return f"{loaded.row.id}.{loaded.row.round}"


@form("orders")
async def _standing(host: Host, caller: Caller, key: str) -> Form:
    game = GAMES.get(key, MAIN_GAME)
    return Form(
        f"**Your standing orders** for every game of {game.title}. They make the small choices, "
        "so that nobody waits for them. They never pick your route.",
        game.orders,
        (await people.get(host.db.read, caller.id)).orders.get(game.key, {}),
        partial(set_order, host, caller.id, game.key),
    )


@form("round")
async def _round(host: Host, caller: Caller, subject: str) -> Form:
    game_id, _, in_round = subject.partition(".")
    loaded = await load(host, host.db.read, number(game_id), caller)
    seat = loaded.seat_of(caller.id)
    loaded.require_playing()
    if number(in_round) != loaded.row.round:
        raise RefusedError("That round is over. Use `/orders` in the game's thread for this one.")
    return Form(
        f"**{loaded.row.name}** · your orders for round {in_round} alone. They are optional and secret. "
        "If one stops making sense, I'll ask you.",
        loaded.game.round_orders(loaded.view(seat.seat)),
        seat.round_orders,
        partial(answers.set_round_order, host, caller, loaded.row.id, loaded.row.round),
        [[forms.OPEN.button("Standing orders", "orders", loaded.game.key)]],
    )
