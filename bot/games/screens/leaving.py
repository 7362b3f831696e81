"""The question before resigning or leaving a seat."""

from bot.games.actions import seats
from bot.games.actions.loaded import Loaded
from bot.runtime.host import Caller
from bot.screens.requests import Tap
from bot.screens.screen import Screen
from bot.screens.taps import Action

RESIGN = Action("resign", int)
OFFER_SEAT = Action("offer-seat", int)


def _confirm(loaded: Loaded, caller: Caller, question: str, action: Action, label: str) -> Screen:
    loaded.seat_of(caller.id)
    loaded.require_under_way()
    if not loaded.game.board:
        question = f"Have an autopilot make the rest of your choices in **{loaded.row.name}**?"
        return Screen(question, [[OFFER_SEAT.button("Choose for me", loaded.row.id, danger=True)]])
    ranked = " It counts as a loss in the standings." if loaded.row.campaign_id else ""
    return Screen(question + ranked, [[action.button(label, loaded.row.id, danger=True)]])


def confirm_resigning(loaded: Loaded, caller: Caller) -> Screen:
    question = f"Resign from **{loaded.row.name}**? Your vehicles leave the board and you cannot win."
    return _confirm(loaded, caller, question, RESIGN, "Resign")


def confirm_leaving(loaded: Loaded, caller: Caller) -> Screen:
    question = f"Leave **{loaded.row.name}**? An autopilot keeps your seat until someone takes it."
    return _confirm(loaded, caller, question, OFFER_SEAT, "Offer my seat")


@RESIGN.handler
async def _resign(tap: Tap, game_id: int) -> None:
    await seats.resign(tap.host, tap.caller, game_id)
    await tap.show("You have resigned.")


@OFFER_SEAT.handler
async def _offer_seat(tap: Tap, game_id: int) -> None:
    await seats.swap(tap.host, tap.caller, game_id, None)
    await tap.show("You have left the game.")
