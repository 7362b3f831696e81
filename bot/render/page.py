"""The backing of every picture that is not a board."""

from PIL import Image

from bot.render.camera import WIDTH
from bot.render.colours import GOLD, NIGHT, PANEL, Colour
from bot.render.fonts import write
from bot.render.ground import stripes
from bot.render.icons import plate

MARGIN = 32
HEADING = 110


def page(title: str, height: int, heading: int = HEADING) -> Image.Image:
    canvas = Image.new("RGB", (WIDTH, height), NIGHT)
    write(canvas, (MARGIN, 52), title, 56, GOLD, room=WIDTH - 2 * MARGIN, slanted=True)
    canvas.paste(stripes(GOLD, WIDTH, 10), (0, heading - 10))
    return canvas


def panel(
    canvas: Image.Image, left: int, top: int, width: int, height: int, rim: Colour | None = None
) -> None:
    image = plate(width, height, PANEL, rim)
    canvas.paste(image, (left, top), image)
