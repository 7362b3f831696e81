"""The field: a table of desert with a sheer drop all round."""

import math
from functools import lru_cache
from itertools import pairwise
from random import Random

import numpy as np
import shapely
from PIL import Image, ImageDraw

from bot.render import desert
from bot.render.cache import cached
from bot.render.camera import WIDTH, Camera
from bot.render.colours import EARTH, GOLD, INK, Colour, mix
from rules.core.scene import Box, Point

_TAPE = 9


@lru_cache(maxsize=32)
def _rims(boards: tuple[Box, ...]) -> list[list[Point]]:
    field = shapely.union_all([shapely.box(*board) for board in boards]).simplify(0)
    return [[(x, y) for x, y in ring.coords] for ring in shapely.get_rings(shapely.get_parts(field))]


def _cliffs(draw: ImageDraw.ImageDraw, boards: tuple[Box, ...], camera: Camera) -> None:
    """Crags along the rim, darker as they fall away."""
    edges = [edge for rim in _rims(boards) for edge in pairwise(rim)]
    for reach, shade in ((2.6, 0.86), (1.6, 0.72), (0.95, 0.45), (0.55, 0.15)):
        for (x0, y0), (x1, y1) in edges:
            rng, crags = Random(f"{reach} {x0} {y0}"), math.ceil(math.dist((x0, y0), (x1, y1)) / reach)
            for crag in range(crags):
                x, y = camera.spot((x0 + (x1 - x0) * crag / crags, y0 + (y1 - y0) * crag / crags))
                size, colour = (
                    reach * camera.scale * rng.uniform(0.8, 1.3),
                    mix(EARTH, INK, shade + rng.choice((0, 0.1))),
                )
                draw.regular_polygon((x, y, size), 5, rng.randrange(72), colour)


@cached(megabytes=1)
def stripes(colour: Colour, width: int, height: int) -> Image.Image:
    """Hazard tape."""
    slant = np.add.outer(np.arange(height), np.arange(width)) % 32
    cover = np.clip((np.abs(slant - 16) - 7) / 2, 0, 1) * 255
    tape = Image.new("RGB", (width, height), colour)
    tape.paste(INK, mask=Image.fromarray(cover.astype(np.uint8)))
    return tape


def _sand(canvas: Image.Image, board: Box, camera: Camera) -> None:
    left, top, right, bottom = camera.frame(board)
    left, top, right, bottom = max(left, 0), max(top, 0), min(right, WIDTH), min(bottom, camera.height)
    tile = desert.tile(camera.scale)
    for x in range(left - (left + camera.left) % tile.width, right, tile.width):
        for y in range(top - (top + camera.top) % tile.height, bottom, tile.height):
            x0, y0, x1, y1 = (
                max(x, left),
                max(y, top),
                min(x + tile.width, right),
                min(y + tile.height, bottom),
            )
            if x0 < x1 and y0 < y1:
                canvas.paste(tile.crop((x0 - x, y0 - y, x1 - x, y1 - y)), (x0, y0))


@cached(megabytes=9)
def ground(boards: tuple[Box, ...], camera: Camera) -> Image.Image:
    canvas = Image.new("RGB", (WIDTH, camera.height), INK)
    draw = ImageDraw.Draw(canvas, "RGBA")
    _cliffs(draw, boards, camera)
    # Tape goes under the sand, so only its outer half shows and the sand ends exactly at the edge.
    for rim in _rims(boards):
        for (x0, y0), (x1, y1) in pairwise(rim):
            left, top, right, bottom = camera.frame((min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)))
            tape = stripes(GOLD, right - left + 2 * _TAPE, bottom - top + 2 * _TAPE)
            canvas.paste(tape, (left - _TAPE, top - _TAPE))
    for board in boards:
        _sand(canvas, board, camera)
    for board in boards:
        draw.rectangle(camera.frame(board), outline=(*EARTH, 60))
    for rim in _rims(boards):
        draw.line([camera.spot(corner) for corner in rim], INK, 2)
    return canvas
