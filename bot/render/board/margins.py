"""What stands at a picture's edge: pointers to what is out of view, the key to its shading, and its scale."""

import math
from collections.abc import Iterator

from PIL import Image

from bot.render.board.camera import Camera
from bot.render.board.fans import fans_key
from bot.render.board.placer import Placer
from bot.render.board.tags import vehicle_tag, word_tag
from bot.render.canvas.cache import cached
from bot.render.canvas.colours import CREAM, GOLD, INK, WHITE, Colour
from bot.render.canvas.fonts import LABEL, write
from bot.render.canvas.pen import Pen, box, hull, placed, sheet, stamp
from rules.core.board.scene import Point, Scene

_ARROW = 40
_INSET = 4
_MOST_RIVALS = 4
_SLIVER = 4
"""Inches. Ground of which less is in view has no room for its name."""


@cached
def ruler(scale: int) -> Image.Image:
    inches = next(length for length in (6, 10, 20, 50, 100, 200) if length * scale >= 140)
    half = inches * scale / 2
    pen = Pen(2 * half + 12, 56, line=2.5)
    pen.inked(box(-half, 16, half, 22) | box(-half, 4, 5 - half, 22) | box(half - 5, 4, half, 22), WHITE)
    image = pen.image()
    write(image, (image.width / 2, 21), f'{inches}"', LABEL, WHITE, align="centre", halo=3)
    return image


@cached
def _arrow(colour: Colour, degrees: int) -> Image.Image:
    pen = Pen(_ARROW + 8, _ARROW + 8, line=3)
    pen.inked(placed(hull((-7, 0), (-13, 15), (17, 0)), 0, 0, degrees), colour, INK)
    return pen.image()


def _point_to(at: Point, tag: Image.Image, colour: Colour, placer: Placer) -> None:
    """From the edge that is nearest to it."""
    camera, (x, y) = placer.camera, placer.camera.spot(at)
    east, south = x - min(max(x, 0), camera.width), y - min(max(y, 0), camera.height)
    across, down = (
        (math.copysign(1, east), 0.0) if abs(east) >= abs(south) else (0.0, math.copysign(1, south))
    )
    image = sheet(tag.width + _ARROW * bool(across), max(tag.height, _ARROW) + _ARROW * bool(down))
    half_x, half_y = image.width / 2, image.height / 2
    stamp(image, tag, (half_x - across * _ARROW / 2, half_y - down * _ARROW / 2))
    arrow = _arrow(colour, round(math.degrees(math.atan2(south, east)) / 15) * 15)
    stamp(image, arrow, (half_x + across * (half_x - _ARROW / 2), half_y + down * (half_y - _ARROW / 2)))
    spots = [
        (
            min(max(x + slide * down, half_x + _INSET), camera.width - half_x - _INSET),
            min(max(y + slide * across, half_y + _INSET), camera.height - half_y - _INSET),
        )
        for slide in sorted(range(-1200, 1201, 30), key=abs)
    ]
    placer.on(image, list(dict.fromkeys(spots)))


def _goals(scene: Scene, camera: Camera) -> Iterator[tuple[Point, str]]:
    """Those that are out of view."""
    west, south, east, north = camera.view
    middle = ((west + east) / 2, (south + north) / 2)
    for area in scene.overlay.areas:
        (left, low, right, high), sliver = area.box, _SLIVER * (area.look == "goal")
        left, low, right, high = left + sliver, low + sliver, right - sliver, high - sliver
        nearest = (min(max(middle[0], left), right), min(max(middle[1], low), high))
        if area.look in ("goal", "exit") and not camera.sees(nearest):
            yield nearest, area.label or "Goal"
    targets = [(prop.at[:2], prop.label) for prop in scene.props if prop.objective and not prop.wrecked]
    targets += [
        (mark.at[:2], mark.label or "Loot") for mark in scene.overlay.marks if mark.look == "objective"
    ]
    if targets and not any(camera.sees(at) for at, _ in targets):
        yield min(targets, key=lambda target: math.dist(target[0], middle))
    movers = {piece.seat for piece in scene.pieces if piece.active}
    for mark in scene.overlay.marks:
        if mark.wanted_by and (not movers or movers & set(mark.wanted_by)) and not camera.sees(mark.at):
            yield mark.at[:2], mark.label


def point_out(scene: Scene, placer: Placer) -> None:
    camera = placer.camera
    for at, name in _goals(scene, camera):
        _point_to(at, word_tag(name, "target"), GOLD, placer)
    # A whole picture has its map for this.
    if scene.compact:
        west, south, east, north = camera.view
        movers = {piece.seat for piece in scene.pieces if piece.active}
        unseen = [
            p
            for p in scene.pieces
            if p.label and not p.wrecked and p.seat not in movers and not camera.sees(p.at)
        ]
        unseen.sort(key=lambda piece: math.dist(piece.at[:2], ((west + east) / 2, (south + north) / 2)))
        for piece in unseen[:_MOST_RIVALS]:
            _point_to(piece.at[:2], vehicle_tag(piece), CREAM, placer)


def add_keys(scene: Scene, placer: Placer) -> None:
    """Along the bottom or the top, where they hide least."""
    camera, looks = placer.camera, frozenset(fan.look for fan in scene.overlay.fans)
    for image in [fans_key(looks), ruler(camera.scale)] if looks else [ruler(camera.scale)]:
        half_x, half_y = image.width / 2 + _INSET, image.height / 2 + _INSET
        xs = [half_x + (camera.width - 2 * half_x) * share for share in (0, 1, 0.2, 0.8, 0.4, 0.6)]
        spots = [(x, y) for y in (camera.height - half_y, half_y) for x in xs]
        if not placer.among(image, spots):
            placer.pin(image, spots[0])
