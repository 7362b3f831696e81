"""The 256 colours of every picture.

Choosing 256 colours for each picture is slow, and bands the sand. So the palette is fixed: ramps between
the paints that meet in our art.
"""

from functools import cache
from itertools import pairwise

from PIL import Image

from bot.render.canvas import colours as c
from bot.render.canvas.colours import Colour, mix

ZONE_TINT = 0.22
FIRE_TINT = 0.33


def _ramp(steps: int, *stops: Colour) -> list[Colour]:
    return [mix(a, b, step / steps) for a, b in pairwise(stops) for step in range(steps + 1)]


def _tinted(paint: Colour, steps: int) -> list[Colour]:
    """Sand seen through an area's tint."""
    sands = _ramp(steps, mix(c.SAND, c.SAND_LIGHT, 0.6), c.SAND, mix(c.SAND, c.SAND_DARK, 0.8))
    return [mix(sand, paint, ZONE_TINT) for sand in sands]


class _Palette:
    """Pillow looks a colour up by its top six bits. Entries found in the same way stay as they are when a
    picture is indexed again, so ground can be kept indexed."""

    def __init__(self, entries: list[Colour]) -> None:
        cells: dict[tuple[int, ...], Colour] = {}
        for colour in entries:
            cells.setdefault(tuple(channel & 0xFC for channel in colour), colour)
        self._shown = bytes(channel for colour in cells.values() for channel in colour)
        self._sought = Image.new("P", (1, 1))
        self._sought.putpalette([channel for cell in cells for channel in cell])

    def apply(self, picture: Image.Image) -> Image.Image:
        result = picture.quantize(palette=self._sought, dither=Image.Dither.NONE)
        result.putpalette(self._shown)
        return result


_EARTHS = (
    _ramp(6, c.SAND_LIGHT, c.SAND) + _ramp(8, c.SAND, c.SAND_DARK) + _ramp(7, c.SAND_DARK, c.EARTH, c.INK)
)
_GROUND = _Palette([*_EARTHS, c.CREAM, c.STONE, c.RUST, mix(c.SAND, c.CREAM, 0.75)])


@cache
def _palette(seats: int) -> _Palette:
    few = seats <= 4
    # The first entry is what a new canvas is filled with.
    entries = [c.NIGHT, c.PANEL, c.SLOT, c.MUTED, c.CREAM, c.TYRE, c.WHITE, mix(c.SLOT, c.INK, 0.25)]
    entries += _EARTHS + _ramp(22 if few else 16, c.SAND, c.INK)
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
    grounds = _ramp(3, c.CREAM, c.SAND_LIGHT) + _ramp(3, c.SAND_LIGHT, c.SAND, c.SAND_DARK)
    for tint, gap in ((FIRE_TINT, 1), (0.5, 2)):
        entries += [mix(ground, c.DANGER, tint) for ground in grounds[::gap]]
    return _Palette(entries)


def indexed(picture: Image.Image, seats: int) -> Image.Image:
    """Up to four seats leave room for finer ramps."""
    return _palette(4 if seats <= 4 else 8).apply(picture)


@cache
def index_of(colour: Colour, seats: int) -> int:
    return indexed(Image.new("RGB", (1, 1), colour), seats).tobytes()[0]


def blank(size: tuple[int, int], seats: int) -> Image.Image:
    """A dark canvas on which to paste parts that are indexed already."""
    return indexed(Image.new("RGB", (1, 1), c.NIGHT), seats).crop((0, 0, *size))


def earthen(ground: Image.Image) -> Image.Image:
    """In the few tones of bare ground, whose clean contours make a file small and quick to write."""
    return _GROUND.apply(ground)
