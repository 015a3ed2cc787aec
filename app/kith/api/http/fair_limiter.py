"""Bounds the requests that run at once, and has the rest wait their turn."""

import asyncio
import time
from collections import Counter, deque
from contextlib import suppress

from kith.core.errors import RateLimited, Unavailable
from kith.monitoring.metrics import SHED, WAITING

_Line = deque["asyncio.Future[None]"]
_REMEMBERED = 4


class FairLimiter:
    """Places to run in, and a queue for them, of which nobody can take all.

    An organization can hold a third of the places and half of the queue, and one key a quarter of the queue. A free
    place goes to the organization that holds the fewest, whose keys take turns.

    Whatever runs shares one event loop, so a full share slows everyone. An organization that asks for more than its
    share therefore keeps only a quarter of it while one that asks for less is served, and for `courtesy` seconds more.
    """

    def __init__(self, places: int, queue: int, timeout: float | None, courtesy: float = 0) -> None:
        self._places = places
        self._share = max(places // 3, 1)
        self._queue = queue
        self._timeout = timeout
        self._courtesy = courtesy
        self._modest: dict[str, float] = {}
        """When each of the last few organizations that are within their shares was seen."""
        self.running = 0
        self.waiting = 0
        self._running_for: Counter[str] = Counter()
        self._waiting_for: Counter[str] = Counter()
        self._lines: dict[str, dict[str, _Line]] = {}

    async def enter(self, org: str, key: str) -> bool:
        """Take a place, which `leave` gives back. Returns whether that meant waiting."""
        self._see(org)
        if self.running < self._places and org not in self._lines and self._running_for[org] < self._share:
            self._take(org)
            return False
        self._check_room(org, key)
        turn = asyncio.get_running_loop().create_future()
        self._lines.setdefault(org, {}).setdefault(key, deque()).append(turn)
        self.waiting += 1
        self._waiting_for[org] += 1
        try:
            # Unlike awaiting it, this never cancels the future, so one that is done always holds a place.
            with WAITING.raised():
                await asyncio.wait([turn], timeout=self._timeout)
        except BaseException:
            self._give_up(org, key, turn)
            raise
        if not turn.done():
            self._give_up(org, key, turn)
            raise _overloaded()
        return True

    def leave(self, org: str) -> None:
        self.running -= 1
        _count_down(self._running_for, org)
        self._see(org)
        while self.running < self._places and (ready := list(filter(self._has_room, self._lines))):
            org = min(ready, key=self._running_for.__getitem__)
            key, line = next(iter(self._lines[org].items()))
            turn = line[0]
            self._unqueue(org, key, turn)
            self._take(org)
            turn.set_result(None)
            with suppress(KeyError):  # Both go to the back, if they have more waiting.
                self._lines[org] = lines = self._lines.pop(org)
                lines[key] = lines.pop(key)

    def _demand(self, org: str) -> int:
        return self._running_for[org] + self._waiting_for[org]

    def _see(self, org: str) -> None:
        self._modest.pop(org, None)
        if self._courtesy and self._demand(org) < self._share:
            self._modest[org] = time.monotonic()
            if len(self._modest) > _REMEMBERED:
                del self._modest[next(iter(self._modest))]

    def _has_room(self, org: str) -> bool:
        lately = time.monotonic() - self._courtesy
        yields = self._demand(org) > self._share and any(
            seen > lately or other in self._running_for for other, seen in self._modest.items()
        )
        return self._running_for[org] < (max(self._share // 4, 1) if yields else self._share)

    def _take(self, org: str) -> None:
        self.running += 1
        self._running_for[org] += 1

    def _check_room(self, org: str, key: str) -> None:
        if (own := len(self._lines.get(org, {}).get(key, ()))) >= max(self._queue // 4, 1):
            SHED.add("key_queue")
            raise RateLimited(f"This key has {own} requests waiting. Send fewer at once, and this one again.")
        if self.waiting >= self._queue or self._waiting_for[org] >= max(self._queue // 2, 1):
            raise _overloaded()

    def _give_up(self, org: str, key: str, turn: "asyncio.Future[None]") -> None:
        if turn.done():
            self.leave(org)
        else:
            self._unqueue(org, key, turn)

    def _unqueue(self, org: str, key: str, turn: "asyncio.Future[None]") -> None:
        lines = self._lines[org]
        lines[key].remove(turn)
        self.waiting -= 1
        _count_down(self._waiting_for, org)
        if not lines[key]:
            del lines[key]
        if not lines:
            del self._lines[org]


def _count_down(counts: Counter[str], org: str) -> None:
    counts[org] -= 1
    if not counts[org]:
        del counts[org]


def _overloaded() -> Unavailable:
    SHED.add("overload")
    return Unavailable("Kith has too many requests waiting, and did not run this one. Send it again shortly.")
