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


@cache
def _palette(seats: int) -> Image.Image:
    few = seats <= 4
    entries = [c.NIGHT, c.PANEL, c.SLOT, c.MUTED, c.CREAM, c.TYRE, c.WHITE]
    entries += _ramp(12, c.SAND_LIGHT, c.SAND, c.SAND_DARK) + _ramp(7, c.SAND_DARK, c.EARTH, c.INK)
    entries += _ramp(9 if few else 6, c.SAND, c.INK) + _ramp(3, c.SAND_LIGHT, c.CREAM)
    entries += (
        _ramp(4, c.INK, c.IRON, c.STEEL, c.WHITE) + _ramp(5, c.INK, c.STONE) + _ramp(4, c.STONE, c.CREAM)
    )
    entries += _ramp(4 if few else 3, c.INK, c.SKIN) + _ramp(5, c.SKIN, c.WHITE)[1:3]
    entries += _ramp(4 if few else 3, c.INK, c.RUST, c.SAND) + _ramp(3, c.INK, c.GOLD, c.CREAM)
    entries += _ramp(3, c.DANGER, c.FLAME, c.GOLD)
    entries += [mix(sand, c.DANGER, ZONE_TINT) for sand in _ramp(2, c.SAND_LIGHT, c.SAND, c.SAND_DARK)]
    for paint in c.SEAT_COLOURS[:seats]:
        entries += _ramp(10 if few else 6, c.INK, paint) + _ramp(6 if few else 4, paint, c.WHITE)
        entries += _ramp(6 if few else 3, paint, c.SAND)[1:-1]
        entries += [
            mix(sand, paint, ZONE_TINT) for sand in _ramp(3 if few else 1, c.SAND_LIGHT, c.SAND, c.SAND_DARK)
        ]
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
    picture.save(file, "PNG")
    return file.getvalue()
