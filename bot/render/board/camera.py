"""Which part of the field a picture shows, and how large."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from bot.render.canvas.pen import WIDTH
from rules.core.board.scene import Box, Point, Scene, Stance, Trace

BORDER = 24
"""Pixels shown beyond the field's edge."""

_WHOLE = 26
"""A field that fits at this many pixels an inch is never cropped."""
_SCALES = (36, _WHOLE, 20, 16, 12, 8, 5, 3, 1)
"""Few, so that the ground and the sprites can be kept at each."""
_BUILDING = 54
"""A route's next pieces differ by an inch or two, and each has a name to be told by."""
_WHOLE_TRACK = 16
"""The same for a circuit or a road, where the way ahead matters as much as the vehicles."""
_TRACK_SCALES = (20, _WHOLE_TRACK, 14, 12, 9, 5, 3, 1)
_WIDEST_TRACK = 2400
"""Pixels. A track's ground is kept whole, so a huge one is not shown close up."""
CRAWLING = 40
"""For short routes on a circuit too large to keep close up. Its ground is that of half the scale, enlarged."""
_CRAWL = 13
_ROUTES = ("plan", "fatal", "lead")
_ELBOW_ROOM = 4.0
_LOOK_AHEAD = 14.0
_NEARBY = 8.0
"""A rival this near a route's end is shown with it."""
_TAG_ROOM = 90
"""Pixels beyond the end of a long field, for the tags of vehicles lined up along it."""


@dataclass(frozen=True)
class Camera:
    scale: int
    """Pixels an inch."""
    left: int
    top: int
    """Where the picture starts, in pixels east and south of the field's origin."""
    height: int
    width: int = WIDTH

    def spot(self, at: Point | Stance) -> Point:
        return at[0] * self.scale - self.left, -at[1] * self.scale - self.top

    def frame(self, box: Box) -> tuple[int, int, int, int]:
        (left, top), (right, bottom) = self.spot((box[0], box[3])), self.spot((box[2], box[1]))
        return round(left), round(top), round(right), round(bottom)

    def sees(self, at: Point | Stance) -> bool:
        x, y = self.spot(at)
        return 0 <= x <= self.width and 0 <= y <= self.height

    @property
    def view(self) -> Box:
        west, north = self.left / self.scale, -self.top / self.scale
        return west, north - self.height / self.scale, west + self.width / self.scale, north


def bounds(boxes: Iterable[Box]) -> Box:
    west, south, east, north = zip(*boxes, strict=True)
    return min(west), min(south), max(east), max(north)


def _around(at: Point | Stance, reach: float) -> Box:
    return at[0] - reach, at[1] - reach, at[0] + reach, at[1] + reach


def _along(trace: Trace) -> Box:
    xs, ys = zip(*trace.points, strict=True)
    return min(xs) - 1, min(ys) - 1, max(xs) + 1, max(ys) + 1


def _choosing(scene: Scene) -> bool:
    """Numbered routes need a close look, and on a circuit the rivals may be half a lap away."""
    overlay = scene.overlay
    routes = any(m.look == "ghost" for m in overlay.marks) or any(
        t.points and t.look in _ROUTES for t in overlay.traces
    )
    close = scene.circuit is not None or (scene.compact and not scene.road and not overlay.fans)
    return close and routes and not overlay.grid


def _crawls(scene: Scene) -> bool:
    routes = [trace.points for trace in scene.overlay.traces if trace.points and trace.look in _ROUTES]
    return bool(routes) and all(math.dist(points[0], points[-1]) < _CRAWL for points in routes)


def _choice(scene: Scene) -> Iterator[Box]:
    ghosts = [mark for mark in scene.overlay.marks if mark.look == "ghost"]
    routes = [trace for trace in scene.overlay.traces if trace.points and trace.look in _ROUTES]
    seats = {mark.seat for mark in ghosts} | {trace.seat for trace in routes}
    live = [piece for piece in scene.pieces if piece.label and not piece.wrecked]
    own = [piece for piece in live if piece.seat in seats]
    movers = [piece for piece in own if piece.active] or own or [piece for piece in live if piece.active]
    room = _ELBOW_ROOM if scene.circuit else _ELBOW_ROOM / 2
    yield from map(_along, routes)
    yield from (_around(mark.at, mark.length / 2 + room) for mark in ghosts)
    yield from (_around(piece.at, piece.length / 2 + room) for piece in movers)
    for piece in live:
        if piece.seat not in seats and any(math.dist(piece.at[:2], mark.at[:2]) < _NEARBY for mark in ghosts):
            yield _around(piece.at, piece.length / 2)


def _action(scene: Scene) -> Iterator[Box]:
    live = [piece for piece in scene.pieces if piece.label and not piece.wrecked]
    zones = [area.box for area in scene.overlay.areas if area.look == "zone"]
    yield from zones
    if not zones and (scene.overlay.grid or not live):
        yield from scene.boards
    for piece in live:
        yield _around(piece.at, piece.length / 2 + _ELBOW_ROOM)
        if scene.circuit:
            x, y, turn = piece.at[0], piece.at[1], math.radians(piece.at[2])
            yield _around((x + _LOOK_AHEAD * math.cos(turn), y + _LOOK_AHEAD * math.sin(turn)), 0)
    yield from (_around(fan.at, fan.radius) for fan in scene.overlay.fans if fan.look == "reach")
    for mark in scene.overlay.marks:
        if mark.look != "step" or mark.wanted_by:
            yield _around(mark.at, mark.length / 2 + _ELBOW_ROOM / 2)
    yield from (_along(trace) for trace in scene.overlay.traces if trace.points and trace.look != "course")


def _fits(box: Box, scale: int, height: int) -> bool:
    return (box[2] - box[0]) * scale <= WIDTH - 2 * BORDER and (
        box[3] - box[1]
    ) * scale <= height - 2 * BORDER


def is_long(scene: Scene, tallest: int) -> bool:
    """Whether the picture needs a map."""
    scale = _subject(scene, tallest)[1] if scene.circuit or scene.road else _WHOLE
    return not _fits(bounds(scene.boards), scale, tallest)


def _subject(scene: Scene, tallest: int) -> tuple[Box, int]:
    field = subject = bounds(scene.boards)
    choosing = _choosing(scene)
    building = choosing and any(trace.look == "lead" for trace in scene.overlay.traces)
    scales: Iterable[int] = (_BUILDING, *_SCALES) if building else _SCALES
    if scene.circuit or scene.road:
        longest = max(field[2] - field[0], field[3] - field[1])
        scales = (_WHOLE, *_TRACK_SCALES) if choosing and scene.compact else _TRACK_SCALES
        scales = [scale for scale in scales if scale * longest <= _WIDEST_TRACK]
        if choosing and scene.compact and scales[:1] == [CRAWLING // 2] and _crawls(scene):
            scales = [CRAWLING, *scales]
    least = _WHOLE_TRACK if scene.circuit else _WHOLE
    if choosing or not (scene.road or _fits(field, least, tallest)):
        west, south, east, north = bounds(_choice(scene) if choosing else _action(scene))
        if building and not scene.circuit:  # A piece that leads over the edge is shown doing so.
            field = bounds(
                [field, *(_along(t) for t in scene.overlay.traces if t.points and t.look == "lead")]
            )
        subject = (max(west, field[0]), max(south, field[1]), min(east, field[2]), min(north, field[3]))
    return subject, next((scale for scale in scales if _fits(subject, scale, tallest)), 1)


def height_wanted(scene: Scene, tallest: int) -> int:
    _, south, _, north = bounds(scene.boards)
    return min(tallest, round((north - south) * _subject(scene, tallest)[1]) + 2 * BORDER)


def _start(subject: Point, field: Point, span: int, border: int) -> int:
    """Centres on the subject without looking further than `border` beyond the field. Both are ranges."""
    low, high = field
    if high - low + 2 * BORDER <= span:
        return round((low + high - span) / 2)
    start = (sum(subject) - span) / 2
    # An edge that is in view at all is shown with its tape.
    if start <= low:
        return round(min(low - BORDER, max(subject[0] - border, subject[1] - span)))
    if start + span >= high:
        return round(max(high + BORDER, min(subject[1] + border, subject[0] + span)) - span)
    return round(start)


def aim(scene: Scene, height: int) -> Camera:
    subject, scale = _subject(scene, height)
    west, south, east, north = (edge * scale for edge in subject)
    field = [edge * scale for edge in bounds(scene.boards)]
    left = _start((west, east), (field[0], field[2]), WIDTH, BORDER if scene.circuit else _TAG_ROOM)
    top = _start((-north, -south), (-field[3], -field[1]), height, BORDER)
    return Camera(scale, left, top, height)
