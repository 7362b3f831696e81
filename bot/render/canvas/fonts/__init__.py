"""Lettering, and what to do with text that the font cannot draw or that does not fit."""

import math
import unicodedata
from bisect import bisect
from functools import lru_cache
from itertools import accumulate, zip_longest
from pathlib import Path
from typing import Literal

from PIL import Image, ImageDraw, ImageFont

from bot.render.canvas.colours import CREAM, INK, Colour
from bot.render.canvas.pen import WIDTH, Canvas, lay, sheet

UPRIGHT = Path(__file__).with_name("RobotoCondensed-Bold.ttf")
SLANTED = Path(__file__).with_name("RobotoCondensed-BoldItalic.ttf")

LABEL = 36
"""12 px when a 1200 px picture is shown 400 px wide."""

_LONGEST = 200
_MARGIN = 6


def check_fonts() -> None:
    """Raises OSError if a font does not load."""
    for path in (UPRIGHT, SLANTED):
        ImageFont.FreeTypeFont(path, LABEL)


# Each takes a quarter of a megabyte, and is needed only for a glyph that is not yet kept.
@lru_cache(maxsize=6)
def _font(size: int, slanted: bool = False) -> ImageFont.FreeTypeFont:
    # The basic layout is the same on every machine.
    return ImageFont.FreeTypeFont(SLANTED if slanted else UPRIGHT, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=4096)
def _has_glyph(character: str) -> bool:
    if character == " ":
        return True
    glyph, missing = (bytes(_font(LABEL).getmask(each)) for each in (character, "\uffff"))
    return unicodedata.category(character)[0] != "C" and any(glyph) and glyph != missing


def _tidy(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(text.split()))[:_LONGEST]


@lru_cache(maxsize=1024)
def name_or(name: str, fallback: str) -> str:
    """A name is drawn whole or not at all: what is left of one may be somebody else's."""
    name = _tidy(name)
    return name if name and all(map(_has_glyph, name)) else fallback


@lru_cache(maxsize=1024)
def drawable(text: str) -> str:
    """The text less the characters that would come out as boxes."""
    return _tidy("".join(filter(_has_glyph, _tidy(text))))


@lru_cache(maxsize=8192)
def _advance(character: str, following: str, size: int, slanted: bool) -> float:
    font = _font(size, slanted)
    return font.getlength(character + following) - font.getlength(following)


def _starts(text: str, size: int, slanted: bool) -> list[float]:
    """Where each character starts, and where the last ends."""
    return [
        0,
        *accumulate(_advance(a, b, size, slanted) for a, b in zip_longest(text, text[1:], fillvalue="")),
    ]


@lru_cache(maxsize=4096)
def measure(text: str, size: int, slanted: bool = False) -> int:
    return math.ceil(_starts(text, size, slanted)[-1])


@lru_cache(maxsize=4096)
def fitted(text: str, size: int, room: float, slanted: bool = False) -> str:
    text = drawable(text)
    if measure(text, size, slanted) <= room:
        return text
    text = text[: bisect(_starts(text, size, slanted), room)]
    while text and measure(text + "…", size, slanted) > room:
        text = text[:-1].rstrip()
    return text and text + "…"


@lru_cache(maxsize=2048)
def _glyph(character: str, size: int, slanted: bool, halo: int) -> tuple[Image.Image, int, int]:
    """Its mask, and that mask's corner from the start of the baseline."""
    font = _font(size, slanted)
    left, top, right, bottom = map(int, font.getbbox(character, anchor="ls", stroke_width=halo))
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), character, 255, font, anchor="ls", stroke_width=halo)
    return mask, left, top


def lettering(text: str, size: int, colour: Colour, slanted: bool = False, halo: int = 0) -> Image.Image:
    """One line, with its capitals centred. Piled accents are cut off at the line's height.

    It is set from kept glyphs, since the font's engine is slow.
    """
    height, starts = round(size * 0.75) * 2, _starts(text, size, slanted)
    extent, baseline = (measure(text, size, slanted) + 2 * _MARGIN, height), round(height / 2 + size * 0.355)
    image = sheet(*extent)
    for paint, stroke in [(INK, halo), (colour, 0)] if halo else [(colour, 0)]:
        cover = Image.new("L", extent)
        draw = ImageDraw.Draw(cover)
        for character, start in zip(text, starts, strict=False):
            mask, left, top = _glyph(character, size, slanted, stroke)
            draw.bitmap((_MARGIN + round(start) + left, baseline + top), mask, 255)
        image.paste(Image.new("RGBa", extent, paint), mask=cover)
    return image


def write(
    canvas: Canvas,
    at: tuple[float, float],
    text: str,
    size: int = LABEL,
    colour: Colour = CREAM,
    *,
    room: float = WIDTH,
    align: Literal["left", "centre", "right"] = "left",
    slanted: bool = False,
    halo: int = 0,
) -> int:
    """Writes within `room` pixels, level with `at`, and returns the width used."""
    image = lettering(fitted(text, size, room, slanted), size, colour, slanted, halo)
    width = image.width - 2 * _MARGIN
    left = at[0] - {"left": 0, "centre": width / 2, "right": width}[align]
    lay(canvas, image, (round(left) - _MARGIN, round(at[1] - image.height / 2)))
    return width
