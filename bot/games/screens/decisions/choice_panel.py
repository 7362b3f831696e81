"""Draws a *choose* decision."""

from bot.games.screens.buttons import ANSWER, ANSWER_FROM_MENU
from bot.screens.screen import Component, Screen, in_rows
from bot.screens.text import lines
from rules.core.engine.decisions import Choose
from rules.core.wording import plain

_MOST_BUTTONS = 8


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
    # A label may be a name that a player typed.
    listing = (f"**{plain(one.label)}**: {one.detail}" for one in decision.options if one.detail)
    return Screen(lines(*listing), [*in_rows(list(buttons.values()), 4), []])
