"""Smooth lines on a finished picture, in pixels."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import pairwise

from PIL import Image, ImageDraw

from bot.render.canvas.colours import Colour
from bot.render.canvas.pen import stamp
from rules.core.scene import Point


def line(canvas: Image.Image, points: Sequence[Point], *coats: tuple[Colour, float]) -> None:
    """Each coat is a colour and a width, the widest first."""
    xs, ys = zip(*points, strict=True)
    margin = coats[0][1]
    left, top = max(0, int(min(xs) - margin)), max(0, int(min(ys) - margin))
    right, bottom = min(canvas.width, int(max(xs) + margin)), min(canvas.height, int(max(ys) + margin))
    if left >= right or top >= bottom:
        return
    large = [((x - left) * 3, (y - top) * 3) for x, y in points]
    for colour, width in coats:
        mask = Image.new("L", ((right - left) * 3, (bottom - top) * 3))
        draw = ImageDraw.Draw(mask)
        draw.line(large, 255, round(width * 3))
        for point in large:
            draw.circle(point, width * 1.5 - 0.5, 255)
        canvas.paste(colour, (left, top), mask.reduce(3))


def paces(points: Sequence[Point], gap: float) -> Iterator[tuple[Point, int]]:
    """Places `gap` apart along a path, each with the way that it runs, to five degrees clockwise."""
    due = gap / 2
    for (x0, y0), (x1, y1) in pairwise(points):
        length = math.hypot(x1 - x0, y1 - y0)
        degrees = round(math.degrees(math.atan2(y1 - y0, x1 - x0)) / 5) * 5 % 360
        while due < length:
            yield (x0 + (x1 - x0) * due / length, y0 + (y1 - y0) * due / length), degrees
            due += gap
        due -= length


def dotted(
    canvas: Image.Image, points: Sequence[Point], gap: float, dot: Callable[[int], Image.Image]
) -> None:
    """Far cheaper than a line across a large picture."""
    dot = cache(dot)
    for at, degrees in paces(points, gap):
        stamp(canvas, dot(degrees), at)
