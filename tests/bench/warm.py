"""Importing this plays and draws a Brawl, so that processes forked afterwards start with full caches."""

import gc

from bot.games.screens import story
from bot.render.board.picture import draw_board
from rules.registry import MAIN_GAME
from tests.bot.render.games import hand_offs

for _, scene in hand_offs("brawl", 2, seed=0):
    draw_board(scene, [])
story.warm_up()
READERS = MAIN_GAME.step_reader, MAIN_GAME.event_reader
gc.freeze()
