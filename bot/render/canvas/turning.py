"""Drawings that are made once, facing east, and turned as they are needed."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Concatenate, ParamSpec

import numpy as np
import shapely
from PIL import Image

from bot.render.canvas.cache import treasured
from rules.core.board.scene import Point

P = ParamSpec("P")


def _outline(image: Image.Image) -> list[Point]:
    """The corners of a hull round all that is drawn, from its centre."""
    cell, (width, height) = 8, image.size
    rows, columns = np.nonzero(np.asarray(image.getchannel("a").point([0] + [255] * 255).reduce(cell)))
    corners = [np.c_[columns + x, rows + y] * cell - (width / 2, height / 2) for x in (0, 1) for y in (0, 1)]
    return [
        (x, y)
        for x, y in shapely.get_coordinates(
            shapely.convex_hull(shapely.multipoints(np.vstack(corners)))
        ).tolist()
    ]


def _turned(image: Image.Image, heading: int, outline: Sequence[Point]) -> Image.Image:
    """Halves a picture that was drawn at twice the size, which smooths what turning it roughens."""
    cos, sin = math.cos(math.radians(heading)), math.sin(math.radians(heading))
    across = math.ceil(max((abs(x * cos + y * sin) for x, y in outline), default=1))
    down = math.ceil(max((abs(y * cos - x * sin) for x, y in outline), default=1))
    shift = (image.width / 2 - cos * across + sin * down, image.height / 2 - sin * across - cos * down)
    matrix = (cos, -sin, shift[0], sin, cos, shift[1])
    return image.transform((2 * across, 2 * down), Image.Transform.AFFINE, matrix).reduce(2)


def turnable(draw: Callable[P, Image.Image]) -> Callable[Concatenate[int, P], Image.Image]:
    """`draw` works at twice the size. The function that it becomes takes a heading first."""
    straight = treasured(draw)

    @lru_cache(maxsize=128)
    def outline(*args: P.args, **kwargs: P.kwargs) -> list[Point]:
        return _outline(straight(*args, **kwargs))

    def at_heading(heading: int, /, *args: P.args, **kwargs: P.kwargs) -> Image.Image:
        return _turned(straight(*args, **kwargs), heading, outline(*args, **kwargs))  # type: ignore[arg-type]

    return at_heading
