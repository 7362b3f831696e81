"""A roll's reply, and its buttons. They answer at once, because only a first answer can be public."""

from collections.abc import Sequence
from random import SystemRandom

from bot.dice import actions
from bot.dice.screens import damage_cards, odds_chart, roll_text
from bot.screens.requests import Request, Tap
from bot.screens.screen import Button, Screen
from bot.screens.taps import Action
from bot.screens.text import lines
from rules import notation
from rules.core.wording import plain
from rules.notation import NotationError
from rules.notation.reading import read

AGAIN = Action("roll-again", str, int, modal=True)  # the roll's ticket, and whether it is private
ODDS = Action("roll-odds", str)


async def roll(
    request: Request, dice: str, *, private: bool, by_name: bool = False, to_save: bool = False
) -> bool:
    """Returns whether the dice could be read. Discord names whoever typed a command, but not who tapped."""
    try:
        rolled = notation.roll(dice, SystemRandom())
    except NotationError as error:
        await _refuse(request, error, private, "-# Nothing is saved until the text reads." if to_save else "")
        return False
    ticket = actions.ticket(dice)
    rows: list[Sequence[Button]] = [[AGAIN.button("Again", ticket, private), ODDS.button("Odds", ticket)]]
    rows += damage_cards.offers(rolled, private)
    note = f"-# Rolled by {plain(request.caller.name)}" if by_name else ""
    screen = Screen(roll_text.roll_reply(rolled, note), rows)
    if private or not await request.publish(screen):
        await request.reply(screen)
    await actions.remember(request.host, request.caller.id, dice)
    return True


async def _refuse(request: Request, error: NotationError, private: bool, note: str) -> None:
    ticket = actions.ticket(error.offer)
    rows, text = [], roll_text.refusal_reply(error)
    if error.offer:
        read_as = "; ".join(reading.read_as for reading in read(error.offer))
        rows.append([AGAIN.button(f"Roll {read_as}", ticket, private)])
        text += "\nOr roll what I could read, with the rest as a comment."
    await request.reply(Screen(lines(text, note), rows))
    if error.offer not in ticket:
        await actions.remember(request.host, request.caller.id, error.offer)


@AGAIN.handler
async def _again(tap: Tap, ticket: str, private: int) -> None:
    await roll(tap, await actions.redeemed(tap.host.db.read, ticket), private=bool(private), by_name=True)


@ODDS.handler
async def _odds(tap: Tap, ticket: str) -> None:
    await tap.reply(await odds_chart.odds(tap, await actions.redeemed(tap.host.db.read, ticket)))
