"""An old highway across the desert, running east and half lost under the sand."""

import math
from random import Random

from PIL import Image, ImageDraw

from bot.render.board.camera import Camera
from bot.render.board.circuit import DIRT
from bot.render.canvas.colours import EARTH, SAND, SAND_LIGHT
from rules.core.board.scene import Box


def draw(canvas: Image.Image, field: Box, camera: Camera) -> None:
    brush, rng, scale = ImageDraw.Draw(canvas, "RGBA"), Random(2), camera.scale
    _, top, _, bottom = camera.frame(field)
    height, across = bottom - top, range(-8, camera.width + 16, 8)

    def verge(y: float, phase: float) -> list[tuple[float, float]]:
        waves = ((9, 0.5), (3.7, 0.25), (1.3, 0.08))
        return [
            (x, y + scale * sum(high * math.sin(x / scale / long * 2 + phase) for long, high in waves))
            for x in across
        ]

    for inset, opacity in ((0.05, 70), (0.07, 110), (0.09, 255)):
        sides = verge(top + height * inset, inset * 90), verge(bottom - height * inset, inset * 50)
        brush.polygon(sides[0] + sides[1][::-1], (*DIRT, opacity))
    for index in range(130):
        x, y = rng.uniform(-0.2, 1) * camera.width, top + height * rng.uniform(0.1, 0.9)
        length = rng.uniform(10, 30) * scale
        width, colour = (
            (rng.uniform(0.3, 1.2), rng.choice((SAND, SAND, EARTH))) if index < 80 else (0.14, EARTH)
        )
        spindle = [
            (x + length * k, y + side * width * scale * math.sin(math.pi * k))
            for side in (-1, 1)
            for k in [step / 12 for step in range(13)][::side]
        ]
        brush.polygon(spindle, (*colour, 40 if index < 80 else 70))
    for lane in (1 / 3, 2 / 3):
        y = top + height * lane
        for x in range(scale, camera.width, 6 * scale):
            brush.rectangle((x, y - scale * 0.2, x + 3 * scale, y + scale * 0.2), SAND_LIGHT)
