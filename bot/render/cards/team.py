"""A racing team's card."""

from collections.abc import Sequence

from PIL import Image, ImageDraw

from bot.render.art import desert
from bot.render.art.icons import plate
from bot.render.art.sprites import portrait
from bot.render.canvas.colours import CREAM, FLAME, GOLD, MUTED, SAND, SLOT
from bot.render.canvas.fonts import name_or, write
from bot.render.canvas.palette import indexed
from bot.render.canvas.pen import WIDTH, stamp
from bot.render.canvas.png import png
from bot.render.cards.page import GAP, HALF, TALL_HEADING, page, panel
from rules.core.carry.teams import TeamCard

_LINE = 52
_MOST_TABLES, _MOST_LINES, _MOST_FIGURES = 4, 12, 8
_STAGE, _PORTRAIT, _FIGURE = 400, 460, 130
_RIGHT = 2 * GAP + HALF


def _portrait(canvas: Image.Image, top: int, card: TeamCard) -> None:
    ground = desert.tile(36, 4).crop((0, 0, HALF, _STAGE)).convert("RGB")
    stamp(ground, portrait(card.sprite, _PORTRAIT, card.wrecked), (HALF / 2, _STAGE / 2))
    canvas.paste(ground, (GAP, top), plate(HALF, _STAGE, SAND).getchannel("a"))


def _speeds(canvas: Image.Image, top: int, card: TeamCard) -> None:
    panel(canvas, _RIGHT, top, HALF, _STAGE)
    write(canvas, (_RIGHT + 20, top + 38), "Speed in each gear", colour=GOLD)
    draw, start, fastest = ImageDraw.Draw(canvas), _RIGHT + 64, max(most for _, most in card.speeds)
    inch, pitch = (HALF - 230) / max(fastest, 1), min(_LINE, (_STAGE - 88) // len(card.speeds))
    for index, (least, most) in enumerate(card.speeds):
        y = top + 96 + index * pitch
        write(canvas, (_RIGHT + 24, y), str(index + 1), colour=MUTED)
        draw.rounded_rectangle((start, y - 14, start + most * inch, y + 14), 6, SLOT)
        draw.rounded_rectangle((start + least * inch - 10, y - 14, start + most * inch, y + 14), 6, FLAME)
        write(canvas, (_RIGHT + HALF - 20, y), f'{f"{least}–" * (least < most)}{most}"', align="right")


def _figures(canvas: Image.Image, top: int, card: TeamCard) -> None:
    figures = card.figures[:_MOST_FIGURES]
    width = (WIDTH - GAP) // len(figures) - GAP
    for index, (name, value) in enumerate(figures):
        left = GAP + index * (width + GAP)
        panel(canvas, left, top, width, _FIGURE)
        write(canvas, (left + width / 2, top + 34), name, colour=MUTED, align="centre")
        write(canvas, (left + width / 2, top + 88), value, 56, CREAM, room=width - 20, align="centre")


def _first(lines: Sequence[tuple[str, str]]) -> Sequence[tuple[str, str]]:
    if len(lines) <= _MOST_LINES:
        return lines
    return [*lines[: _MOST_LINES - 1], (f"and {len(lines) - _MOST_LINES + 1} more", "")]


def draw_team(card: TeamCard, owner: str) -> bytes:
    """A PNG."""
    tables = [(heading, _first(lines)) for heading, lines in card.tables if lines][:_MOST_TABLES]
    top = TALL_HEADING + _STAGE + _FIGURE + 3 * GAP
    height = top + sum(len(lines) * _LINE + 24 + GAP for _, lines in tables)
    canvas = page(f"Team {name_or(owner, 'Racer')}", height, card.vehicle)
    _portrait(canvas, TALL_HEADING + GAP, card)
    _speeds(canvas, TALL_HEADING + GAP, card)
    _figures(canvas, TALL_HEADING + _STAGE + 2 * GAP, card)
    for heading, lines in tables:
        panel(canvas, GAP, top, WIDTH - 2 * GAP, len(lines) * _LINE + 24)
        write(canvas, (GAP + 20, top + 38), heading, colour=GOLD)
        for index, (name, figure) in enumerate(lines):
            y = top + 38 + index * _LINE
            used = write(canvas, (WIDTH - GAP - 20, y), figure, colour=MUTED, room=HALF - 100, align="right")
            write(canvas, (220, y), name, room=WIDTH - 280 - used)
        top += len(lines) * _LINE + 24 + GAP
    return png(indexed(canvas, seats=1))
