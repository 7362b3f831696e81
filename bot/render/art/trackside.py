"""What is built on a track or has fallen on it. Each is drawn in pixels, facing east."""

from collections.abc import Callable
from random import Random

from PIL import Image

from bot.render.art.props import boulder
from bot.render.art.tape import stripes
from bot.render.canvas.cache import cached, treasured
from bot.render.canvas.colours import (
    CREAM,
    EARTH,
    GOLD,
    INK,
    IRON,
    RUST,
    SAND,
    STEEL,
    STONE,
    TYRE,
    Colour,
    mix,
)
from bot.render.canvas.pen import Pen, box, hull, placed, sheet, stamp

SPILL = 12
_CONCRETE = mix(STONE, INK, 1 / 6)


def _pen(width: int, height: int, line: float = 1.2) -> tuple[Pen, float, float]:
    return Pen(width + 2 * SPILL, height + 2 * SPILL, line=line), width / 2, height / 2


def _ramp(width: int, height: int, scale: int, colour: Colour) -> Image.Image:
    """Wider and brighter towards its lip, which throws a shadow."""
    pen, x, y = _pen(width, height, 2)
    pen.flat(box(x, -y + 3, x + SPILL - 1, y + 5), INK, 0.4)
    deck = hull((-x, y * 0.86), (x, y))
    pen.inked(deck, IRON)
    for plank in range(6):
        left = -x + width * plank / 6
        pen.flat(deck & box(left + 1, -y, left + width / 6, y), mix(IRON, STEEL, plank / 4))
    size = min(x * 0.6, y * 0.3)
    for row in (-0.5, 0, 0.5):
        arrow = hull((-size * 0.3, 0), (-size, size * 0.75), (0, size * 0.75), (size * 0.8, 0))
        pen.line = 1.2
        pen.inked(placed(arrow, -2, row * y * 1.1), GOLD)
    pen.inked(box(x - 4, -y, x, y), GOLD)
    return pen.image()


@cached
def _lump(kind: int, scale: int) -> Image.Image:
    rng, pen = Random(kind), Pen(2, 2, scale, line=0.07)
    rock = boulder(rng, 0, 0, rng.uniform(0.3, 0.7))
    pen.flat(placed(rock, 0.15, 0.2), INK, 0.4)
    pen.solid(rock, (STONE, mix(STONE, CREAM, 0.5), RUST, STONE, SAND)[kind % 5])
    return pen.image()


def _rubble(width: int, height: int, scale: int, colour: Colour) -> Image.Image:
    pen, x, y = _pen(width, height)
    pen.flat(box(-x, -y, x, y, scale * 0.6), EARTH, 0.85)
    image, rng = pen.image(), Random(1)
    columns, rows = max(1, round(width / scale / 1.15)), max(1, round(height / scale / 1.15))
    for cell in range(columns * rows):
        across, down = (place + rng.uniform(0.2, 0.8) for place in divmod(cell, rows))
        at = (SPILL + across * width / columns, SPILL + down * height / rows)
        stamp(image, _lump(rng.randrange(15), scale), at)
    return image


def _pit(width: int, height: int, scale: int, colour: Colour) -> Image.Image:
    pen, x, y = _pen(width, height)
    pen.inked(box(-x, -y, x, y), _CONCRETE)
    rng = Random(6)
    for _ in range(9):
        spill = boulder(rng, rng.uniform(-x, x), rng.uniform(-y, y), scale * rng.uniform(0.2, 0.6))
        pen.glaze(spill.buffer(scale * 0.3), INK, 0.25)
    image = sheet(width + 2 * SPILL, height + 2 * SPILL)
    image.paste(stripes(GOLD, width + 18, height + 18).convert("RGBA"), (SPILL - 9, SPILL - 9))
    stamp(image, pen.image(), (image.width / 2, image.height / 2))
    return image


def _bay(width: int, height: int, scale: int, colour: Colour) -> Image.Image:
    pen, x, y = _pen(width, height)
    bay = box(-x + 3, -y + 3, x - 3, y - 3, 5)
    pen.inked(bay, colour)
    pen.flat(bay.buffer(-3), mix(colour, INK, 0.55))
    return pen.image()


def _exit(width: int, height: int, scale: int, colour: Colour) -> Image.Image:
    """Chequered along its far side."""
    pen, x, y = _pen(width, height)
    rows = max(1, round(height / 13))
    size = height / rows
    pen.flat(box(-x, -y, x, y), CREAM, 0.3)
    for row in range(rows):
        for column in range(2):
            left, top = x - (column + 1) * size + SPILL / 2, row * size - y
            pen.flat(box(left, top, left + size, top + size), CREAM if (row + column) % 2 else TYRE)
    return pen.image()


DRAWINGS: dict[str, Callable[[int, int, int, Colour], Image.Image]] = {
    "ramp": _ramp,
    "rubble": _rubble,
    "pit": _pit,
    "bay": _bay,
    "exit": _exit,
}


@treasured
def fixture(look: str, width: int, height: int, scale: int, colour: Colour, quarters: int) -> Image.Image:
    """It overhangs by `SPILL` all round, and is turned anticlockwise."""
    if quarters % 2:
        width, height = height, width
    return DRAWINGS[look](width, height, scale, colour).rotate(90 * quarters, expand=True)
