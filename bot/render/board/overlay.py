"""What is chalked over the field: the grid, paths, shots and marks."""

import math
from functools import partial

from PIL import Image, ImageDraw
from shapely import LineString

from bot.render.board.camera import Camera, bounds
from bot.render.board.placer import SOLID, Placer
from bot.render.canvas.cache import cached, fleeting, treasured
from bot.render.canvas.colours import (
    CREAM,
    DANGER,
    EARTH,
    FLAME,
    GOLD,
    INK,
    SAND_DARK,
    WHITE,
    Colour,
    mix,
    paint,
)
from bot.render.canvas.fonts import write
from bot.render.canvas.pen import Canvas, Pen, box, hull, lay, oval, placed, rod, sheet, stamp, star
from bot.render.canvas.strokes import dotted
from bot.render.canvas.turning import turnable
from rules.core.board.scene import Box, Mark, Trace


def _grid_gap(camera: Camera) -> int:
    return 5 if camera.scale >= 14 else 20


def draw_grid(canvas: Canvas, boards: tuple[Box, ...], camera: Camera) -> None:
    rules = sheet(*canvas.size)
    draw, gap = ImageDraw.Draw(rules), _grid_gap(camera)
    for west, south, east, north in boards:
        for x in range(math.ceil(west), math.ceil(east)):
            draw.line(
                (camera.spot((x, south)), camera.spot((x, north))),
                (0, 0, 0, 20 if x % gap else 110),
                1 if x % gap else 2,
            )
        for y in range(math.ceil(south), math.ceil(north)):
            draw.line(
                (camera.spot((west, y)), camera.spot((east, y))),
                (0, 0, 0, 20 if y % gap else 110),
                1 if y % gap else 2,
            )
    lay(canvas, rules, (0, 0))


def number_grid(canvas: Canvas, boards: tuple[Box, ...], placer: Placer) -> None:
    camera = placer.camera
    gap = _grid_gap(camera)
    west, south, east, north = field = bounds(boards)
    left, _, _, bottom = camera.frame(field)
    left, bottom = max(left - 4, 26), min(bottom + 4, camera.height - 20)
    numbers: list[tuple[int, float, float]] = [
        (x, camera.spot((x, 0))[0], bottom) for x in range(math.ceil(west / gap) * gap, int(east) + 1, gap)
    ]
    numbers += [
        (y, left, camera.spot((0, y))[1]) for y in range(int(south // gap + 1) * gap, int(north) + 1, gap)
    ]
    for number, across, down in numbers:
        if 20 <= across <= camera.width - 20 and 16 <= down <= camera.height - 16:
            write(canvas, (across, down), str(number), colour=WHITE, align="centre", halo=4)
            placer.avoid((across - 24, down - 18, across + 24, down + 18), SOLID)


@cached
@turnable
def _tread(colour: Colour) -> Image.Image:
    pen = Pen(26, 28, 2)
    for x in (-4.5, 4.5):
        for side in (-1, 1):
            pen.flat(rod(4, (x - 2, side * 11), (x + 1, side * 6.5)), mix(EARTH, INK, 0.3), 0.5)
    pen.flat(rod(5, (-9.5, 0), (9.5, 0)), colour)
    return pen.image()


@cached
def _chevron(size: int, degrees: int) -> Image.Image:
    pen = Pen(2.6, 2.6, size, line=0.1)
    shape = hull((-0.3, 0), (-0.8, 0.8), (0, 0.8), (0.7, 0))
    pen.inked(placed(shape, 0, 0, degrees), CREAM, SAND_DARK)
    return pen.image()


@cached
@turnable
def _tracer() -> Image.Image:
    pen = Pen(44, 12, 2, line=1.3)
    bolt = (oval(13, 0, 3.8) | hull((-18, 0), (13, 3))).convex_hull
    pen.inked(bolt, FLAME, mix(DANGER, INK, 0.4))
    pen.flat(bolt.buffer(-1.4), CREAM)
    return pen.image()


@cached
def _burst(size: int) -> Image.Image:
    pen = Pen(2.4, 2.4, size, line=0.07)
    pen.inked(star(0, 0, 1.1, 0.55, 9), DANGER)
    pen.flat(placed(star(0, 0, 0.8, 0.42, 9), 0, 0, 4), GOLD)
    pen.flat(star(0, 0, 0.42, 0.24, 7), WHITE)
    return pen.image()


def draw_trace(canvas: Canvas, trace: Trace, camera: Camera) -> None:
    points = [camera.spot(point) for point in trace.points]
    if len(points) < 2:
        return
    if trace.look == "tracks":
        dotted(canvas, points, 18, lambda degrees: _tread(-degrees, mix(paint(trace.seat), SAND_DARK, 0.17)))
    elif trace.look == "course":
        dotted(canvas, points, 2.4 * camera.scale, partial(_chevron, round(camera.scale * 0.6)))
    elif trace.look == "shot":
        dotted(canvas, points, 44, lambda degrees: _tracer(-degrees))
        # Short of the centre, where the target would hide it.
        hit = LineString(points).interpolate(-1.5 * camera.scale)
        stamp(canvas, _burst(20), (hit.x, hit.y))


@fleeting
@turnable
def _ghost(length: int, width: int, colour: Colour) -> Image.Image:
    pen = Pen(length + 26, width + 10, 2, line=2, oversize=1)
    base, nose = oval(0, 0, length / 2, width / 2), length / 2
    pen.flat(base.buffer(1), mix(colour, INK, 0.6))
    pen.flat(base.buffer(-0.8), WHITE)
    pen.flat(base.buffer(-4), WHITE, 0.25)
    pen.inked(hull((nose - 13, 0), (nose - 19, 14), (nose + 9, 0)), colour)
    return pen.image()


@cached
def _sights(reach: int) -> Image.Image:
    pen = Pen(2 * reach + 32, 2 * reach + 32)
    for grow, colour in ((2, WHITE), (0, DANGER)):
        pen.flat(oval(0, 0, reach + 2.5 + grow) - oval(0, 0, reach - 2.5 - grow), colour)
        for degrees in range(0, 360, 90):
            pen.flat(placed(rod(6 + 2 * grow, (reach - 10, 0), (reach + 10, 0)), 0, 0, degrees), colour)
    return pen.image()


@treasured
def _step(reach: int, wanted: bool) -> Image.Image:
    pen = Pen(2 * reach + 8, 2 * reach + 8, line=1)
    pen.flat(oval(0, 0, reach), CREAM, 0.4 if wanted else 0.2)
    for degrees in range(0, 360, 15):
        dash = placed(box(reach - 5, -reach * 0.08, reach, reach * 0.08), 0, 0, degrees)
        pen.inked(dash, GOLD if wanted else CREAM, INK if wanted else SAND_DARK)
    return pen.image()


@cached
def _loot() -> Image.Image:
    pen = Pen(64, 64, line=2)
    pen.flat(star(0, 0, 31, 20, 12), CREAM, 0.8)
    pen.inked(oval(0, 0, 19), GOLD)
    pen.flat(star(0, 1, 15, 6.5, 5), INK)
    return pen.image()


@fleeting
@turnable
def halo(length: int, width: int) -> Image.Image:
    """Picks out the vehicle whose turn it is."""
    pen = Pen(length + 42, width + 42, 2, oversize=1)
    for grow, colour, opacity in ((19, CREAM, 0.3), (15, CREAM, 0.55), (11, GOLD, 1), (7, WHITE, 1)):
        pen.flat(oval(0, 0, length / 2 + grow, width / 2 + grow), colour, opacity)
    return pen.image()


def draw_mark(canvas: Canvas, mark: Mark, camera: Camera) -> None:
    length, width = round(mark.length * camera.scale), round(mark.width * camera.scale)
    if mark.look == "ghost":
        image = _ghost(round(mark.at[2]) % 360, max(length, 20), max(width, 20), paint(mark.seat))
    elif mark.look == "step":
        image = _step(max(length, 30), bool(mark.wanted_by))
    elif mark.look == "objective":
        image = _loot()
    elif mark.look == "sights":
        image = _sights(max(length // 2, 34))
    else:
        image = _burst(21)
    stamp(canvas, image, camera.spot(mark.at))
