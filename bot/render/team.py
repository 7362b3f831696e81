"""A racing team's card."""

from PIL import Image, ImageDraw

from bot.render import desert
from bot.render.camera import WIDTH
from bot.render.colours import CREAM, FLAME, GOLD, MUTED, SAND, SLOT
from bot.render.fonts import name_or, write
from bot.render.icons import plate
from bot.render.page import MARGIN, page, panel
from bot.render.palette import indexed, png
from bot.render.pen import stamp
from bot.render.sprites import portrait
from rules.core.teams import TeamCard

_HEADING, _GAP, _LINE = 160, 16, 52
_HALF = (WIDTH - 3 * _GAP) // 2
_STAGE, _PORTRAIT, _FIGURE = 400, 460, 130
_RIGHT = 2 * _GAP + _HALF


def _portrait(canvas: Image.Image, top: int, card: TeamCard) -> None:
    ground = desert.tile(32).crop((0, 0, _HALF, _STAGE)).convert("RGB")
    stamp(ground, portrait(card.sprite, _PORTRAIT, card.wrecked), (_HALF / 2, _STAGE / 2))
    canvas.paste(ground, (_GAP, top), plate(_HALF, _STAGE, SAND))


def _speeds(canvas: Image.Image, top: int, card: TeamCard) -> None:
    panel(canvas, _RIGHT, top, _HALF, _STAGE)
    write(canvas, (_RIGHT + 20, top + 38), "Speed in each gear", colour=GOLD)
    draw, start, fastest = ImageDraw.Draw(canvas), _RIGHT + 64, max(most for _, most in card.speeds)
    inch = (_HALF - 230) / fastest
    for index, (least, most) in enumerate(card.speeds):
        y = top + 96 + index * _LINE
        write(canvas, (_RIGHT + 24, y), str(index + 1), colour=MUTED)
        draw.rounded_rectangle((start, y - 14, start + most * inch, y + 14), 6, SLOT)
        draw.rounded_rectangle((start + least * inch - 10, y - 14, start + most * inch, y + 14), 6, FLAME)
        write(canvas, (_RIGHT + _HALF - 20, y), f'{f"{least}–" * (least < most)}{most}"', align="right")


def _figures(canvas: Image.Image, top: int, card: TeamCard) -> None:
    width = (WIDTH - _GAP) // len(card.figures) - _GAP
    for index, (name, value) in enumerate(card.figures):
        left = _GAP + index * (width + _GAP)
        panel(canvas, left, top, width, _FIGURE)
        write(canvas, (left + width / 2, top + 34), name, colour=MUTED, align="centre")
        write(canvas, (left + width / 2, top + 88), value, 56, CREAM, room=width - 20, align="centre")


def draw_team(card: TeamCard, owner: str) -> bytes:
    """A PNG."""
    tables = [(heading, lines) for heading, lines in card.tables if lines]
    top = _HEADING + _STAGE + _FIGURE + 3 * _GAP
    height = top + sum(len(lines) * _LINE + 24 + _GAP for _, lines in tables)
    canvas = page(f"Team {name_or(owner, 'Racer')}", height, _HEADING)
    write(canvas, (MARGIN, 112), card.vehicle, room=WIDTH - 2 * MARGIN)
    _portrait(canvas, _HEADING + _GAP, card)
    _speeds(canvas, _HEADING + _GAP, card)
    _figures(canvas, _HEADING + _STAGE + 2 * _GAP, card)
    for heading, lines in tables:
        panel(canvas, _GAP, top, WIDTH - 2 * _GAP, len(lines) * _LINE + 24)
        write(canvas, (_GAP + 20, top + 38), heading, colour=GOLD)
        for index, (name, figure) in enumerate(lines):
            y = top + 38 + index * _LINE
            used = write(
                canvas, (WIDTH - _GAP - 20, y), figure, colour=MUTED, room=_HALF - 100, align="right"
            )
            write(canvas, (220, y), name, room=WIDTH - 280 - used)
        top += len(lines) * _LINE + 24 + _GAP
    return png(indexed(canvas, seats=1))
