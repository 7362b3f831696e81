"""A mid-game four-player Brawl from scene to PNG, beside Pillow's encoding of the finished picture alone.

One game warms the caches, as on a running bot. Each scene of the other games is then drawn once.
The other games' pictures are measured in the same way, under `others`.
"""

import time
from io import BytesIO
from itertools import takewhile
from statistics import mean

from PIL import Image

from bot.render.board.picture import draw_board
from bot.render.canvas.png import png
from tests.bot.render.games import hand_offs

GAMES = 6
MID_GAME = range(2, 5)
OTHERS = {"grand-prix": 6, "pit-race": 6, "rolling-road": 2}


def run() -> dict:
    brawl = _measure("brawl", 4)
    others = {mode: _measure(mode, players) for mode, players in OTHERS.items()}
    return brawl | {"others": others}


def _timed(times, work, *args, **options):
    start = time.process_time()
    result = work(*args, **options)
    times.append(time.process_time() - start)
    return result


def _measure(mode, players):
    for _, scene in hand_offs(mode, players, seed=0):
        draw_board(scene, [])
    drawing, floor, encoding, sizes = [], [], [], []
    for seed in range(1, GAMES + 1):
        names = [f"Speed Freek {seed}{seat}" for seat in range(players)]
        early = takewhile(lambda stop: stop[0] < MID_GAME.stop, hand_offs(mode, players, seed))
        for scene in [scene for turn, scene in early if turn in MID_GAME]:
            file = _timed(drawing, draw_board, scene, names)
            finished = Image.open(BytesIO(file)).copy()
            _timed(floor, finished.save, BytesIO(), "PNG", compress_level=3)
            _timed(encoding, png, finished)
            sizes.append(len(file))
    return {
        "ratio": round(mean(drawing) / mean(floor), 2),
        "ms": round(1000 * mean(drawing), 1),
        "floor_ms": round(1000 * mean(floor), 1),
        "encoding_ms": round(1000 * mean(encoding), 1),
        "kilobytes": round(max(sizes) / 1000),
        "scenes": len(sizes),
    }
