"""Obstacles and terrain, in tenths of an inch. Each fills its rectangle, since that is what vehicles hit."""

import math
from collections.abc import Callable
from random import Random

from bot.render.canvas.colours import CREAM, EARTH, GOLD, INK, IRON, RUST, SAND_DARK, STEEL, STONE, TYRE, mix
from bot.render.canvas.pen import Pen, Shape, box, oval, placed, polygon, rod, star


def boulder(rng: Random, x: float, y: float, size: float) -> Shape:
    corners = [
        ((corner + rng.random() * 0.6) * math.tau / 7, size * rng.uniform(0.8, 1.1)) for corner in range(7)
    ]
    return polygon(*((x + reach * math.cos(turn), y + reach * math.sin(turn)) for turn, reach in corners))


def _spots(rng: Random, x: float, y: float, gap: float) -> list[tuple[float, float]]:
    """Jittered places about `gap` apart, covering the rectangle that reaches to (x, y)."""
    columns, rows = max(1, round(2 * x / gap)), max(1, round(2 * y / gap))
    spots = [
        (
            x * ((2 * i + 1 + rng.uniform(-0.3, 0.3)) / columns - 1),
            y * ((2 * j + 1 + rng.uniform(-0.3, 0.3)) / rows - 1),
        )
        for i in range(columns)
        for j in range(rows)
    ]
    rng.shuffle(spots)
    return spots


def _barricade(pen: Pen, rng: Random, x: float, y: float) -> None:
    pen.solid(box(-x, -y, x, y, 0.6), IRON)
    for at, _ in _spots(rng, x, 1, 8):
        plate = placed(box(-4, -y + 0.4, 4, y - 0.4), at, 0, rng.uniform(-8, 8))
        pen.solid(plate, rng.choice((RUST, RUST, STEEL)))
    beam = box(-x + 1, -y * 0.42, x - 1, y * 0.42)
    pen.solid(beam, GOLD)
    for stripe in range(-round(x), round(x) + 6, 6):
        pen.flat(beam & polygon((stripe, -y), (stripe + 3, -y), (stripe - 4, y), (stripe - 7, y)), INK)


def _pile(pen: Pen, rng: Random, x: float, y: float) -> None:
    pen.flat(box(-x, -y, x, y, 1.5), EARTH)
    for at in _spots(rng, x - 1, y - 1, 9):
        pen.solid(placed(box(-5.4, -4, 5.4, 4), *at, rng.uniform(-40, 40)), rng.choice((RUST, RUST, STONE)))
    for index, at in enumerate(_spots(rng, x - 2, y - 2, 8)):
        degrees = rng.uniform(0, 180)
        if index % 4 == 0:
            pen.solid(oval(*at, 4), TYRE)
            pen.inked(oval(*at, 1.7), STEEL)
        elif index % 4 == 1:
            pen.solid(placed(box(-4, -2.7, 4, 2.7, 0.8), *at, degrees), rng.choice((RUST, GOLD)))
            for hoop in (-1.5, 1.5):
                pen.glaze(placed(rod(0.5, (hoop, -2.6), (hoop, 2.6)), *at, degrees), INK, 0.7)
        elif index % 4 == 2:
            pen.solid(star(*at, 4, 2.9, 9), STEEL)
            pen.inked(oval(*at, 0.9), IRON)
        else:
            pen.solid(placed(box(-5, -1.1, 5, 1.1), *at, degrees), STEEL)


def _ruin(pen: Pen, rng: Random, x: float, y: float) -> None:
    pen.inked(box(-x, -y, x, y), mix(STONE, INK, 0.45))
    for at in _spots(rng, x, y, 8):
        pen.glaze(placed(box(-3.2, -3.2, 3.2, 3.2), *at), STONE, rng.uniform(0.1, 0.45))
    for at in _spots(rng, x * 0.7, y * 0.7, 6)[::3]:
        pen.solid(boulder(rng, *at, rng.uniform(1.2, 2.8)), STONE)
    for degrees, along, out in ((0, x, y), (90, y, x), (180, x, y), (270, y, x)):
        blocks = max(1, round(along / 3.5))
        for block in range(blocks):
            left = along * (2 * block / blocks - 1)
            tone = mix(STONE, CREAM, rng.uniform(0.1, 0.5)) if rng.random() < 0.75 else RUST
            pen.solid(placed(box(left, out - 4, left + 2 * along / blocks, out), 0, 0, degrees), tone)


def _rocks(pen: Pen, rng: Random, x: float, y: float) -> None:
    pen.flat(box(-x, -y, x, y, 2), EARTH, 0.7)
    size = min(x * 0.55, y * 0.55, 7.5)
    for reach, scale in ((1.0, 0.9), (0.55, 1.0)):
        for at in _spots(rng, x * reach, y * reach, size * 1.4):
            rock = boulder(rng, *at, size * scale * rng.uniform(0.8, 1.1)) & box(
                -x - 1, -y - 1, x + 1, y + 1, 4
            )
            pen.solid(rock, mix(SAND_DARK, STONE, rng.choice((0, 1))))


def rubble(pen: Pen, rng: Random, x: float, y: float) -> None:
    """Loose enough to be seen as no obstacle."""
    pen.flat(oval(0, 0, x, y), EARTH, 0.3)
    for across, down in _spots(rng, x, y, 5.5):
        scrap = boulder(rng, across + rng.uniform(-2, 2), down + rng.uniform(-2, 2), rng.uniform(0.6, 1.9))
        pen.inked(scrap, rng.choice((RUST, STONE, SAND_DARK)), mix(EARTH, INK, 0.3))


DRAWINGS: dict[str, Callable[[Pen, Random, float, float], None]] = {
    "barricade": _barricade,
    "pile": _pile,
    "ruin": _ruin,
    "rocks": _rocks,
}
