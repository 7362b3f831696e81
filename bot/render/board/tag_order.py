"""Which things on the field get a tag, and in what order."""

import math
from itertools import product

from bot.render.art import sprites, trackside
from bot.render.art.icons import badge, sign
from bot.render.board.camera import Camera
from bot.render.board.margins import add_keys, point_out
from bot.render.board.placer import FAINT, SOLID, Placer
from bot.render.board.routes import number_tag
from bot.render.board.tags import (
    lead_tag,
    prop_tag,
    seats_tag,
    step_tag,
    toughness_tag,
    vehicle_tag,
    word_tag,
)
from rules.core.board.scene import Area, Mark, Piece, Scene, Trace

_SIGNS = {"hazard": "skull", "doomed": "skull", "goal": "target"}


def _number(mark: Mark, placer: Placer) -> None:
    """A ghost's number sits in its nose, or as near there as the crowd allows."""
    camera, image = placer.camera, number_tag(mark.label, round(mark.at[2] / 5) * 5 % 360)
    (x, y), turn = camera.spot(mark.at), math.radians(mark.at[2])
    nose = mark.length * camera.scale / 2
    aheads = (nose - 26, nose - 44, nose - 4, nose + 20, 0)
    if not placer.on(image, [(x + ahead * math.cos(turn), y - ahead * math.sin(turn)) for ahead in aheads]):
        placer.beside(image, mark.at, mark.length, mark.width, towards=0)


def _name_lead(trace: Trace, placer: Placer) -> None:
    """Beyond its end."""
    (x0, y0), (x1, y1) = trace.points[-2:][0], trace.points[-1]
    placer.beside(
        lead_tag(trace.label), (x1, y1, math.degrees(math.atan2(y1 - y0, x1 - x0))), 0, 0, towards=0
    )


def _name_area(area: Area, placer: Placer) -> None:
    """Inside the part that is in view, so that it cannot be taken for a neighbour's name."""
    camera, image = placer.camera, word_tag(area.label, _SIGNS.get(area.look, ""))
    left, top, right, bottom = camera.frame(area.box)
    left, top, right, bottom = max(left, 0), max(top, 0), min(right, camera.width), min(bottom, camera.height)
    if not area.label or area.look == "bay" or left >= right or top >= bottom:
        return
    # A rounded hazard is filled by the thing that it surrounds.
    if area.look in trackside.DRAWINGS or (area.look == "hazard" and area.rounding):
        west, south, east, north = area.box
        centre = ((west + east) / 2, (south + north) / 2, 0)
        side = area.heading + 180 if area.look == "exit" else 270
        placer.beside(prop_tag(area.label), centre, east - west + 1, north - south + 1, side)
    else:
        slack_x, slack_y = max(0, right - left - image.width - 20), max(0, bottom - top - image.height - 10)
        spots = product((0, 0.5, -0.5), (0, -0.25, 0.25, -0.5, 0.5))
        x, y = (left + right) / 2, (top + bottom) / 2
        placer.among(image, [(x + across * slack_x, y + down * slack_y) for across, down in spots])


def _extent(piece: Piece, camera: Camera) -> tuple[float, float]:
    """In inches, as it is drawn."""
    length, width = sprites.size(piece, camera.scale)
    return length / camera.scale, width / camera.scale


def _parked(piece: Piece, bay: Area) -> bool:
    west, south, east, north = bay.box
    return piece.seat == bay.seat and west <= piece.at[0] <= east and south <= piece.at[1] <= north


def _show_owners(scene: Scene, placer: Placer) -> None:
    """A small badge for each bay, and each huddle of pieces, that no tag speaks for."""
    camera, bays = placer.camera, [area for area in scene.overlay.areas if area.look == "bay"]
    live = [piece for piece in scene.pieces if not piece.wrecked and camera.sees(piece.at)]
    for bay in bays:
        if bay.seat is not None and not any(piece.label and _parked(piece, bay) for piece in live):
            left, top, _, _ = camera.frame(bay.box)
            placer.pin(badge(bay.seat, 30), (left + 14, top + 14))
    badged: list[Piece] = []
    for piece in sorted(live, key=lambda piece: piece.at[0] - piece.at[1]):
        if piece.seat is None or piece.label or any(_parked(piece, bay) for bay in bays):
            continue
        x, y = spot = camera.spot(piece.at)
        if all(other.seat != piece.seat or math.dist(spot, camera.spot(other.at)) > 50 for other in badged):
            reach = sprites.size(piece, camera.scale)[0] * 0.55
            placer.pin(badge(piece.seat, 30), (x - reach, y - reach))
            badged.append(piece)


def _reserve(scene: Scene, placer: Placer) -> None:
    for piece in scene.pieces:
        placer.avoid_base(piece.at, *_extent(piece, placer.camera), FAINT if piece.wrecked else SOLID)
    for prop in scene.props:
        placer.avoid_base(prop.at, prop.length, prop.width, 4 * FAINT)
        if prop.drift:
            x, y, heading = prop.at
            placer.avoid_base((x + prop.drift[0], y + prop.drift[1], heading), prop.length, prop.width, FAINT)
    for trace in scene.overlay.traces:
        if trace.look != "course":
            placer.avoid_path(trace.points, {"tracks": FAINT / 2, "shot": FAINT}.get(trace.look, 6 * FAINT))
    for mark in scene.overlay.marks:
        if mark.look == "ghost":
            placer.avoid_base(mark.at, mark.length, mark.width, FAINT)
        elif mark.look == "crash":
            placer.avoid_base(mark.at, 1, 2, 4 * FAINT)
        elif mark.look == "objective":
            placer.avoid_base(mark.at, 1, 3, SOLID)
    for area in scene.overlay.areas:
        if area.look in ("ramp", "rubble", "bay"):
            placer.avoid(placer.camera.frame(area.box), 4 * FAINT)


def place_tags(scene: Scene, placer: Placer) -> None:
    """The most needed go first, and so get the best places."""
    camera = placer.camera
    live = [piece for piece in scene.pieces if piece.label and not piece.wrecked and camera.sees(piece.at)]
    steps = [mark for mark in scene.overlay.marks if mark.look == "step" and camera.sees(mark.at)]
    _reserve(scene, placer)
    _show_owners(scene, placer)
    for mark in scene.overlay.marks:
        if mark.look == "warning":
            x, y = camera.spot(mark.at)
            placer.pin(sign("warning", 40), (x + max(30, mark.length * camera.scale / 2) * 0.7, y - 34))
    for mark in scene.overlay.marks:
        if mark.look == "ghost" and mark.label:
            _number(mark, placer)
    for trace in scene.overlay.traces:
        if trace.look == "lead" and trace.label and trace.points:
            _name_lead(trace, placer)
    # A zone that nobody has taken is chosen by its name.
    free_zones = [area for area in scene.overlay.areas if area.look == "zone" and area.seat is None]
    for area in free_zones:
        _name_area(area, placer)
    # Racers run nose to tail, where a tag behind one would be taken for the next one's.
    side = 270 if scene.circuit else 180
    for piece in sorted(live, key=lambda piece: piece.length):
        placer.beside(vehicle_tag(piece), piece.at, *_extent(piece, camera), side)
    point_out(scene, placer)
    add_keys(scene, placer)
    for mark in steps:
        image = step_tag(mark.label, bool(mark.wanted_by))
        if not placer.on(image, [camera.spot(mark.at)]):
            placer.beside(image, mark.at, 0, 0)
    for mark in steps:
        if mark.wanted_by:
            placer.beside(seats_tag(mark.wanted_by), (*mark.at[:2], 90), 3, 3)
    for prop in scene.props:
        aim = prop.objective and not prop.wrecked
        if (prop.armour or prop.hull) and not prop.wrecked and camera.sees(prop.at):
            image = toughness_tag(prop.label, prop.armour, prop.hull)
            placer.beside(image, prop.at, prop.length, prop.width, 270)
        elif (prop.label or aim) and camera.sees(prop.at):
            image = word_tag(prop.label, "target") if aim else prop_tag(prop.label)
            placer.beside(image, prop.at, prop.length, prop.width, 270)
    for area in scene.overlay.areas:
        if area not in free_zones:
            _name_area(area, placer)
    for mark in scene.overlay.marks:
        if mark.label and mark.look in ("sights", "crash", "objective"):
            placer.beside(word_tag(mark.label), mark.at, max(mark.length, 2), max(mark.width, 2))
