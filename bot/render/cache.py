"""Remembers pictures within a budget of memory, since their sizes vary too much to count them."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from threading import Lock
from typing import ParamSpec

from PIL.Image import Image

P = ParamSpec("P")


def _weight(image: Image) -> int:
    return image.width * image.height * (1 if image.mode in ("L", "P") else 4) + 1000


def cached(megabytes: float) -> Callable[[Callable[P, Image]], Callable[P, Image]]:
    """The pictures are shared between callers and threads: copy one before drawing on it."""

    def decorate(draw: Callable[P, Image]) -> Callable[P, Image]:
        kept: OrderedDict[Hashable, Image] = OrderedDict()
        lock = Lock()
        held = 0

        @wraps(draw)
        def recall(*args: P.args, **kwargs: P.kwargs) -> Image:
            nonlocal held
            key = (args, *kwargs.items())
            with lock:
                if key in kept:
                    kept.move_to_end(key)
                    return kept[key]
            image = draw(*args, **kwargs)
            with lock:
                if key not in kept:
                    kept[key] = image
                    held += _weight(image)
                while held > megabytes * 1e6:
                    held -= _weight(kept.popitem(last=False)[1])
            return image

        return recall

    return decorate
