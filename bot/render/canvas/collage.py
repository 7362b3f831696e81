"""Things laid on indexed ground. Only what differs from the last picture of that ground is drawn again."""

from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import NamedTuple

from PIL import Image

from bot.render.canvas.palette import indexed

Frame = tuple[int, int, int, int]
Ground = Callable[[Frame], Image.Image]
"""Cuts out a part of the bare ground."""
Layer = tuple[int, Frame]
"""An image's id, and where it lies."""

_PATCH_COST = 10_000
"""Starting a patch takes as long as drawing this many pixels."""
_NEAR = 30
_BAND = 130_000
"""Pixels. So many in full colour stay in the processor's cache, and leave no great hole in the heap."""


class _Finished(NamedTuple):
    ground: Hashable
    collage: "Collage"
    """It holds its images, so their ids are given to no others."""
    picture: Image.Image


_last: deque[_Finished] = deque(maxlen=1)
"""A film's frames follow each other. A busy bot's pictures seldom do, so it would not pay to keep more."""


def bands(frame: Frame) -> Iterator[Frame]:
    """A large frame in strips, from the top down."""
    left, top, right, bottom = frame
    rows = _BAND // (right - left)
    return ((left, y, right, min(y + rows, bottom)) for y in range(top, bottom, rows))


def _merged(frames: Iterable[Frame]) -> list[Frame]:
    """Rectangles that hold them all. Two are joined where that is less work than drawing both."""
    patches: list[Frame] = []
    # The largest go first, since most of the rest then lie inside a patch already.
    for frame in sorted(frames, key=lambda f: (f[0] - f[2]) * (f[3] - f[1])):
        left, top, right, bottom = frame
        for x0, y0, x1, y1 in patches:
            if x0 <= left and right <= x1 and y0 <= top and bottom <= y1:
                break
        else:
            _add(patches, frame)
    return patches


def _add(patches: list[Frame], frame: Frame) -> None:
    left, top, right, bottom = frame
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


class Collage:
    """Stands in for a canvas, and notes what is laid on it. An image must not change once it is laid."""

    def __init__(self, size: tuple[int, int]) -> None:
        self.size = size
        self._layers: list[Layer] = []
        self._images: list[Image.Image] = []

    def paste(self, image: Image.Image, corner: tuple[int, int], mask: Image.Image, /) -> None:
        """An image is always its own mask."""
        (left, top), (width, height) = corner, image.size
        self._layers.append((id(image), (left, top, left + width, top + height)))
        self._images.append(image)

    def patch(self, ground: Ground, frame: Frame) -> Image.Image:
        """One part of the picture, in full colour."""
        part, (left, top, right, bottom) = ground(frame).convert("RGB"), frame
        # Image.paste's checks take longer than laying a small image does.
        paste = part.im.paste
        for image, (_, (x0, y0, x1, y1)) in zip(self._images, self._layers, strict=True):
            if x0 < right and x1 > left and y0 < bottom and y1 > top:
                paste(image.im, (x0 - left, y0 - top, x1 - left, y1 - top), image.im)
        return part

    def _changes(self, before: "Collage") -> set[Layer] | None:
        """None unless mending that picture is less work, and what it shares with this one lies in the same order."""
        mine, theirs = set(self._layers), set(before._layers)
        changes, shared = mine ^ theirs, (mine & theirs).__contains__
        in_order = [*filter(shared, before._layers)] == [*filter(shared, self._layers)]
        return changes if in_order and len(changes) < len(mine) else None

    def onto(self, ground: Ground, key: Hashable, seats: int) -> Image.Image:
        """`key` stands for the ground, which is indexed for that many seats. The result is shared."""
        last = _last.pop() if _last else None
        if last and last.ground == key and (differing := self._changes(last.collage)) is not None:
            picture, changes = last.picture.copy(), list(differing)
        else:
            picture, changes = ground((0, 0, *self.size)), self._layers
        for left, top, right, bottom in _merged(frame for _, frame in changes):
            frame = (max(left, 0), max(top, 0), min(right, self.size[0]), min(bottom, self.size[1]))
            if frame[0] < frame[2] and frame[1] < frame[3]:
                for band in bands(frame):
                    picture.paste(indexed(self.patch(ground, band), seats), band[:2])
        _last.append(_Finished(key, self, picture))
        return picture
