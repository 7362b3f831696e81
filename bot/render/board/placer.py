"""Tags beside the things that they name, kept off each other and off the vehicles."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from PIL import Image

from bot.render.board.camera import Camera
from bot.render.canvas.cache import cached
from bot.render.canvas.colours import INK
from bot.render.canvas.pen import Canvas, Pen, rod, stamp
from bot.render.canvas.strokes import paces
from bot.render.canvas.turning import turnable
from rules.core.board.scene import Box, Point, Stance

Claim = tuple[float, float, float, float, float]
"""A box in pixels, and how much it matters to cover one of them."""

_RINGS = (5, 20, 42, 70, 110, 160)
"""Pixels between a tag and its owner."""
_TURNS = [math.radians(degrees) for degrees in range(0, 360, 15)]
_GRAZE = 60
"""A spot is free if it covers less than this of what is solid."""

TAKEN = 10.0
SOLID = 1.0
FAINT = 0.06
"""How much it matters to cover a pixel of something."""


@dataclass(frozen=True)
class Tag:
    image: Image.Image
    centre: Point
    anchor: Point
    """The place that it points at."""


class _Way(NamedTuple):
    """A direction from a tag's owner."""

    dislike: float
    across: float
    down: float
    ahead: float
    aside: float
    """The last two are by the owner's heading."""


@lru_cache(maxsize=128)
def _ways(heading: int, towards: float) -> list[_Way]:
    """The most liked first."""
    ways = []
    for turn in _TURNS:
        bearing = turn - math.radians(heading)
        dislike = -25 * math.cos(bearing - math.radians(towards))
        ways.append(_Way(dislike, math.cos(turn), -math.sin(turn), math.cos(bearing), math.sin(bearing)))
    return sorted(ways, key=itemgetter(0))


def _box(size: tuple[float, float], centre: Point) -> Box:
    (x, y), half_x, half_y = centre, size[0] / 2, size[1] / 2
    return x - half_x, y - half_y, x + half_x, y + half_y


def _covered(box: Box, claims: Sequence[Claim], enough: float = math.inf) -> float:
    """What a tag would hide there. It stops counting at `enough`."""
    (left, top, right, bottom), covered = box, 0.0
    for x0, y0, x1, y1, weight in claims:
        if x0 < right and x1 > left and y0 < bottom and y1 > top:
            covered += weight * (min(right, x1) - max(left, x0)) * (min(bottom, y1) - max(top, y0))
            if covered >= enough:
                break
    return covered


@cached
@turnable
def _leader(length: int) -> Image.Image:
    pen = Pen(length + 8, 8, 2, oversize=2)
    pen.flat(rod(5, (-length / 2, 0), (length / 2, 0)), INK)
    return pen.image()


class Placer:
    """Gives each tag the best of 144 places round its owner. Works in pixels."""

    def __init__(self, camera: Camera) -> None:
        self.camera = camera
        self.tags: list[Tag] = []
        self._pins: list[tuple[Image.Image, Point]] = []
        self._claims: list[Claim] = []

    def avoid(self, box: Box, weight: float) -> None:
        self._claims.append((*box, weight))

    def avoid_base(self, at: Stance, length: float, width: float, weight: float) -> None:
        """An oval and its pointer, as a row of squares."""
        (x, y), turn, scale = self.camera.spot(at), math.radians(at[2]), self.camera.scale
        for along, girth in (
            (-0.3, 0.36),
            (0, 0.46),
            (0.3, 0.36),
            (0.5 + 0.4 / max(length, 1), 0.4 / max(width, 1)),
        ):
            cx, cy = x + along * length * scale * math.cos(turn), y - along * length * scale * math.sin(turn)
            reach = girth * width * scale
            self.avoid((cx - reach, cy - reach, cx + reach, cy + reach), weight)

    def beside(
        self,
        image: Image.Image,
        at: Stance,
        length: float,
        width: float,
        towards: float = 180,
    ) -> None:
        """`towards` is the bearing from the nose at which the tag would rather be."""
        camera, (wide, high) = self.camera, image.size
        (x, y), half_x, half_y = camera.spot(at), wide / 2 + 2, high / 2 + 2
        long, broad = max(round(length * camera.scale), 2), max(round(width * camera.scale), 2)
        least, best = math.inf, ((x, y), (x, y))

        def in_view(x: float, y: float) -> Point:
            return min(max(x, half_x), camera.width - half_x), min(max(y, half_y), camera.height - half_y)

        # Places are tried in order of liking, until none that is left could be better even if it hid nothing.
        ways = _ways(round(at[2] / 5) * 5 % 360, towards)
        for gap in _RINGS:
            if 4 * gap + ways[0].dislike >= least:
                break
            girth = max(long, broad) + 2 * gap
            claims = self._near(_box((girth + 2 * wide, girth + 2 * high), in_view(x, y)))
            for dislike, across, down, ahead, aside in ways:
                if (cost := 4 * gap + dislike) >= least:
                    break
                rim = 0.5 / math.hypot(ahead / long, aside / broad)
                reach = rim + gap + 0.5 / max(abs(across) / wide, abs(down) / high)
                centre = in_view(x + reach * across, y + reach * down)
                cost += _covered(_box((wide, high), centre), claims, least - cost + 1)
                if cost < least:
                    least, best = cost, (centre, (x + rim * across, y + rim * down))
        self._put(Tag(image, *best))

    def _near(self, box: Box) -> list[Claim]:
        """The weightiest first, which soonest rule a place out."""
        left, top, right, bottom = box
        near = [c for c in self._claims if c[0] < right and c[2] > left and c[1] < bottom and c[3] > top]
        return sorted(near, key=itemgetter(4), reverse=True)

    def avoid_path(self, points: Sequence[Point], weight: float) -> None:
        for (x, y), _ in paces([self.camera.spot(point) for point in points], 30):
            self.avoid((x - 12, y - 12, x + 12, y + 12), weight)

    def pin(self, image: Image.Image, at: Point) -> None:
        """Puts a small sign there, whatever it covers."""
        self._pins.append((image, at))
        self._claim(image, at)

    def on(self, image: Image.Image, spots: Sequence[Point]) -> bool:
        """Takes the first spot that is free, if any is."""
        if spot := next(self._free(image, spots), None):
            self._put(Tag(image, spot, spot))
        return spot is not None

    def among(self, image: Image.Image, spots: Sequence[Point]) -> bool:
        """Takes the free spot that hides least, if any is free."""
        least, best = math.inf, None
        for spot in self._free(image, spots):
            if (covered := _covered(_box(image.size, spot), self._claims, least)) < least:
                least, best = covered, spot
            if not least:
                break
        if best:
            self._put(Tag(image, best, best))
        return best is not None

    def _holds(self, image: Image.Image, centre: Point) -> bool:
        (x, y), half_x, half_y = centre, image.width / 2, image.height / 2
        return half_x <= x <= self.camera.width - half_x and half_y <= y <= self.camera.height - half_y

    def _free(self, image: Image.Image, spots: Sequence[Point]) -> Iterator[Point]:
        solid = [claim for claim in self._claims if claim[4] >= SOLID]
        for spot in spots:
            if self._holds(image, spot) and _covered(_box(image.size, spot), solid, _GRAZE) < _GRAZE:
                yield spot

    def _claim(self, image: Image.Image, centre: Point) -> None:
        self.avoid(_box((image.width + 4, image.height + 4), centre), TAKEN)

    def _put(self, tag: Tag) -> None:
        self._claim(tag.image, tag.centre)
        self.tags.append(tag)

    def draw(self, canvas: Canvas) -> None:
        for pin in self._pins:
            stamp(canvas, *pin)
        for tag in self.tags:
            # From the tag's edge, so that it does not show through bare lettering.
            (x, y), (to_x, to_y) = tag.centre, tag.anchor
            out = max(abs(to_x - x) / (tag.image.width / 2 - 3), abs(to_y - y) / (tag.image.height / 2 - 3))
            if out > 1:
                across, down = (x - to_x) * (1 - 1 / out), (y - to_y) * (1 - 1 / out)
                stamp(
                    canvas,
                    _leader(
                        round(math.degrees(math.atan2(-down, across)) / 3) * 3 % 180,
                        1 + round(math.hypot(across, down) / 3) * 3,
                    ),
                    (to_x + across / 2, to_y + down / 2),
                )
        for tag in self.tags:
            stamp(canvas, tag.image, tag.centre)
