"""A scarce thing, shared so that no one server can have all of it."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager


class Shares:
    def __init__(self, in_all: int, each: int) -> None:
        self._all, self._each = asyncio.Semaphore(in_all), each
        self._own: dict[int, asyncio.Semaphore] = {}
        self.wanted = Counter[int]()
        """By owner: how many it holds or waits for."""

    @asynccontextmanager
    async def take(self, owner: int) -> AsyncIterator[None]:
        """An owner queues for its own share first, so owners take turns at the rest."""
        self.wanted[owner] += 1
        try:
            async with self._own.setdefault(owner, asyncio.Semaphore(self._each)), self._all:
                yield
        finally:
            self.wanted[owner] -= 1
            if not self.wanted[owner]:
                del self.wanted[owner], self._own[owner]
