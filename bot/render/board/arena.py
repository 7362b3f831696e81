"""The ground of a circuit or a road. It is slow to draw and never changes, so it is kept whole."""

from itertools import pairwise
from random import Random

from PIL import Image

from bot.render.board import circuit, road
from bot.render.board.camera import BORDER, CRAWLING, Camera
from bot.render.board.ground import sand
from bot.render.canvas.cache import bulky, cached
from bot.render.canvas.collage import Ground
from bot.render.canvas.colours import EARTH, INK, IRON, RUST, STEEL, mix
from bot.render.canvas.palette import indexed
from bot.render.canvas.pen import Pen, box, oval, placed, stamp
from bot.render.canvas.strokes import paces
from rules.core.board.scene import Box, Circuit

_PANEL = 32


@cached
def _fence_panel(kind: int, degrees: int) -> Image.Image:
    pen, rng = Pen(48, 48, line=1.2), Random(kind)
    lean = degrees + rng.uniform(-5, 5)
    pen.inked(placed(box(-17, -5, 17, 5), 0, 0, lean), (RUST, IRON, mix(RUST, INK, 0.3), STEEL)[kind % 4])
    for ridge in range(-12, 16, 6):
        pen.glaze(placed(box(ridge, -5, ridge + 2, 5), 0, 0, lean), INK, 0.35)
    pen.inked(placed(oval(-16, 0, 5), 0, 0, degrees), IRON)
    return pen.image()


def _fence(canvas: Image.Image, frame: Box) -> None:
    left, top, right, bottom = frame[0] - 6, frame[1] - 6, frame[2] + 6, frame[3] + 6
    corners, rng = ((left, top), (right, top), (right, bottom), (left, bottom), (left, top)), Random(3)
    for side in pairwise(corners):
        for at, degrees in paces(side, _PANEL):
            stamp(canvas, _fence_panel(rng.randrange(7), degrees), at)


def _whole_camera(field: Box, scale: int) -> Camera:
    west, south, east, north = (round(edge * scale) for edge in field)
    return Camera(scale, west - BORDER, -north - BORDER, north - south + 2 * BORDER, east - west + 2 * BORDER)


@bulky
def _whole(field: Box, track: Circuit | None, scale: int, seats: int) -> Image.Image:
    """In the palette's colours, at a quarter of the memory."""
    camera = _whole_camera(field, scale)
    frame = camera.frame(field)
    canvas, (left, top, right, bottom) = Image.new("RGB", (camera.width, camera.height)), frame
    beyond = [(0, 0, camera.width, top), (0, bottom, camera.width, camera.height)]
    sand(canvas, camera.view, camera, seats)
    if track:
        circuit.draw(canvas, track, field, camera)
        beyond += [(0, top, left, bottom), (right, top, camera.width, bottom)]
    else:
        road.draw(canvas, field, camera)
        frame = (-_PANEL, top, camera.width + _PANEL, bottom)
    for strip in beyond:
        canvas.paste(mix(EARTH, INK, 0.8), strip)
    _fence(canvas, frame)
    return indexed(canvas, seats)


def arena(field: Box, track: Circuit | None, camera: Camera, seats: int) -> Ground:
    """A road, if there is no circuit."""
    if camera.scale == CRAWLING:
        width, height = camera.width // 2, camera.height // 2
        half = Camera(camera.scale // 2, camera.left // 2, camera.top // 2, height, width)
        seen = arena(field, track, half, seats)((0, 0, width, height))
        return seen.resize((camera.width, camera.height), Image.Resampling.NEAREST).crop
    whole, seen_by = _whole(field, track, camera.scale, seats), _whole_camera(field, camera.scale)
    x, y = camera.left - seen_by.left, camera.top - seen_by.top
    return lambda frame: whole.crop((frame[0] + x, frame[1] + y, frame[2] + x, frame[3] + y))
