"""The orks' vehicles, in tenths of an inch on a standard base."""

from bot.render.art import parts
from bot.render.canvas.colours import (
    CREAM,
    DANGER,
    EARTH,
    FLAME,
    GOLD,
    INK,
    IRON,
    RUST,
    SKIN,
    STEEL,
    TYRE,
    Colour,
    mix,
)
from bot.render.canvas.pen import Pen, box, hull, oval, placed, polygon, rod, star
from rules.core.board.scene import Sprite


def _bike(pen: Pen, paint: Colour, boss: bool = False) -> None:
    parts.wheel(pen, -10, 0, 9.6, 6)
    parts.wheel(pen, 10.4, 0, 9, 3.8)
    for side in parts.SIDES:
        parts.exhaust(pen, 1.4, (-3, side * 3), (-7, side * 4.1), (-10, side * 4.5))
        parts.gun(pen, 2.5, side * 4.2, 6.5, 1.3)
    pen.solid(hull((-10, 2.2), (-7, 3.3), (2, 2.6), (4, 3.8), (6.5, 3.3), (9.2, 1.2)), paint)
    pen.inked(rod(0.8, (1.6, -4), (3, 0), (1.6, 4)), STEEL)
    if boss:
        pen.solid(hull((-6, 2.5), (-12.5, 6.5), (-10.5, 2.6), (-12, 0)), paint)
        parts.checks(pen, 4.4, 3, 1.4)
    parts.ork(pen, -2.4, 0, 3.2 if boss else 2.8, horns=boss)


def _buggy(pen: Pen, paint: Colour) -> None:
    parts.axle(pen, -13, 12, 14, 7)
    parts.axle(pen, 13, 11.3, 10.5, 5.4)
    for side in parts.SIDES:
        for pipe in range(3):
            parts.exhaust(
                pen, 1.8, (6 - pipe * 3, side * 7), (5 - pipe * 3, side * 12), (2.5 - pipe * 3, side * 15.5)
            )
    for spike in (-7, -3.5, 0, 3.5, 7):
        pen.solid(placed(hull((0, 1.4), (5.5, 0)), 23.5 - abs(spike) * 0.35, spike), CREAM)
    pen.solid(hull((-24, 6), (-21, 9), (3, 9.5), (8, 7.5), (21, 6.5)), paint)
    pen.solid(hull((21, 0.01), (18.5, 10), (21, 10), (25, 0)).convex_hull, STEEL)
    parts.checks(pen, 14, 6, 2)
    parts.rivets(pen, -20, 2, 7.9)
    parts.engine(pen, 6.5, 6, 7)
    pen.inked(box(-6, -6, 4.5, 6, 2), TYRE)
    parts.ork(pen, -1.5, -1.5, 3)
    pen.solid(oval(-15, 0, 6.4), IRON)
    parts.gun(pen, -12, 4.4, 19, 3)
    parts.ork(pen, -16.5, 0, 3)


def _dragster(pen: Pen, paint: Colour) -> None:
    for side in parts.SIDES:
        pen.solid(star(1, side * 12, 5.6, 4.1, 11), STEEL)
        pen.solid(rod(1.8, (1, 0), (1, side * 12)), IRON)
    parts.axle(pen, -13, 11.3, 14.5, 8.4)
    parts.axle(pen, 18, 8.4, 7.5, 3.4)
    pen.solid(hull((22, 8), (24.5, 7.5), (27, 0)), IRON)
    pen.solid(hull((-22, 5.5), (-8, 7.4), (1, 7.4), (9, 4.6), (24, 2.8), (29, 0)), paint)
    pen.inked(polygon((8, -2.4), (16, -1.9), (15, 0), (25, 0.4), (12, 2.2), (13, 0), (8, 0.4)), CREAM)
    pen.solid(oval(-13, 0, 5.2), GOLD)
    pen.solid(oval(-13, 0, 3.3), parts.GLASS)
    pen.flat(star(-13, 0, 2.8, 0.8, 4), CREAM)
    pen.inked(oval(-1, 0, 6, 5), TYRE)
    parts.gun(pen, -5, -6.6, 19, 1.9)
    for coil in (4.5, 7, 9.5):
        pen.inked(oval(coil, -6.6, 0.6, 1.9), parts.GLASS)
    parts.rokkit(pen, -3, 6.8, 10)
    parts.ork(pen, -2, 0, 3)
    pen.solid(hull((-26, 10), (-20.5, 12.5), (-19.5, 0)), paint)
    parts.checks(pen, -24.8, 9, 2)


def _hot_rod(pen: Pen, paint: Colour) -> None:
    parts.axle(pen, -13, 12.4, 13, 6.2)
    parts.axle(pen, 15, 10.4, 10, 4.8)
    for side in parts.SIDES:
        for pipe in range(3):
            parts.exhaust(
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
    parts.engine(pen, 3.5, 8, 7.5)
    pen.solid(oval(26.5, 0, 2), SKIN)
    pen.inked(box(-22, -6, 1, 6, 2.5), mix(EARTH, INK, 0.3))
    pen.inked(rod(1.1, (0.5, -6), (2, 0), (0.5, 6)), parts.GLASS)
    parts.ork(pen, -5, 2.2, 2.8)
    for barrel in (-5.6, -3.2):
        parts.gun(pen, -12, barrel, 13, 1.7)
    parts.ork(pen, -17, -2, 3.1)


def _jet(pen: Pen, paint: Colour) -> None:
    parts.axle(pen, 13, 8.8, 8.5, 4.2)
    for side in parts.SIDES:
        parts.wheel(pen, -12, side * 10, 21, 6.5)
        parts.rokkit(pen, 0, side * 12, 7)
        parts.rokkit(pen, -3, side * 15.6, 5)
    pen.solid(hull((-7, 5), (-10, 17.5), (-4, 18), (8, 5)), paint)
    for side in parts.SIDES:
        pen.inked(
            polygon((-7.6, side * 12), (0, side * 12), (-2, side * 14.4), (-8.2, side * 14.4)),
            CREAM,
        )
    pen.solid(hull((-28.5, 3), (-22, 4.6)), IRON)
    pen.inked(oval(-28, 0, 1, 2.6), FLAME)
    pen.solid(hull((-23, 2), (-26, 9.5), (-22.5, 9.5), (-16, 3)), paint)
    pen.solid(hull((-24, 3), (-12, 6), (6, 6.8), (17, 5.6)), paint)
    pen.solid(hull((18, 5), (29.5, 0)), STEEL)
    for x, reach in ((20, 3.8), (22.6, 2.7), (25.2, 1.6)):
        pen.flat(rod(0.6, (x - 0.4, -reach - 0.2), (x + 0.8, reach - 0.4)), INK)
    pen.solid(box(15.5, -6.2, 18.5, 6.2, 1), GOLD)
    parts.checks(pen, 9.5, 6, 2)
    parts.rivets(pen, -13, 7, 5.2)
    pen.inked(rod(1.2, (-24, 0), (-12, 0)), STEEL)
    pen.inked(oval(-1, 0, 8, 4.4), TYRE)
    pen.solid(oval(2, 0, 5.5, 4) - oval(-1, 0, 5, 6), parts.GLASS)
    parts.ork(pen, -3, 0, 2.9)


def _truck(pen: Pen, paint: Colour) -> None:
    for x in (-16, -5, 14):
        parts.axle(pen, x, 11.6, 9.8, 5.6)
    for side in parts.SIDES:
        pen.solid(polygon((23, side * 4), (24, side * 7.5), (29, side * 4.5)), CREAM)
    pen.solid(box(21, -9, 25, 9, 1.5), STEEL)
    pen.solid(hull((2, 9.6), (14, 9.6), (16, 8), (22, 7.2)), paint)
    parts.checks(pen, 16.8, 6, 2)
    pen.solid(box(-24, -10.6, 2, 10.6, 1), paint)
    pen.inked(box(-21.6, -8, -0.4, 8), EARTH)
    for plank in (-4, 0, 4):
        pen.glaze(box(-21.6, plank - 0.2, -0.4, plank + 0.2), INK, 0.6)
    parts.rivets(pen, -22, 0, 9.4)
    parts.squig(pen, -18, -4.3, 200, DANGER)
    parts.squig(pen, -17.6, 4, 130, FLAME)
    parts.squig(pen, -11.5, 4.8, 60, DANGER)
    pen.inked(box(4, -7, 14, 7, 1.5), TYRE)
    parts.ork(pen, 8, 2, 2.8)
    parts.gun(pen, -4, -6, 14, 3.4)
    parts.squig(pen, 12, -6, 0, FLAME)
    parts.ork(pen, -7, -2.4, 3)


def _trike(pen: Pen, paint: Colour) -> None:
    parts.axle(pen, -13, 11.6, 15, 7.8)
    parts.wheel(pen, 22, 0, 13, 5)
    for side in parts.SIDES:
        pen.solid(rod(1.5, (7, side * 3), (22, side * 3.6)), STEEL)
        pen.solid(
            polygon((3, side * 5), (0, side * 12), (-5, side * 16), (4, side * 13), (8, side * 5)), STEEL
        )
    pen.solid(hull((-19, 8), (-14, 10), (-5, 9.5), (2, 6), (12, 4.6), (20, 1.6)), paint)
    parts.checks(pen, 12, 4, 1.7)
    pen.solid(hull((-28, 4.6), (-25, 3.4), (-15, 4.6)), STEEL)
    pen.inked(oval(-28, 0, 1.1, 3.8), FLAME)
    pen.solid(box(-23, -5, -19, 5, 1), paint)
    pen.inked(rod(1, (7, -6), (10, -3), (10, 3), (7, 6)), STEEL)
    parts.ork(pen, 3.5, 0, 2.6)
    parts.gun(pen, -3, -6.5, 11, 2)
    for claw in (-1.6, 0, 1.6):
        pen.inked(placed(hull((0, 0.9), (6, 0)), -1, 6.6 + claw, claw * 7), CREAM)
    parts.ork(pen, -10, 0, 4.4, horns=True)
    pen.solid(box(-4.5, 3.8, 0, 9.2, 1), RUST)


def _trukk(pen: Pen, paint: Colour) -> None:
    parts.axle(pen, -15, 12, 13, 6.4)
    parts.axle(pen, 14, 11.4, 11, 5.8)
    for tusk in (-6, -2, 2, 6):
        pen.solid(placed(hull((0, 1.7), (5.5, 0)), 24 - abs(tusk) * 0.25, tusk), CREAM)
    pen.solid(hull((20, 10), (23, 10), (25.5, 0)), STEEL)
    pen.solid(hull((0, 9.6), (11, 9.6), (13, 7.8), (21, 7)), paint)
    parts.engine(pen, 13, 7, 7)
    pen.solid(box(-26, -11, 1, 11, 1), paint)
    pen.inked(box(-22, -7.8, -1.6, 7.8), EARTH)
    parts.checks(pen, -25.6, 11, 1.7)
    parts.rivets(pen, -20, -1, 9.5)
    pen.inked(box(3, -7, 11, 7, 1.5), TYRE)
    for side in parts.SIDES:
        parts.exhaust(pen, 2, (3, side * 9), (1, side * 13), (-4, side * 14))
    parts.gun(pen, 5, -4, 13, 2.4)
    for x, y in ((5.5, 2.6), (-17, -3), (-12.5, 3.4), (-7, -3)):
        parts.ork(pen, x, y, 2.8)


def _trak(pen: Pen, paint: Colour) -> None:
    parts.wheel(pen, 21, 0, 14, 6)
    for side in parts.SIDES:
        parts.track(pen, -24, 2, side * 10.5, 8)
        pen.solid(rod(1.6, (8, side * 3.4), (21, side * 4)), STEEL)
        parts.exhaust(pen, 1.9, (9, side * 4), (7, side * 10), (4, side * 14))
    pen.solid(hull((-25, 6), (-20, 8.4), (-2, 8.4), (4, 6), (13, 5.6), (20, 2.4)), paint)
    parts.checks(pen, 12.5, 4, 2)
    pen.inked(rod(1.2, (7, -7), (10, -3), (10, 3), (7, 7)), STEEL)
    parts.ork(pen, 2.5, 0, 3.3)
    pen.solid(oval(-15, 0, 6.6), IRON)
    for side in parts.SIDES:
        parts.gun(pen, -12, side * 6.4, 13, 2.4)
    parts.ork(pen, -16.5, 0, 3.4)


DRAWINGS: dict[Sprite, parts.Drawing] = {
    "bike": (_bike, parts.BIKE_BASE),
    "nob-bike": (lambda pen, paint: _bike(pen, paint, boss=True), parts.BIKE_BASE),
    "buggy": (_buggy, parts.WAGON_BASE),
    "dragster": (_dragster, parts.WAGON_BASE),
    "hot-rod": (_hot_rod, parts.WAGON_BASE),
    "jet": (_jet, parts.WAGON_BASE),
    "truck": (_truck, parts.WAGON_BASE),
    "trike": (_trike, parts.WAGON_BASE),
    "trukk": (_trukk, parts.WAGON_BASE),
    "trak": (_trak, parts.WAGON_BASE),
}
