"""A race track: packed dirt round a rock."""

import math
from random import Random

import numpy as np
import shapely
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageEnhance
from shapely import LineString

from bot.render.art import sprites
from bot.render.art.props import boulder
from bot.render.board.camera import Camera
from bot.render.canvas.cache import cached
from bot.render.canvas.colours import (
    CREAM,
    DANGER,
    EARTH,
    INK,
    RUST,
    SAND,
    SAND_DARK,
    SAND_LIGHT,
    STONE,
    TYRE,
    Colour,
    mix,
)
from bot.render.canvas.pen import Pen, box, hull, oval, placed, polygon, stamp
from bot.render.canvas.strokes import dotted, paces
from rules.core.board.scene import Box, Circuit, Point, Prop

DIRT = mix(SAND, SAND_DARK, 3 / 4)
_OPEN_WIDTH = 17
"""Inches of a track with no outer edge that traffic has worn."""


def _lap(circuit: Circuit, reach: float, camera: Camera) -> NDArray[np.float64]:
    """In pixels, the way that the race runs."""
    ring = LineString(circuit.spine).buffer(max(reach, 0.1), quad_segs=48).exterior
    points = shapely.get_coordinates(ring) * (camera.scale, -camera.scale) + camera.spot((0, 0))
    return points if ring.is_ccw != circuit.clockwise else points[::-1]


def _ring(circuit: Circuit, reach: float, camera: Camera) -> list[Point]:
    return [(x, y) for x, y in _lap(circuit, reach, camera).tolist()]


def sketch(draw: ImageDraw.ImageDraw, circuit: Circuit, camera: Camera) -> None:
    """For the map."""
    draw.polygon(_ring(circuit, circuit.outer or circuit.infield + _OPEN_WIDTH, camera), DIRT)
    draw.polygon(_ring(circuit, circuit.infield, camera), mix(EARTH, INK, 0.5))
    draw.line([camera.spot(end) for end in circuit.line], CREAM, 9)


def _ruts(canvas: Image.Image, circuit: Circuit, outer: float, camera: Camera) -> None:
    draw, rng = ImageDraw.Draw(canvas, "RGBA"), Random(5)
    steps = np.linspace(0, 1, 41)

    def arc(reach: float, start: float, share: float) -> NDArray[np.float64]:
        lap = _lap(circuit, reach, camera)
        driven = np.r_[0, np.hypot(*np.diff(lap, axis=0).T).cumsum()]
        along = (start + share * steps) % 1 * driven[-1]
        return np.column_stack([np.interp(along, driven, axis) for axis in lap.T])

    def streak(reach: float, start: float, share: float, width: float, colour: Colour, opacity: int) -> None:
        """Pointed at both ends."""
        near, far = arc(reach, start, share), arc(reach + width, start, share)
        back = near + (far - near) * np.sin(math.pi * steps)[:, None]
        draw.polygon(np.r_[near, back[::-1]].ravel().tolist(), (*colour, opacity))

    for _ in range(70):
        width, colour = rng.uniform(0.6, 2.6), rng.choice((SAND, SAND, EARTH))
        streak(
            rng.uniform(circuit.infield, outer - width),
            rng.random(),
            rng.uniform(0.1, 0.3),
            width,
            colour,
            40,
        )
    for _ in range(34):
        reach = rng.triangular(circuit.infield, max(circuit.infield, outer - 2), circuit.infield)
        start, share = rng.random(), rng.uniform(0.06, 0.2)
        for gauge in (0, 1.5):
            streak(reach + gauge, start, share, 0.3, EARTH, 70)


@cached
def _arrow(scale: int, degrees: int) -> Image.Image:
    pen = Pen(7, 7, scale * 0.8)
    for x in (-1, 1):
        chevron = hull((x - 0.2, 0), (x - 1.4, 1.9), (x - 0.3, 1.9), (x + 0.9, 0))
        pen.flat(placed(chevron, 0, 0, degrees), mix(SAND, SAND_LIGHT, 0.3))
    return pen.image()


@cached
def _tyre(colour: Colour, scale: int) -> Image.Image:
    pen = Pen(1.6, 1.6, scale, line=0.08)
    pen.inked(oval(0, 0, 0.64), colour)
    pen.flat(oval(0, 0, 0.32), INK)
    return pen.image()


@cached
def _stone(kind: int, scale: int) -> Image.Image:
    rng, pen = Random(kind), Pen(3, 3, scale, line=0.06)
    for size in (rng.uniform(0.3, 0.55), 0.22):
        rock = boulder(rng, rng.uniform(-0.7, 0.7), rng.uniform(-0.7, 0.7), size)
        pen.flat(placed(rock, 0.14, 0.18), EARTH, 0.6)
        pen.inked(rock, rng.choice((STONE, SAND_DARK)), EARTH)
    return pen.image()


def _kerb(canvas: Image.Image, ring: list[Point], scale: int) -> None:
    """Drawn large and shrunk a stone at a time."""
    length = LineString(ring).length
    stones = 2 * round(length / scale / 5)
    edge = [at for at, _ in paces([*ring, *ring[1:]], length / stones)][: stones + 1]
    for index in range(stones):
        (x0, y0), (x1, y1) = edge[index], edge[index + 1]
        x, y, half = round((x0 + x1) / 2), round((y0 + y1) / 2), math.dist(edge[index], edge[index + 1]) / 2
        pen = Pen(2 * round(half + scale), 2 * round(half + scale), line=1)
        stone = placed(
            box(-half, -0.3 * scale, half, 0.3 * scale),
            (x0 + x1) / 2 - x,
            (y0 + y1) / 2 - y,
            math.degrees(math.atan2(y1 - y0, x1 - x0)),
        )
        pen.inked(stone, CREAM if index % 2 else DANGER, EARTH)
        stamp(canvas, pen.image(), (x, y))


def _rough(canvas: Image.Image, circuit: Circuit, outer: float, field: Box, camera: Camera) -> None:
    rng, spine = Random(9), LineString(circuit.spine)
    west, south, east, north = field
    for _ in range(round((east - west) * (north - south) / 7)):
        at = (rng.uniform(west, east), rng.uniform(south, north))
        if spine.distance(shapely.Point(at)) > outer + 1.2:
            stamp(canvas, _stone(rng.randrange(12), camera.scale), camera.spot(at))


@cached
def _idol(size: int) -> Image.Image:
    """An ork's skull in sheet iron, dull enough not to be taken for a racer."""
    pen, bone = Pen(24, 18, size / 16, line=0.22), mix(STONE, CREAM, 0.25)
    for side in (-1, 1):
        horn = ((4, -5.5), (8, -5), (9.6, -8.4), (11, -4), (8.6, -1.4), (4, -1))
        pen.solid(polygon(*((side * x, y) for x, y in horn)), STONE)
    pen.solid(polygon((-5.6, -4.6), (-3, -7), (3, -7), (5.6, -4.6), (5, 3), (-5, 3)), bone)
    pen.flat(box(-4.8, 1.2, 4.8, 4.5), INK)
    teeth = ((-7, 1), (-5.6, -0.8), (-4.2, 3.6), (-2.8, 1.6), (-1.4, 3.8), (0, 1.8))
    jaw = [*teeth, *((-x, y) for x, y in teeth[-2::-1]), (6, 6.4), (3.6, 7.8), (-3.6, 7.8), (-6, 6.4)]
    pen.solid(polygon(*jaw), RUST)
    for side in (-1, 1):
        pen.flat(polygon((side * 0.8, -2.4), (side * 4.4, -4.2), (side * 4, -1.4), (side * 1.8, -1)), INK)
        pen.flat(polygon((side * 0.2, -1), (side * 1, 0.6), (side * 0.2, 0.4)), INK)
        for x in (1.5, 4.3):
            pen.inked(oval(side * x, 5.8, 0.35), STONE)
    return pen.image()


def _infield(canvas: Image.Image, circuit: Circuit, camera: Camera) -> None:
    """A flat-topped rock inside a wall of tyres."""
    draw, rng, scale = ImageDraw.Draw(canvas, "RGBA"), Random(4), camera.scale
    rim = _ring(circuit, circuit.infield, camera)
    draw.polygon([(x + scale * 0.35, y + scale * 0.45) for x, y in rim], (*INK, 70))
    draw.polygon(_ring(circuit, circuit.infield * 0.95, camera), mix(EARTH, INK, 0.6))
    for share, shade in ((0.74, 3 / 7), (0.64, 2 / 7), (0.54, 1 / 7)):
        ledge, colour = _ring(circuit, circuit.infield * share, camera), mix(EARTH, INK, shade)
        draw.polygon(ledge, colour)
        for at, _ in paces(ledge, scale * 0.9):
            size = scale * circuit.infield * rng.uniform(0.07, 0.14)
            draw.regular_polygon((*at, size), 5, rng.randrange(72), colour)
    spine = LineString([camera.spot(end) for end in circuit.spine])
    for along, heading in ((0.02, 20), (0.15, 125), (0.85, 70), (0.98, 160)):
        heap = Prop("pile", (0, 0, heading), circuit.infield / 2, circuit.infield / 2)
        spot, aside = spine.interpolate(along, normalized=True), rng.uniform(-0.2, 0.2) * circuit.infield
        image = ImageEnhance.Brightness(sprites.prop(heap, scale).convert("RGBA")).enhance(0.8)
        stamp(canvas, image, (spot.x, spot.y + aside * scale))
    stamp(canvas, _idol(round(circuit.infield * scale * 1.3)), (spine.centroid.x, spine.centroid.y))
    wall = _ring(circuit, circuit.infield - 0.65, camera)
    length = LineString(wall).length
    for index, (at, _) in enumerate(paces(wall, length / max(1, round(length / scale / 1.3)))):
        stamp(canvas, _tyre((CREAM, DANGER)[index // 2 % 2], scale), at)


def _line(canvas: Image.Image, circuit: Circuit, camera: Camera) -> None:
    draw, (x0, y0), (x1, y1) = ImageDraw.Draw(canvas), *map(camera.spot, circuit.line)
    squares = max(1, round(math.dist(*circuit.line) / 0.9))
    dx, dy = (x1 - x0) / squares, (y1 - y0) / squares
    for along in range(squares):
        for across in (-1.5, -0.5, 0.5):
            corners = ((along, across), (along + 1, across), (along + 1, across + 1), (along, across + 1))
            square = [(x0 + a * dx - b * dy, y0 + a * dy + b * dx) for a, b in corners]
            draw.polygon(square, CREAM if (along + across + 0.5) % 2 else TYRE)


def draw(canvas: Image.Image, circuit: Circuit, field: Box, camera: Camera) -> None:
    outer = circuit.outer or circuit.infield + _OPEN_WIDTH
    track = canvas.copy() if circuit.outer else canvas
    brush = ImageDraw.Draw(track, "RGBA")
    # With no outer edge the dirt fades into the sand, so that nobody takes the sand for rough ground.
    for fade in range(0 if circuit.outer else 8, 0, -1):
        brush.polygon(_ring(circuit, outer + fade * 0.6, camera), (*DIRT, 50))
    brush.polygon(_ring(circuit, outer, camera), DIRT)
    _ruts(track, circuit, outer, camera)
    lane = _ring(circuit, (circuit.infield + outer) / 2, camera)
    dotted(track, lane, LineString(lane).length / 8, lambda degrees: _arrow(camera.scale, degrees))
    _line(track, circuit, camera)
    if circuit.outer:
        mask, edge = Image.new("L", canvas.size), _ring(circuit, outer, camera)
        ImageDraw.Draw(mask).polygon(edge, 255)
        canvas.paste(track, mask=mask)
        _kerb(canvas, edge, camera.scale)
        _rough(canvas, circuit, outer, field, camera)
    _infield(canvas, circuit, camera)
