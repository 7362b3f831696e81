"""A mid-game four-player Brawl from scene to PNG, beside encoding the finished picture alone.

One game warms the caches, as on a running bot. Each scene of the other games is then drawn once.
The other games' pictures are measured in the same way, under `others`.
"""

import time
from io import BytesIO
from statistics import mean

from PIL import Image

from bot.render.board.picture import draw_board
from bot.render.canvas.palette import png
from tests.bot.render.games import hand_offs

GAMES = 6
MID_GAME = range(2, 5)
OTHERS = {"grand-prix": 6, "pit-race": 6, "rolling-road": 2}


def run() -> dict:
    brawl = _measure("brawl", 4)
    others = {mode: _measure(mode, players) for mode, players in OTHERS.items()}
    return brawl | {"others": others}


def _measure(mode, players):
    for _, scene in hand_offs(mode, players, seed=0):
        draw_board(scene, [])
    drawing, encoding, sizes = [], [], []
    for seed in range(1, GAMES + 1):
        names = [f"Speed Freek {seed}{seat}" for seat in range(players)]
        for scene in [scene for turn, scene in hand_offs(mode, players, seed) if turn in MID_GAME]:
            start = time.process_time()
            file = draw_board(scene, names)
            drawing.append(time.process_time() - start)
            finished = Image.open(BytesIO(file)).copy()
            start = time.process_time()
            png(finished)
            encoding.append(time.process_time() - start)
            sizes.append(len(file))
    return {
        "ratio": round(mean(drawing) / mean(encoding), 2),
        "ms": round(1000 * mean(drawing), 1),
        "floor_ms": round(1000 * mean(encoding), 1),
        "kilobytes": round(max(sizes) / 1000),
        "scenes": len(sizes),
    }
