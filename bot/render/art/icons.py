"""Seat badges, small signs, plates and health bars."""

from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw
from shapely import affinity, union_all

from bot.render.canvas.cache import cached, treasured
from bot.render.canvas.colours import (
    CREAM,
    DANGER,
    FLAME,
    GOLD,
    INK,
    MUTED,
    SKIN,
    SLOT,
    STEEL,
    WHITE,
    Colour,
    legible_on,
    mix,
    paint,
)
from bot.render.canvas.fonts import measure, write
from bot.render.canvas.pen import Pen, Shape, box, oval, placed, polygon, rod, sheet, stamp, star
from rules.core.board.scene import Piece
from rules.core.model import SEAT_LETTERS, Seat

_BADGES = (
    oval(0, 0, 0.95),
    box(-0.84, -0.84, 0.84, 0.84, 0.08),
    polygon((0, -1.12), (1.12, 0), (0, 1.12), (-1.12, 0)),
    polygon((-0.9, -0.86), (0.9, -0.86), (0.9, 0.35), (0, 1.1), (-0.9, 0.35)),
    box(-1.05, -0.45, 1.05, 0.45) | box(-0.6, -1.02, 0.6, 1.02),
    polygon((-1.1, -0.85), (1.1, -0.85), (0.45, 0.95), (-0.45, 0.95)),
    star(0, 0, 1.14, 0.8, 8),
    polygon((0, -1.14), (0.92, -0.4), (0.92, 0.86), (-0.92, 0.86), (-0.92, -0.4)),
)


@treasured
def badge(seat: Seat, size: int, lettered: bool = True) -> Image.Image:
    pen = Pen(2.7, 2.7, size / 2.2, line=0.08 if lettered else 0.14)
    colour = paint(seat)
    pen.inked(_BADGES[seat].buffer(0.04), mix(colour, WHITE, 0.7) if legible_on(colour) == WHITE else colour)
    pen.flat(_BADGES[seat].buffer(-0.02), colour)
    image = pen.image()
    if lettered:
        centre = (image.width / 2, image.height / 2)
        write(image, centre, SEAT_LETTERS[seat], round(size * 0.84), legible_on(colour), align="centre")
    return image


def tongue(size: float) -> Shape:
    """A flame that reaches `size` above and below the origin."""
    tips = polygon(
        (-0.6, 0.3), (-0.58, -0.4), (-0.28, -0.15), (-0.2, -0.6), (0.15, -1.05), (0.25, -0.45), (0.6, 0.2)
    )
    return affinity.scale(oval(0, 0.35, 0.62) | tips, size, size, origin=(0, 0))


def _flame(pen: Pen) -> None:
    pen.inked(tongue(1), FLAME)
    pen.flat(affinity.translate(tongue(0.52), 0, 0.36), GOLD)


def _skull(pen: Pen) -> None:
    pen.inked(oval(0, -0.2, 0.85, 0.75) | box(-0.5, 0, 0.5, 0.92, 0.12), MUTED)
    for side in (-1, 1):
        pen.flat(oval(side * 0.37, -0.1, 0.25), INK)
        pen.flat(box(side * 0.12, 0.55, side * 0.24, 0.95), INK)


def _target(pen: Pen) -> None:
    for reach, colour in ((0.95, DANGER), (0.62, CREAM), (0.3, DANGER)):
        pen.flat(oval(0, 0, reach), colour)


def _flag(pen: Pen) -> None:
    pen.inked(box(-0.9, -0.9, 0.9, 0.9), CREAM)
    for column, row in ((0, 1), (1, 0), (1, 2), (2, 1)):
        left, top = column * 0.6 - 0.9, row * 0.6 - 0.9
        pen.flat(box(left, top, left + 0.6, top + 0.6), INK)


def _cog(pen: Pen) -> None:
    teeth = (placed(box(-1.02, -0.2, 1.02, 0.2), 0, 0, degrees) for degrees in range(0, 180, 45))
    pen.inked(union_all([oval(0, 0, 0.74), *teeth]), STEEL)
    pen.flat(oval(0, 0, 0.33), INK)


def _drop(pen: Pen) -> None:
    pen.inked((oval(0, 0.32, 0.68) | oval(0, -1.02, 0.03)).convex_hull, GOLD)
    pen.flat(oval(-0.24, 0.36, 0.16, 0.26), CREAM)


def _head(pen: Pen) -> None:
    ears = polygon((-1.12, -0.6), (0, -0.3), (1.12, -0.6), (0.6, 0.3), (-0.6, 0.3))
    pen.inked(oval(0, -0.15, 0.66, 0.75) | box(-0.7, 0.1, 0.7, 0.92, 0.3) | ears, SKIN)
    pen.flat(box(-0.48, 0.45, 0.48, 0.62), INK)
    for side in (-1, 1):
        pen.flat(rod(0.2, (side * 0.16, -0.1), (side * 0.42, -0.26)), INK)
        pen.flat(polygon((side * 0.2, 0.6), (side * 0.42, 0.1), (side * 0.54, 0.6)), CREAM)


def _blast(pen: Pen) -> None:
    pen.inked(star(0, 0, 1.08, 0.58, 8), FLAME)
    pen.flat(star(0, 0, 0.58, 0.32, 8), CREAM)


def _shield(pen: Pen) -> None:
    """Hollow, or it would pass for a heart where there is no colour."""
    pen.inked(_SHIELD, INK)
    pen.flat(_SHIELD.buffer(-0.15), WHITE)


def _warning(pen: Pen) -> None:
    pen.inked(polygon((0, -0.9), (0.95, 0.8), (-0.95, 0.8)).buffer(0.1), GOLD)
    pen.flat(rod(0.26, (0, -0.36), (0, 0.18)) | oval(0, 0.58, 0.15), INK)


_SHIELD = polygon((-0.8, -0.75), (0, -0.98), (0.8, -0.75), (0.72, 0.35), (0, 1), (-0.72, 0.35))
_CROSS = rod(0.36, (-0.8, -0.8), (0.8, 0.8)) | rod(0.36, (-0.8, 0.8), (0.8, -0.8))
_BOLT = polygon((0.4, -1), (-0.65, 0.18), (-0.08, 0.18), (-0.35, 1), (0.65, -0.25), (0.08, -0.25))
_CROWN = polygon((-0.8, 0.7), (-1, -0.55), (-0.42, 0), (0, -0.8), (0.42, 0), (1, -0.55), (0.8, 0.7))
_HEART = oval(-0.42, -0.3, 0.5) | oval(0.42, -0.3, 0.5) | polygon((-0.83, 0), (0, -0.3), (0.83, 0), (0, 0.9))
_SIGNS: dict[str, Callable[[Pen], None]] = {
    "flame": _flame,
    "skull": _skull,
    "target": _target,
    "lap": _flag,
    "gear": _cog,
    "fuel": _drop,
    "crew": _head,
    "damage": _blast,
    "warning": _warning,
    "armour": _shield,
    "cross": lambda pen: pen.inked(_CROSS, CREAM),
    "bolt": lambda pen: pen.inked(_BOLT, GOLD),
    "crown": lambda pen: pen.inked(_CROWN, GOLD),
    "heart": lambda pen: pen.flat(_HEART, MUTED),
    "hull": lambda pen: pen.flat(_HEART, DANGER),
    "models": lambda pen: pen.inked(oval(0.1, -0.45, 0.42) | box(-0.55, 0.05, 0.75, 0.9, 0.3), MUTED),
    "up": lambda pen: pen.flat(polygon((0, -0.8), (0.9, 0.7), (-0.9, 0.7)), SKIN),
    "through": lambda pen: pen.flat(polygon((0.9, 0), (-0.7, -0.9), (-0.7, 0.9)), GOLD),
    "down": lambda pen: pen.flat(polygon((0, 0.8), (0.9, -0.7), (-0.9, -0.7)), FLAME),
}


@treasured
def sign(name: str, size: int) -> Image.Image:
    pen = Pen(2.4, 2.4, size / 2, line=0.1)
    _SIGNS[name](pen)
    return pen.image()


@lru_cache(maxsize=128)
def _small_plate(
    width: int, height: int, colour: Colour, rim: Colour | None, rounding: int
) -> NDArray[np.uint8]:
    pen, shape = Pen(width, height), box(-width / 2, -height / 2, width / 2, height / 2, rounding)
    pen.flat(shape, rim or colour)
    pen.flat(shape.buffer(-3), colour)
    return np.asarray(pen.image())


@cached
def plate(
    width: int, height: int, colour: Colour, rim: Colour | None = None, rounding: int = 10
) -> Image.Image:
    """Only its corners are drawn smoothly, and its middle is stretched from between them."""
    corner = rounding + 4
    small = (min(width, 2 * corner + 1), min(height, 2 * corner + 1))
    pixels = _small_plate(*small, colour, rim, rounding)
    for axis, extra in enumerate((height - small[1], width - small[0])):
        pixels = pixels.repeat(1 + extra * (np.arange(pixels.shape[axis]) == corner), axis)
    return Image.frombytes("RGBa", (width, height), pixels.tobytes())


def health_bar(canvas: Image.Image, left: int, top: int, width: int, height: int, piece: Piece) -> None:
    """Bright for the hits that are left, notched where there is room."""
    if not piece.hits:
        return
    draw = ImageDraw.Draw(canvas)
    share = max(0, piece.hits - piece.damage) / piece.hits
    bottom = top + height - 1
    draw.rectangle((left, top, left + width - 1, bottom), mix(SLOT, INK, 0.25))
    if share:
        colour = mix(SKIN, WHITE, 0.2) if share > 0.67 else GOLD if share > 0.34 else FLAME
        draw.rectangle((left, top, left + max(1, round(width * share) - 1), bottom), colour)
    if width / piece.hits >= 8:
        for hit in range(1, piece.hits):
            x = left + round(width * hit / piece.hits)
            draw.line((x, top, x, bottom), INK)


def reading_width(text: str, size: int) -> int:
    return round(size * 0.9) + 3 + measure(text, size)


@cached
def reading(icon: str, text: str, size: int, colour: Colour = CREAM) -> Image.Image:
    """A sign with its number or words."""
    wide = round(size * 0.9)
    image = sheet(reading_width(text, size), size + 6)
    stamp(image, sign(icon, round(size * 0.8)), (wide / 2, image.height / 2))
    write(image, (wide + 2, image.height / 2), text, size, colour)
    return image


def lay_out(canvas: Image.Image, left: float, y: float, images: Sequence[Image.Image], gap: float) -> None:
    """In a row, level with `y`."""
    for image in images:
        stamp(canvas, image, (left + image.width / 2, y))
        left += image.width + gap
