"""A player's card."""

from collections.abc import Sequence
from dataclasses import dataclass

from PIL import Image, ImageDraw

from bot.render.art.icons import plate, sign
from bot.render.canvas.colours import CREAM, GOLD, MUTED, PANEL, SKIN, SLOT, Colour, mix
from bot.render.canvas.fonts import name_or, write
from bot.render.canvas.palette import indexed
from bot.render.canvas.pen import WIDTH, stamp
from bot.render.canvas.png import png
from bot.render.canvas.strokes import line
from bot.render.cards.page import GAP, HALF, MARGIN, TALL_HEADING, page, panel

Figures = tuple[str, Sequence[tuple[str, str]]]

_CHART = 330
_LINE = 48
_MOST_LINES = 8
_MOST_TITLES = 6
_MOST_TABLES = 8


@dataclass(frozen=True)
class ProfileCard:
    name: str
    subtitle: str
    ranks: Sequence[int]
    ratings: Sequence[float]
    """Like the ranks, oldest first."""
    tables: Sequence[Figures]
    """Each has a heading, and lines of a name and a figure. The first eight lines are shown."""
    titles: Sequence[str]


def _chart(
    canvas: Image.Image, left: int, heading: str, values: Sequence[float], colour: Colour, ranks: bool
) -> None:
    """Up is better in both charts."""
    top = TALL_HEADING + GAP
    panel(canvas, left, top, HALF, _CHART)
    write(canvas, (left + 20, top + 42), heading, colour=MUTED)
    if not values:
        write(canvas, (left + HALF / 2, top + 190), "No results yet", colour=MUTED, align="centre")
        return
    worst, best = sorted((min(values), max(values)), reverse=ranks)
    form = "#{:.0f}" if ranks else "{:.0f}" if abs(best) >= 100 else "{:.1f}"
    write(canvas, (left + HALF - 20, top + 44), form.format(values[-1]), 56, colour, room=300, align="right")
    start, end, ceiling, floor = left + 116, left + HALF - 30, top + 110, top + _CHART - 44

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


def _table_height(table: Figures) -> int:
    return 76 + _LINE * min(len(table[1]), _MOST_LINES)


def _table(canvas: Image.Image, left: int, top: int, table: Figures) -> None:
    heading, lines = table
    panel(canvas, left, top, HALF, _table_height(table))
    write(canvas, (left + 20, top + 36), heading, colour=GOLD, room=HALF - 40)
    for index, (name, figure) in enumerate(lines[:_MOST_LINES]):
        y = top + 88 + index * _LINE
        used = write(canvas, (left + HALF - 20, y), figure, room=280, align="right")
        write(canvas, (left + 20, y), name_or(name, "Player"), colour=MUTED, room=HALF - 60 - used)


def draw_profile(card: ProfileCard) -> bytes:
    """A PNG."""
    titles = list(card.titles)
    if len(titles) > _MOST_TITLES:
        titles[_MOST_TITLES - 1 :] = [f"and {len(titles) - _MOST_TITLES + 1} more"]
    under_charts = TALL_HEADING + _CHART + 2 * GAP
    bottoms, places = [under_charts + (len(titles) * _LINE + GAP if titles else 0)] * 2, []
    for table in [table for table in card.tables if table[1]][:_MOST_TABLES]:
        column = bottoms.index(min(bottoms))
        places.append((GAP + column * (HALF + GAP), bottoms[column], table))
        bottoms[column] += _table_height(table) + GAP
    canvas = page(name_or(card.name, "Player"), max(bottoms), card.subtitle)
    _chart(canvas, GAP, "Rank", card.ranks, GOLD, ranks=True)
    _chart(canvas, 2 * GAP + HALF, "Rating", card.ratings, SKIN, ranks=False)
    for index, title in enumerate(titles):
        y = under_charts + index * _LINE + _LINE // 2
        stamp(canvas, sign("crown", 34), (MARGIN + 20, y))
        write(canvas, (MARGIN + 54, y), title, room=WIDTH - 2 * MARGIN - 54)
    for place in places:
        _table(canvas, *place)
    return png(indexed(canvas, seats=0))
