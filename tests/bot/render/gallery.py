"""Remakes the pictures in docs/pictures: `python -m tests.bot.render.gallery [MODE...]`."""

import math
import sys
from itertools import combinations, pairwise
from pathlib import Path

from bot.render.board.camera import aim, bounds
from bot.render.board.picture import PictureLayout, draw_board
from tests.bot.render.games import hand_offs
from tests.bot.render.scenes import NAMES

FOLDER = Path(__file__).parents[3] / "docs" / "pictures"
PLAYERS = {
    "brawl": 4,
    "smash": 2,
    "horizon": 3,
    "big-race": 6,
    "grand-prix": 6,
    "pit-race": 5,
    "rolling-road": 2,
}
TRACED = {"grand-prix": 1}
"""Turns whose tracks and shots are drawn, where four would be too many."""
SEEDS = range(14)


def spectacle(scene):
    """Rewards a full field, spread out and clear of the edge, with some driving, shooting and burning."""
    live = [piece for piece in scene.pieces if piece.label and not piece.wrecked]
    west, south, east, north = bounds(scene.boards)
    inland = [p.at for p in live if west + 6 < p.at[0] < east - 6 and south + 4 < p.at[1] < north - 4]
    spread = len({(x // 7, y // 7) for x, y, _ in inland})
    tracks, shots = ([t for t in scene.overlay.traces if t.look == look] for look in ("tracks", "shot"))
    driven = sum(math.dist(*leg) for track in tracks for leg in pairwise(track.points))
    burning = any(piece.fires for piece in live)
    drama = 2 * burning + 2 * any(piece.airborne for piece in live) - 1.5 * abs(min(len(shots), 6) - 2)
    if scene.road:
        warnings = sum(mark.look == "warning" for mark in scene.overlay.marks)
        drama -= 2 * abs(warnings - 1) + max(0, len(scene.props) - 6)
    drama -= 2 * sum(math.dist(one.at[:2], other.at[:2]) < 4 for one, other in combinations(live, 2))
    close = aim(scene, PictureLayout.holding([scene]).field).scale / 4 if scene.circuit else 0
    return len(live) + 1.5 * spread + min(driven, 100) / 10 + drama + close


if __name__ == "__main__":
    FOLDER.mkdir(parents=True, exist_ok=True)
    for mode in sys.argv[1:] or PLAYERS:
        games = (hand_offs(mode, PLAYERS[mode], seed, TRACED.get(mode, 4)) for seed in SEEDS)
        scenes = (scene for game in games for turn, scene in game if turn > 1)
        (FOLDER / f"{mode}.png").write_bytes(draw_board(max(scenes, key=spectacle), NAMES))
