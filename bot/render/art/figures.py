"""Whatever has legs or wings, on a round base."""

from bot.render.art.parts import SIDES, Drawing, gun, ork, trooper
from bot.render.canvas.colours import CREAM, DANGER, GOLD, INK, RUST, STEEL, STONE, Colour, mix
from bot.render.canvas.pen import Pen, hull, oval, placed, polygon, rod
from rules.core.board.scene import Sprite

_FLESH = mix(STONE, CREAM, 0.6)


def _ork(pen: Pen, paint: Colour) -> None:
    gun(pen, 3, 4.4, 7.5, 2)
    pen.solid(polygon((4, -4), (5, -8), (10, -6.5), (10.5, -3.6)), STEEL)
    ork(pen, -1.6, 0, 4)
    for side in SIDES:
        pen.solid(oval(-5, side * 5, 2.8, 2.4), paint)


def _trooper(pen: Pen, paint: Colour) -> None:
    gun(pen, 2, 2.2, 9, 2.4)
    trooper(pen, -1.4, 0, 4, paint)


def _bug(pen: Pen, paint: Colour) -> None:
    for side in SIDES:
        for x, reach in ((-3, -7), (0, -1.5)):
            pen.inked(rod(1.3, (x, 0), (x, side * 6), (reach, side * 8.4)), _FLESH)
        pen.inked(polygon((1, side * 2), (4, side * 7.4), (10.5, side * 4), (5, side * 4.8)), CREAM)
    pen.solid(hull((-11, 0), (-4, 2.2)), _FLESH)
    for x, size in ((-4, 3.2), (-1, 4), (4, 3)):
        pen.solid(oval(x, 0, size * 1.1, size), paint)


def _flyer(pen: Pen, paint: Colour) -> None:
    pen.solid(hull((-21, 0), (-17, 2.6), (-16, 0.9), (-6, 2.6)), _FLESH)
    wing = ((6, 2), (11, 10), (3, 21), (0, 15.5), (-7, 18), (-5.5, 11), (-12, 10), (-6, 2))
    pen.solid(hull(*wing), paint)
    for side in SIDES:
        for x, y in ((5, 2), (3, 21), (-7, 18), (-12, 10)):
            pen.inked(rod(0.9, (10.5, side * 10), (x, side * y)), _FLESH)
        pen.inked(polygon((15, side * 3), (21, side * 2.4), (16, side * 0.8)), CREAM)
    pen.solid(oval(1, 0, 11, 4.2), _FLESH)
    for x in (-6, -2, 2, 6):
        pen.solid(placed(hull((-3, 0), (0, 3), (3, 2)), x, 0), paint)
    pen.solid(hull((8, 0), (11, 3.8), (16, 2.6), (18, 0)), paint)


def _beast(pen: Pen, paint: Colour) -> None:
    """Mostly mouth. It is the same colour whoever owns it, but for its collar."""
    hide = mix(DANGER, RUST, 0.4)
    pen.solid(hull((-20, 0), (-9, 5)), hide)
    for side in SIDES:
        for claw in (-2, 0, 2):
            pen.inked(placed(hull((0, 1.1), (5, 0)), 0, side * 14 + claw, claw * 8), CREAM)
        pen.solid(oval(-4, side * 13, 6.5, 4), hide)
    pen.solid(oval(2, 0, 15, 12.5), hide)
    pen.inked(rod(2.4, (-6, -9.6), (-9, -4), (-9, 4), (-6, 9.6)), paint)
    pen.flat(oval(10.5, 0, 5.4, 8.4), INK)
    for y in (-6, -3, 0, 3, 6):
        back = abs(y) * 0.25
        pen.flat(polygon((5 + back, y - 1.5), (10.5, y), (5 + back, y + 1.5)), CREAM)
        pen.flat(polygon((16 - back * 1.6, y - 1.3), (11.5, y), (16 - back * 1.6, y + 1.3)), CREAM)
    for side in SIDES:
        pen.inked(oval(1, side * 5, 1.8, 2.3), GOLD)
        pen.flat(oval(1.6, side * 4.8, 0.9), INK)
    for x in (-12, -5):
        pen.inked(placed(hull((-3, 0), (1.5, 1.7)), x, 0), CREAM)


ON_FOOT: dict[Sprite, Drawing] = {
    "ork": (_ork, (21, 21)),
    "trooper": (_trooper, (21, 21)),
    "bug": (_bug, (21, 21)),
}
DRAWINGS: dict[Sprite, Drawing] = ON_FOOT | {"flyer": (_flyer, (42, 42)), "beast": (_beast, (40, 40))}
