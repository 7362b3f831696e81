"""Where moving ground will carry a thing, and the warning on whatever is in its way."""

import math

from PIL import Image
from shapely import LineString
from shapely.ops import substring

from bot.render.board.camera import Camera
from bot.render.canvas.cache import treasured
from bot.render.canvas.colours import CREAM, DANGER, EARTH, INK, mix
from bot.render.canvas.pen import Canvas, Pen, box, oval, placed, rod, stamp, star
from bot.render.canvas.strokes import dotted
from rules.core.board.scene import Piece, Prop


@treasured
def _outline(length: int, width: int, heading: int, rounded: bool) -> Image.Image:
    shape = (
        oval(0, 0, length / 2, width / 2) if rounded else box(-length / 2, -width / 2, length / 2, width / 2)
    )
    shape = placed(shape, 0, 0, -heading)
    _, _, x, y = shape.bounds
    pen, rim = Pen(2 * x + 8, 2 * y + 8), LineString(shape.boundary.coords)
    pen.flat(shape, EARTH, 0.45)
    dashes = max(4, round(rim.length / 17))
    for dash in range(dashes):
        pen.flat(
            substring(rim, dash / dashes, (dash + 0.55) / dashes, normalized=True).buffer(2, quad_segs=2),
            CREAM,
        )
    return pen.image()


@treasured
def _arrow(degrees: int) -> Image.Image:
    pen = Pen(24, 24)
    pen.flat(placed(rod(3.5, (-3, -7), (4, 0), (-3, 7)), 0, 0, degrees), mix(EARTH, INK, 0.15))
    return pen.image()


def draw_drift(canvas: Canvas, thing: Piece | Prop, camera: Camera) -> None:
    if not thing.drift or not any(thing.drift):
        return
    (x, y, heading), (east, north) = thing.at, thing.drift
    length, width = (max(8, round(side * camera.scale)) for side in (thing.length, thing.width))
    rounded = isinstance(thing, Piece)
    image = _outline(length, width, 0 if rounded and length == width else round(heading) % 180, rounded)
    stamp(canvas, image, camera.spot((x + east, y + north)))
    far = math.hypot(east, north)
    clear = ((abs(east) * image.width + abs(north) * image.height) / far / 2 + 4) / camera.scale / far
    if clear < 0.5:
        dotted(canvas, [camera.spot((x + east * k, y + north * k)) for k in (clear, 1 - clear)], 26, _arrow)


@treasured
def alarm(reach: int) -> Image.Image:
    """A jagged ring to go under a piece."""
    pen = Pen(2 * reach + 44, 2 * reach + 44, line=4)
    pen.inked(star(0, 0, reach + 15, reach + 2, 14), CREAM, DANGER)
    return pen.image()
