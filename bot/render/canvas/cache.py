"""Remembers pictures within a budget of memory, since their sizes vary too much to count them.

The pictures are shared between callers: copy one before drawing on it.
"""

from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial, wraps
from threading import Lock
from typing import ParamSpec

import cachetools
from cachetools.keys import hashkey
from isal import isal_zlib
from PIL.Image import Image, frombytes

P = ParamSpec("P")
_lock = Lock()


def _weight(image: Image) -> int:
    return image.width * image.height * (1 if image.mode in ("L", "P") else 4) + 1000


class PictureCache:
    """A decorator. The functions that it decorates share its budget."""

    def __init__(self, megabytes: float) -> None:
        self._pictures = cachetools.LRUCache[Hashable, Image](megabytes * 1e6, _weight)

    def __call__(self, draw: Callable[P, Image]) -> Callable[P, Image]:
        return cachetools.cached(self._pictures, partial(hashkey, draw), _lock)(draw)


cached = PictureCache(megabytes=13)
bulky = PictureCache(megabytes=5)
"""For stretches of ground, each of which would push out a hundred tags."""
_unpacked = PictureCache(megabytes=12)


@dataclass(frozen=True)
class _Packed:
    mode: str
    size: tuple[int, int]
    palette: list[int] | None
    pixels: bytes


_packed = cachetools.LRUCache[Hashable, _Packed](10e6, lambda packed: len(packed.pixels) + 7000)


def treasured(draw: Callable[P, Image]) -> Callable[P, Image]:
    """For what is slow to draw. It has a budget of its own, and is also kept compressed, for far longer."""

    @wraps(draw)
    def unpack(*args: P.args, **kwargs: P.kwargs) -> Image:
        key = (draw, args, *kwargs.items())
        with _lock:
            packed = _packed.get(key)
        if packed:
            image = frombytes(packed.mode, packed.size, isal_zlib.decompress(packed.pixels))
            if packed.palette:
                image.putpalette(packed.palette)
            return image
        image = draw(*args, **kwargs)
        packed = _Packed(image.mode, image.size, image.getpalette(), isal_zlib.compress(image.tobytes()))
        with _lock, suppress(ValueError):  # Too large to keep.
            _packed[key] = packed
        return image

    return _unpacked(unpack)
