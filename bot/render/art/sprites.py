"""Pieces and obstacles ready to lay on the ground: painted, sized, turned and shadowed."""

import math
from random import Random

from PIL import Image, ImageChops, ImageDraw, ImageEnhance, ImageFilter, ImageOps

from bot.render.art import figures, machines, props, vehicles
from bot.render.art.icons import sign
from bot.render.art.parts import WAGON_BASE
from bot.render.canvas.cache import fleeting, treasured
from bot.render.canvas.colours import CREAM, EARTH, INK, RUST, SAND, SAND_LIGHT, WHITE, Colour, mix, paint
from bot.render.canvas.pen import Pen, hull, lay, oval, placed, rod, stamp, trimmed
from bot.render.canvas.turning import turnable
from rules.core.board.scene import Piece, Prop, Sprite
from rules.core.model import Seat

DRAWINGS = vehicles.DRAWINGS | machines.DRAWINGS | figures.DRAWINGS

_BLACK = (0, 0, 0)
_SHADE = 80
_MASTER = 320
"""Pixels along a wagon as it is first drawn: about twice what a board shows."""
_SPILL = 1.14
"""Guns and spikes overhang a base by this much."""


def size(piece: Piece, scale: int) -> tuple[int, int]:
    """Its base in pixels. A small one is enlarged until it reads on a phone, but stays the smaller."""
    growth = 46 if piece.label and not piece.models else 34
    least = min(growth * math.sqrt(piece.length), 60 + 5 * piece.length)
    length = max(piece.length * scale, least)
    return round(length), round(length * max(piece.width / piece.length, 0.52))


@treasured
def _master(sprite: Sprite, colour: Colour) -> Image.Image:
    draw, (long, wide) = DRAWINGS[sprite]
    pen = Pen(long * _SPILL, wide * _SPILL, _MASTER / WAGON_BASE[0], line=0.45)
    draw(pen, colour)
    return pen.image()


def _body(sprite: Sprite, colour: Colour, length: float, width: float) -> Image.Image:
    """Drawing is slow, so any paint is mixed from a black one and a white one."""
    long, wide = DRAWINGS[sprite][1]
    length = min(length, 1.2 * width * long / wide)
    extent = (round(length * _SPILL), round(min(width, 1.2 * length * wide / long) * _SPILL))
    dark, light = (_master(sprite, each).resize(extent, Image.Resampling.HAMMING) for each in (_BLACK, WHITE))
    tint = ImageChops.multiply(ImageChops.subtract(light, dark), Image.new("RGBa", extent, colour))
    return ImageChops.add(dark, tint)


def _base(colour: Colour, length: int, width: int, pointed: bool) -> Image.Image:
    """At twice the size, like all that is yet to be turned."""
    nose = length / 2
    point = max(length * 0.13, 21)
    pen = Pen(length * _SPILL + 2 * point * pointed + 6, width * _SPILL + 6, 2, line=1.3, oversize=2)
    base = oval(0, 0, nose - 1.3, width / 2 - 1.3)
    pointer = hull((nose + point * 0.32, 0), (nose + 1.5, point * 0.58), (nose + point, 0))
    # A pale edge parts it from ground of the same lightness, for those who see no colour.
    pen.flat(base.buffer(3), CREAM)
    if pointed:
        pen.flat(pointer.buffer(4.3), CREAM)
    pen.inked(base, colour, mix(colour, INK, 0.7))
    pen.flat(base.buffer(-3 - width / 55), mix(SAND_LIGHT, SAND, 0.3))
    if pointed:
        pen.line = 2.6
        pen.inked(pointer, colour)
    return pen.image()


def _burnt_out(body: Image.Image, sprite: Sprite) -> Image.Image:
    grey, rng = body.convert("RGBA").convert("L"), Random(sprite)
    for _ in range(5):
        x, y = rng.uniform(0.15, 0.85) * body.width, rng.uniform(0.2, 0.8) * body.height
        soot = Image.new("L", body.size)
        ImageDraw.Draw(soot).regular_polygon((x, y, body.height * 0.15), 7, rng.randrange(50), 150)
        grey.paste(20, mask=soot)
    burnt = ImageOps.colorize(grey, mix(EARTH, INK, 0.6), SAND, EARTH, 20, 220, 70)
    burnt.putalpha(body.getchannel("a"))
    return burnt.convert("RGBa")


def _squad(image: Image.Image, sprite: Sprite, colour: Colour, across: int, models: int) -> None:
    """As many as can be told apart. The tag has the count."""
    shown = min(models, 7 if across >= 105 else 5 if across >= 85 else 3)
    length = 2 * across * {1: 0.75, 2: 0.55, 3: 0.52, 4: 0.45, 5: 0.42}.get(shown, 0.35)
    ring = shown - (shown > 5)
    reach = 0 if shown == 1 else across * 0.96 - length / 2
    length *= 1 if sprite in figures.DRAWINGS else 1.25
    model = _body(sprite, colour, length, length)
    for place in range(shown):
        out, turn = reach * (place < ring), math.tau * place / ring + math.pi / 2 * (ring == 2)
        stamp(image, model, (image.width / 2 + out * math.cos(turn), image.height / 2 + out * math.sin(turn)))


@turnable
def _based(
    sprite: Sprite, seat: Seat | None, length: int, width: int, models: int, down: bool
) -> Image.Image:
    colour = paint(seat)
    image = _base(colour, length, width, pointed=not models and sprite not in figures.ON_FOOT)
    centre = (image.width / 2, image.height / 2)
    if models:
        _squad(image, sprite, colour, length, models)
        return trimmed(image)
    body = _body(sprite, colour, 2 * length, 2 * width)
    if down:
        body = ImageEnhance.Color(body.convert("RGBA")).enhance(0.2).convert("RGBa")
    stamp(image, body, centre)
    if down:
        stamp(image, sign("cross", round(width * 1.3)), centre)
    return trimmed(image)


def _shadowed(body: Image.Image, shadow: float) -> Image.Image:
    """Casts its shadow `shadow` pixels to the south-east."""
    margin = round(shadow + min(shadow * 0.5, 3))
    east, south = margin + round(shadow * 0.8), margin + round(shadow)
    cover = Image.new("L", (body.width + 2 * margin, body.height + 2 * margin))
    cover.paste(_SHADE, (east, south), body.getchannel("a"))
    black = Image.new("L", cover.size)
    whole = Image.merge(
        "RGBa", (black, black, black, cover.filter(ImageFilter.BoxBlur(min(shadow * 0.5, 3))))
    )
    lay(whole, body, (margin, margin))
    return whole


@fleeting
def _turned_piece(
    sprite: Sprite,
    seat: Seat | None,
    length: int,
    width: int,
    models: int,
    down: bool,
    heading: int,
    shadow: int,
) -> Image.Image:
    return _shadowed(_based(heading, sprite, seat, length, width, models, down), shadow)


@turnable
def _wreck(sprite: Sprite, length: int, width: int) -> Image.Image:
    return trimmed(_burnt_out(_body(sprite, RUST, 2 * length, 2 * width), sprite))


@fleeting
def _turned_wreck(sprite: Sprite, length: int, width: int, heading: int) -> Image.Image:
    return _shadowed(_wreck(heading, sprite, length, width), 2)


def vehicle(piece: Piece, scale: int) -> Image.Image:
    (length, width), heading = size(piece, scale), round(piece.at[2]) % 360
    if piece.wrecked:
        return _turned_wreck(piece.sprite, length, width, heading)
    shadow = 22 if piece.airborne else 4 if length > 50 else 2
    return _turned_piece(
        piece.sprite, piece.seat, length, width, min(piece.models, 7), piece.down, heading, shadow
    )


@turnable
def _enlarged(sprite: Sprite, length: int, wrecked: bool) -> Image.Image:
    draw, (long, wide) = DRAWINGS[sprite]
    pen = Pen(long * _SPILL, wide * _SPILL, 2 * length / long, line=long / 170, oversize=2)
    draw(pen, RUST if wrecked else paint(0))
    return _burnt_out(pen.image(), sprite) if wrecked else pen.image()


def portrait(sprite: Sprite, length: int, wrecked: bool) -> Image.Image:
    """In red and off its base, far larger than on any board."""
    return _shadowed(_enlarged(15, sprite, length, wrecked), length / 40)


@turnable
def _solid(look: str, length: float, width: float, damaged: bool, wrecked: bool, scale: int) -> Image.Image:
    rng, x, y = Random(f"{look} {length} {width}"), length * 5, width * 5
    pen = Pen(2 * x + 6, 2 * y + 6, scale / 5, oversize=2)
    (props.rubble if wrecked else props.DRAWINGS[look])(pen, rng, x, y)
    if damaged and not wrecked:
        pen.glaze(props.boulder(rng, 0, 0, y * 1.1), INK, 0.55)
        for degrees in range(10, 360, 72):
            crack = placed(rod(1, (0, 0), (y * 0.5, 1.5), (y * 0.7, -1), (x, 1)), 0, 0, degrees)
            pen.glaze(crack, INK, 1)
    return pen.image()


@treasured
def _prop(
    look: str, length: float, width: float, damaged: bool, wrecked: bool, scale: int, heading: int
) -> Image.Image:
    if width > length:
        length, width, heading = width, length, heading + 90
    solid = _solid(heading, look, length, width, damaged, wrecked, scale)
    return _shadowed(solid, scale * (0.06 if wrecked else 0.24))


def prop(thing: Prop, scale: int) -> Image.Image:
    return _prop(
        thing.look, thing.length, thing.width, thing.damaged, thing.wrecked, scale, round(thing.at[2]) % 360
    )
