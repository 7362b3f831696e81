"""A player's card."""

from collections.abc import Sequence
from dataclasses import dataclass

from PIL import Image, ImageDraw

from bot.render.camera import WIDTH
from bot.render.colours import CREAM, GOLD, MUTED, PANEL, SKIN, SLOT, Colour, mix
from bot.render.fonts import name_or, write
from bot.render.icons import plate, sign
from bot.render.page import MARGIN, page, panel
from bot.render.palette import indexed, png
from bot.render.pen import stamp
from bot.render.strokes import line

Table = tuple[str, Sequence[tuple[str, str]]]

_HEADING = 160
_GAP = 16
_HALF = (WIDTH - 3 * _GAP) // 2
_CHART = 330
_LINE = 48
_MOST_LINES = 8
_MOST_TITLES = 6


@dataclass(frozen=True)
class Card:
    name: str
    subtitle: str
    ranks: Sequence[int]
    ratings: Sequence[float]
    """Like the ranks, oldest first."""
    tables: Sequence[Table]
    """Each has a heading, and lines of a name and a figure. The first eight lines are shown."""
    titles: Sequence[str]


def _chart(
    canvas: Image.Image, left: int, heading: str, values: Sequence[float], colour: Colour, ranks: bool
) -> None:
    """Up is better in both charts."""
    top = _HEADING + _GAP
    panel(canvas, left, top, _HALF, _CHART)
    write(canvas, (left + 20, top + 42), heading, colour=MUTED)
    if not values:
        write(canvas, (left + _HALF / 2, top + 190), "No results yet", colour=MUTED, align="centre")
        return
    worst, best = sorted((min(values), max(values)), reverse=ranks)
    form = "#{:.0f}" if ranks else "{:.0f}" if abs(best) >= 100 else "{:.1f}"
    write(canvas, (left + _HALF - 20, top + 44), form.format(values[-1]), 56, colour, room=300, align="right")
    start, end, ceiling, floor = left + 116, left + _HALF - 30, top + 110, top + _CHART - 44

    def level(value: float) -> float:
        return floor + (ceiling - floor) * ((value - worst) / (best - worst) if best != worst else 0.5)

    steps = len(values) - 1
    points = [
        (start + (end - start) * (at / steps if steps else 1), level(value))
        for at, value in enumerate(values)
    ]
    draw = ImageDraw.Draw(canvas)
    if steps:
        draw.polygon([*points, (end, floor + 20), (points[0][0], floor + 20)], mix(PANEL, SLOT, 0.5))
    for value in {worst, best}:
        draw.line((start, level(value), end, level(value)), SLOT, 2)
        write(canvas, (start - 14, level(value)), form.format(value), 32, MUTED, room=94, align="right")
    line(canvas, points, (colour, 6 if steps < 60 else 4))
    stamp(canvas, plate(22, 22, colour, CREAM, 11), points[-1])


def _table_height(table: Table) -> int:
    return 76 + _LINE * min(len(table[1]), _MOST_LINES)


def _table(canvas: Image.Image, left: int, top: int, table: Table) -> None:
    heading, lines = table
    panel(canvas, left, top, _HALF, _table_height(table))
    write(canvas, (left + 20, top + 36), heading, colour=GOLD, room=_HALF - 40)
    for index, (name, figure) in enumerate(lines[:_MOST_LINES]):
        y = top + 88 + index * _LINE
        used = write(canvas, (left + _HALF - 20, y), figure, room=280, align="right")
        write(canvas, (left + 20, y), name_or(name, "Player"), colour=MUTED, room=_HALF - 60 - used)


def draw_profile(card: Card) -> bytes:
    """A PNG."""
    titles = list(card.titles)
    if len(titles) > _MOST_TITLES:
        titles[_MOST_TITLES - 1 :] = [f"and {len(titles) - _MOST_TITLES + 1} more"]
    under_charts = _HEADING + _CHART + 2 * _GAP
    bottoms, places = [under_charts + (len(titles) * _LINE + _GAP if titles else 0)] * 2, []
    for table in card.tables:
        if table[1]:
            column = bottoms.index(min(bottoms))
            places.append((_GAP + column * (_HALF + _GAP), bottoms[column], table))
            bottoms[column] += _table_height(table) + _GAP
    canvas = page(name_or(card.name, "Player"), max(bottoms), _HEADING)
    write(canvas, (MARGIN, 112), card.subtitle, room=WIDTH - 2 * MARGIN)
    _chart(canvas, _GAP, "Rank", card.ranks, GOLD, ranks=True)
    _chart(canvas, 2 * _GAP + _HALF, "Rating", card.ratings, SKIN, ranks=False)
    for index, title in enumerate(titles):
        y = under_charts + index * _LINE + _LINE // 2
        stamp(canvas, sign("crown", 34), (MARGIN + 20, y))
        write(canvas, (MARGIN + 54, y), title, room=WIDTH - 2 * MARGIN - 54)
    for place in places:
        _table(canvas, *place)
    return png(indexed(canvas, seats=0))
