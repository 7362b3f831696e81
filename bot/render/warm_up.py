"""Filling a new worker's caches."""

from bot.render.board.picture import draw_board
from rules.core.engine import runner
from rules.core.engine.dice import SeededDice
from rules.core.engine.setup import Entrant, Setup
from rules.core.model import SEAT_LETTERS
from rules.registry import MAIN_GAME


def warm_up() -> None:
    """The first picture in a process takes seconds, so it should not be a player's."""
    game = MAIN_GAME
    mode = game.modes(game.stock())[0]
    setup = Setup(mode=mode.key, entrants=[Entrant() for _ in range(mode.most)])
    table = runner.begin(game, setup, game.stock(), SeededDice(b""))
    draw_board(game.board.scene(table.view(None), ()), SEAT_LETTERS)
