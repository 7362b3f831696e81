"""Remembers pictures within a budget of memory, since their sizes vary too much to count them.

The pictures are shared between callers: copy one before drawing on it. Each kind has a budget of its own, so that
a stretch of ground does not push out a hundred tags. Together they come to 35 MB.
"""

from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import wraps
from typing import NamedTuple, ParamSpec

import lz4.block
from cachetools import LRUCache
from PIL.Image import Image, frombytes

P = ParamSpec("P")
_UPKEEP = 700
"""Bytes that an entry takes beside its pixels."""


class _Packed(NamedTuple):
    mode: str
    size: tuple[int, int]
    palette: bytes
    pixels: bytes

    @classmethod
    def of(cls, image: Image) -> "_Packed":
        return cls(
            image.mode, image.size, bytes(image.getpalette() or ()), lz4.block.compress(image.tobytes())
        )

    def image(self) -> Image:
        image = frombytes(self.mode, self.size, lz4.block.decompress(self.pixels))
        if self.palette:
            image.putpalette(self.palette)
        return image


def _weight(image: Image) -> int:
    return image.width * image.height * (1 if image.mode in ("L", "P") else 4) + _UPKEEP


class PictureCache:
    """A decorator, whose functions share its budget. With `packed` megabytes, a picture that is pushed out is
    still kept compressed, and comes back far sooner than it could be drawn."""

    def __init__(self, megabytes: float, packed: float = 0) -> None:
        self._pictures = LRUCache[Hashable, Image](megabytes * 1e6, _weight)
        self._packed = LRUCache[Hashable, _Packed](packed * 1e6, lambda each: len(each.pixels) + _UPKEEP)

    def __call__(self, draw: Callable[P, Image]) -> Callable[P, Image]:
        @wraps(draw)
        def remembered(*args: P.args, **kwargs: P.kwargs) -> Image:
            key = (draw, args, *kwargs.items())
            try:
                return self._pictures[key]
            except KeyError:
                packed = self._packed.get(key)
            image = packed.image() if packed else draw(*args, **kwargs)
            with suppress(ValueError):  # Too large to keep.
                if self._packed.maxsize and not packed:
                    self._packed[key] = _Packed.of(image)
                self._pictures[key] = image
            return image

        return remembered


cached = PictureCache(megabytes=2.5, packed=1.5)
"""For small things that every game uses."""
fleeting = PictureCache(megabytes=1.5, packed=7.5)
"""For what belongs to one moment of one game: a vehicle at its heading, a tag, a seat's card."""
treasured = PictureCache(megabytes=3.5, packed=4.5)
"""For what is slow to draw."""
bulky = PictureCache(megabytes=11, packed=3)
"""For stretches of ground."""
