"""Vehicles and obstacles ready to lay on the ground: sized, turned, shadowed, burning or burnt out."""

from random import Random

import numpy as np
from PIL import Image, ImageFilter, ImageOps

from bot.render import props, vehicles
from bot.render.cache import cached
from bot.render.colours import (
    CREAM,
    DANGER,
    EARTH,
    FLAME,
    GOLD,
    INK,
    IRON,
    RUST,
    SAND,
    SAND_LIGHT,
    STONE,
    mix,
    paint,
)
from bot.render.icons import tongue
from bot.render.pen import Pen, hull, oval, placed, rod, stamp
from rules.core.model import Seat
from rules.core.scene import Piece, Prop, Sprite

NOSE = 0.82
"""How far the pointer sticks out of a base, in inches."""


def _charred(image: Image.Image) -> Image.Image:
    burnt = ImageOps.colorize(image.convert("L"), mix(EARTH, INK, 0.6), SAND, EARTH, 20, 220, 70)
    burnt.putalpha(image.getchannel("A"))
    return burnt


@cached(megabytes=8)
def _vehicle(sprite: Sprite, seat: Seat | None, length: float, width: float, scale: int) -> Image.Image:
    """Facing east at twice the scale, so that turning it does not blur it. Without a seat it is a wreck."""
    draw, (long, wide) = vehicles.DRAWINGS.get(sprite, vehicles.DRAWINGS["buggy"])
    zoom = 2 * scale * length / long
    pen = Pen(long + 20, wide + 5, zoom)
    base, nose = oval(0, 0, long / 2 - 0.5, wide / 2 - 0.5), long / 2
    if seat is None:
        pen.flat(base, INK, 0.15)
    else:
        colour = paint(seat)
        pen.line = 0.5
        pen.inked(base, colour, mix(colour, INK, 0.7))
        pen.flat(base.buffer(-1.2 - wide / 60), mix(SAND_LIGHT, SAND, 0.3))
        pen.line = 0.95
        pen.inked(hull((nose + 2.6, 0), (nose + 0.6, 4.8), (nose + NOSE * 10, 0)), colour)
        pen.line = 0.45
    draw(pen, paint(seat) if seat is not None else RUST)
    if seat is None:
        rng = Random(sprite)
        for _ in range(5):
            x, y = rng.uniform(-0.35, 0.35) * long, rng.uniform(-0.3, 0.3) * wide
            pen.glaze(props.boulder(rng, x, y, wide * 0.17), INK, 0.6)
    image = pen.image() if seat is not None else _charred(pen.image())
    return image.resize((image.width, round(image.height * (width / length) / (wide / long))))


def _turned(image: Image.Image, heading: int, shadow: float) -> Image.Image:
    """Halves a double-size picture, and casts its shadow `shadow` pixels to the south-east."""
    body = image.rotate(heading, Image.Resampling.BILINEAR, expand=True).reduce(2)
    margin = round(shadow * 2)
    cover = Image.new("L", (body.width + 2 * margin, body.height + 2 * margin))
    cover.paste(90, (margin + round(shadow * 0.8), margin + round(shadow)), body.getchannel("A"))
    whole = Image.new("RGBA", cover.size, INK)
    whole.putalpha(cover.filter(ImageFilter.BoxBlur(shadow * 0.5)))
    whole.alpha_composite(body, (margin, margin))
    return _trimmed(whole)


def _trimmed(image: Image.Image) -> Image.Image:
    """Evenly, to keep the centre where it is."""
    left, top, right, bottom = image.getbbox() or (0, 0, *image.size)
    x, y = min(left, image.width - right), min(top, image.height - bottom)
    return image.crop((x, y, image.width - x, image.height - y))


@cached(megabytes=12)
def _turned_vehicle(
    sprite: Sprite, seat: Seat | None, length: float, width: float, scale: int, heading: int
) -> Image.Image:
    return _turned(
        _vehicle(sprite, seat, length, width, scale), heading, scale * (0.08 if seat is None else 0.17)
    )


def vehicle(piece: Piece, scale: int) -> Image.Image:
    seat = None if piece.wrecked else piece.seat
    return _turned_vehicle(piece.sprite, seat, piece.length, piece.width, scale, round(piece.at[2]) % 360)


@cached(megabytes=3)
def _prop(
    look: str, length: float, width: float, damaged: bool, wrecked: bool, scale: int, heading: int
) -> Image.Image:
    if width > length:
        length, width, heading = width, length, heading + 90
    rng, x, y = Random(f"{look} {length} {width}"), length * 5, width * 5
    pen = Pen(2 * x + 6, 2 * y + 6, scale / 5)
    if wrecked:
        props.rubble(pen, rng, x, y)
        return _turned(pen.image(), heading, scale * 0.06)
    props.DRAWINGS[look](pen, rng, x, y)
    if damaged:
        pen.glaze(props.boulder(rng, 0, 0, y * 1.1), INK, 0.55)
        for degrees in range(10, 360, 72):
            crack = placed(rod(1, (0, 0), (y * 0.5, 1.5), (y * 0.7, -1), (x, 1)), 0, 0, degrees)
            pen.glaze(crack, INK, 1)
    return _turned(pen.image(), heading, scale * 0.24)


def prop(thing: Prop, scale: int) -> Image.Image:
    return _prop(
        thing.look, thing.length, thing.width, thing.damaged, thing.wrecked, scale, round(thing.at[2]) % 360
    )


@cached(megabytes=2)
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
    image.alpha_composite(pen.image())
    return image


@cached(megabytes=2)
def smoke(size: int) -> Image.Image:
    """A plume that rises from the centre and drifts north-east."""
    rng, image = Random(1), Image.new("RGBA", (4 * size, 4 * size))
    for puff in range(7, -1, -1):
        reach = size * (0.15 + puff * 0.035)
        pen = Pen(3 * reach, 3 * reach)
        cloud = props.boulder(rng, 0, 0, reach * 0.5).buffer(reach * 0.5)
        pen.flat(cloud, mix(INK, STONE, 0.15 + puff * 0.08), 0.8 - puff * 0.085)
        pen.glaze(oval(-reach * 0.25, -reach * 0.25, reach * 0.6), CREAM, 0.14)
        drift = (puff * 0.16 + rng.uniform(-0.1, 0.1), -puff * 0.19)
        stamp(image, pen.image(), (size * (2 + drift[0]), size * (2 + drift[1])))
    return _trimmed(image.filter(ImageFilter.BoxBlur(0.6)))


@cached(megabytes=1)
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
