"""Drawings that are made once, facing east, and turned as they are needed."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec

from PIL.Image import Image

from bot.render.canvas.cache import cached, treasured
from bot.render.canvas.pen import turned

P = ParamSpec("P")


def turning(draw: Callable[P, Image]) -> Callable[Concatenate[int, P], Image]:
    """`draw` works at twice the size. The function that it becomes takes a heading first."""
    straight = treasured(draw)

    @cached
    def at_heading(heading: int, /, *args: P.args, **kwargs: P.kwargs) -> Image:
        return turned(straight(*args, **kwargs), heading)

    return at_heading
