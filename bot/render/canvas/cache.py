"""Remembers pictures within a budget of memory, since their sizes vary too much to count them.

The pictures are shared between callers: copy one before drawing on it.
"""

from collections.abc import Callable, Hashable
from functools import partial
from threading import Lock
from typing import ParamSpec

import cachetools
from cachetools.keys import hashkey
from PIL.Image import Image

P = ParamSpec("P")


def _weight(image: Image) -> int:
    return image.width * image.height * (1 if image.mode in ("L", "P") else 4) + 1000


class PictureCache:
    """A decorator. The functions that it decorates share its budget."""

    def __init__(self, megabytes: float) -> None:
        self._pictures = cachetools.LRUCache[Hashable, Image](megabytes * 1e6, _weight)
        self._lock = Lock()

    def __call__(self, draw: Callable[P, Image]) -> Callable[P, Image]:
        return cachetools.cached(self._pictures, partial(hashkey, draw), self._lock)(draw)


cached = PictureCache(megabytes=22)
treasured = PictureCache(megabytes=44)
"""For what is slow to draw, so that a stream of tags and turned sprites does not push it out."""
