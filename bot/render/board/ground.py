"""The field: a table of desert with a sheer drop all round."""

import math
from functools import lru_cache
from itertools import pairwise
from random import Random

import shapely
from PIL import Image, ImageDraw

from bot.render.art import desert
from bot.render.art.tape import stripes
from bot.render.board.camera import Camera, bounds
from bot.render.canvas.cache import treasured
from bot.render.canvas.colours import EARTH, GOLD, INK, NIGHT, Colour, mix
from bot.render.canvas.palette import indexed
from rules.core.scene import Box, Point

_TAPE = 9
_CLIFFS = 4
"""Inches."""
_LARGEST = 4_000_000
"""Pixels."""


@lru_cache(maxsize=32)
def _rims(boards: tuple[Box, ...]) -> list[list[Point]]:
    field = shapely.union_all([shapely.box(*board) for board in boards]).simplify(0)
    return [[(x, y) for x, y in ring.coords] for ring in shapely.get_rings(shapely.get_parts(field))]


@lru_cache(maxsize=64)
def _crags(east: float, north: float, reach: float, shade: float) -> list[tuple[list[Point], Colour]]:
    """In inches, along an edge that runs from the origin."""
    rng, count = Random(f"{reach} {east} {north}"), math.ceil(math.hypot(east, north) / reach)
    crags = []
    for crag in range(count):
        x, y, size, twist = (
            east * crag / count,
            north * crag / count,
            reach * rng.uniform(0.8, 1.3),
            rng.random(),
        )
        turns = ((corner + twist) * math.tau / 5 for corner in range(5))
        outline = [(x + size * math.cos(turn), y + size * math.sin(turn)) for turn in turns]
        crags.append((outline, mix(EARTH, INK, shade + rng.choice((0, 0.1)))))
    return crags


def _cliffs(canvas: Image.Image, boards: tuple[Box, ...], camera: Camera) -> None:
    """Crags along the rim, darker as they fall away."""
    draw, scale = ImageDraw.Draw(canvas), camera.scale
    edges = [edge for rim in _rims(boards) for edge in pairwise(rim)]
    for reach, shade in ((2.6, 0.86), (1.6, 0.72), (0.95, 0.45), (0.55, 0.15)):
        slack = 3 * reach * scale
        for (x0, y0), (x1, y1) in edges:
            left, top = camera.spot((x0, y0))
            for outline, colour in _crags(x1 - x0, y1 - y0, reach, shade):
                x, y = left + outline[0][0] * scale, top - outline[0][1] * scale
                if -slack < x < camera.width + slack and -slack < y < camera.height + slack:
                    draw.polygon([(left + dx * scale, top - dy * scale) for dx, dy in outline], colour)


def sand(canvas: Image.Image, board: Box, camera: Camera) -> None:
    left, top, right, bottom = camera.frame(board)
    left, top, right, bottom = max(left, 0), max(top, 0), min(right, camera.width), min(bottom, camera.height)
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


def ground(boards: tuple[Box, ...], camera: Camera, seats: int) -> Image.Image:
    """Indexed for that many seats. Unless it is huge it is kept whole, since close-ups all differ."""
    whole = Camera.taking_in(bounds(boards), camera.scale, _CLIFFS * camera.scale + _TAPE)
    if whole.width * whole.height > _LARGEST:
        return _ground(boards, camera, seats)
    return _ground(boards, whole, seats).crop(whole.cut(camera))


@treasured
def _ground(boards: tuple[Box, ...], camera: Camera, seats: int) -> Image.Image:
    canvas = Image.new("RGB", (camera.width, camera.height), NIGHT)
    draw = ImageDraw.Draw(canvas, "RGBA")
    _cliffs(canvas, boards, camera)
    # Tape goes under the sand, so only its outer half shows and the sand ends exactly at the edge.
    for rim in _rims(boards):
        for (x0, y0), (x1, y1) in pairwise(rim):
            left, top, right, bottom = camera.frame((min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)))
            tape = stripes(GOLD, right - left + 2 * _TAPE, bottom - top + 2 * _TAPE)
            canvas.paste(tape, (left - _TAPE, top - _TAPE))
    for board in boards:
        sand(canvas, board, camera)
    for board in boards:
        draw.rectangle(camera.frame(board), outline=(*EARTH, 60))
    for rim in _rims(boards):
        draw.line([camera.spot(corner) for corner in rim], INK, 2)
    return indexed(canvas, seats)
