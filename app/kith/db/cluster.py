"""Lets a read on any member of a cluster see every write that was acknowledged before it began.

A member waits until it has caught up with the bookmarks that a read carries. A gateway's own bookmarks do not cover
what was written through another gateway, so before reading it gets a fresh one from the leader.
"""

import asyncio
from collections.abc import Awaitable, Callable


class Barrier:
    """Has `ask` run from start to end within each `wait`. Those who wait together share one run."""

    def __init__(self, ask: Callable[[], Awaitable[object]]) -> None:
        self._ask = ask
        self._turn = asyncio.Lock()
        self._begun = 0
        self._answered = 0

    async def wait(self) -> None:
        begun_earlier = self._begun
        async with self._turn:
            if self._answered <= begun_earlier:
                self._begun += 1
                await self._ask()
                self._answered = self._begun
