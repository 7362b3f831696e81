"""Patches of ground. Deployment zones, hazards and the board that is about to fall are tints."""

import math
from functools import partial

import numpy as np
from PIL import Image, ImageDraw

from bot.render.art import trackside
from bot.render.art.tape import stripes
from bot.render.art.trackside import SPILL
from bot.render.board.camera import Camera
from bot.render.canvas.cache import cached, treasured
from bot.render.canvas.collage import Frame
from bot.render.canvas.colours import CREAM, DANGER, INK, RUST, Colour, mix, paint
from bot.render.canvas.palette import ZONE_TINT
from bot.render.canvas.pen import Canvas, Pen, box, hull, lay, placed, rod, stamp
from bot.render.canvas.strokes import dotted
from rules.core.board.scene import Area

_VAST = 1_500_000
"""Pixels. A smaller area is drawn whole, so that it can be kept while the camera moves."""


def _frame(area: Area, camera: Camera) -> Frame:
    """A vast area is cut off a little beyond the picture."""
    left, top, right, bottom = frame = camera.frame(area.box)
    if (right - left) * (bottom - top) <= _VAST:
        return frame
    slack = 4 * SPILL + min(round(area.rounding * camera.scale), camera.height)
    return (
        max(left, -slack),
        max(top, -slack),
        min(right, camera.width + slack),
        min(bottom, camera.height + slack),
    )


def draw_area(canvas: Canvas, area: Area, camera: Camera, *, shaded: bool) -> None:
    """In a picture that is `shaded` with arcs, only they are red."""
    tint = 0 if shaded and area.look == "doomed" else ZONE_TINT
    colour = {"hazard": RUST, "doomed": DANGER}.get(area.look, paint(area.seat))
    left, top, right, bottom = _frame(area, camera)
    if right - left <= 4 or bottom - top <= 4:
        return
    if area.look == "goal":
        # It can be a whole board, which a tint would only dull.
        for y in (top, bottom):
            lay(canvas, _chequers(right - left, 2 * SPILL), (left, y - SPILL))
        for x in (left, right):
            lay(canvas, _chequers(2 * SPILL, bottom - top), (x - SPILL, top))
    else:
        width, height = right - left, bottom - top
        if area.look in trackside.DRAWINGS:
            image = trackside.fixture(
                area.look, width, height, camera.scale, colour, round(area.heading / 90) % 4
            )
        else:
            image = _area(area.look, colour, tint, width, height, area.rounding, camera.scale)
        lay(canvas, image, (left - SPILL, top - SPILL))


@treasured
def _area(
    look: str, colour: Colour, tint: float, width: int, height: int, rounding: float, scale: int
) -> Image.Image:
    left, top, right, bottom = frame = (SPILL, SPILL, SPILL + width - 1, SPILL + height - 1)
    image = Image.new("RGBA", (width + 2 * SPILL, height + 2 * SPILL))
    ImageDraw.Draw(image).rounded_rectangle(frame, rounding * scale, (*colour, round(255 * tint)))
    image = image.convert("RGBa")
    if look == "doomed":
        for x in (left, right):
            image.paste(stripes(DANGER, 14, height).convert("RGBA"), (x - 7, top))
        gap = 4 * scale
        for row, y in enumerate(range(top + gap // 2, bottom - gap // 4, gap)):
            for x in range(left + gap // 2 + row % 2 * gap // 2, right - gap // 4, gap):
                stamp(image, _fissure(scale, (x + 2 * y) * 37 % 6 * 30), (x, y))
    else:
        rim = box(*frame, rounding * scale).normalize().boundary
        dot = _tooth if look == "hazard" else partial(_dash, colour)
        dotted(image, [(x, y) for x, y in rim.coords], rim.length / math.ceil(rim.length / 20), dot)
    return image


@cached
def _chequers(width: int, height: int) -> Image.Image:
    dark = np.add.outer(np.arange(height) // SPILL, np.arange(width) // SPILL) % 2
    return Image.fromarray(np.array([(*CREAM, 255), (*INK, 255)], np.uint8)[dark]).convert("RGBa")


@treasured
def _fissure(scale: int, degrees: int) -> Image.Image:
    pen = Pen(4, 4, scale)
    crack = rod(0.11, (-1.6, 0.2), (-0.8, -0.2), (-0.2, 0.25), (0.6, -0.25), (1.6, 0.1))
    pen.flat(
        placed(crack | rod(0.08, (-0.2, 0.25), (0, 0.8), (0.6, 1.1)), 0, 0, degrees),
        mix(DANGER, INK, 0.6),
        0.6,
    )
    return pen.image()


@treasured
def _dash(colour: Colour, degrees: int) -> Image.Image:
    pen = Pen(22, 22, line=1.2)
    pen.inked(placed(rod(4, (-5, 0), (5, 0)), 0, 0, degrees), colour, mix(colour, INK, 0.7))
    return pen.image()


@treasured
def _tooth(degrees: int) -> Image.Image:
    """Points into the hazard, which bites."""
    pen = Pen(22, 22)
    pen.flat(placed(hull((-1, 7), (10, 0)), 0, 0, degrees - 90), RUST, 0.8)
    return pen.image()
