"""The backing of every picture that is not a board."""

from PIL import Image

from bot.render.art.icons import plate
from bot.render.art.tape import stripes
from bot.render.canvas.colours import GOLD, NIGHT, PANEL, Colour
from bot.render.canvas.fonts import write
from bot.render.canvas.pen import WIDTH

MARGIN = 32
HEADING = 110
TALL_HEADING = 160
"""With a subtitle."""
GAP = 16
HALF = (WIDTH - 3 * GAP) // 2
"""The width of each of two panels side by side."""


def page(title: str, height: int, subtitle: str | None = None) -> Image.Image:
    canvas = Image.new("RGB", (WIDTH, height), NIGHT)
    write(canvas, (MARGIN, 52), title, 56, GOLD, room=WIDTH - 2 * MARGIN, slanted=True)
    write(canvas, (MARGIN, 112), subtitle or "", room=WIDTH - 2 * MARGIN)
    canvas.paste(stripes(GOLD, WIDTH, 10), (0, (HEADING if subtitle is None else TALL_HEADING) - 10))
    return canvas


def panel(
    canvas: Image.Image, left: int, top: int, width: int, height: int, rim: Colour | None = None
) -> None:
    image = plate(width, height, PANEL, rim)
    canvas.paste(image, (left, top), image)
