"""Tags beside the things that they name, kept off each other and off the vehicles."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from bot.render.board.camera import Camera
from bot.render.canvas.cache import cached
from bot.render.canvas.colours import INK
from bot.render.canvas.pen import Canvas, Pen, rod, stamp
from bot.render.canvas.strokes import paces
from bot.render.canvas.turning import turnable
from rules.core.board.scene import Box, Point, Stance

Numbers = NDArray[np.float64]
Claim = tuple[float, float, float, float, float]
"""A box in pixels, and how much it matters to cover one of them."""

_RING = 24
_RINGS = (5, 20, 42, 70, 110, 160)
_TURNS = np.radians(np.tile(np.arange(0, 360, 15), len(_RINGS)))
_GAPS = np.repeat(_RINGS, _RING)
_ACROSS, _DOWN = np.cos(_TURNS), -np.sin(_TURNS)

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


def _covered(size: tuple[int, int], xs: Numbers, ys: Numbers, claims: Sequence[Claim]) -> Numbers:
    """What a tag would hide, at each of those places."""
    left, top, right, bottom, weight = np.array(claims, float).reshape(-1, 5).T[:, :, None]
    wide = np.minimum(xs + size[0] / 2, right) - np.maximum(xs - size[0] / 2, left)
    high = np.minimum(ys + size[1] / 2, bottom) - np.maximum(ys - size[1] / 2, top)
    covered: Numbers = weight[:, 0] @ (np.maximum(wide, 0) * np.maximum(high, 0))
    return covered


class _Places:
    """The 144 places for a tag round its owner, in six rings."""

    def __init__(
        self, size: tuple[int, int], at: Point, base: tuple[int, int, int], towards: float, camera: Camera
    ) -> None:
        (length, width, heading), half_x, half_y = base, size[0] / 2 + 2, size[1] / 2 + 2
        bearing = _TURNS - math.radians(heading)
        self.size, self.at = size, at
        self.rim = 0.5 / np.hypot(np.cos(bearing) / max(length, 2), np.sin(bearing) / max(width, 2))
        reach = self.rim + _GAPS + 0.5 / np.maximum(np.abs(_ACROSS) / size[0], np.abs(_DOWN) / size[1])
        self.xs = np.minimum(np.maximum(at[0] + reach * _ACROSS, half_x), camera.width - half_x)
        self.ys = np.minimum(np.maximum(at[1] + reach * _DOWN, half_y), camera.height - half_y)
        self.dislike = 4 * _GAPS - 25 * np.cos(bearing - math.radians(towards))
        xs, ys = self.xs[:_RING].tolist(), self.ys[:_RING].tolist()
        self.inner = (min(xs) - half_x, min(ys) - half_y, max(xs) + half_x, max(ys) + half_y)
        """What the nearest ring covers."""


# In a film, most things are where they were in the last picture, among the same neighbours.
_places = lru_cache(maxsize=32)(_Places)


@lru_cache(maxsize=64)
def _best(places: _Places, rings: int, claims: tuple[Claim, ...]) -> tuple[float, Point, Point]:
    """The cost, centre and anchor of the best place in the nearest rings."""
    count = rings * _RING
    costs = _covered(places.size, places.xs[:count], places.ys[:count], claims) + places.dislike[:count]
    best = int(costs.argmin())
    (x, y), rim = places.at, places.rim[best]
    anchor = (float(x + rim * _ACROSS[best]), float(y + rim * _DOWN[best]))
    return float(costs[best]), (float(places.xs[best]), float(places.ys[best])), anchor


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
        camera = self.camera
        base = (round(length * camera.scale), round(width * camera.scale), round(at[2] / 5) * 5 % 360)
        places = _places(image.size, camera.spot(at), base, towards, camera)
        # Most tags find room in the nearest ring. Further ones are tried only if they could be better.
        for rings in (1, 3, len(_RINGS)):
            cost, centre, anchor = _best(
                places, rings, self._near(places.inner, _RINGS[rings - 1] - _RINGS[0])
            )
            if rings < len(_RINGS) and cost <= 4 * _RINGS[rings] - 25:
                break
        self._put(Tag(image, centre, anchor))

    def _near(self, box: Box, slack: float) -> tuple[Claim, ...]:
        left, top, right, bottom = box[0] - slack, box[1] - slack, box[2] + slack, box[3] + slack
        return tuple(
            [c for c in self._claims if c[0] < right and c[2] > left and c[1] < bottom and c[3] > top]
        )

    def avoid_path(self, points: Sequence[Point], weight: float) -> None:
        for (x, y), _ in paces([self.camera.spot(point) for point in points], 30):
            self.avoid((x - 12, y - 12, x + 12, y + 12), weight)

    def pin(self, image: Image.Image, at: Point) -> None:
        """Puts a small sign there, whatever it covers."""
        self._pins.append((image, at))
        self._claim(image, at)

    def on(self, image: Image.Image, spots: Sequence[Point]) -> bool:
        """Takes the first spot that is free, if any is."""
        free = self._free(image, spots)
        if free:
            self._put(Tag(image, free[0], free[0]))
        return bool(free)

    def among(self, image: Image.Image, spots: Sequence[Point]) -> bool:
        """Takes the free spot that hides least, if any is free."""
        half_x, half_y = image.width / 2, image.height / 2
        clear = (
            (x, y) for x, y in spots if not self._near((x - half_x, y - half_y, x + half_x, y + half_y), 0)
        )
        if spot := next((spot for spot in clear if self._holds(image, spot)), None):
            self._put(Tag(image, spot, spot))
            return True
        if free := self._free(image, spots):
            best = free[int(self._hidden(image, free).argmin())]
            self._put(Tag(image, best, best))
        return bool(free)

    def _holds(self, image: Image.Image, centre: Point) -> bool:
        (x, y), half_x, half_y = centre, image.width / 2, image.height / 2
        return half_x <= x <= self.camera.width - half_x and half_y <= y <= self.camera.height - half_y

    def _free(self, image: Image.Image, spots: Sequence[Point]) -> list[Point]:
        hidden = zip(spots, self._hidden(image, spots, SOLID), strict=True)
        return [spot for spot, covered in hidden if covered < 60 and self._holds(image, spot)]

    def _hidden(self, image: Image.Image, spots: Sequence[Point], least: float = 0) -> Numbers:
        xs, ys = zip(*spots, strict=True)
        near = self._near((min(xs), min(ys), max(xs), max(ys)), max(image.size) / 2)
        return _covered(
            image.size, np.array(xs), np.array(ys), [claim for claim in near if claim[4] >= least]
        )

    def _claim(self, image: Image.Image, centre: Point) -> None:
        (x, y), half_x, half_y = centre, image.width / 2 + 2, image.height / 2 + 2
        self.avoid((x - half_x, y - half_y, x + half_x, y + half_y), TAKEN)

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
