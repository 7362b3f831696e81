"""A knockout's bracket."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from PIL import Image, ImageDraw

from bot.render.art.icons import sign
from bot.render.canvas.colours import CREAM, GOLD, MUTED, PANEL, SLOT, mix
from bot.render.canvas.fonts import LABEL, name_or, write
from bot.render.canvas.palette import indexed
from bot.render.canvas.pen import WIDTH, stamp
from bot.render.canvas.png import png
from bot.render.cards.page import GAP, HEADING, MARGIN, page, panel

_MOST_ROUNDS = 4
_MOST_LINES = 32
_LINE, _PADDING, _BETWEEN = 46, 6, 28
_TOP = HEADING + 70
_BEATEN = mix(MUTED, PANEL, 0.25)


@dataclass(frozen=True)
class BracketLine:
    name: str
    """Empty while it is not known who will play."""
    seed: int | None = None
    through: bool = False
    score: str = ""
    mine: bool = False


@dataclass(frozen=True)
class BracketTie:
    """Two players, a heat of up to eight, or one player with a bye."""

    lines: Sequence[BracketLine]
    feeds: Sequence[int] = ()
    """Which of the next round's ties its winners go to, counted from 0."""


@dataclass(frozen=True)
class BracketRound:
    name: str
    ties: Sequence[BracketTie]


def _lines(tie: BracketTie) -> int:
    return max(2, len(tie.lines))


def _height(tie: BracketTie) -> int:
    return _LINE * _lines(tie) + 2 * _PADDING


def _decided(tie: BracketTie) -> bool:
    return any(line.through for line in tie.lines)


def _shown(rounds: Sequence[BracketRound]) -> list[tuple[BracketRound, Sequence[BracketTie]]]:
    """As many rounds as can be read, beginning no later than the one being played, and the ties that fit."""
    playing = next((at for at, each in enumerate(rounds) if not all(map(_decided, each.ties))), len(rounds))
    first = max(0, min(playing, len(rounds) - _MOST_ROUNDS))
    shown: list[tuple[BracketRound, Sequence[BracketTie]]] = []
    for each in rounds[first : first + _MOST_ROUNDS]:
        count = sum(lines <= _MOST_LINES for lines in accumulate(map(_lines, each.ties)))
        if shown and len(shown[-1][1]) < len(shown[-1][0].ties):
            count = min(count, 1 + max((fed for tie in shown[-1][1] for fed in tie.feeds), default=count))
        shown.append((each, each.ties[:count]))
    return shown


def _middles(ties: Sequence[BracketTie], height: int) -> list[float]:
    """Evenly spread down the page."""
    slack = (height - sum(map(_height, ties))) / max(len(ties), 1)
    bottoms = accumulate(_height(tie) + slack for tie in ties)
    return [_TOP + bottom - (_height(tie) + slack) / 2 for tie, bottom in zip(ties, bottoms, strict=True)]


def _tie(canvas: Image.Image, left: int, middle: float, width: int, tie: BracketTie, final: bool) -> None:
    top = round(middle - _height(tie) / 2)
    panel(canvas, left, top, width, _height(tie), CREAM if any(line.mine for line in tie.lines) else None)
    for place, line in enumerate(tie.lines):
        x, right, y = left + 12, left + width - 10, top + _PADDING + _LINE * (place + 0.5)
        colour = GOLD if line.through else _BEATEN if _decided(tie) or not line.name else CREAM
        # A winner is marked by a sign as well as by colour.
        if line.through:
            stamp(canvas, sign("crown", 30) if final else sign("through", 24), (right - 13, y))
            right -= 32
        if line.score:
            right -= write(canvas, (right, y), line.score, LABEL - 4, colour, room=90, align="right") + 8
        if line.seed:
            x += max(16, write(canvas, (x, y + 2), str(line.seed), LABEL - 8, MUTED)) + 8
        name = name_or(line.name, f"Player {line.seed or place + 1}") if line.name else "–"
        write(canvas, (x, y), name, LABEL, colour, room=right - x)
    if len(tie.lines) == 1:
        write(canvas, (left + 12, top + _PADDING + _LINE * 1.5), "bye", LABEL - 4, _BEATEN, slanted=True)


def draw_bracket(title: str, rounds: Sequence[BracketRound]) -> bytes:
    """A PNG of four rounds and 32 lines at most. `rounds` runs to the final, with ties yet to be filled."""
    shown = _shown(rounds)
    height = max((sum(_height(tie) + GAP for tie in ties) for _, ties in shown), default=0)
    left_off = len(shown[0][0].ties) - len(shown[0][1]) if shown else 0
    canvas = page(title, _TOP + height + (70 if left_off else GAP))
    pitch = (WIDTH - 2 * GAP + _BETWEEN) // max(len(shown), 2)
    middles, draw = [*(_middles(ties, height) for _, ties in shown), []], ImageDraw.Draw(canvas)
    for column, (each, ties) in enumerate(shown):
        left, width = GAP + column * pitch, pitch - _BETWEEN
        write(canvas, (left + 12, HEADING + 40), each.name, colour=MUTED, room=width)
        for tie, y in zip(ties, middles[column], strict=True):
            _tie(canvas, left, y, width, tie, each is rounds[-1])
            bend, onward = left + width + _BETWEEN // 2, middles[column + 1]
            for to in (onward[fed] for fed in tie.feeds if fed < len(onward)):
                corners = ((left + width, y), (bend, y), (bend, to), (left + pitch, to))
                draw.line(corners, mix(SLOT, MUTED, 2 / 3), 4)
    if left_off:
        write(canvas, (MARGIN, _TOP + height + 30), f"and {left_off} more in this round", colour=MUTED)
    return png(indexed(canvas, seats=0))
