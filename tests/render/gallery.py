"""Remakes the pictures in docs/pictures: `python -m tests.render.gallery`."""

import math
from itertools import pairwise
from pathlib import Path

from bot.render.board import draw_board
from bot.render.camera import bounds
from tests.render.games import hand_offs
from tests.render.scenes import NAMES

FOLDER = Path(__file__).parents[2] / "docs" / "pictures"
PLAYERS = {"brawl": 4, "smash": 2, "horizon": 3, "big-race": 6}
SEEDS = range(14)


def spectacle(scene):
    """Rewards a full field, spread out and clear of the edge, with some driving, shooting and burning."""
    live = [piece for piece in scene.pieces if not piece.wrecked]
    west, south, east, north = bounds(scene.boards)
    inland = [p.at for p in live if west + 6 < p.at[0] < east - 6 and south + 4 < p.at[1] < north - 4]
    spread = len({(x // 7, y // 7) for x, y, _ in inland})
    tracks, shots = ([t for t in scene.overlay.traces if t.look == look] for look in ("tracks", "shot"))
    driven = sum(math.dist(*leg) for track in tracks for leg in pairwise(track.points))
    burning = any(piece.fires for piece in live)
    return len(live) + 1.5 * spread + min(driven, 60) / 10 + 2 * burning - 1.5 * abs(min(len(shots), 6) - 2)


if __name__ == "__main__":
    FOLDER.mkdir(parents=True, exist_ok=True)
    for mode, players in PLAYERS.items():
        scenes = (
            scene for seed in SEEDS for turn, scene in hand_offs(mode, players, seed, traced=4) if turn > 1
        )
        (FOLDER / f"{mode}.png").write_bytes(draw_board(max(scenes, key=spectacle), NAMES))
