"""The heading above the field, with its map of a long field, and the seats' cards below."""

import math
from collections.abc import Sequence

from PIL import Image, ImageDraw

from bot.render.camera import WIDTH, Camera, bounds
from bot.render.colours import (
    CREAM,
    DANGER,
    EARTH,
    GOLD,
    INK,
    MUTED,
    NIGHT,
    PANEL,
    SAND,
    SAND_DARK,
    WHITE,
    mix,
)
from bot.render.fonts import LABEL, measure, name_or, write
from bot.render.icons import badge, health_bar, plate, sign
from bot.render.pen import stamp
from rules.core.model import SEAT_LETTERS
from rules.core.scene import Piece, Scene, Standing

HEADING = 76
HEADING_WITH_MAP = 164
_MARGIN = 20
_GAP = 8
_CARD = (WIDTH - 3 * _GAP) // 2
_NAME_ROW = 56
_VEHICLE_ROW = 52
_VEHICLES_A_ROW = 4


def draw_heading(canvas: Image.Image, scene: Scene, camera: Camera, height: int) -> None:
    title = scene.title.upper()
    if height == HEADING:
        used = write(canvas, (WIDTH - _MARGIN, 40), scene.caption, 40, room=640, align="right")
        write(canvas, (_MARGIN, 40), title, 50, GOLD, room=WIDTH - used - 3 * _MARGIN, slanted=True)
    else:
        inset = _whole_field(scene, camera, height - 20)
        canvas.paste(inset, (WIDTH - _MARGIN - inset.width, (height - inset.height) // 2))
        room = WIDTH - inset.width - 3 * _MARGIN
        write(canvas, (_MARGIN, 54), title, 56, GOLD, room=room, slanted=True)
        write(canvas, (_MARGIN, 116), scene.caption, 40, room=room)


def _whole_field(scene: Scene, shown: Camera, tallest: int) -> Image.Image:
    """A map, dimmed outside the part that the picture shows."""
    west, south, east, north = bounds(scene.boards)
    scale = max(1, int(3 * min(500 / (east - west), (tallest - 6) / (north - south))))
    size = (round((east - west) * scale) + 18, round((north - south) * scale) + 18)
    camera = Camera(scale, round(west * scale) - 9, round(-north * scale) - 9, size[1], size[0])
    image = Image.new("RGB", size, NIGHT)
    draw = ImageDraw.Draw(image)
    left, top, right, bottom = camera.frame(shown.view)
    seen = (max(left, 0), max(top, 0), min(right, size[0] - 1), min(bottom, size[1] - 1))
    for board in scene.boards:
        draw.rectangle(camera.frame(board), SAND, SAND_DARK, 3)
    for area in scene.overlay.areas:
        if area.look != "zone":
            draw.rounded_rectangle(camera.frame(area.box), area.rounding * scale, mix(SAND, DANGER, 0.4))
    for trace in scene.overlay.traces:
        if trace.look == "course":
            draw.line([camera.spot(point) for point in trace.points], SAND_DARK, 9)
    lit = image.crop(seen)
    image = Image.blend(image, Image.new("RGB", size, NIGHT), 0.4)
    image.paste(lit, seen[:2])
    draw = ImageDraw.Draw(image)
    for prop in scene.props:
        x, y = camera.spot(prop.at)
        if prop.objective and not prop.wrecked:
            for lean in (-18, 18):
                draw.line((x - 18, y - lean, x + 18, y + lean), INK, 13)
        elif not prop.wrecked:
            draw.circle((x, y), 11, EARTH, INK, 2)
    draw.rectangle(seen, outline=WHITE, width=9)
    image = image.reduce(3)
    for piece in scene.pieces:
        if not piece.wrecked and piece.seat is not None:
            x, y = camera.spot(piece.at)
            stamp(image, badge(piece.seat, 18 if piece.length > 4 else 13, lettered=False), (x / 3, y / 3))
    return image


def _card_height(standings: Sequence[Standing]) -> int:
    most = max((len(standing.vehicles) for standing in standings), default=0)
    if most <= 1:
        return _NAME_ROW + 34
    return _NAME_ROW + _VEHICLE_ROW * math.ceil(most / _VEHICLES_A_ROW) + 4


def cards_height(standings: Sequence[Standing]) -> int:
    return math.ceil(len(standings) / 2) * (_card_height(standings) + _GAP) + _GAP


def draw_cards(canvas: Image.Image, top: int, standings: Sequence[Standing], names: Sequence[str]) -> None:
    height = _card_height(standings)
    for index, standing in enumerate(standings):
        left, down = _GAP + index % 2 * (_CARD + _GAP), top + _GAP + index // 2 * (height + _GAP)
        back = plate(
            _CARD,
            height,
            mix(PANEL, NIGHT, 0.6) if standing.out else PANEL,
            GOLD if standing.winner else None,
        )
        canvas.paste(back, (left, down), back)
        given = names[standing.seat] if standing.seat < len(names) else ""
        name = name_or(given, f"Player {SEAT_LETTERS[standing.seat]}")
        alone = height < _NAME_ROW + _VEHICLE_ROW
        _name_row(canvas, left, down + 29, standing, name, "" if alone else standing.note)
        if alone:
            write(canvas, (left + 66, down + 68), standing.note, 32, MUTED, room=_CARD - 330)
            for piece in standing.vehicles:
                _lone_vehicle(canvas, left + _CARD - 14, down + 68, piece)
        else:
            for place, piece in enumerate(standing.vehicles):
                row, column = divmod(place, _VEHICLES_A_ROW)
                _vehicle(canvas, left + 14 + column * 144, down + _NAME_ROW + row * _VEHICLE_ROW, piece)


def _name_row(canvas: Image.Image, left: int, y: int, standing: Standing, name: str, note: str) -> None:
    stamp(canvas, badge(standing.seat, 44), (left + 34, y))
    right = left + _CARD - 14
    right -= (
        write(
            canvas, (right, y), standing.score, 40, MUTED if standing.out else GOLD, room=170, align="right"
        )
        + 10
    )
    for icon, shown in (("crown", standing.winner), ("bolt", standing.initiative), ("skull", standing.out)):
        if shown:
            stamp(canvas, sign(icon, 36), (right - 18, y))
            right -= 42
    left += 66
    room = right - left - (min(measure(note, 32), 190) + 14 if note else 0)
    left += write(canvas, (left, y), name, 38, MUTED if standing.out else CREAM, room=room) + 12
    write(canvas, (left, y + 2), note, 32, MUTED, room=right - left)


def _lost(piece: Piece) -> bool:
    return piece.wrecked or (piece.hits is not None and piece.damage >= piece.hits)


def _hits_left(canvas: Image.Image, right: int, y: int, piece: Piece) -> int:
    """Returns the width used."""
    used = write(canvas, (right, y), str((piece.hits or 0) - piece.damage), 32, align="right")
    stamp(canvas, sign("heart", 20), (right - used - 12, y))
    return used + 24


def _fires(canvas: Image.Image, right: int, y: int, fires: int) -> None:
    for fire in range(min(fires, 4)):
        stamp(canvas, sign("flame", 28), (right - 10 - fire * 11, y))


def _vehicle(canvas: Image.Image, left: int, top: int, piece: Piece) -> None:
    colour = mix(MUTED, PANEL, 0.35) if _lost(piece) else GOLD if piece.active else CREAM
    used = write(canvas, (left, top + 17), piece.label, LABEL - 2, colour, room=66)
    if _lost(piece):
        ImageDraw.Draw(canvas).line((left - 2, top + 17, left + used + 2, top + 17), colour, 3)
        stamp(canvas, sign("skull", 28), (left + used + 24, top + 17))
    else:
        health_bar(canvas, left, top + 35, 126, 11, piece)
        _fires(canvas, left + 126 - _hits_left(canvas, left + 126, top + 17, piece), top + 16, piece.fires)


def _lone_vehicle(canvas: Image.Image, right: int, y: int, piece: Piece) -> None:
    if _lost(piece):
        write(canvas, (right, y), "wrecked", 32, MUTED, align="right")
    else:
        health_bar(canvas, right - 130, y - 7, 130, 14, piece)
        _fires(canvas, right - 138 - _hits_left(canvas, right - 138, y, piece), y, piece.fires)
