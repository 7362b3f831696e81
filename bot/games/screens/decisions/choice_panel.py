"""Draws a *choose* decision."""

from bot.games.screens.buttons import ANSWER, ANSWER_FROM_MENU
from bot.screens import phone
from bot.screens.screen import Component, Screen, in_rows
from bot.screens.text import lines
from rules.core.engine.decisions import Choose, Option
from rules.core.wording import plain

_MOST_BUTTONS, _ROW = 8, 4
_ROOM_FOR_CHOICES = 270
"""In a phone's pixels, beside a picture."""


def _listing(options: list[Option]) -> str:
    # A label may be a name that a player typed.
    return lines(*(f"**{plain(one.label)}**: {one.detail}" for one in options if one.detail))


def panel(game_id: int, decision: Choose) -> Screen:
    buttons: dict[str, Component] = {
        option.key: ANSWER.button(
            option.label, game_id, decision.id, option.key, highlight=option.key == decision.default
        )
        for option in decision.options
    }
    if len(buttons) > _MOST_BUTTONS:
        # A menu shows the details itself.
        menu = ANSWER_FROM_MENU.menu("Or pick another", decision.options, game_id, decision.id)
        return Screen("", [[menu], [buttons[decision.default]]])
    listing, rows = _listing(decision.options), in_rows(list(buttons.values()), _ROW)
    height = phone.text_height(phone.small(listing)) + sum(map(phone.row_height, rows))
    rest = [one for one in decision.options[_ROW:] if one.key != decision.default]
    if height <= _ROOM_FOR_CHOICES or len(rest) < 2:
        return Screen(listing, [*rows, []])
    first = [one for one in decision.options if one not in rest]
    menu = ANSWER_FROM_MENU.menu("Or pick another", rest, game_id, decision.id)
    return Screen(_listing(first), [[buttons[one.key] for one in first], [menu], []])
