"""Routes that may be driven. Those that share a picture differ in lightness and pattern, and not by hue alone."""

from dataclasses import dataclass
from functools import partial

from PIL import Image

from bot.render.board.camera import Camera
from bot.render.canvas.cache import cached, fleeting, treasured
from bot.render.canvas.colours import DANGER, GOLD, INK, WHITE, Colour, legible_on
from bot.render.canvas.fonts import write
from bot.render.canvas.pen import Canvas, Pen, box, hull, oval, rod, sheet, stamp
from bot.render.canvas.strokes import dotted
from bot.render.canvas.turning import turnable
from rules.core.board.scene import Mark, Trace


@dataclass(frozen=True)
class _Stroke:
    colour: Colour
    edge: Colour
    width: float
    dash: float
    gap: float
    """From one dash's start to the next's. Where dashes overlap, the line is whole."""


_STROKES = (
    _Stroke(WHITE, INK, 12, 12, 11),
    _Stroke(INK, WHITE, 18, 12, 11),
    _Stroke(GOLD, INK, 10, 20, 44),
    _Stroke(INK, WHITE, 15, 0.1, 28),
)
_LEAD = _Stroke(INK, WHITE, 5, 10, 9)
_STACKING = (1, 0, 2, 3)
"""The widest goes first and the broken ones last, so that all show where they run together."""


def _number(label: str) -> int:
    return (int(label) - 1) % len(_STROKES) if label.isdecimal() else 0


@cached
@turnable
def _dash(length: float, width: float, colour: Colour) -> Image.Image:
    pen = Pen(length + width + 2, width + 2, 2)
    pen.flat(rod(width, (-length / 2, 0), (length / 2, 0)), colour)
    return pen.image()


def _dash_along(length: float, width: float, colour: Colour, degrees: int) -> Image.Image:
    return _dash(-degrees % 180, length, width, colour)


def draw_routes(canvas: Canvas, traces: tuple[Trace, ...], camera: Camera) -> None:
    routes = [trace for trace in traces if trace.look in ("lead", "plan", "fatal")]
    for trace in sorted(
        routes, key=lambda trace: (trace.look != "lead", _STACKING.index(_number(trace.label)))
    ):
        stroke = _LEAD if trace.look == "lead" else _STROKES[_number(trace.label)]
        colour, edge = stroke.colour, stroke.edge
        if trace.look == "fatal":
            colour, edge = (INK, DANGER) if colour == INK else (DANGER, INK)
        points = [camera.spot(point) for point in trace.points]
        for paint, width in ((edge, stroke.width + (3 if stroke is _LEAD else 7)), (colour, stroke.width)):
            dotted(canvas, points, stroke.gap, partial(_dash_along, stroke.dash, width, paint))
        if stroke is _LEAD and points:
            stamp(canvas, _lead_end(), points[-1])


@cached
def _lead_end() -> Image.Image:
    pen = Pen(26, 26, line=3.5)
    pen.inked(oval(0, 0, 7), WHITE)
    return pen.image()


@fleeting
@turnable
def _end(length: int, width: int, number: int) -> Image.Image:
    stroke, pen = _STROKES[number], Pen(length + 10, width + 10, 2, oversize=1)
    base = oval(0, 0, length / 2, width / 2)
    pen.flat(base.buffer(1.5), stroke.edge)
    pen.flat(base, stroke.colour)
    pen.flat(base.buffer(-5), WHITE, 0.2)
    return pen.image()


def draw_end(canvas: Canvas, mark: Mark, camera: Camera) -> None:
    """The outline of the base where a numbered route ends. To five degrees, so that they can be kept."""
    length, width = (max(20, round(side * camera.scale)) for side in (mark.length, mark.width))
    stamp(
        canvas,
        _end(round(mark.at[2] / 5) * 5 % 180, length, width, _number(mark.label)),
        camera.spot(mark.at),
    )


@cached
@turnable
def _pointer(number: int) -> Image.Image:
    stroke, pen = _STROKES[number], Pen(108, 56, 2, line=3)
    pen.inked(hull((12, 22), (47, 0)), stroke.colour, stroke.edge)
    return pen.image()


@treasured
def _number_plate(label: str) -> Image.Image:
    number = _number(label)
    stroke, pen = _STROKES[number], Pen(62, 62, line=3)
    pen.inked(box(-24, -24, 24, 24, 8) if number > 1 else oval(0, 0, 27), stroke.colour, stroke.edge)
    image = pen.image()
    write(
        image,
        (31, 31),
        label,
        50 if len(label) < 2 else 40,
        legible_on(stroke.colour),
        room=50,
        align="centre",
    )
    return image


@fleeting
def number_tag(label: str, heading: int) -> Image.Image:
    """It is painted like its route, and points the way that its base would."""
    image = sheet(108, 108)
    for part in (_pointer(heading, _number(label)), _number_plate(label)):
        stamp(image, part, (54, 54))
    return image.crop(image.getbbox())
