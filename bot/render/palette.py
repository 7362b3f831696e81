"""Turns a picture into a small file.

Choosing 256 colours for each picture is slow, and bands the sand. So the palette is fixed: ramps between
the paints that meet in our art.
"""

from functools import cache
from io import BytesIO
from itertools import pairwise

from PIL import Image

from bot.render import colours as c
from bot.render.colours import Colour, mix

ZONE_TINT = 0.22


def _ramp(steps: int, *stops: Colour) -> list[Colour]:
    return [mix(a, b, step / steps) for a, b in pairwise(stops) for step in range(steps + 1)]


def _tinted(paint: Colour, steps: int) -> list[Colour]:
    """Sand seen through an area's tint."""
    sands = _ramp(steps, mix(c.SAND, c.SAND_LIGHT, 0.6), c.SAND, mix(c.SAND, c.SAND_DARK, 0.8))
    return [mix(sand, paint, ZONE_TINT) for sand in sands]


@cache
def _palette(seats: int) -> Image.Image:
    few = seats <= 4
    entries = [c.NIGHT, c.PANEL, c.SLOT, c.MUTED, c.CREAM, c.TYRE, c.WHITE, mix(c.SLOT, c.INK, 0.25)]
    entries += _ramp(7, c.SAND_LIGHT, c.SAND) + _ramp(11, c.SAND, c.SAND_DARK)
    entries += _ramp(7, c.SAND_DARK, c.EARTH, c.INK) + _ramp(22 if few else 16, c.SAND, c.INK)
    entries += _ramp(4, c.PANEL, c.SLOT) + _ramp(3, c.SLOT, c.MUTED)
    entries += _ramp(4, c.SAND, c.CREAM) + _ramp(4, c.SAND, c.WHITE)
    entries += (
        _ramp(4, c.INK, c.IRON, c.STEEL, c.WHITE) + _ramp(6, c.INK, c.STONE) + _ramp(4, c.STONE, c.CREAM)
    )
    entries += _ramp(5, c.INK, c.SKIN) + _ramp(5, c.SKIN, c.WHITE)[1:3]
    entries += _ramp(4, c.INK, c.RUST, c.SAND) + _ramp(4, c.INK, c.GOLD, c.CREAM)
    entries += _ramp(3, c.DANGER, c.FLAME, c.GOLD) + _tinted(c.DANGER, 4 if few else 1)
    entries += _tinted(c.RUST, 6 if few else 3)
    for paint in c.SEAT_COLOURS[:seats]:
        entries += _ramp(9 if few else 7, c.INK, paint) + _ramp(6 if few else 4, paint, c.WHITE)
        entries += _ramp(6 if few else 3, paint, c.SAND)[1:-1] + _tinted(paint, 3 if few else 1)
    holder = Image.new("P", (1, 1))
    holder.putpalette([channel for colour in dict.fromkeys(entries) for channel in colour])
    # Pillow allocates a palette's look-up table on first use, which two threads must not do at once.
    Image.new("RGB", (1, 1)).quantize(palette=holder, dither=Image.Dither.NONE)
    return holder


def indexed(picture: Image.Image, seats: int) -> Image.Image:
    """Up to four seats leave room for finer ramps."""
    return picture.quantize(palette=_palette(4 if seats <= 4 else 8), dither=Image.Dither.NONE)


def png(picture: Image.Image) -> bytes:
    file = BytesIO()
    # The default level saves 8% of the size for twice the time.
    picture.save(file, "PNG", compress_level=4)
    return file.getvalue()
