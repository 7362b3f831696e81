"""Things laid on indexed ground. Only what differs from the last picture of that ground is drawn again."""

import weakref
from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from itertools import count

from PIL import Image

from bot.render.canvas.palette import indexed

Frame = tuple[int, int, int, int]
Ground = Callable[[Frame], Image.Image]
"""Cuts out a part of the bare ground."""
Layer = tuple[int, Frame]
"""An image's serial number, and where it lies."""

_PATCH_COST = 16_000
"""Starting a patch takes as long as drawing this many pixels."""
_NEAR = 30
_BAND = 130_000
"""Pixels. So many in full colour stay in the processor's cache, and leave no great hole in the heap."""


@dataclass(frozen=True)
class _Finished:
    ground: Hashable
    layers: tuple[Layer, ...]
    members: frozenset[Layer]
    picture: Image.Image


_last: deque[_Finished] = deque(maxlen=1)
"""A film's frames follow each other. A busy bot's pictures seldom do, so it would not pay to keep more."""
_serials: dict[int, int] = {}
_next_serial = count()


def _serial(image: Image.Image) -> int:
    """Unlike an id, it is never given to another image."""
    if id(image) not in _serials:
        _serials[id(image)] = next(_next_serial)
        weakref.finalize(image, _serials.pop, id(image), None)
    return _serials[id(image)]


def bands(frame: Frame) -> Iterator[Frame]:
    """A large frame in strips, from the top down."""
    left, top, right, bottom = frame
    rows = _BAND // (right - left)
    return ((left, y, right, min(y + rows, bottom)) for y in range(top, bottom, rows))


def _merged(frames: Iterable[Frame]) -> list[Frame]:
    """Rectangles that hold them all. Two are joined where that is less work than drawing both."""
    patches: list[Frame] = []
    for left, top, right, bottom in frames:
        for index in reversed(range(len(patches))):
            x0, y0, x1, y1 = patches[index]
            if x0 > right + _NEAR or x1 < left - _NEAR or y0 > bottom + _NEAR or y1 < top - _NEAR:
                continue
            both = (min(left, x0), min(top, y0), max(right, x1), max(bottom, y1))
            apart = (right - left) * (bottom - top) + (x1 - x0) * (y1 - y0) + _PATCH_COST
            if (both[2] - both[0]) * (both[3] - both[1]) <= apart:
                left, top, right, bottom = both
                del patches[index]
        patches.append((left, top, right, bottom))
    return patches


class Collage:
    """Stands in for a canvas, and notes what is laid on it. An image must not change once it is laid."""

    def __init__(self, size: tuple[int, int]) -> None:
        self.size = size
        self._layers: list[Layer] = []
        self._images: list[Image.Image] = []

    def paste(self, image: Image.Image, corner: tuple[int, int], mask: Image.Image, /) -> None:
        """An image is always its own mask."""
        (left, top), (width, height) = corner, image.size
        self._layers.append((_serial(image), (left, top, left + width, top + height)))
        self._images.append(image)

    def patch(self, ground: Ground, frame: Frame) -> Image.Image:
        """One part of the picture, in full colour."""
        part, (left, top, right, bottom) = ground(frame).convert("RGB"), frame
        for image, (_, (x0, y0, x1, y1)) in zip(self._images, self._layers, strict=True):
            if x0 < right and x1 > left and y0 < bottom and y1 > top:
                part.paste(image, (x0 - left, y0 - top), image)
        return part

    def _follows(self, before: _Finished, mine: frozenset[Layer]) -> bool:
        """Whether mending that picture is less work, and what it shares with this one lies in the same order."""
        if len(mine ^ before.members) >= len(mine):
            return False
        shared = (mine & before.members).__contains__
        return [*filter(shared, before.layers)] == [*filter(shared, self._layers)]

    def onto(self, ground: Ground, key: Hashable, seats: int) -> Image.Image:
        """`key` stands for the ground, which is indexed for that many seats. The result is shared."""
        mine = frozenset(self._layers)
        before = next((last for last in _last if last.ground == key and self._follows(last, mine)), None)
        picture = before.picture.copy() if before else ground((0, 0, *self.size))
        changes = mine ^ before.members if before else mine
        for left, top, right, bottom in _merged(sorted(frame for _, frame in changes)):
            frame = (max(left, 0), max(top, 0), min(right, self.size[0]), min(bottom, self.size[1]))
            if frame[0] < frame[2] and frame[1] < frame[3]:
                for band in bands(frame):
                    picture.paste(indexed(self.patch(ground, band), seats), band[:2])
        _last.append(_Finished(key, tuple(self._layers), mine, picture))
        return picture
