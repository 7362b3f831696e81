"""A league table."""

from collections.abc import Sequence
from dataclasses import dataclass

from PIL import Image

from bot.render.art.icons import plate, sign
from bot.render.canvas.colours import CREAM, FLAME, GOLD, INK, MUTED, SAND_DARK, SKIN, STEEL
from bot.render.canvas.fonts import LABEL, drawable, measure, name_or, write
from bot.render.canvas.palette import indexed
from bot.render.canvas.pen import WIDTH, stamp
from bot.render.canvas.png import png
from bot.render.cards.page import HEADING, MARGIN, page, panel

_MOST_ROWS, _MOST_CELLS = 25, 5
_ROW = 60
_NAME = 200
_CELLS = 620
"""The most width that the cells may take from the names."""
_MEDALS = {1: GOLD, 2: STEEL, 3: SAND_DARK}


@dataclass(frozen=True)
class StandingsRow:
    rank: int | None
    """None for someone who has withdrawn."""
    name: str
    cells: tuple[str, ...]
    move: int = 0
    """Places gained lately; negative for places lost."""
    mine: bool = False


def _widths(headings: Sequence[str], rows: Sequence[StandingsRow]) -> list[int]:
    columns = [
        [heading, *(cell for row in rows for cell in row.cells[at : at + 1])]
        for at, heading in enumerate(headings)
    ]
    widths = [max(70, *(measure(drawable(text), LABEL) for text in column)) + 36 for column in columns]
    while sum(widths) > _CELLS:
        widths[widths.index(max(widths))] -= 4
    return widths


def _cells(
    canvas: Image.Image, y: int, cells: Sequence[str], widths: Sequence[int], heading: bool = False
) -> None:
    right = WIDTH - MARGIN - sum(widths)
    for cell, width in zip(cells, widths, strict=False):
        right += width
        write(canvas, (right, y), cell, colour=MUTED if heading else CREAM, room=width - 20, align="right")


def _row(canvas: Image.Image, y: int, row: StandingsRow, widths: Sequence[int]) -> None:
    panel(canvas, 12, y - 27, WIDTH - 24, 54, GOLD if row.mine else None)
    if row.rank and row.rank in _MEDALS:
        stamp(canvas, plate(44, 44, _MEDALS[row.rank], rounding=22), (62, y))
    write(
        canvas,
        (62, y),
        str(row.rank or "Left"),
        colour=INK if row.rank in _MEDALS else MUTED,
        room=84,
        align="centre",
    )
    if row.move:
        stamp(canvas, sign("up" if row.move > 0 else "down", 22), (120, y))
        write(canvas, (135, y), str(abs(row.move)), 32, SKIN if row.move > 0 else FLAME, room=56)
    name, room = name_or(row.name, f"Player {row.rank or ''}"), WIDTH - MARGIN - _NAME - sum(widths)
    write(canvas, (_NAME, y), name, 40, GOLD if row.mine else CREAM if row.rank else MUTED, room=room)
    _cells(canvas, y, row.cells, widths)


def draw_standings(title: str, headings: Sequence[str], rows: Sequence[StandingsRow]) -> bytes:
    """A PNG of the first 25 rows. `headings` name the cells, five at most, and not the rank or the name."""
    rows, headings = rows[:_MOST_ROWS], headings[:_MOST_CELLS]
    canvas, widths = page(title, HEADING + 74 + _ROW * max(len(rows), 1)), _widths(headings, rows)
    _cells(canvas, HEADING + 34, headings, widths, heading=True)
    for index, row in enumerate(rows):
        _row(canvas, HEADING + 92 + index * _ROW, row, widths)
    if not rows:
        write(canvas, (WIDTH / 2, HEADING + 92), "No players yet", colour=MUTED, align="centre")
    return png(indexed(canvas, seats=0))
