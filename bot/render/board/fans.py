"""Arcs of fire and how far vehicles can drive, with a key to them."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

import numpy as np
import shapely
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from bot.render.art.icons import lay_out, plate
from bot.render.board.camera import Camera
from bot.render.canvas.cache import cached
from bot.render.canvas.collage import Frame, bands
from bot.render.canvas.colours import CREAM, DANGER, INK, NIGHT, SAND, WHITE, Colour, mix
from bot.render.canvas.fonts import LABEL, lettering
from bot.render.canvas.palette import FIRE_TINT
from bot.render.canvas.pen import Canvas, Shape, lay
from rules.core.board.scene import Box, Fan

_WORDS = {"guns": "line of fire", "unmoved": "yet to move", "reach": "can drive"}
_RIM = mix(DANGER, INK, 0.45)
_SWATCH = 44
_HATCH = np.array([1, 2, 2, 2, 2, 1] + [0] * 24, np.uint8)


def _sector(fan: Fan, camera: Camera) -> Shape:
    (x, y), reach, steps = camera.spot(fan.at), fan.radius * camera.scale, max(2, math.ceil(fan.spread / 4))
    turns = (math.radians(fan.at[2] + fan.spread * (step / steps - 0.5)) for step in range(steps + 1))
    arc = [(x + reach * math.cos(turn), y - reach * math.sin(turn)) for turn in turns]
    return shapely.Polygon(arc[:-1] if fan.spread >= 360 else [(x, y), *arc]).buffer(0)


def _rings(shape: Shape) -> Iterator[tuple[NDArray[np.float64], bool]]:
    """Each with whether it is filled. An island comes after the lake that it lies in."""
    polygons = [
        part for part in shapely.get_parts(shape) if isinstance(part, shapely.Polygon) and not part.is_empty
    ]
    for polygon in sorted(polygons, key=lambda polygon: -polygon.envelope.area):
        yield shapely.get_coordinates(polygon.exterior), True
        yield from ((shapely.get_coordinates(hole), False) for hole in polygon.interiors)


class _Coat:
    """One paint over one shape. Each pixel takes it at one of a few strengths, of which the first is none."""

    def __init__(self, colour: Colour, shape: Shape, opacities: Sequence[float], zoom: int = 1) -> None:
        self.colour, self.opacities, self._zoom = colour, opacities, zoom
        self._rings = [((ring * zoom).astype(int), filled) for ring, filled in _rings(shape)]

    def strengths(self, frame: Frame) -> NDArray[np.uint8]:
        left, top, right, bottom = (edge * self._zoom for edge in frame)
        mask = Image.new("L", (right - left, bottom - top))
        draw = ImageDraw.Draw(mask)
        for ring, filled in self._rings:
            draw.polygon((ring - (left, top)).ravel().tolist(), int(filled))
        return np.asarray(mask)


class _Tint(_Coat):
    def __init__(self, colour: Colour, shape: Shape, opacity: float) -> None:
        super().__init__(colour, shape, (0, opacity))


class _Hatching(_Coat):
    def __init__(self, colour: Colour, shape: Shape) -> None:
        super().__init__(colour, shape, (0, 90 / 255, 190 / 255))

    def strengths(self, frame: Frame) -> NDArray[np.uint8]:
        left, top, right, bottom = frame
        stripes = _HATCH[np.arange(left + top, right + bottom - 1) % len(_HATCH)]
        return super().strengths(frame) * sliding_window_view(stripes, right - left)


class _Outline(_Coat):
    """Drawn at twice the size, so a pixel's strength is how many of its quarters are covered."""

    def __init__(self, colour: Colour, shapes: Iterable[Shape], width: float) -> None:
        rims = shapely.union_all([shape.boundary.buffer(width / 2, 2) for shape in shapes])
        super().__init__(colour, rims, (0, 0.25, 0.5, 0.75, 1), zoom=2)

    def strengths(self, frame: Frame) -> NDArray[np.uint8]:
        quarters = super().strengths(frame)
        halves = quarters[::2] + quarters[1::2]
        return halves[:, ::2] + halves[:, 1::2]


def _coats(look: str, shapes: Sequence[Shape]) -> list[_Coat]:
    """Each shape is one vehicle's."""
    whole = shapely.union_all(shapes)
    if look == "guns":
        crossfire = shapely.union_all([a & b for a, b in combinations(shapes, 2)])
        return [_Tint(DANGER, whole, FIRE_TINT), _Tint(DANGER, crossfire, 0.26), _Outline(_RIM, shapes, 4)]
    if look == "unmoved":
        return [_Hatching(_RIM, whole), _Outline(_RIM, [whole], 2)]
    return [_Tint(WHITE, whole, 0.3), _Outline(INK, [whole], 10), _Outline(WHITE, [whole], 6)]


def _paint(canvas: Canvas, coats: Sequence[_Coat], frame: Frame) -> None:
    """Every mix of the coats is blended once and then looked up, which is far quicker than blending each pixel."""
    mixes = np.zeros((1, 4))
    for coat in coats:
        opacities = np.multiply(coat.opacities, 255).round()[:, None] / 255
        mixes = (mixes[:, None] * (1 - opacities) + opacities * (*coat.colour, 255)).round().reshape(-1, 4)
    pixels = mixes.astype(np.uint8).view(np.uint32)
    for band in bands(frame):
        left, top, right, bottom = band
        numbers = np.zeros((bottom - top, right - left), np.uint16)
        for coat in coats:
            numbers *= len(coat.opacities)
            numbers += coat.strengths(band)
        if painted := np.flatnonzero(numbers.any(axis=0)).tolist():
            part = pixels.take(numbers[:, painted[0] : painted[-1] + 1])
            lay(canvas, Image.frombytes("RGBa", part.shape[::-1], part.data), (left + painted[0], top))


def draw_fans(canvas: Canvas, fans: tuple[Fan, ...], boards: tuple[Box, ...], camera: Camera) -> None:
    """Ground is darker where two vehicles' guns bear on it."""
    field, coats = shapely.union_all([shapely.box(*camera.frame(board)) for board in boards]), []
    for look in reversed(_WORDS):
        vehicles: dict[tuple[float, float], list[Shape]] = {}
        for fan in fans:
            if fan.look == look and fan.radius > 0:
                vehicles.setdefault(fan.at[:2], []).append(_sector(fan, camera))
        shapes = [(shapely.union_all(sectors) & field).buffer(0) for sectors in vehicles.values()]
        if shapes := [shape for shape in shapes if not shape.is_empty]:
            coats += _coats(look, shapes)
    _paint(canvas, coats, (0, 0, *canvas.size))


@cached
def fans_key(looks: frozenset[str]) -> Image.Image:
    row = []
    for look in filter(looks.__contains__, _WORDS):
        swatch = Image.new("RGBa", (_SWATCH, _SWATCH - 8), SAND)
        _paint(swatch, _coats(look, [shapely.box(2, 2, _SWATCH - 2, _SWATCH - 10)]), (0, 0, *swatch.size))
        row += [swatch, lettering(_WORDS[look], LABEL - 2, CREAM)]
    image = plate(sum(each.width + 6 for each in row) + 10, 50, NIGHT).copy()
    lay_out(image, 10, 25, row, 6)
    return image
