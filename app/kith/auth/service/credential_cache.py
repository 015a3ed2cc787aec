"""Finds what callers present, at a cost to Neo4j that does not grow with how often they present it."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from typing import Generic, TypeVar

from kith.core.errors import Unavailable
from kith.core.time import monotonic
from kith.db.batching import Batches

T = TypeVar("T")
Fetch = Callable[[list[str]], Awaitable[Mapping[str, T]]]

_TRUSTED_SECONDS = 2.0
"""How long an answer is trusted without asking Neo4j, and so how long another gateway's revocation takes to arrive."""
_REST_SECONDS = 0.05
"""The pause after a read that did not find everything."""
_MOST_AT_ONCE = 1000
_MOST_HELD = 4000
"""The requests with known keys that may wait here, as all do while Neo4j restarts."""


class CredentialCache(Generic[T]):
    """What has been found before is read apart from what has not, so a flood of wrong keys delays no key in use."""

    def __init__(self, fetch: Fetch[T]) -> None:
        self._known: set[str] = set()
        self._familiar = _Rounds(fetch, most=_MOST_HELD)
        self._strange = _Rounds(fetch, most=_MOST_AT_ONCE)
        self._recent: dict[str, T] = {}
        self._recent_until = 0.0

    def forget_recent(self) -> None:
        self._recent = {}
        self._recent_until = monotonic() + _TRUSTED_SECONDS

    async def find(self, wanted: str) -> T | None:
        if monotonic() > self._recent_until:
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

    def __init__(self, fetch: Fetch[T], most: int) -> None:
        self._fetch = fetch
        self._most = most
        self._reads = Batches(self._read, most)
        self._waiting = 0
        self._rest_until = 0.0

    async def find(self, wanted: str) -> T | None:
        if self._waiting == self._most:
            raise Unavailable("Kith has too many keys to check. Send this request again shortly.")
        self._waiting += 1
        try:
            return await self._reads.add(None, wanted)
        finally:
            self._waiting -= 1

    async def _read(self, _: None, asked: list[str]) -> list[T | None]:
        await asyncio.sleep(max(self._rest_until - monotonic(), 0))
        found = await self._fetch(wanted := list(set(asked)))
        if len(found) < len(wanted):
            self._rest_until = monotonic() + _REST_SECONDS
        return [found.get(each) for each in asked]
