"""The vehicles, seen from above with the nose towards +x, in tenths of an inch on a standard base."""

from collections.abc import Callable

from bot.render.colours import (
    CREAM,
    DANGER,
    EARTH,
    FLAME,
    GOLD,
    INK,
    IRON,
    RUST,
    SEAT_COLOURS,
    SKIN,
    STEEL,
    TYRE,
    Colour,
    legible_on,
    mix,
)
from bot.render.pen import Pen, box, hull, oval, placed, polygon, rod, star
from rules.core.scene import Sprite

SIDES = (-1, 1)
GLASS = SEAT_COLOURS[4]


def _wheel(pen: Pen, x: float, y: float, length: float, width: float) -> None:
    pen.inked(box(x - length / 2, y - width / 2, x + length / 2, y + width / 2, 1.4), TYRE)
    treads = round(length / 2.2)
    for tread in range(treads):
        at = x + (tread + 0.5 - treads / 2) * (length - 1.5) / treads
        pen.flat(rod(0.7, (at - 0.4, y - width * 0.33), (at + 0.4, y), (at - 0.4, y + width * 0.33)), IRON)


def _axle(pen: Pen, x: float, reach: float, length: float, width: float) -> None:
    pen.solid(rod(1.8, (x, -reach), (x, reach)), IRON)
    for side in SIDES:
        _wheel(pen, x, side * reach, length, width)
        edge = side * (reach + width / 2)
        pen.inked(polygon((x - 1.3, edge), (x, edge + side * 2), (x + 1.3, edge)), STEEL)


def _ork(pen: Pen, x: float, y: float, size: float, horns: bool = False) -> None:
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


def _gun(pen: Pen, x: float, y: float, length: float, bore: float) -> None:
    pen.solid(box(x, y - bore / 2, x + length, y + bore / 2), STEEL)
    pen.solid(box(x - bore / 2, y - bore * 0.85, x + length * 0.4, y + bore * 0.85, 0.5), IRON)
    pen.inked(box(x + length - bore * 0.7, y - bore * 0.65, x + length, y + bore * 0.65), IRON)


def _exhaust(pen: Pen, width: float, *points: tuple[float, float]) -> None:
    pen.solid(rod(width, *points), STEEL)
    pen.inked(oval(*points[-1], width * 0.42), FLAME)


def _rokkit(pen: Pen, x: float, y: float, length: float) -> None:
    pen.solid(placed(hull((-1, 2), (1.5, 1.1), (length, 1.1)), x, y), STEEL)
    pen.solid(placed(hull((0, 1.5), (2, 1.3), (4, 0)), x + length, y), DANGER)


def _checks(pen: Pen, x: float, rows: int, size: float) -> None:
    """A chequered band across the body."""
    for column in range(2):
        for row in range(rows):
            left, top = x + column * size, (row - rows / 2) * size
            pen.flat(box(left, top, left + size, top + size), INK if (row + column) % 2 else CREAM)


def _engine(pen: Pen, x: float, length: float, width: float) -> None:
    pen.solid(box(x, -width / 2, x + length, width / 2, 1), IRON)
    for pot in range(3):
        for side in SIDES:
            pen.inked(oval(x + length * (pot + 0.6) / 3.2, side * width * 0.23, width * 0.12), STEEL)


def _rivets(pen: Pen, start: float, end: float, y: float) -> None:
    for rivet in range(round((end - start) / 3) + 1):
        for side in SIDES:
            pen.glaze(oval(start + rivet * 3, side * y, 0.42), INK, 0.7)


def _squig(pen: Pen, x: float, y: float, degrees: float, colour: Colour) -> None:
    pen.solid(placed(oval(0, 0, 3.1, 2.8) | hull((-4.8, 0), (-2, 1.3)), x, y, degrees), colour)
    pen.flat(placed(oval(1.6, 0, 1.2, 2), x, y, degrees), INK)
    for tooth in (-1.1, 0, 1.1):
        pen.flat(placed(polygon((0.5, tooth - 0.6), (2.3, tooth), (0.5, tooth + 0.6)), x, y, degrees), CREAM)


def _bike(pen: Pen, paint: Colour, boss: bool = False) -> None:
    _wheel(pen, -10, 0, 9.6, 6)
    _wheel(pen, 10.4, 0, 9, 3.8)
    for side in SIDES:
        _exhaust(pen, 1.4, (-3, side * 3), (-7, side * 4.1), (-10, side * 4.5))
        _gun(pen, 2.5, side * 4.2, 6.5, 1.3)
    pen.solid(hull((-10, 2.2), (-7, 3.3), (2, 2.6), (4, 3.8), (6.5, 3.3), (9.2, 1.2)), paint)
    pen.inked(rod(0.8, (1.6, -4), (3, 0), (1.6, 4)), STEEL)
    if boss:
        pen.solid(hull((-6, 2.5), (-12.5, 6.5), (-10.5, 2.6), (-12, 0)), paint)
        _checks(pen, 4.4, 3, 1.4)
    _ork(pen, -2.4, 0, 3.2 if boss else 2.8, horns=boss)


def _buggy(pen: Pen, paint: Colour) -> None:
    _axle(pen, -13, 12, 14, 7)
    _axle(pen, 13, 11.3, 10.5, 5.4)
    for side in SIDES:
        for pipe in range(3):
            _exhaust(
                pen, 1.8, (6 - pipe * 3, side * 7), (5 - pipe * 3, side * 12), (2.5 - pipe * 3, side * 15.5)
            )
    for spike in (-7, -3.5, 0, 3.5, 7):
        pen.solid(placed(hull((0, 1.4), (5.5, 0)), 23.5 - abs(spike) * 0.35, spike), CREAM)
    pen.solid(hull((-24, 6), (-21, 9), (3, 9.5), (8, 7.5), (21, 6.5)), paint)
    pen.solid(hull((21, 0.01), (18.5, 10), (21, 10), (25, 0)).convex_hull, STEEL)
    _checks(pen, 14, 6, 2)
    _rivets(pen, -20, 2, 7.9)
    _engine(pen, 6.5, 6, 7)
    pen.inked(box(-6, -6, 4.5, 6, 2), TYRE)
    _ork(pen, -1.5, -1.5, 3)
    pen.solid(oval(-15, 0, 6.4), IRON)
    _gun(pen, -12, 4.4, 19, 3)
    _ork(pen, -16.5, 0, 3)


def _dragster(pen: Pen, paint: Colour) -> None:
    for side in SIDES:
        pen.solid(star(1, side * 12, 5.6, 4.1, 11), STEEL)
        pen.solid(rod(1.8, (1, 0), (1, side * 12)), IRON)
    _axle(pen, -13, 11.3, 14.5, 8.4)
    _axle(pen, 18, 8.4, 7.5, 3.4)
    pen.solid(hull((22, 8), (24.5, 7.5), (27, 0)), IRON)
    pen.solid(hull((-22, 5.5), (-8, 7.4), (1, 7.4), (9, 4.6), (24, 2.8), (29, 0)), paint)
    pen.flat(
        polygon((8, -2.4), (16, -1.9), (15, 0), (25, 0.4), (12, 2.2), (13, 0), (8, 0.4)), legible_on(paint)
    )
    pen.solid(oval(-13, 0, 5.2), GOLD)
    pen.solid(oval(-13, 0, 3.3), GLASS)
    pen.flat(star(-13, 0, 2.8, 0.8, 4), CREAM)
    pen.inked(oval(-1, 0, 6, 5), TYRE)
    _gun(pen, -5, -6.6, 19, 1.9)
    for coil in (4.5, 7, 9.5):
        pen.inked(oval(coil, -6.6, 0.6, 1.9), GLASS)
    _rokkit(pen, -3, 6.8, 10)
    _ork(pen, -2, 0, 3)
    pen.solid(hull((-26, 10), (-20.5, 12.5), (-19.5, 0)), paint)
    _checks(pen, -24.8, 9, 2)


def _hot_rod(pen: Pen, paint: Colour) -> None:
    _axle(pen, -13, 12.4, 13, 6.2)
    _axle(pen, 15, 10.4, 10, 4.8)
    for side in SIDES:
        for pipe in range(3):
            _exhaust(
                pen,
                1.7,
                (11 - pipe * 3, side * 4),
                (9 - pipe * 3, side * 10),
                (3 - pipe * 3.2, side * (15.5 - pipe)),
            )
        pen.solid(oval(-14, side * 9.6, 8.5, 3.2), paint)
        pen.solid(oval(23, side * 5.8, 1.8), GOLD)
    pen.solid(box(22, -4.5, 26, 4.5, 1.5), STEEL)
    pen.solid(hull((-24, 7), (0, 8), (6, 6), (22, 4)).buffer(1), paint)
    licks = ((22, 4), (15, 4.8), (17.5, 3), (11, 2.8), (16, 1.2), (12, 0))
    pen.inked(hull(*licks), FLAME)
    pen.flat(hull((22, 2.8), (17.5, 1.8), (19.5, 1), (16.5, 0)), GOLD)
    _engine(pen, 3.5, 8, 7.5)
    pen.solid(oval(26.5, 0, 2), SKIN)
    pen.inked(box(-22, -6, 1, 6, 2.5), mix(EARTH, INK, 0.3))
    pen.inked(rod(1.1, (0.5, -6), (2, 0), (0.5, 6)), GLASS)
    _ork(pen, -5, 2.2, 2.8)
    for barrel in (-5.6, -3.2):
        _gun(pen, -12, barrel, 13, 1.7)
    _ork(pen, -17, -2, 3.1)


def _jet(pen: Pen, paint: Colour) -> None:
    _axle(pen, 13, 8.8, 8.5, 4.2)
    for side in SIDES:
        _wheel(pen, -12, side * 10, 21, 6.5)
        _rokkit(pen, 0, side * 12, 7)
        _rokkit(pen, -3, side * 15.6, 5)
    pen.solid(hull((-7, 5), (-10, 17.5), (-4, 18), (8, 5)), paint)
    for side in SIDES:
        pen.flat(
            polygon((-7.6, side * 12), (0, side * 12), (-2, side * 14.4), (-8.2, side * 14.4)),
            legible_on(paint),
        )
    pen.solid(hull((-28.5, 3), (-22, 4.6)), IRON)
    pen.inked(oval(-28, 0, 1, 2.6), FLAME)
    pen.solid(hull((-23, 2), (-26, 9.5), (-22.5, 9.5), (-16, 3)), paint)
    pen.solid(hull((-24, 3), (-12, 6), (6, 6.8), (17, 5.6)), paint)
    pen.solid(hull((18, 5), (29.5, 0)), STEEL)
    for x, reach in ((20, 3.8), (22.6, 2.7), (25.2, 1.6)):
        pen.flat(rod(0.6, (x - 0.4, -reach - 0.2), (x + 0.8, reach - 0.4)), INK)
    pen.solid(box(15.5, -6.2, 18.5, 6.2, 1), GOLD)
    _checks(pen, 9.5, 6, 2)
    _rivets(pen, -13, 7, 5.2)
    pen.inked(rod(1.2, (-24, 0), (-12, 0)), STEEL)
    pen.inked(oval(-1, 0, 8, 4.4), TYRE)
    pen.solid(oval(2, 0, 5.5, 4) - oval(-1, 0, 5, 6), GLASS)
    _ork(pen, -3, 0, 2.9)


def _truck(pen: Pen, paint: Colour) -> None:
    for x in (-16, -5, 14):
        _axle(pen, x, 11.6, 9.8, 5.6)
    for side in SIDES:
        pen.solid(polygon((23, side * 4), (24, side * 7.5), (29, side * 4.5)), CREAM)
    pen.solid(box(21, -9, 25, 9, 1.5), STEEL)
    pen.solid(hull((2, 9.6), (14, 9.6), (16, 8), (22, 7.2)), paint)
    _checks(pen, 16.8, 6, 2)
    pen.solid(box(-24, -10.6, 2, 10.6, 1), paint)
    pen.inked(box(-21.6, -8, -0.4, 8), EARTH)
    for plank in (-4, 0, 4):
        pen.glaze(box(-21.6, plank - 0.2, -0.4, plank + 0.2), INK, 0.6)
    _rivets(pen, -22, 0, 9.4)
    _squig(pen, -18, -4.3, 200, DANGER)
    _squig(pen, -17.6, 4, 130, FLAME)
    _squig(pen, -11.5, 4.8, 60, DANGER)
    pen.inked(box(4, -7, 14, 7, 1.5), TYRE)
    _ork(pen, 8, 2, 2.8)
    _gun(pen, -4, -6, 14, 3.4)
    _squig(pen, 12, -6, 0, FLAME)
    _ork(pen, -7, -2.4, 3)


def _trike(pen: Pen, paint: Colour) -> None:
    _axle(pen, -13, 11.6, 15, 7.8)
    _wheel(pen, 22, 0, 13, 5)
    for side in SIDES:
        pen.solid(rod(1.5, (7, side * 3), (22, side * 3.6)), STEEL)
        pen.solid(
            polygon((3, side * 5), (0, side * 12), (-5, side * 16), (4, side * 13), (8, side * 5)), STEEL
        )
    pen.solid(hull((-19, 8), (-14, 10), (-5, 9.5), (2, 6), (12, 4.6), (20, 1.6)), paint)
    _checks(pen, 12, 4, 1.7)
    pen.solid(hull((-28, 4.6), (-25, 3.4), (-15, 4.6)), STEEL)
    pen.inked(oval(-28, 0, 1.1, 3.8), FLAME)
    pen.solid(box(-23, -5, -19, 5, 1), paint)
    pen.inked(rod(1, (7, -6), (10, -3), (10, 3), (7, 6)), STEEL)
    _ork(pen, 3.5, 0, 2.6)
    _gun(pen, -3, -6.5, 11, 2)
    for claw in (-1.6, 0, 1.6):
        pen.inked(placed(hull((0, 0.9), (6, 0)), -1, 6.6 + claw, claw * 7), CREAM)
    _ork(pen, -10, 0, 4.4, horns=True)
    pen.solid(box(-4.5, 3.8, 0, 9.2, 1), RUST)


BIKE_BASE = (29.5, 16.5)
WAGON_BASE = (59.0, 37.4)

DRAWINGS: dict[Sprite, tuple[Callable[[Pen, Colour], None], tuple[float, float]]] = {
    "bike": (_bike, BIKE_BASE),
    "nob-bike": (lambda pen, paint: _bike(pen, paint, boss=True), BIKE_BASE),
    "buggy": (_buggy, WAGON_BASE),
    "dragster": (_dragster, WAGON_BASE),
    "hot-rod": (_hot_rod, WAGON_BASE),
    "jet": (_jet, WAGON_BASE),
    "truck": (_truck, WAGON_BASE),
    "trike": (_trike, WAGON_BASE),
}
