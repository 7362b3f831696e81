"""Several figures over time, as lines on one chart."""

from collections.abc import Sequence
from dataclasses import dataclass

from PIL import Image, ImageDraw

from bot.render.art.icons import plate
from bot.render.canvas.colours import CREAM, GOLD, MUTED, NIGHT, PANEL, SEAT_COLOURS, mix
from bot.render.canvas.fonts import name_or, write
from bot.render.canvas.palette import indexed
from bot.render.canvas.pen import WIDTH, stamp
from bot.render.canvas.png import png
from bot.render.canvas.strokes import line
from bot.render.cards.page import HEADING, MARGIN, page

MOST_LINES = len(SEAT_COLOURS)
_HEIGHT = 760
_LEFT, _RIGHT, _TOP, _FLOOR = MARGIN + 80, WIDTH - 400, HEADING + 50, _HEIGHT - 84
_LABEL = 44


@dataclass(frozen=True)
class Trend:
    name: str
    points: Sequence[tuple[float, int]]
    """At least one, each of how far along it is, from 0 to 1, and its value."""


def _spread(levels: Sequence[float]) -> list[float]:
    """Heights from the top down, moved apart until labels fit between them."""
    placed: list[float] = []
    for level in levels:
        placed.append(max(level, placed[-1] + _LABEL) if placed else level)
    return [min(level, _FLOOR - _LABEL * (len(placed) - 1 - at)) for at, level in enumerate(placed)]


def _axis(canvas: Image.Image, low: int, high: int, gap: int) -> None:
    for value in range(low, high + 1, gap):
        y = _FLOOR - (_FLOOR - _TOP) * (value - low) / (high - low)
        ImageDraw.Draw(canvas).line((_LEFT, y, _RIGHT, y), PANEL, 3)
        write(canvas, (_LEFT - 14, y), str(value), colour=MUTED, align="right", room=_LEFT - 20)


def draw_trends(title: str, trends: Sequence[Trend], ends: tuple[str, str], goal: int | None = None) -> bytes:
    """A PNG of one to eight lines, the highest first. `ends` name the first moment and the last."""
    trends = trends[:MOST_LINES]
    values = [value for trend in trends for _, value in trend.points]
    # A distant goal would flatten the lines.
    goal = goal if goal and min(values) <= goal <= max(values) * 1.5 else None
    span = max(*values, goal or 0) - min(values)
    gap: int = next(
        step * 10**power for power in range(1, 20) for step in (1, 2, 5) if span < 5 * step * 10**power
    )
    low, high = min(values) // gap * gap, (min(values) + span) // gap * gap + gap

    def level(value: int) -> float:
        return _FLOOR - (_FLOOR - _TOP) * (value - low) / (high - low)

    canvas = page(title, _HEIGHT)
    _axis(canvas, low, high, gap)
    write(canvas, (_LEFT, _FLOOR + 44), ends[0], colour=MUTED)
    write(canvas, (_RIGHT, _FLOOR + 44), ends[1], colour=MUTED, align="right")
    if goal:
        ImageDraw.Draw(canvas).line((_LEFT, level(goal), _RIGHT, level(goal)), GOLD, 3)
        write(canvas, (_LEFT + 8, level(goal) - 26), "Finish", colour=GOLD)
    labels = _spread([level(trend.points[-1][1]) for trend in trends])
    for number, trend in reversed(list(enumerate(trends))):
        colour, y = mix(SEAT_COLOURS[number], CREAM, 0.4 if number > 5 else 0.2), labels[number]
        points = [(_LEFT + (_RIGHT - _LEFT) * along, level(value)) for along, value in trend.points]
        line(canvas, [*points, (_RIGHT, points[-1][1])], (NIGHT, 11), (colour, 7))
        line(canvas, [(_RIGHT, points[-1][1]), (_RIGHT + 36, y)], (colour, 3))
        stamp(canvas, plate(24, 24, colour, rounding=12), (_RIGHT + 42, y))
        used = write(canvas, (WIDTH - MARGIN, y), str(trend.points[-1][1]), colour=GOLD, align="right")
        room = WIDTH - MARGIN - used - _RIGHT - 76
        write(canvas, (_RIGHT + 64, y), name_or(trend.name, f"Mob {number + 1}"), room=room)
    return png(indexed(canvas, seats=MOST_LINES))
