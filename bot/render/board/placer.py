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
from bot.render.canvas.pen import Pen, rod, stamp
from bot.render.canvas.strokes import paces
from rules.core.scene import Box, Point, Stance

Numbers = NDArray[np.float64]

_RING = 24
_TURNS = np.radians(np.tile(np.arange(0, 360, 15), 6))
_GAPS = np.repeat([5, 20, 42, 70, 110, 160], _RING)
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


@lru_cache(maxsize=512)
def _places(
    size: tuple[int, int], length: int, width: int, heading: int, towards: float
) -> tuple[Numbers, Numbers, Numbers, Numbers]:
    """For each place round a base: how far off its rim is, the tag's offsets, and what is against it."""
    bearing = _TURNS - math.radians(heading)
    rim = 0.5 / np.hypot(np.cos(bearing) / max(length, 2), np.sin(bearing) / max(width, 2))
    reach = rim + _GAPS + 0.5 / np.maximum(np.abs(_ACROSS) / size[0], np.abs(_DOWN) / size[1])
    return rim, reach * _ACROSS, reach * _DOWN, 4 * _GAPS - 25 * np.cos(bearing - math.radians(towards))


@cached(megabytes=1)
def _leader(across: int, down: int) -> Image.Image:
    pen = Pen(abs(across) + 8, abs(down) + 8)
    pen.flat(rod(5, (-across / 2, -down / 2), (across / 2, down / 2)), INK)
    return pen.image()


class Placer:
    """Gives each tag the best of 144 places round its owner. Works in pixels."""

    def __init__(self, camera: Camera) -> None:
        self.camera = camera
        self.tags: list[Tag] = []
        self._pins: list[tuple[Image.Image, Point]] = []
        self._boxes: Numbers = np.empty((5, 0))
        self._taken: list[tuple[float, ...]] = []
        """Boxes that have yet to join the rest."""

    def avoid(self, box: Box, weight: float) -> None:
        self._taken.append((*box, weight))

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
        camera, (x, y) = self.camera, self.camera.spot(at)
        base = (round(length * camera.scale), round(width * camera.scale), round(at[2] / 5) * 5 % 360)
        rim, across, down, dislike = _places(image.size, *base, towards)
        half_x, half_y = image.width / 2 + 2, image.height / 2 + 2
        xs = np.minimum(np.maximum(x + across, half_x), camera.width - half_x)
        ys = np.minimum(np.maximum(y + down, half_y), camera.height - half_y)
        # Most tags find room in the nearest ring, and then no other could be better.
        costs = self._covered(image, xs[:_RING], ys[:_RING]) + dislike[:_RING]
        if costs.min() > dislike[_RING:].min():
            costs = self._covered(image, xs, ys) + dislike
        best = int(costs.argmin())
        anchor = (float(x + rim[best] * _ACROSS[best]), float(y + rim[best] * _DOWN[best]))
        self._put(Tag(image, (float(xs[best]), float(ys[best])), anchor))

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

    def among(self, image: Image.Image, spots: Sequence[Point]) -> None:
        """Takes the free spot that hides least, if any is free."""
        if free := self._free(image, spots):
            xs, ys = np.transpose(free)
            best = free[int(self._covered(image, xs, ys).argmin())]
            self._put(Tag(image, best, best))

    def _free(self, image: Image.Image, spots: Sequence[Point]) -> list[Point]:
        half_x, half_y, camera = image.width / 2, image.height / 2, self.camera
        xs, ys = np.transpose(spots)
        return [
            (x, y)
            for (x, y), covered in zip(spots, self._covered(image, xs, ys, SOLID), strict=True)
            if covered < 60 and half_x <= x <= camera.width - half_x and half_y <= y <= camera.height - half_y
        ]

    def _covered(self, image: Image.Image, xs: Numbers, ys: Numbers, least: float = 0) -> Numbers:
        if self._taken:
            self._boxes = np.concatenate((self._boxes, np.transpose(self._taken)), axis=1)
            self._taken.clear()
        x0, y0 = (xs - image.width / 2)[:, None], (ys - image.height / 2)[:, None]
        x1, y1 = x0 + image.width, y0 + image.height
        left, top, right, bottom, weight = self._boxes
        near = (
            (weight >= least)
            & (left < x1.max())
            & (top < y1.max())
            & (right > x0.min())
            & (bottom > y0.min())
        )
        left, top, right, bottom, weight = self._boxes[:, near]
        wide = np.maximum(np.minimum(x1, right) - np.maximum(x0, left), 0)
        high = np.maximum(np.minimum(y1, bottom) - np.maximum(y0, top), 0)
        covered: Numbers = (wide * high * weight).sum(axis=1)
        return covered

    def _claim(self, image: Image.Image, centre: Point) -> None:
        (x, y), half_x, half_y = centre, image.width / 2 + 2, image.height / 2 + 2
        self.avoid((x - half_x, y - half_y, x + half_x, y + half_y), TAKEN)

    def _put(self, tag: Tag) -> None:
        self._claim(tag.image, tag.centre)
        self.tags.append(tag)

    def draw(self, canvas: Image.Image) -> None:
        for pin in self._pins:
            stamp(canvas, *pin)
        for tag in self.tags:
            # From the tag's edge, so that it does not show through bare lettering.
            (x, y), (to_x, to_y) = tag.centre, tag.anchor
            out = max(abs(to_x - x) / (tag.image.width / 2 - 3), abs(to_y - y) / (tag.image.height / 2 - 3))
            if out > 1:
                across, down = (x - to_x) * (1 - 1 / out), (y - to_y) * (1 - 1 / out)
                stamp(canvas, _leader(round(across), round(down)), (to_x + across / 2, to_y + down / 2))
        for tag in self.tags:
            stamp(canvas, tag.image, tag.centre)
