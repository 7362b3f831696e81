"""What the tags on the field look like."""

import math

from PIL import Image

from bot.render.art import machines
from bot.render.art.icons import badge, health_bar, lay_out, plate, reading, sign
from bot.render.canvas.cache import cached, fleeting
from bot.render.canvas.colours import (
    CREAM,
    EARTH,
    GOLD,
    INK,
    MUTED,
    NIGHT,
    SAND_DARK,
    SAND_LIGHT,
    WHITE,
    Colour,
    mix,
    paint,
)
from bot.render.canvas.fonts import LABEL, fitted, lettering, measure, write
from bot.render.canvas.pen import Pen, box, lay, sheet, stamp, trimmed
from rules.core.board.scene import Piece
from rules.core.model import SEAT_LETTERS, Seat

_NOTE = LABEL - 6


def vehicle_tag(piece: Piece) -> Image.Image:
    return _vehicle_tag(piece.off_board())


def _readings(piece: Piece) -> list[Image.Image]:
    colour = INK if piece.active else CREAM
    # The sign for a crew is an ork's head.
    signs = {"crew": "models"} if piece.sprite in machines.DRAWINGS else {}
    shown = [reading(signs.get(g.look, g.look), str(g.value), LABEL - 2, colour) for g in piece.gauges[:2]]
    if piece.models:
        shown.append(reading("models", str(piece.models), _NOTE, INK if piece.active else MUTED))
    if piece.hits is None and piece.damage:
        shown.append(reading("damage", f"{piece.damage} dmg", LABEL - 2, colour))
    if piece.fires:
        shown.append(sign("flame", 26).crop((5, 0, 27, 32)))
    return shown


def _bare(text: str, size: int, colour: Colour) -> Image.Image:
    image = lettering(text, size, colour)
    margin = (image.width - measure(text, size)) // 2
    return image.crop((margin, 0, image.width - margin, image.height))


@fleeting
def _vehicle_tag(piece: Piece) -> Image.Image:
    """The seat's badge stands for the first letter of a label such as "A1"."""
    letter, start = ("", 8) if piece.seat is None else (SEAT_LETTERS[piece.seat], 45)
    text = fitted(piece.label.removeprefix(letter), LABEL, 150)
    row = [_bare(text, LABEL, INK if piece.active else CREAM)] * bool(text) + _readings(piece)
    note = fitted(piece.note, _NOTE, 170)
    width = start + sum(image.width + 5 for image in row) + 2
    width, height = max(width, measure(note, _NOTE) + 14), 54 if piece.hits else 46
    image = sheet(width, height + (28 if note else 0))
    if note:
        image.paste(plate(width, 44, NIGHT, rounding=8), (0, height - 16))
        write(image, (width / 2, height + 11), note, _NOTE, GOLD, align="centre")
    left = 20 if letter else 0
    lay(image, plate(width - left, 44, GOLD if piece.active else NIGHT, NIGHT, 8), (left, 2))
    if piece.hits:
        lay(image, plate(width - 2, 15, NIGHT, rounding=5), (2, 39))
        health_bar(image, 5, 42, width - 8, 9, piece)
    y = 22 if piece.hits else 24
    if piece.seat is not None:
        stamp(image, badge(piece.seat, 40), (22, y - 1))
    lay_out(image, start, y, row, 5)
    return image


@cached
def toughness_tag(label: str, armour: int | None, points: int | None) -> Image.Image:
    """Small and close to the ground's colour, so that the sides' own tags stand out."""
    size = _NOTE - 2
    row = [_bare(fitted(label, size, 100), size, mix(EARTH, INK, 0.3))] if label else []
    for icon, value in (("armour", armour), ("hull", points)):
        if value is not None:
            row += [trimmed(sign(icon, 18)), _bare(str(value), size, INK)]
    image = plate(sum(each.width + 2 for each in row) + 8, 30, SAND_LIGHT, rounding=7).copy()
    lay_out(image, 5, 15, row, 2)
    return image


@cached
def word_tag(text: str, icon: str = "") -> Image.Image:
    text, start = fitted(text, LABEL - 4, 420), 38 if icon else 8
    image = plate(start + measure(text, LABEL - 4) + (8 if text else 2), 40, NIGHT).copy()
    if icon:
        stamp(image, sign(icon, 28), (20, 20))
    write(image, (start, 20), text, LABEL - 4)
    return image


@cached
def prop_tag(text: str) -> Image.Image:
    """Quieter than a vehicle's."""
    image = lettering(fitted(text, LABEL - 2, 150), LABEL - 2, CREAM, halo=3)
    return image.crop(image.getbbox())


@cached
def step_tag(text: str, wanted: bool) -> Image.Image:
    """A signboard, because a number in a disc is a route."""
    pen = Pen(76, 56, line=3)
    pen.inked(box(-34, -23, 34, 23, 6), GOLD if wanted else CREAM, INK if wanted else SAND_DARK)
    image = pen.image()
    write(image, (38, 28), text, 40, INK if wanted else EARTH, room=62, align="centre")
    return image


@cached
def lead_tag(text: str) -> Image.Image:
    word = _bare(fitted(text, _NOTE, 190), _NOTE, INK)
    image = plate(word.width + 16, 38, WHITE, INK, 12).copy()
    stamp(image, word, (image.width / 2, 19))
    return image


@cached
def seats_tag(seats: tuple[Seat, ...]) -> Image.Image:
    rows = math.ceil(len(seats) / 4)
    columns = math.ceil(len(seats) / rows)
    image = plate(44 * columns + 6, 44 * rows + 6, NIGHT, paint(None)).copy()
    for index, seat in enumerate(seats):
        stamp(image, badge(seat, 38), (25 + 44 * (index % columns), 25 + 44 * (index // columns)))
    return image
