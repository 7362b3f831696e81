"""Remembers pictures within a budget of memory, since their sizes vary too much to count them."""

from collections.abc import Callable
from threading import Lock
from typing import ParamSpec

import cachetools
from PIL.Image import Image

P = ParamSpec("P")


def _weight(image: Image) -> int:
    return image.width * image.height * (1 if image.mode in ("L", "P") else 4) + 1000


def cached(megabytes: float) -> Callable[[Callable[P, Image]], Callable[P, Image]]:
    """The pictures are shared between callers: copy one before drawing on it."""
    return cachetools.cached(cachetools.LRUCache(megabytes * 1e6, _weight), lock=Lock())
