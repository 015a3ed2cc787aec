"""Finds what callers present, at a cost to Neo4j that does not grow with how often they present it."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Mapping
from typing import Generic, TypeVar

from kith.domain.errors import Unavailable

T = TypeVar("T")
Fetch = Callable[[list[str]], Awaitable[Mapping[str, T]]]

_TRUSTED_SECONDS = 2.0
"""How long an answer is trusted without asking Neo4j, and so how long another gateway's revocation takes to arrive."""
_REST_SECONDS = 0.05
"""The pause after a read that did not find everything."""
_MOST_AT_ONCE = 1000


class Lookups(Generic[T]):
    """What has been found before is read apart from what has not, so a flood of wrong keys delays no key in use."""

    def __init__(self, fetch: Fetch[T]) -> None:
        self._known: set[str] = set()
        self._familiar = _Rounds(fetch, most=None)
        self._strange = _Rounds(fetch, most=_MOST_AT_ONCE)
        self._recent: dict[str, T] = {}
        self._recent_until = 0.0

    def forget_recent(self) -> None:
        self._recent = {}
        self._recent_until = time.monotonic() + _TRUSTED_SECONDS

    async def find(self, wanted: str) -> T | None:
        if time.monotonic() > self._recent_until:
            self.forget_recent()
        # Held across the wait, so that an answer from before a revocation lands in the dictionary that was dropped.
        recent = self._recent
        if wanted in recent:
            return recent[wanted]
        found = await (self._familiar if wanted in self._known else self._strange).find(wanted)
        if found is None:
            self._known.discard(wanted)
        else:
            self._known.add(wanted)
            recent[wanted] = found
        return found


class _Rounds(Generic[T]):
    """One read at a time, for everything that was asked since the last one began."""

    def __init__(self, fetch: Fetch[T], most: int | None) -> None:
        self._fetch = fetch
        self._most = most
        self._asked: list[tuple[str, asyncio.Future[T | None]]] = []
        self._reading: asyncio.Task[None] | None = None

    async def find(self, wanted: str) -> T | None:
        if len(self._asked) == self._most:
            raise Unavailable("Kith has too many unknown keys to check. Send this request again shortly.")
        answer: asyncio.Future[T | None] = asyncio.get_running_loop().create_future()
        self._asked.append((wanted, answer))
        if self._reading is None or self._reading.done():
            self._reading = asyncio.create_task(self._read())
        return await answer

    async def _read(self) -> None:
        while self._asked:
            asked, self._asked = self._asked, []
            wanted = list({each for each, _ in asked})
            try:
                found = await self._fetch(wanted)
            except Exception as error:
                for _, answer in asked:
                    if not answer.cancelled():
                        answer.set_exception(error)
                continue
            for each, answer in asked:
                if not answer.cancelled():
                    answer.set_result(found.get(each))
            if len(found) < len(wanted):
                await asyncio.sleep(_REST_SECONDS)
