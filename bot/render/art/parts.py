"""What vehicles and models are built from, seen from above with the front towards +x."""

from collections.abc import Callable

from bot.render.canvas.colours import (
    CREAM,
    DANGER,
    EARTH,
    FLAME,
    INK,
    IRON,
    SEAT_COLOURS,
    SKIN,
    STEEL,
    TYRE,
    Colour,
    mix,
)
from bot.render.canvas.pen import Pen, box, hull, oval, placed, polygon, rod

SIDES = (-1, 1)
GLASS = SEAT_COLOURS[4]


def wheel(pen: Pen, x: float, y: float, length: float, width: float) -> None:
    pen.inked(box(x - length / 2, y - width / 2, x + length / 2, y + width / 2, 1.4), TYRE)
    treads = round(length / 2.2)
    for tread in range(treads):
        at = x + (tread + 0.5 - treads / 2) * (length - 1.5) / treads
        pen.flat(rod(0.7, (at - 0.4, y - width * 0.33), (at + 0.4, y), (at - 0.4, y + width * 0.33)), IRON)


def axle(pen: Pen, x: float, reach: float, length: float, width: float) -> None:
    pen.solid(rod(1.8, (x, -reach), (x, reach)), IRON)
    for side in SIDES:
        wheel(pen, x, side * reach, length, width)
        edge = side * (reach + width / 2)
        pen.inked(polygon((x - 1.3, edge), (x, edge + side * 2), (x + 1.3, edge)), STEEL)


def track(pen: Pen, start: float, end: float, y: float, width: float) -> None:
    pen.inked(box(start, y - width / 2, end, y + width / 2, 1.6), TYRE)
    for link in range(1, round((end - start) / 2.6)):
        x = start + link * 2.6
        pen.flat(box(x - 0.6, y - width * 0.42, x + 0.6, y + width * 0.42), mix(IRON, STEEL, 0.3))


def trooper(pen: Pen, x: float, y: float, size: float, paint: Colour) -> None:
    """In armour, posed like an ork. `size` is the radius of the helmet."""

    def at(ahead: float, aside: float) -> tuple[float, float]:
        return x + ahead * size, y + aside * size

    pen.solid(box(*at(-1.9, -1.1), *at(-0.6, 1.1), size * 0.3), IRON)
    for side in SIDES:
        pen.solid(rod(size * 0.7, at(0, side * 1.3), at(0.9, side * 1.4), at(1.8, side * 0.9)), STEEL)
        pen.solid(oval(*at(-0.2, side * 1.3), size * 0.9, size * 0.75), paint)
    pen.solid(oval(*at(0.15, 0), size * 1.05, size * 0.9), STEEL)
    pen.flat(rod(size * 0.34, at(0.55, -0.5), at(0.85, 0), at(0.55, 0.5)), INK)


def ork(pen: Pen, x: float, y: float, size: float, horns: bool = False) -> None:
    """Hunched forward with both fists out. `size` is the radius of his head."""

    def at(ahead: float, aside: float) -> tuple[float, float]:
        return x + ahead * size, y + aside * size

    for side in SIDES:
        pen.solid(rod(size * 0.8, at(-0.5, side * 1.2), at(0.6, side * 1.65), at(1.8, side * 1.1)), SKIN)
    pen.solid(oval(*at(-0.65, 0), size * 0.95, size * 1.65), mix(EARTH, INK, 0.35))
    for side in SIDES:
        if horns:
            pen.inked(
                polygon(
                    at(-0.5, side * 0.6),
                    at(-0.3, side * 1.9),
                    at(1.1, side * 2.2),
                    at(0.3, side * 1.4),
                    at(0.4, side * 0.6),
                ),
                CREAM,
            )
        else:
            pen.inked(polygon(at(0.6, side * 0.7), at(-0.55, side * 1.55), at(-0.3, side * 0.6)), SKIN)
    pen.solid(oval(*at(0.15, 0), size, size * 0.92) | oval(*at(0.75, 0), size * 0.65, size * 0.75), SKIN)
    for side in SIDES:
        pen.flat(polygon(at(1.05, side * 0.25), at(1.75, side * 0.6), at(0.95, side * 0.65)), CREAM)
        pen.flat(rod(size * 0.24, at(0.75, side * 0.18), at(0.55, side * 0.55)), INK)
    if horns:
        pen.inked(oval(*at(-0.35, 0), size * 0.6, size * 0.22), DANGER)


def gun(pen: Pen, x: float, y: float, length: float, bore: float) -> None:
    pen.solid(box(x, y - bore / 2, x + length, y + bore / 2), STEEL)
    pen.solid(box(x - bore / 2, y - bore * 0.85, x + length * 0.4, y + bore * 0.85, 0.5), IRON)
    pen.inked(box(x + length - bore * 0.7, y - bore * 0.65, x + length, y + bore * 0.65), IRON)


def exhaust(pen: Pen, width: float, *points: tuple[float, float]) -> None:
    pen.solid(rod(width, *points), STEEL)
    pen.inked(oval(*points[-1], width * 0.42), FLAME)


def rokkit(pen: Pen, x: float, y: float, length: float) -> None:
    pen.solid(placed(hull((-1, 2), (1.5, 1.1), (length, 1.1)), x, y), STEEL)
    pen.solid(placed(hull((0, 1.5), (2, 1.3), (4, 0)), x + length, y), DANGER)


def checks(pen: Pen, x: float, rows: int, size: float) -> None:
    """A chequered band across the body."""
    for column in range(2):
        for row in range(rows):
            left, top = x + column * size, (row - rows / 2) * size
            pen.flat(box(left, top, left + size, top + size), INK if (row + column) % 2 else CREAM)


def engine(pen: Pen, x: float, length: float, width: float) -> None:
    pen.solid(box(x, -width / 2, x + length, width / 2, 1), IRON)
    for pot in range(3):
        for side in SIDES:
            pen.inked(oval(x + length * (pot + 0.6) / 3.2, side * width * 0.23, width * 0.12), STEEL)


def rivets(pen: Pen, start: float, end: float, y: float) -> None:
    for rivet in range(round((end - start) / 3) + 1):
        for side in SIDES:
            pen.glaze(oval(start + rivet * 3, side * y, 0.42), INK, 0.7)


def squig(pen: Pen, x: float, y: float, degrees: float, colour: Colour) -> None:
    pen.solid(placed(oval(0, 0, 3.1, 2.8) | hull((-4.8, 0), (-2, 1.3)), x, y, degrees), colour)
    pen.flat(placed(oval(1.6, 0, 1.2, 2), x, y, degrees), INK)
    for tooth in (-1.1, 0, 1.1):
        pen.flat(placed(polygon((0.5, tooth - 0.6), (2.3, tooth), (0.5, tooth + 0.6)), x, y, degrees), CREAM)


BIKE_BASE = (29.5, 16.5)
WAGON_BASE = (59.0, 37.4)

Drawing = tuple[Callable[[Pen, Colour], None], tuple[float, float]]
"""What draws it in a seat's paint, and the length and width of the base that it is drawn for."""
