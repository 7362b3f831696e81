"""Hazard tape."""

import numpy as np
from PIL import Image

from bot.render.canvas.colours import INK, Colour


def stripes(colour: Colour, width: int, height: int) -> Image.Image:
    slant = np.add.outer(np.arange(height), np.arange(width)) % 32
    cover = np.clip((np.abs(slant - 16) - 7) / 2, 0, 1) * 255
    tape = Image.new("RGB", (width, height), colour)
    tape.paste(INK, mask=Image.fromarray(cover.astype(np.uint8)))
    return tape
