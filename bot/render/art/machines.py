"""Everyone else's vehicles, in tenths of an inch on a standard base."""

from bot.render.art import parts
from bot.render.canvas.colours import CREAM, GOLD, INK, IRON, STEEL, Colour
from bot.render.canvas.pen import Pen, box, hull, oval, polygon, rod
from rules.core.board.scene import Sprite


def _tank(pen: Pen, paint: Colour) -> None:
    for side in parts.SIDES:
        parts.track(pen, -24, 22, side * 11, 8)
        pen.solid(box(-15, side * 7, 11, side * 15.6, 1.5), paint)
        parts.exhaust(pen, 2.4, (-20, side * 3.6), (-27, side * 3.6))
    parts.rivets(pen, -12, 9, 13.6)
    pen.solid(hull((-23, 7.6), (15, 7.6), (23, 5.6)), paint)
    pen.solid(hull((22, 11), (24.5, 11), (28, 0), (24, 0)), STEEL)
    for slat in range(3):
        pen.glaze(box(-21 + slat * 2.2, -5, -20 + slat * 2.2, 5), INK, 0.7)
    for side in parts.SIDES:
        pen.inked(oval(19, side * 4.4, 1.3), GOLD)
    pen.solid(oval(-4, 0, 10.4, 9.4), IRON)
    parts.gun(pen, 2, 0, 23, 3.8)
    pen.solid(hull((-12, 5), (-7, 7.8), (1, 7), (5, 3.6)), paint)
    pen.solid(oval(-5.5, -1.4, 3.5), STEEL)
    pen.flat(rod(0.8, (-5.5, -3.4), (-5.5, 0.6)), INK)


def _jet_wash(pen: Pen, x: float, y: float, size: float) -> None:
    pen.inked(polygon((x, y - size), (x - size * 2.8, y), (x, y + size)), parts.GLASS)
    pen.flat(polygon((x, y - size / 2), (x - size * 1.6, y), (x, y + size / 2)), CREAM)


def _skimmer(pen: Pen, paint: Colour) -> None:
    pen.solid(hull((-14, 6), (-19, 16), (-11, 17), (4, 9), (6, 0)), paint)
    for side in parts.SIDES:
        _jet_wash(pen, -22, side * 6.4, 2.8)
        pen.solid(box(-23, side * 3, -6, side * 9.8, 2.5), STEEL)
        pen.inked(box(-11, side * 3.6, -9, side * 9.2), IRON)
        pen.inked(polygon((-16.5, side * 13), (-5, side * 12), (-9, side * 14.6), (-17.4, side * 15)), CREAM)
    parts.gun(pen, 10, 0, 16, 2.4)
    pen.solid(hull((-17, 2.6), (-6, 5), (0, 10), (14, 9.4), (27, 4.4), (16, 3), (15, 0)), paint)
    pen.solid(oval(4, 0, 9, 5.4), IRON)
    pen.solid(oval(4.5, 0, 7.6, 4.2), parts.GLASS)
    pen.flat(rod(1, (3, -2), (8, -1.4)), CREAM)


def _jetbike(pen: Pen, paint: Colour) -> None:
    _jet_wash(pen, -10.5, 0, 1.7)
    pen.solid(hull((-6, 1.5), (-12, 6.8), (-8.5, 6.6), (-1, 2)), paint)
    pen.solid(box(-11, -2, 0, 2, 1), STEEL)
    pen.solid(hull((0, 2), (1.5, 5.6), (6, 4.8), (11, 2.6), (15, 0)), paint)
    pen.inked(hull((4, 0.9), (12, 0)), CREAM)
    parts.trooper(pen, -3, 0, 2.3, paint)


def _biker(pen: Pen, paint: Colour) -> None:
    parts.wheel(pen, -10, 0, 9.6, 5.6)
    parts.wheel(pen, 10, 0, 9.6, 5)
    for side in parts.SIDES:
        parts.exhaust(pen, 1.4, (-4, side * 3.8), (-11, side * 4))
        parts.gun(pen, 4, side * 3.9, 7, 1.3)
    pen.solid(box(-11, -3, 4, 3, 1.5), paint)
    pen.solid(hull((2, 5.4), (5.5, 5), (7, 3), (11, 2.4)), paint)
    pen.inked(oval(9, 0, 1.1), GOLD)
    parts.trooper(pen, -2.6, 0, 2.6, paint)


DRAWINGS: dict[Sprite, parts.Drawing] = {
    "tank": (_tank, parts.WAGON_BASE),
    "skimmer": (_skimmer, parts.WAGON_BASE),
    "jetbike": (_jetbike, parts.BIKE_BASE),
    "biker": (_biker, parts.BIKE_BASE),
}
