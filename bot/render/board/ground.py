"""The field: a table of desert with a sheer drop all round.

The camera moves at every turn, so the ground is put together from repeating tiles that are indexed already.
"""

import math
from functools import lru_cache
from itertools import pairwise
from random import Random

import shapely
from PIL import Image, ImageDraw

from bot.render.art import desert
from bot.render.art.tape import stripes
from bot.render.board.camera import Camera
from bot.render.canvas.cache import treasured
from bot.render.canvas.collage import Frame
from bot.render.canvas.colours import EARTH, GOLD, INK, SAND, SAND_DARK, mix
from bot.render.canvas.palette import blank, index_of, indexed
from rules.core.board.scene import Box, Point

_TAPE = 9
_CRAGS = ((2.6, 0.86), (1.6, 0.72), (0.95, 0.45), (0.55, 0.15))
"""Each row's reach in inches, and its shade. They are darker as they fall away."""
_CLIFF_LENGTH, _CLIFF_DEPTH = 20, 3.4


@lru_cache(maxsize=32)
def _rims(boards: tuple[Box, ...]) -> list[list[Point]]:
    """Each runs clockwise, with the drop on its left."""
    field = shapely.union_all([shapely.box(*board) for board in boards]).normalize().simplify(0)
    return [[(x, y) for x, y in ring.coords] for ring in shapely.get_rings(shapely.get_parts(field))]


@treasured
def _cliff(quarters: int, scale: int, seats: int) -> Image.Image:
    """North of an edge that runs east, and then turned anticlockwise."""
    length, depth, rng = _CLIFF_LENGTH * scale, math.ceil(_CLIFF_DEPTH * scale), Random(quarters)
    image = blank((length, depth), seats)
    draw = ImageDraw.Draw(image)
    for reach, shade in _CRAGS:
        count = math.ceil(_CLIFF_LENGTH / reach)
        for crag in range(count):
            size, twist = reach * scale * rng.uniform(0.8, 1.3), rng.randrange(72)
            colour = index_of(mix(EARTH, INK, shade + rng.choice((0, 0.1))), seats)
            for wrap in (-1, 0, 1):
                draw.regular_polygon((length * (crag / count + wrap), depth, size), 5, twist, colour)
    return image.rotate(90 * quarters, expand=True)


@treasured
def _corner(scale: int, seats: int) -> Image.Image:
    depth = math.ceil(_CLIFF_DEPTH * scale)
    image = blank((2 * depth, 2 * depth), seats)
    for row, (reach, shade) in enumerate(_CRAGS):
        colour = index_of(mix(EARTH, INK, shade), seats)
        ImageDraw.Draw(image).regular_polygon((depth, depth, reach * scale), 7, 20 * row, colour)
    return image


@treasured
def _tape(seats: int) -> Image.Image:
    return indexed(stripes(GOLD, 416, 416), seats)


def _fill(canvas: Image.Image, frame: Frame, tile: Image.Image, origin: tuple[int, int]) -> None:
    """With copies of a tile, one of which starts at `origin`."""
    (width, height), left, top = tile.size, max(frame[0], 0), max(frame[1], 0)
    right, bottom = min(frame[2], canvas.width), min(frame[3], canvas.height)
    for x in range(left - (left - origin[0]) % width, right, width):
        for y in range(top - (top - origin[1]) % height, bottom, height):
            x0, y0, x1, y1 = max(x, left), max(y, top), min(x + width, right), min(y + height, bottom)
            if x0 < x1 and y0 < y1:
                canvas.paste(tile.crop((x0 - x, y0 - y, x1 - x, y1 - y)), (x0, y0))


def sand(canvas: Image.Image, board: Box, camera: Camera, seats: int) -> None:
    _fill(canvas, camera.frame(board), desert.tile(camera.scale, seats), (-camera.left, -camera.top))


def _beside(edge: Frame, quarters: int, depth: int) -> Frame:
    north, west, south, east = (depth * (quarters == side) for side in range(4))
    return edge[0] - west, edge[1] - north, edge[2] + east, edge[3] + south


def _edges(canvas: Image.Image, rim: list[Point], camera: Camera, seats: int) -> None:
    corner, edges = _corner(camera.scale, seats), []
    depth = corner.width // 2
    for (x0, y0), (x1, y1) in pairwise(rim):
        x, y = camera.spot((x0, y0))
        canvas.paste(corner, (round(x) - depth, round(y) - depth))
        edge = camera.frame((min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)))
        edges.append((edge, round(math.atan2(y1 - y0, x1 - x0) / (math.pi / 2)) % 4))
    # Cliffs overlap in an inside corner, where the nearer crags of both must end on top.
    for shown in (depth,) if len(edges) == 4 else (depth, depth * 2 // 3, depth // 3, depth // 6):
        for edge, quarters in edges:
            cliff, origin = _cliff(quarters, camera.scale, seats), _beside(edge, quarters, depth)[:2]
            _fill(canvas, _beside(edge, quarters, shown), cliff, origin)
    # Tape goes under the sand, so only its outer half shows and the sand ends exactly at the edge.
    for (left, top, right, bottom), _ in edges:
        frame = (left - _TAPE, top - _TAPE, right + _TAPE, bottom + _TAPE)
        _fill(canvas, frame, _tape(seats), (-camera.left, -camera.top))


def ground(boards: tuple[Box, ...], camera: Camera, seats: int) -> Image.Image:
    """Indexed for that many seats."""
    canvas = blank((camera.width, camera.height), seats)
    draw = ImageDraw.Draw(canvas)
    for rim in _rims(boards):
        _edges(canvas, rim, camera, seats)
    for board in boards:
        sand(canvas, board, camera, seats)
    for board in boards:
        draw.rectangle(camera.frame(board), outline=index_of(mix(SAND, SAND_DARK, 0.75), seats))
    for rim in _rims(boards):
        draw.line([camera.spot(corner) for corner in rim], index_of(INK, seats), 2)
    return canvas
