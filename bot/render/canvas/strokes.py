"""Smooth lines on a finished picture, in pixels."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from PIL import Image, ImageDraw

from bot.render.canvas.colours import Colour
from bot.render.canvas.pen import Canvas, lay, sheet, stamp
from rules.core.board.scene import Point


def line(canvas: Canvas, points: Sequence[Point], *coats: tuple[Colour, float]) -> None:
    """Each coat is a colour and a width, the widest first."""
    # More than one point to a pixel adds nothing.
    points = [*points[:-1][:: 1 + len(points) // canvas.size[0]], points[-1]]
    xs, ys = zip(*points, strict=True)
    margin = coats[0][1]
    left, top = max(0, int(min(xs) - margin)), max(0, int(min(ys) - margin))
    right, bottom = min(canvas.size[0], int(max(xs) + margin)), min(canvas.size[1], int(max(ys) + margin))
    if left >= right or top >= bottom:
        return
    large = [((x - left) * 3, (y - top) * 3) for x, y in points]
    image = sheet(right - left, bottom - top)
    for colour, width in coats:
        mask = Image.new("L", ((right - left) * 3, (bottom - top) * 3))
        draw = ImageDraw.Draw(mask)
        draw.line(large, 255, round(width * 3))
        for point in large:
            draw.circle(point, width * 1.5 - 0.5, 255)
        image.paste(Image.new("RGBa", image.size, colour), mask=mask.reduce(3))
    lay(canvas, image, (left, top))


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


def dotted(canvas: Canvas, points: Sequence[Point], gap: float, dot: Callable[[int], Image.Image]) -> None:
    """Far cheaper than a line across a large picture."""
    dots: dict[int, Image.Image] = {}
    for at, degrees in paces(points, gap):
        if degrees not in dots:
            dots[degrees] = dot(degrees)
        stamp(canvas, dots[degrees], at)
