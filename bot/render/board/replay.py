"""A whole game as an animation."""

from collections.abc import Sequence
from dataclasses import replace
from io import BytesIO

import numpy as np

from bot.render.board.picture import PictureLayout, compose, seat_count
from bot.render.canvas.palette import indexed
from rules.core.board.scene import Box, Scene

MOST_BYTES = 8_000_000
MOST_FRAMES = 100
_FRAME_MS = 600
_ENDING_MS = 4000


def _thinned(count: int, most: int) -> list[int]:
    """Evenly spread, with the first and the last."""
    return [round(place) for place in np.linspace(0, count - 1, min(count, most)).tolist()]


def _framings(scenes: Sequence[Scene]) -> dict[tuple[Box, ...], Scene]:
    """All the action on each arrangement of boards at once, so that the camera keeps still."""
    framings: dict[tuple[Box, ...], Scene] = {}
    for scene in scenes:
        so_far = framings.get(scene.boards, scene)
        framings[scene.boards] = replace(scene, pieces=so_far.pieces + scene.pieces).under(so_far.overlay)
    return framings


def _gif(scenes: Sequence[Scene], names: Sequence[str]) -> bytes:
    framings, file = _framings(scenes), BytesIO()
    layout, seats = PictureLayout.holding(list(framings.values())), max(map(seat_count, scenes))
    # One at a time, since Pillow keeps a copy of each.
    frames = (
        indexed(compose(scene, names, layout, framings[scene.boards]).convert("RGB").reduce(2), seats)
        for scene in scenes
    )
    durations = [_FRAME_MS] * (len(scenes) - 1) + [_ENDING_MS]
    next(frames).save(file, "GIF", save_all=True, append_images=frames, duration=durations, loop=0)
    return file.getvalue()


def draw_replay(scenes: Sequence[Scene], names: Sequence[str]) -> bytes:
    """A GIF at half the board's size, of one scene or more. A long game skips some."""
    most = min(len(scenes), MOST_FRAMES)
    while True:
        gif = _gif([scenes[index] for index in _thinned(len(scenes), most)], names)
        if len(gif) < MOST_BYTES or most <= 2:
            return gif
        most = max(2, int(0.9 * most * MOST_BYTES / len(gif)))
