"""Tags beside the things that they name, kept off each other and off the vehicles."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from bot.render.camera import Camera
from bot.render.colours import INK
from bot.render.pen import stamp
from bot.render.strokes import line, paces
from rules.core.scene import Box, Point, Stance

Numbers = NDArray[np.float64]

_TURNS = np.radians(np.tile(np.arange(0, 360, 15), 6))
_GAPS = np.repeat([5, 20, 42, 70, 110, 160], 24)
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


class Placer:
    """Gives each tag the best of 144 places round its owner. Works in pixels."""

    def __init__(self, camera: Camera) -> None:
        self.camera = camera
        self.tags: list[Tag] = []
        self._pins: list[tuple[Image.Image, Point]] = []
        self._taken: list[tuple[float, ...]] = []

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
        bearing = _TURNS - math.radians(at[2])
        rim = (
            camera.scale / 2 / np.hypot(np.cos(bearing) / max(length, 0.1), np.sin(bearing) / max(width, 0.1))
        )
        half_x, half_y = image.width / 2, image.height / 2
        reach = rim + _GAPS + 1 / np.maximum(np.abs(_ACROSS) / half_x, np.abs(_DOWN) / half_y)
        xs = np.clip(x + reach * _ACROSS, half_x + 2, camera.width - half_x - 2)
        ys = np.clip(y + reach * _DOWN, half_y + 2, camera.height - half_y - 2)
        covered = self._covered(image, xs, ys)
        best = int(np.argmin(covered + 4 * _GAPS - 25 * np.cos(bearing - math.radians(towards))))
        anchor = (float(x + rim[best] * _ACROSS[best]), float(y + rim[best] * _DOWN[best]))
        self._put(Tag(image, (float(xs[best]), float(ys[best])), anchor))

    def avoid_path(self, points: Sequence[Point], weight: float) -> None:
        for (x, y), _ in paces([self.camera.spot(point) for point in points], 30):
            self.avoid((x - 12, y - 12, x + 12, y + 12), weight)

    def pin(self, image: Image.Image, at: Point) -> None:
        """Puts a small sign there, whatever it covers."""
        self._pins.append((image, at))
        self._claim(image, at)

    def on(self, image: Image.Image, spots: Iterable[Point]) -> bool:
        """Takes the first spot that is free, if any is."""
        for spot in spots:
            if self._is_free(image, spot):
                self._put(Tag(image, spot, spot))
                return True
        return False

    def _is_free(self, image: Image.Image, centre: Point) -> bool:
        (x, y), half_x, half_y = centre, image.width / 2, image.height / 2
        inside = half_x <= x <= self.camera.width - half_x and half_y <= y <= self.camera.height - half_y
        return inside and self._covered(image, np.array([x]), np.array([y]), SOLID)[0] < 60

    def _covered(self, image: Image.Image, xs: Numbers, ys: Numbers, least: float = 0) -> Numbers:
        half_x, half_y = image.width / 2, image.height / 2
        x0, y0, x1, y1 = map(
            float, (xs.min() - half_x, ys.min() - half_y, xs.max() + half_x, ys.max() + half_y)
        )
        near = [
            t for t in self._taken if t[4] >= least and t[0] < x1 and t[1] < y1 and t[2] > x0 and t[3] > y0
        ]
        left, top, right, bottom, weight = np.reshape(near, (-1, 5)).T
        wide = np.minimum(xs[:, None] + half_x, right) - np.maximum(xs[:, None] - half_x, left)
        high = np.minimum(ys[:, None] + half_y, bottom) - np.maximum(ys[:, None] - half_y, top)
        covered: Numbers = (np.maximum(wide, 0) * np.maximum(high, 0) * weight).sum(axis=1)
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
                line(canvas, (tag.anchor, (x + (to_x - x) / out, y + (to_y - y) / out)), (INK, 5))
        for tag in self.tags:
            stamp(canvas, tag.image, tag.centre)
