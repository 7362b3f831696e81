"""Every paint in the box."""

from rules.core.model import Seat

Colour = tuple[int, int, int]

INK = (24, 18, 18)
WHITE = (255, 255, 255)
NIGHT = (33, 26, 26)
PANEL = (54, 44, 42)
SLOT = (92, 79, 74)
MUTED = (196, 178, 158)
CREAM = (255, 244, 222)

SAND_LIGHT = (246, 214, 156)
SAND = (226, 180, 118)
SAND_DARK = (190, 134, 84)
EARTH = (122, 82, 54)

TYRE = (48, 46, 50)
IRON = (92, 96, 106)
STEEL = (176, 184, 194)
RUST = (168, 84, 42)
STONE = (160, 146, 132)
SKIN = (112, 190, 52)
GOLD = (255, 196, 48)
FLAME = (255, 124, 24)
DANGER = (226, 44, 36)

# Apart in lightness as well as hue, so that they stay distinct to colour-blind eyes.
SEAT_COLOURS = (
    (218, 50, 36),
    (36, 112, 228),
    (255, 220, 36),
    (242, 242, 246),
    (84, 208, 240),
    (236, 120, 178),
    (0, 132, 112),
    (78, 40, 124),
)


def mix(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue


def paint(seat: Seat | None) -> Colour:
    return CREAM if seat is None else SEAT_COLOURS[seat]


def legible_on(colour: Colour) -> Colour:
    red, green, blue = colour
    return INK if 0.3 * red + 0.59 * green + 0.11 * blue > 140 else WHITE
