"""The seats' cards, below the field."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.render.art.icons import badge, health_bar, lay_out, plate, reading, reading_width, sign
from bot.render.canvas.cache import cached, fleeting
from bot.render.canvas.colours import CREAM, GOLD, MUTED, NIGHT, PANEL, Colour, mix
from bot.render.canvas.fonts import LABEL, fitted, measure, name_or, write
from bot.render.canvas.palette import indexed
from bot.render.canvas.pen import WIDTH, lay, sheet, stamp
from rules.core.board.scene import Piece, Standing
from rules.core.model import SEAT_LETTERS, Seat

_GAP = 8
_CARD = (WIDTH - 3 * _GAP) // 2
_NAME_ROW, _NAME_START = 56, 66
_EDGE, _INSET, _MIDDLE = 7, 4, 25
"""The top row keeps inside a winner's rim, from the left and from the top, and is twice its middle high."""
_VEHICLE_ROW = 52
_VEHICLES_A_ROW = 4
_MOST_VEHICLES = 16
_GAUGE = 32
_GAUGE_GAP = 14
_WORDS = ("lap", "gear", "fuel", "crew")


class _Back(NamedTuple):
    """What a card's parts are drawn on, and the number of seats that they are indexed for."""

    height: int
    out: bool
    winner: bool
    seats: int


def _fill(out: bool) -> Colour:
    return mix(PANEL, NIGHT, 0.6) if out else PANEL


def _card_height(standings: Sequence[Standing]) -> int:
    most = max((len(standing.vehicles) for standing in standings), default=0)
    if most <= 1:
        return _NAME_ROW + 34
    return _NAME_ROW + _VEHICLE_ROW * math.ceil(min(most, _MOST_VEHICLES) / _VEHICLES_A_ROW) + 4


def cards_height(standings: Sequence[Standing]) -> int:
    return math.ceil(len(standings) / 2) * (_card_height(standings) + _GAP) + _GAP


@fleeting
def _blank(height: int, out: bool, winner: bool) -> Image.Image:
    image = Image.new("RGB", (_CARD, height), NIGHT)
    lay(
        image,
        plate(_CARD, height, _fill(out), GOLD if winner else None),
        (0, 0),
    )
    return image


def _listed(standing: Standing) -> Sequence[Piece]:
    """Where they do not all fit, the lost are left off first."""
    vehicles = standing.vehicles
    return vehicles if len(vehicles) <= _MOST_VEHICLES else sorted(vehicles, key=_lost)[:_MOST_VEHICLES]


def draw_cards(
    canvas: Image.Image, top: int, standings: Sequence[Standing], names: Sequence[str], seats: int
) -> None:
    """The canvas is indexed for that many seats."""
    height = _card_height(standings)
    worded = _wording(standings) if height < _NAME_ROW + _VEHICLE_ROW else ()
    for index, standing in enumerate(standings):
        left, down = _GAP + index % 2 * (_CARD + _GAP), top + _GAP + index // 2 * (height + _GAP)
        back, vehicles = _Back(height, standing.out, standing.winner, seats), _listed(standing)
        given = names[standing.seat] if standing.seat < len(names) else ""
        alone = height < _NAME_ROW + _VEHICLE_ROW
        note = standing.note or (vehicles[0].note if alone and vehicles else "")
        below = alone and not standing.gauges
        gauges = tuple(_gauges(standing, worded)) if alone else ()
        # A sound racer with no health bar adds nothing to its card, and would only keep it from being shared.
        listed = tuple(piece.off_board() for piece in vehicles if not alone or _state_width(piece))
        canvas.paste(_body(back, listed, gauges, note if below else ""), (left, down))
        shown = (("crown", standing.winner), ("bolt", standing.initiative), ("skull", standing.out))
        score = _score(back, standing.score, tuple(icon for icon, lit in shown if lit))
        room, note = _CARD - 14 - score.width - _NAME_START, "" if below else note
        name = fitted(
            name_or(given, f"Player {SEAT_LETTERS[standing.seat]}"),
            38,
            room - (min(measure(note, 32), 190) + 14 if note else 0),
        )
        owner = _owner(back, standing.seat, name)
        canvas.paste(owner, (left + _EDGE, down + _INSET))
        canvas.paste(score, (left + _CARD - 14 - score.width, down + _INSET))
        if note := fitted(note, 32, room - measure(name, 38) - 12):
            canvas.paste(_note(back, note), (left + _EDGE + owner.width + 8, down + _INSET))


def _strip(back: _Back, width: int) -> Image.Image:
    """A part of the top row. Each is kept by itself, since a score changes far more often than a name."""
    return Image.new("RGB", (width, 2 * _MIDDLE), _fill(back.out))


@fleeting
def _owner(back: _Back, seat: Seat, name: str) -> Image.Image:
    strip = _strip(back, _NAME_START - _EDGE + measure(name, 38) + 2)
    stamp(strip, badge(seat, 44), (34 - _EDGE, _MIDDLE))
    write(strip, (_NAME_START - _EDGE, _MIDDLE), name, 38, MUTED if back.out else CREAM)
    return indexed(strip, back.seats)


@fleeting
def _note(back: _Back, note: str) -> Image.Image:
    strip = _strip(back, measure(note, 32) + 2)
    write(strip, (2, _MIDDLE + 2), note, 32, MUTED)
    return indexed(strip, back.seats)


@cached
def _score(back: _Back, score: str, icons: tuple[str, ...]) -> Image.Image:
    score = fitted(score, 40, 170)
    strip = _strip(back, 42 * len(icons) + 10 + measure(score, 40))
    write(strip, (strip.width, _MIDDLE), score, 40, MUTED if back.out else GOLD, align="right")
    for place, icon in enumerate(reversed(icons)):
        stamp(strip, sign(icon, 36), (24 + 42 * place, _MIDDLE))
    return indexed(strip, back.seats)


@fleeting
def _body(
    back: _Back, vehicles: tuple[Piece, ...], gauges: tuple[tuple[str, str], ...], note: str
) -> Image.Image:
    """All of a card but its top row."""
    card = _blank(back.height, back.out, back.winner).copy()
    if back.height < _NAME_ROW + _VEHICLE_ROW:
        start = (
            _NAME_START + write(card, (_NAME_START, 68), note, 32, MUTED, room=_CARD - 330) + _GAUGE_GAP
            if note
            else 16
        )
        lay_out(card, start, 68, [reading(*gauge, _GAUGE) for gauge in gauges], _GAUGE_GAP)
        for piece in vehicles:
            _lone_vehicle(card, _CARD - 14, 68, piece)
    else:
        for place, piece in enumerate(vehicles):
            row, column = divmod(place, _VEHICLES_A_ROW)
            lay(card, _vehicle(piece), (12 + column * 144, _NAME_ROW + row * _VEHICLE_ROW))
    return indexed(card, back.seats)


def _gauges(standing: Standing, worded: Sequence[str]) -> list[tuple[str, str]]:
    """Signs and their texts. With words, they also explain the signs on the field."""
    shown: list[tuple[str, str]] = []
    for gauge in standing.gauges:
        figure = str(gauge.value) if gauge.most is None else f"{gauge.value}/{gauge.most}"
        shown.append((gauge.look, f"{gauge.look} {figure}" if gauge.look in worded else figure))
    return shown + [
        ("damage", f"damage {p.damage}")
        for p in standing.vehicles
        if p.hits is None and p.damage and not _lost(p)
    ]


def _wording(standings: Sequence[Standing]) -> Sequence[str]:
    """The gauges for whose words every card has room."""

    def width(standing: Standing, worded: Sequence[str]) -> int:
        gauges = sum(reading_width(text, _GAUGE) + _GAUGE_GAP for _, text in _gauges(standing, worded))
        return gauges + sum(map(_state_width, standing.vehicles[:1]))

    choices = (_WORDS[:count] for count in range(len(_WORDS), 0, -1))
    return next((words for words in choices if all(width(s, words) <= _CARD - 20 for s in standings)), ())


def _lost(piece: Piece) -> bool:
    return piece.wrecked or (piece.hits is not None and piece.damage >= piece.hits)


def _hits_left(canvas: Image.Image, right: int, y: int, piece: Piece) -> int:
    """Or its damage, where that has no limit. Returns the width used."""
    if piece.hits is None:
        count, icon = piece.damage, "damage"
    else:
        count, icon = piece.hits - piece.damage, "heart"
    used = write(canvas, (right, y), str(count), 32, align="right")
    stamp(canvas, sign(icon, 20), (right - used - 12, y))
    return used + 24


def _fires(canvas: Image.Image, right: int, y: int, fires: int) -> None:
    for fire in range(min(fires, 4)):
        stamp(canvas, sign("flame", 28), (right - 10 - fire * 11, y))


@fleeting
def _vehicle(piece: Piece) -> Image.Image:
    image = sheet(144, _VEHICLE_ROW)
    colour = mix(MUTED, PANEL, 0.35) if _lost(piece) else GOLD if piece.active else CREAM
    used = write(image, (2, 17), piece.label, LABEL - 2, colour, room=66)
    if _lost(piece):
        ImageDraw.Draw(image).line((0, 17, used + 4, 17), colour, 3)
        stamp(image, sign("skull", 28), (used + 26, 17))
        return image
    health_bar(image, 2, 35, 126, 11, piece)
    if piece.note:
        write(image, (used + 7, 19), piece.note, 24, GOLD, room=130 - used)
    else:
        _fires(image, 128 - _hits_left(image, 128, 17, piece), 16, piece.fires)
    return image


def _state_width(piece: Piece) -> int:
    if _lost(piece):
        return measure("wrecked", 32)
    return (190 if piece.hits else 0) + 28 * bool(piece.fires)


def _lone_vehicle(canvas: Image.Image, right: int, y: int, piece: Piece) -> None:
    if _lost(piece):
        write(canvas, (right, y), "wrecked", 32, MUTED, align="right")
        return
    if piece.hits:
        health_bar(canvas, right - 130, y - 7, 130, 14, piece)
        right -= 138 + _hits_left(canvas, right - 138, y, piece)
    _fires(canvas, right, y, piece.fires)
