"""Chances as a bar chart."""

import math
from collections.abc import Sequence

from PIL import Image, ImageDraw

from bot.render.canvas.colours import CREAM, GOLD, MUTED, PANEL, SAND_DARK
from bot.render.canvas.fonts import LABEL, drawable, measure, write
from bot.render.canvas.palette import indexed
from bot.render.canvas.pen import WIDTH
from bot.render.canvas.png import png
from bot.render.cards.page import HEADING, MARGIN, page
from rules.core.wording import percent

_HEIGHT = 680
_TOP = HEADING + 76
_FLOOR = _HEIGHT - 76
_ROW = 60

Bars = Sequence[tuple[str, float]]


def _rows(canvas: Image.Image, bars: Bars, widest: int) -> None:
    draw, most = ImageDraw.Draw(canvas), max(chance for _, chance in bars) or 1
    left = MARGIN + min(widest, 480) + 20
    for index, (label, chance) in enumerate(bars):
        y, right = HEADING + 54 + index * _ROW, left + (WIDTH - left - 130) * chance / most
        write(canvas, (left - 20, y), label, room=480, align="right")
        draw.rectangle((left, y - 21, right, y + 21), GOLD if chance == most else SAND_DARK)
        write(canvas, (right + 14, y), percent(chance))


def _ruled(canvas: Image.Image, most: float, left: int) -> None:
    gap = next(gap for gap in (0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.25) if most / gap < 5)
    for rule in range(1, int(most / gap) + 1):
        y = _FLOOR - (_FLOOR - _TOP) * rule * gap / most
        ImageDraw.Draw(canvas).line((left, y, WIDTH - MARGIN, y), PANEL, 3)
        write(canvas, (left - 12, y), f"{rule * gap * 100:g}%", colour=MUTED, align="right")


def _columns(canvas: Image.Image, bars: Bars, widest: int) -> None:
    draw, chances = ImageDraw.Draw(canvas), [chance for _, chance in bars]
    most, roomy = max(chances) or 1, len(bars) <= 13
    left = MARGIN if roomy else MARGIN + 76
    if not roomy:
        _ruled(canvas, most, left)
    pitch = (WIDTH - MARGIN - left) / len(bars)
    every, half = math.ceil((widest + 18) / pitch), min(pitch * 0.42, 80)
    for index, (label, chance) in enumerate(bars):
        x, top = left + (index + 0.5) * pitch, _FLOOR - (_FLOOR - _TOP) * chance / most
        if chance:
            draw.rectangle(
                (x - half, min(top, _FLOOR - 4), x + half, _FLOOR), GOLD if chance == most else SAND_DARK
            )
        if roomy:
            write(canvas, (x, top - 28), percent(chance), align="centre")
        if index % every == 0:
            draw.line((x, _FLOOR, x, _FLOOR + 10), MUTED, 3)
            write(canvas, (x, _FLOOR + 38), label, room=2 * min(x, WIDTH - x) - 12, align="centre")
    draw.line((left, _FLOOR, WIDTH - MARGIN, _FLOOR), CREAM, 3)


def draw_bars(title: str, bars: Bars) -> bytes:
    """A PNG of outcomes and their chances, from 0 to 1. A few with long labels lie on their side."""
    widest = max((measure(drawable(label), LABEL) for label, _ in bars), default=0)
    sideways = len(bars) <= 16 and (widest + 18) * len(bars) > WIDTH - 2 * MARGIN
    canvas = page(title, HEADING + 48 + _ROW * len(bars) if sideways else _HEIGHT)
    if bars:
        (_rows if sideways else _columns)(canvas, bars, min(widest, 480))
    return png(indexed(canvas, seats=0))
