"""The field: a table of desert with a sheer drop all round."""

import math
from functools import lru_cache
from itertools import pairwise
from random import Random

import shapely
from PIL import Image, ImageDraw

from bot.render.art import desert
from bot.render.art.tape import stripes
from bot.render.board.camera import Camera
from bot.render.canvas.cache import bulky, cached
from bot.render.canvas.colours import EARTH, GOLD, INK, SAND, SAND_DARK, Colour, mix
from bot.render.canvas.palette import blank, index_of, indexed
from rules.core.board.scene import Box, Point

_TAPE = 9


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


def _cliffs(canvas: Image.Image, boards: tuple[Box, ...], camera: Camera, seats: int) -> None:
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
                    draw.polygon(
                        [(left + dx * scale, top - dy * scale) for dx, dy in outline], index_of(colour, seats)
                    )


def sand(canvas: Image.Image, board: Box, camera: Camera, seats: int) -> None:
    left, top, right, bottom = camera.frame(board)
    left, top, right, bottom = max(left, 0), max(top, 0), min(right, camera.width), min(bottom, camera.height)
    tile = desert.tile(camera.scale, seats)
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


@cached
def _tape(width: int, height: int, seats: int) -> Image.Image:
    return indexed(stripes(GOLD, width, height), seats)


@bulky
def ground(boards: tuple[Box, ...], camera: Camera, seats: int) -> Image.Image:
    """It is drawn already indexed for that many seats, which is quick enough for a camera that moves."""
    canvas = blank((camera.width, camera.height), seats)
    draw = ImageDraw.Draw(canvas)
    _cliffs(canvas, boards, camera, seats)
    # Tape goes under the sand, so only its outer half shows and the sand ends exactly at the edge.
    for rim in _rims(boards):
        for (x0, y0), (x1, y1) in pairwise(rim):
            left, top, right, bottom = camera.frame((min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)))
            canvas.paste(
                _tape(right - left + 2 * _TAPE, bottom - top + 2 * _TAPE, seats), (left - _TAPE, top - _TAPE)
            )
    for board in boards:
        sand(canvas, board, camera, seats)
    for board in boards:
        draw.rectangle(camera.frame(board), outline=index_of(mix(SAND, SAND_DARK, 0.75), seats))
    for rim in _rims(boards):
        draw.line([camera.spot(corner) for corner in rim], index_of(INK, seats), 2)
    return canvas
