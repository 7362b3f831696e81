"""Smooth, inked and shaded shapes. Pillow's own have jagged edges, so these are drawn large and shrunk.

Whatever has clear parts is kept premultiplied (mode "RGBa"), which Pillow lays down three times as fast.
"""

import math
from collections.abc import Iterator

import numpy as np
import shapely
from PIL import Image, ImageDraw
from shapely import LineString, Polygon, affinity
from shapely.geometry.base import BaseGeometry

from bot.render.canvas.collage import Collage
from bot.render.canvas.colours import INK, WHITE, Colour, mix
from rules.core.board.scene import Point

Shape = BaseGeometry
Canvas = Image.Image | Collage

WIDTH = 1200
"""Of every picture: three times what a phone shows."""
_CIRCLE = np.array([(math.cos(step * math.tau / 48), math.sin(step * math.tau / 48)) for step in range(48)])


def box(left: float, top: float, right: float, bottom: float, rounding: float = 0) -> Shape:
    (left, right), (top, bottom) = sorted((left, right)), sorted((top, bottom))
    inset = min(rounding, (right - left) * 0.49, (bottom - top) * 0.49)
    core = shapely.box(left + inset, top + inset, right - inset, bottom - inset)
    return core.buffer(inset, quad_segs=6) if inset else core


def oval(x: float, y: float, reach: float, across: float | None = None) -> Shape:
    return Polygon(shapely.linearrings(_CIRCLE * (reach, across or reach) + (x, y)))


def rod(width: float, *points: Point) -> Shape:
    return LineString(points).buffer(width / 2, quad_segs=4)


def polygon(*points: Point) -> Shape:
    return Polygon(points)


def hull(*side: Point) -> Shape:
    """A shape that is the same on both sides of the x axis."""
    return Polygon([*side, *((x, -y) for x, y in reversed(side))])


def star(x: float, y: float, outer: float, inner: float, spikes: int) -> Shape:
    corners = ((inner if step % 2 else outer, step * math.pi / spikes) for step in range(2 * spikes))
    return Polygon([(x + reach * math.sin(turn), y - reach * math.cos(turn)) for reach, turn in corners])


def placed(shape: Shape, x: float, y: float, degrees: float = 0) -> Shape:
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return affinity.affine_transform(shape, (cos, -sin, sin, cos, x, y))


class Pen:
    """Draws on a clear sheet whose centre is (0, 0), with y downwards, at `zoom` pixels a unit."""

    def __init__(
        self, width: float, height: float, zoom: float = 1, line: float = 0.5, oversize: int = 3
    ) -> None:
        size = (math.ceil(width * zoom) * oversize, math.ceil(height * zoom) * oversize)
        self.line = line
        self._oversize = oversize
        self._zoom = zoom * oversize
        self._centre = (size[0] / 2, size[1] / 2)
        self._colour, self._cover = Image.new("RGB", size, INK), Image.new("L", size)
        self._brush, self._mask = ImageDraw.Draw(self._colour, "RGBA"), ImageDraw.Draw(self._cover)

    def _outlines(self, shape: Shape) -> Iterator[list[float]]:
        for part in [shape] if isinstance(shape, Polygon) else shapely.get_parts(shape):
            if isinstance(part, Polygon) and not part.is_empty:
                yield (shapely.get_coordinates(part) * self._zoom + self._centre).ravel().tolist()

    def flat(self, shape: Shape, colour: Colour, opacity: float = 1) -> None:
        """Replaces what is there. A shape may have one hole at most."""
        for outline in self._outlines(shape):
            self._brush.polygon(outline, colour)
            self._mask.polygon(outline, round(255 * opacity))

    def glaze(self, shape: Shape, colour: Colour, opacity: float) -> None:
        """Tints only what is already drawn."""
        for outline in self._outlines(shape):
            self._brush.polygon(outline, (*colour, round(255 * opacity)))

    def inked(self, shape: Shape, colour: Colour, ink: Colour = INK) -> None:
        self.flat(shape.buffer(self.line, quad_segs=4), ink)
        self.flat(shape, colour)

    def solid(self, shape: Shape, colour: Colour) -> None:
        """A raised part, lit from above so that it looks right at any heading."""
        depth = min(shape.area / shape.length, self.line * 5)
        self.glaze(shape.buffer(self.line + depth * 0.6, quad_segs=3), INK, 0.28)
        self.inked(shape, mix(colour, INK, 0.28))
        for inset, tone in ((0.25, mix(colour, INK, 0.12)), (0.55, colour), (1.4, mix(colour, WHITE, 0.16))):
            self.flat(shape.buffer(-depth * inset, quad_segs=2), tone)

    def image(self) -> Image.Image:
        return (
            Image.merge("RGBA", (*self._colour.split(), self._cover)).convert("RGBa").reduce(self._oversize)
        )


def sheet(width: int, height: int) -> Image.Image:
    """A clear one."""
    return Image.new("RGBa", (width, height))


def lay(canvas: Canvas, image: Image.Image, corner: tuple[int, int]) -> None:
    canvas.paste(image, corner, image)


def stamp(canvas: Canvas, image: Image.Image, at: Point) -> None:
    """Lays a picture down by its centre."""
    width, height = image.size
    canvas.paste(image, (round(at[0] - width / 2), round(at[1] - height / 2)), image)


def trimmed(image: Image.Image) -> Image.Image:
    """Evenly, to keep the centre where it is."""
    left, top, right, bottom = image.getbbox() or (0, 0, *image.size)
    x, y = min(left, image.width - right), min(top, image.height - bottom)
    return image.crop((x, y, image.width - x, image.height - y))
