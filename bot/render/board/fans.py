"""Arcs of fire and how far vehicles can drive, with a key to them."""

import math
from collections.abc import Iterable, Sequence
from itertools import combinations

import numpy as np
import shapely
from PIL import Image, ImageChops, ImageDraw

from bot.render.art.icons import lay_out, plate
from bot.render.board.camera import Camera
from bot.render.canvas.cache import cached, treasured
from bot.render.canvas.colours import CREAM, DANGER, INK, NIGHT, SAND, WHITE, Colour, mix
from bot.render.canvas.fonts import LABEL, lettering
from bot.render.canvas.palette import FIRE_TINT
from bot.render.canvas.pen import Canvas, Shape, lay, sheet
from rules.core.board.scene import Box, Fan

_WORDS = {"guns": "line of fire", "unmoved": "yet to move", "reach": "can drive"}
_RIM = mix(DANGER, INK, 0.45)
_SWATCH = 44


def _sector(fan: Fan, camera: Camera) -> Shape:
    (x, y), reach, steps = camera.spot(fan.at), fan.radius * camera.scale, max(2, math.ceil(fan.spread / 4))
    turns = (math.radians(fan.at[2] + fan.spread * (step / steps - 0.5)) for step in range(steps + 1))
    arc = [(x + reach * math.cos(turn), y - reach * math.sin(turn)) for turn in turns]
    return shapely.Polygon(arc[:-1] if fan.spread >= 360 else [(x, y), *arc]).buffer(0)


def _mask(size: tuple[int, int], shape: Shape, opacity: float = 1, zoom: int = 1) -> Image.Image:
    mask = Image.new("L", (size[0] * zoom, size[1] * zoom))
    draw = ImageDraw.Draw(mask)
    polygons = [
        part for part in shapely.get_parts(shape) if isinstance(part, shapely.Polygon) and not part.is_empty
    ]
    # An island comes after the lake that it lies in.
    for polygon in sorted(polygons, key=lambda polygon: -polygon.envelope.area):
        for ring, share in ((polygon.exterior, opacity), *((hole, 0) for hole in polygon.interiors)):
            draw.polygon((shapely.get_coordinates(ring) * zoom).ravel().tolist(), round(255 * share))
    return mask.reduce(zoom)


@treasured
def _hatching(size: tuple[int, int]) -> Image.Image:
    slant = np.add.outer(np.arange(size[1], dtype=np.int16), np.arange(size[0], dtype=np.int16)) % 30
    return Image.fromarray(np.array([90, 190, 190, 190, 190, 90] + [0] * 24, np.uint8)[slant])


def _shade(image: Image.Image, look: str, shapes: Sequence[Shape]) -> None:
    """Each shape is one vehicle's."""

    def paint(colour: Colour, mask: Image.Image) -> None:
        if box := mask.getbbox():
            part = mask.crop(box)
            image.paste(Image.new("RGBa", part.size, colour), box, part)

    def outline(rims: Iterable[Shape], colour: Colour, width: float) -> None:
        paint(
            colour,
            _mask(image.size, shapely.union_all([rim.boundary.buffer(width / 2, 2) for rim in rims]), zoom=2),
        )

    whole = shapely.union_all(shapes)
    if look == "guns":
        paint(DANGER, _mask(image.size, whole, FIRE_TINT))
        paint(DANGER, _mask(image.size, shapely.union_all([a & b for a, b in combinations(shapes, 2)]), 0.26))
        outline(shapes, _RIM, 4)
    elif look == "unmoved":
        paint(_RIM, ImageChops.multiply(_mask(image.size, whole), _hatching(image.size)))
        outline([whole], _RIM, 2)
    else:
        paint(WHITE, _mask(image.size, whole, 0.3))
        outline([whole], INK, 10)
        outline([whole], WHITE, 6)


def draw_fans(canvas: Canvas, fans: tuple[Fan, ...], boards: tuple[Box, ...], camera: Camera) -> None:
    """Ground is darker where two vehicles' guns bear on it."""
    image, field = (
        sheet(*canvas.size),
        shapely.union_all([shapely.box(*camera.frame(board)) for board in boards]),
    )
    for look in reversed(_WORDS):
        vehicles: dict[tuple[float, float], list[Shape]] = {}
        for fan in fans:
            if fan.look == look and fan.radius > 0:
                vehicles.setdefault(fan.at[:2], []).append(_sector(fan, camera))
        shapes = [(shapely.union_all(sectors) & field).buffer(0) for sectors in vehicles.values()]
        if shapes := [shape for shape in shapes if not shape.is_empty]:
            _shade(image, look, shapes)
    lay(canvas, image, (0, 0))


@cached
def fans_key(looks: frozenset[str]) -> Image.Image:
    row = []
    for look in filter(looks.__contains__, _WORDS):
        swatch = Image.new("RGBa", (_SWATCH, _SWATCH - 8), SAND)
        _shade(swatch, look, [shapely.box(2, 2, _SWATCH - 2, _SWATCH - 10)])
        row += [swatch, lettering(_WORDS[look], LABEL - 2, CREAM)]
    image = plate(sum(each.width + 6 for each in row) + 10, 50, NIGHT).copy()
    lay_out(image, 10, 25, row, 6)
    return image
