"""Importing this plays and draws a Brawl, so that processes forked afterwards start with full caches."""

import gc

from bot.render.board.picture import draw_board
from bot.render.warm_up import warm_up
from rules.registry import MAIN_GAME
from tests.bot.render.games import hand_offs

for _, scene in hand_offs("brawl", 2, seed=0):
    draw_board(scene, [])
warm_up()
READERS = MAIN_GAME.step_reader, MAIN_GAME.event_reader
gc.freeze()
