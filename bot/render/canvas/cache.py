"""Remembers pictures within a budget of memory, since their sizes vary too much to count them.

The pictures are shared between callers: copy one before drawing on it. Each kind has a budget of its own, so that
a stretch of ground does not push out a hundred tags. Together they come to 40 MB.
"""

from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import wraps
from typing import NamedTuple, ParamSpec

from cachetools import LRUCache
from PIL.Image import Image, frombytes

from bot.render.canvas import deflate

P = ParamSpec("P")
_UPKEEP = 700
"""Bytes that an entry takes beside its pixels."""


def _bytes(mode: str, size: tuple[int, int]) -> int:
    return size[0] * size[1] * (1 if mode in ("L", "P") else 4)


class _Packed(NamedTuple):
    mode: str
    size: tuple[int, int]
    palette: bytes
    pixels: bytes

    @classmethod
    def of(cls, image: Image) -> "_Packed":
        # Copied, because the compressor's buffer is cut to size where it lies, and leaves a hole.
        pixels = bytes(bytearray(deflate.compress(image.tobytes(), 1)))
        return cls(image.mode, image.size, bytes(image.getpalette() or ()), pixels)

    def image(self) -> Image:
        image = frombytes(
            self.mode, self.size, deflate.decompress(self.pixels, _bytes(self.mode, self.size) + 1)
        )
        if self.palette:
            image.putpalette(self.palette)
        return image


def _weight(image: Image) -> int:
    return _bytes(image.mode, image.size) + _UPKEEP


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


cached = PictureCache(megabytes=4.5)
"""For small things that every game uses."""
fleeting = PictureCache(megabytes=2, packed=7)
"""For what belongs to one moment of one game: a vehicle at its heading, a tag, a seat's card."""
treasured = PictureCache(megabytes=7, packed=3.5)
"""For what is slow to draw."""
bulky = PictureCache(megabytes=13.5, packed=2.5)
"""For stretches of ground."""
