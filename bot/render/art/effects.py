"""Scorch marks, smoke and flames."""

from random import Random

import numpy as np
from PIL import Image, ImageFilter

from bot.render.art import props
from bot.render.art.icons import tongue
from bot.render.canvas.cache import treasured
from bot.render.canvas.colours import CREAM, DANGER, FLAME, GOLD, INK, IRON, RUST, STONE, mix
from bot.render.canvas.pen import Pen, lay, oval, placed, sheet, stamp, trimmed


@treasured
def scorch(reach: int) -> Image.Image:
    """A blast mark with scraps thrown round it."""
    y, x = np.mgrid[-reach:reach, -reach:reach] / reach
    turn = np.arctan2(y, x)
    rays = 0.8 + 0.08 * np.sin(5 * turn) + 0.05 * np.sin(13 * turn + 1) + 0.03 * np.sin(23 * turn)
    image = Image.new("RGBA", (2 * reach, 2 * reach), INK)
    image.putalpha(
        Image.fromarray((np.clip(1.3 * (1 - np.hypot(x, y) / rays), 0, 0.42) * 255).astype(np.uint8))
    )
    rng, pen = Random(reach), Pen(2 * reach, 2 * reach, line=0.8)
    for degrees in range(0, 360, 33):
        scrap = props.boulder(rng, reach * rng.uniform(0.5, 0.85), 0, rng.uniform(1.5, 3.5))
        pen.inked(placed(scrap, 0, 0, degrees + rng.uniform(0, 25)), rng.choice((IRON, RUST)))
    image = image.convert("RGBa")
    lay(image, pen.image(), (0, 0))
    return image


@treasured
def smoke(size: int) -> Image.Image:
    """A plume that rises from the centre and drifts north-east."""
    rng, image = Random(1), sheet(4 * size, 4 * size)
    for puff in range(7, -1, -1):
        reach = size * (0.15 + puff * 0.035)
        pen = Pen(3 * reach, 3 * reach)
        cloud = props.boulder(rng, 0, 0, reach * 0.5).buffer(reach * 0.5)
        pen.flat(cloud, mix(INK, STONE, 0.15 + puff * 0.08), 0.8 - puff * 0.085)
        pen.glaze(oval(-reach * 0.25, -reach * 0.25, reach * 0.6), CREAM, 0.14)
        drift = (puff * 0.16 + rng.uniform(-0.1, 0.1), -puff * 0.19)
        stamp(image, pen.image(), (size * (2 + drift[0]), size * (2 + drift[1])))
    return trimmed(image.filter(ImageFilter.BoxBlur(0.6)))


@treasured
def fire(size: int) -> Image.Image:
    pen = Pen(4, 4, size / 2, line=0.07)
    flames = ((-0.5, -0.15, 0.62, -20), (0.55, -0.15, 0.7, 28), (0.05, -0.45, 1.0, 8))
    for x, y, height, lean in flames:
        pen.inked(placed(tongue(height), x, y, lean), DANGER, mix(DANGER, INK, 0.6))
    for colour, share in ((FLAME, 0.8), (GOLD, 0.55), (CREAM, 0.26)):
        for x, y, height, lean in flames:
            pen.flat(
                placed(tongue(height * share), x * (0.5 + share / 2), y + height * (1 - share) * 0.62, lean),
                colour,
            )
    return pen.image()
