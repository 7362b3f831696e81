"""Everything on the field, from the ground up."""

import math
from itertools import product

from PIL import Image

from bot.render import overlay, sprites
from bot.render.areas import draw_area
from bot.render.camera import Camera
from bot.render.ground import ground
from bot.render.labels import (
    FAINT,
    SOLID,
    Placer,
    ghost_tag,
    prop_tag,
    seats_tag,
    step_tag,
    vehicle_tag,
    word_tag,
)
from bot.render.pen import stamp
from rules.core.scene import Area, Mark, Piece, Scene


def draw_field(scene: Scene, camera: Camera) -> Image.Image:
    canvas, scale, placer = ground(scene.boards, camera).copy(), camera.scale, Placer(camera)
    live = [piece for piece in scene.pieces if not piece.wrecked]
    wrecks = [piece for piece in scene.pieces if piece.wrecked]

    def chalk(*looks: str) -> None:
        for look in looks:
            for trace in scene.overlay.traces:
                if trace.look == look:
                    overlay.draw_trace(canvas, trace, camera)
            for mark in scene.overlay.marks:
                if mark.look == look:
                    overlay.draw_mark(canvas, mark, camera)

    for area in scene.overlay.areas:
        draw_area(canvas, area, camera)
    if scene.overlay.grid:
        overlay.draw_grid(canvas, scene.boards, camera)
    chalk("course", "step")
    for piece in wrecks:
        stamp(canvas, sprites.scorch(round(piece.length * scale * 0.7)), camera.spot(piece.at))
    for piece in wrecks:
        stamp(canvas, sprites.vehicle(piece, scale), camera.spot(piece.at))
        stamp(canvas, sprites.smoke(round(piece.width * scale * 0.7)), camera.spot(piece.at))
    chalk("tracks")
    for prop in scene.props:
        stamp(canvas, sprites.prop(prop, scale), camera.spot(prop.at))
    for piece in live:
        if piece.active:
            halo = overlay.halo(round(piece.length * scale), round(piece.width * scale), round(piece.at[2]))
            stamp(canvas, halo, camera.spot(piece.at))
    chalk("shot", "ghost", "plan", "fatal")
    for piece in live:
        stamp(canvas, sprites.vehicle(piece, scale), camera.spot(piece.at))
    for piece in live:
        _harm(canvas, piece, camera)
    chalk("sights", "crash")
    if scene.overlay.grid:
        overlay.number_grid(canvas, scene.boards, placer)
    place_tags(scene, placer)
    placer.draw(canvas)
    return canvas


def _harm(canvas: Image.Image, piece: Piece, camera: Camera) -> None:
    """Smoke from a vehicle that is half gone, and flames from one that burns."""
    (x, y), turn, length = camera.spot(piece.at), math.radians(piece.at[2]), piece.length * camera.scale
    spots = [
        (x + along * length * math.cos(turn), y - along * length * math.sin(turn))
        for along in (-0.3, 0.22, -0.05)
    ]
    if piece.fires or 2 * piece.damage >= (piece.hits or 4):
        stamp(canvas, sprites.smoke(round(camera.scale * (1 + piece.width / 4))), spots[0])
    for spot in spots[: piece.fires]:
        stamp(canvas, sprites.fire(round(camera.scale * (0.8 + piece.width / 5))), spot)


def _number(mark: Mark, placer: Placer) -> None:
    """A ghost's number sits in its nose, or as near there as the crowd allows."""
    camera, image = placer.camera, ghost_tag(mark.label, round(mark.at[2]) % 360)
    (x, y), turn = camera.spot(mark.at), math.radians(mark.at[2])
    nose = mark.length * camera.scale / 2
    aheads = (nose - 26, nose - 40, nose - 8, nose + 10, 0)
    if not placer.on(image, [(x + ahead * math.cos(turn), y - ahead * math.sin(turn)) for ahead in aheads]):
        placer.beside(image, mark.at, mark.length, mark.width, towards=0)


def _name_area(area: Area, placer: Placer) -> None:
    """Inside the part that is in view, so that it cannot be taken for a neighbour's name."""
    camera, image = placer.camera, word_tag(area.label, "" if area.look == "zone" else "skull")
    left, top, right, bottom = camera.frame(area.box)
    left, top, right, bottom = max(left, 0), max(top, 0), min(right, camera.width), min(bottom, camera.height)
    if area.label and left < right and top < bottom:
        slack_x, slack_y = max(0, right - left - image.width - 20), max(0, bottom - top - image.height - 10)
        spots = product((0, 0.5, -0.5), (0, -0.25, 0.25, -0.5, 0.5))
        x, y = (left + right) / 2, (top + bottom) / 2
        placer.on(image, [(x + across * slack_x, y + down * slack_y) for across, down in spots])


def _reserve(scene: Scene, placer: Placer) -> None:
    for piece in scene.pieces:
        placer.avoid_base(piece.at, piece.length, piece.width, FAINT if piece.wrecked else SOLID)
    for prop in scene.props:
        placer.avoid_base(prop.at, prop.length, prop.width, 4 * FAINT)
    for trace in scene.overlay.traces:
        if trace.look != "course":
            placer.avoid_path(trace.points, {"tracks": FAINT / 2, "shot": FAINT}.get(trace.look, 6 * FAINT))
    for mark in scene.overlay.marks:
        if mark.look == "ghost":
            placer.avoid_base(mark.at, mark.length, mark.width, FAINT)
        elif mark.look == "crash":
            placer.avoid_base(mark.at, 1, 2, 4 * FAINT)


def place_tags(scene: Scene, placer: Placer) -> None:
    """The most needed go first, and so get the best places."""
    camera = placer.camera
    live = [piece for piece in scene.pieces if piece.label and not piece.wrecked and camera.sees(piece.at)]
    steps = [mark for mark in scene.overlay.marks if mark.look == "step" and camera.sees(mark.at)]
    _reserve(scene, placer)
    for mark in scene.overlay.marks:
        if mark.look == "ghost" and mark.label:
            _number(mark, placer)
    # A zone that nobody has taken is chosen by its name.
    free_zones = [area for area in scene.overlay.areas if area.look == "zone" and area.seat is None]
    for area in free_zones:
        _name_area(area, placer)
    for piece in sorted(live, key=lambda piece: piece.length):
        placer.beside(vehicle_tag(piece), piece.at, piece.length, piece.width)
    for mark in steps:
        image = step_tag(mark.label, bool(mark.wanted_by))
        if not placer.on(image, [camera.spot(mark.at)]):
            placer.beside(image, mark.at, 0, 0)
    for mark in steps:
        if mark.wanted_by:
            placer.beside(seats_tag(mark.wanted_by), (*mark.at[:2], 90), 3, 3)
    for prop in scene.props:
        aim = prop.objective and not prop.wrecked
        if (prop.label or aim) and camera.sees(prop.at):
            image = word_tag(prop.label, "target") if aim else prop_tag(prop.label)
            placer.beside(image, prop.at, prop.length, prop.width, 270)
    for area in scene.overlay.areas:
        if area not in free_zones:
            _name_area(area, placer)
    for mark in scene.overlay.marks:
        if mark.label and mark.look in ("sights", "crash"):
            placer.beside(word_tag(mark.label), mark.at, max(mark.length, 2), max(mark.width, 2))
