"""Draws a *choose* decision."""

from bot.games.screens.buttons import ANSWER, ANSWER_FROM_MENU
from bot.screens.screen import Component, in_rows
from bot.screens.text import lines
from rules.core.engine.decisions import Choose
from rules.core.wording import plain

_MOST_BUTTONS = 8


def listing(decision: Choose) -> str:
    """A long list is a menu, which shows the details itself."""
    if len(decision.options) > _MOST_BUTTONS:
        return ""
    # A label may be a name that a player typed.
    return lines(*(f"**{plain(one.label)}**: {one.detail}" for one in decision.options if one.detail))


def rows(game_id: int, decision: Choose) -> list[list[Component]]:
    buttons: dict[str, Component] = {
        option.key: ANSWER.button(
            option.label, game_id, decision.id, option.key, highlight=option.key == decision.default
        )
        for option in decision.options
    }
    if len(buttons) <= _MOST_BUTTONS:
        return in_rows(list(buttons.values()), 4)
    menu = ANSWER_FROM_MENU.menu("Or pick another", decision.options, game_id, decision.id)
    return [[menu], [buttons[decision.default]]]
