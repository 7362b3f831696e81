"""Drawing, off the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")

# More threads than this would only take turns with the event loop.
_PAINTERS = ThreadPoolExecutor(2, "painter")


async def paint(draw: Callable[[], T]) -> T:
    return await asyncio.get_running_loop().run_in_executor(_PAINTERS, draw)
