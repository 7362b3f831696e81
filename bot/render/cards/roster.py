"""A mob's roster: a card for a phone, and a sheet to print."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from io import BytesIO
from itertools import chain

from PIL import Image, ImageDraw

from bot.render.art.icons import plate, sign
from bot.render.canvas.colours import (
    CREAM,
    FLAME,
    GOLD,
    INK,
    IRON,
    MUTED,
    NIGHT,
    PANEL,
    SKIN,
    STEEL,
    WHITE,
    Colour,
)
from bot.render.canvas.fonts import LABEL, drawable, fitted, measure, name_or, write
from bot.render.canvas.palette import blank, indexed
from bot.render.canvas.pen import WIDTH, stamp
from bot.render.canvas.png import png
from bot.render.cards.page import MARGIN, TALL_HEADING, page

_GAP = 12
_PAPER, _DPI = (1654, 2339), 200
"""A4. It also fits US Letter when scaled to the page."""
_PAPER_MARGIN = 100
_TALLEST, _MOST_PAGES = 10_000, 12
_MOST_STATS, _MOST_NOTES = 12, 10


@dataclass(frozen=True)
class RosterStat:
    heading: str
    value: str
    change: int = 0
    """Above 0 if it is better than a recruit's, and below 0 if an injury lowers it."""


@dataclass(frozen=True)
class RosterNote:
    heading: str
    text: str
    bad: bool = False


@dataclass(frozen=True)
class RosterEntry:
    """A warrior, a vehicle or anything else with a box of its own."""

    name: str
    kind: str
    figures: str
    stats: Sequence[RosterStat] = ()
    notes: Sequence[RosterNote] = ()


@dataclass(frozen=True)
class RosterCard:
    name: str
    subtitle: str
    total: str
    members: Sequence[RosterEntry]
    glossary: Sequence[RosterNote] = ()
    """Only on the printed sheet."""


@dataclass(frozen=True)
class _Style:
    size: int
    width: int
    fill: Colour
    text: Colour
    faint: Colour
    name: Colour
    good: Colour
    bad: Colour
    most_lines: int
    """Of one note."""
    rim: Colour | None = None

    @property
    def line(self) -> int:
        return self.size * 5 // 4


_SCREEN = _Style(LABEL, WIDTH - 2 * _GAP, PANEL, CREAM, MUTED, GOLD, SKIN, FLAME, 4)
_PRINT = _Style(26, _PAPER[0] - 2 * _PAPER_MARGIN, WHITE, INK, IRON, INK, INK, INK, 6, STEEL)


def _wrapped(text: str, size: int, room: int, most: int = 3) -> list[str]:
    lines = [""]
    for word in filter(None, map(drawable, text.split())):
        if lines[-1] and measure(f"{lines[-1]} {word}", size) > room:
            if len(lines) == most:
                lines[-1] = fitted(f"{lines[-1]} {word}", size, room)
                break
            lines.append("")
        lines[-1] = f"{lines[-1]} {word}".strip()
    return lines


def _note_lines(notes: Sequence[RosterNote], style: _Style, indent: int) -> Iterator[tuple[str, str, bool]]:
    for note in notes[:_MOST_NOTES]:
        for number, text in enumerate(
            _wrapped(note.text, style.size, style.width - indent - 24, style.most_lines)
        ):
            yield "" if number else note.heading, text, note.bad


def _box(member: RosterEntry, style: _Style) -> Image.Image:
    size, line, left, right = style.size, style.line, 20, style.width - 20
    indent = left + size * 4
    notes = list(_note_lines(member.notes, style, indent))
    box = plate(
        style.width, line * (1 + bool(member.stats) + len(notes)) + size - 4, style.fill, style.rim
    ).copy()
    y = line * 0.8
    room = right - left - write(box, (right, y), member.figures, size, style.faint, align="right") - 24
    name = name_or(member.name, member.kind)
    used = write(box, (left, y), name, size + 4, style.name, room=room * 0.7)
    if name != member.kind:
        write(box, (left + used + 16, y), member.kind, size, style.faint, room=room - used - 16)
    y += 4
    if member.stats:
        y += line
        pitch = min((right - left) / len(member.stats[:_MOST_STATS]), size * 6)
        for index, stat in enumerate(member.stats[:_MOST_STATS]):
            x = left + index * pitch
            x += write(box, (x, y), stat.heading, size, style.faint) + 10
            colour = style.good if stat.change > 0 else style.bad if stat.change else style.text
            x += write(box, (x, y), stat.value, size + 4, colour)
            if stat.change:
                stamp(box, sign("up" if stat.change > 0 else "down", size // 2), (x + size * 0.4, y))
    for heading, text, bad in notes:
        y += line
        write(box, (left, y), heading, size, style.faint, room=indent - left - 8)
        write(box, (indent, y), text, size, style.bad if bad else style.text, room=right - indent + 4)
    return box


def _on_screen(member: RosterEntry) -> Image.Image:
    box = _box(member, _SCREEN)
    strip = Image.new("RGB", (WIDTH, box.height + _GAP), NIGHT)
    strip.paste(box, (_GAP, 0), box)
    return indexed(strip, seats=0)


def draw_card(roster: RosterCard) -> bytes:
    """A PNG. Those who would make it too tall are counted at its foot."""
    total = _wrapped(roster.total, LABEL, WIDTH - 2 * MARGIN)
    top = page(
        name_or(roster.name, "The mob"), TALL_HEADING + _SCREEN.line * len(total) + 2 * _GAP, roster.subtitle
    )
    for number, text in enumerate(total):
        write(top, (MARGIN, TALL_HEADING + _GAP + _SCREEN.line * (number + 0.5)), text, colour=MUTED)
    strips, height = [indexed(top, seats=0)], top.height
    for shown, strip in enumerate(map(_on_screen, roster.members)):
        if (height := height + strip.height) > _TALLEST - 3 * _SCREEN.line:
            strips.append(_on_screen(RosterEntry(f"and {len(roster.members) - shown} more", "", "")))
            break
        strips.append(strip)
    canvas, y = blank((WIDTH, sum(strip.height for strip in strips)), seats=0), 0
    for strip in strips:
        canvas.paste(strip, (0, y))
        y += strip.height
    return png(canvas)


def _strip(text: str, size: int, colour: Colour = INK) -> Image.Image:
    strip = Image.new("RGBa", (_PRINT.width, size * 5 // 4), WHITE)
    write(strip, (0, strip.height / 2), text, size, colour, room=_PRINT.width, slanted=size > LABEL)
    return strip


def _with_tally(member: RosterEntry) -> Image.Image:
    """A fighter's box has a line for pencil marks."""
    blank = [RosterNote("Battle", "")] if member.stats else []
    box = _box(
        RosterEntry(member.name, member.kind, member.figures, member.stats, [*member.notes, *blank]), _PRINT
    )
    if blank:
        y = box.height - 14
        ImageDraw.Draw(box).line((20 + _PRINT.size * 4, y, box.width - 20, y), STEEL, 2)
    return box


def _explained(note: RosterNote) -> Image.Image:
    indent = _PRINT.size * 12
    lines = list(_note_lines([note], _PRINT, indent))
    strip = Image.new("RGBa", (_PRINT.width, _PRINT.line * len(lines)), WHITE)
    for number, (heading, text, _) in enumerate(lines):
        y = _PRINT.line * (number + 0.5)
        write(strip, (0, y), heading, _PRINT.size, INK, room=indent - 12)
        write(strip, (indent, y), text, _PRINT.size, IRON, room=_PRINT.width - indent)
    return strip


def _pages(parts: Iterable[Image.Image]) -> list[Image.Image]:
    pages: list[Image.Image] = []
    top = foot = _PAPER[1] - _PAPER_MARGIN
    for part in parts:
        if top + part.height > foot:
            if len(pages) == _MOST_PAGES:
                pages[-1].paste(
                    _strip("The rest does not fit.", _PRINT.size).convert("RGBA"), (_PAPER_MARGIN, foot)
                )
                break
            pages.append(Image.new("L", _PAPER, 255))
            top = _PAPER_MARGIN
        pages[-1].paste(part.convert("RGBA"), (_PAPER_MARGIN, top), part.getchannel("a"))
        top += part.height + _GAP
    return pages


def draw_sheet(roster: RosterCard) -> bytes:
    """A PDF in black and white, of twelve pages at most."""
    heading = [
        _strip(name_or(roster.name, "The mob"), 64),
        _strip(roster.subtitle, 32),
        *(_strip(text, _PRINT.size, IRON) for text in _wrapped(roster.total, _PRINT.size, _PRINT.width)),
    ]
    glossary = [_strip("What it all does", 40)] if roster.glossary else []
    pages = _pages(
        chain(heading, map(_with_tally, roster.members), glossary, map(_explained, roster.glossary))
    )
    file = BytesIO()
    pages[0].save(file, "PDF", save_all=True, append_images=pages[1:], resolution=_DPI, quality=85)
    return file.getvalue()
