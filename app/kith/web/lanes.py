"""Bounds the requests that run at once, and has the rest wait their turn."""

import asyncio
from collections import Counter, deque
from contextlib import suppress

from kith.domain.errors import RateLimited, Unavailable
from kith.monitoring.metrics import SHED, WAITING

_Line = deque["asyncio.Future[None]"]


class Lane:
    """Places to run in, and a queue for them, of which nobody can take all.

    An organization can hold a third of the places and half of the queue, and one key a quarter of the queue. A free
    place goes to the organization that holds the fewest, whose keys take turns.
    """

    def __init__(self, places: int, queue: int, patience: float | None) -> None:
        self._places = places
        self._share = max(places // 3, 1)
        self._queue = queue
        self._patience = patience
        self.running = 0
        self.waiting = 0
        self._running_for: Counter[str] = Counter()
        self._waiting_for: Counter[str] = Counter()
        self._lines: dict[str, dict[str, _Line]] = {}

    async def enter(self, org: str, key: str) -> bool:
        """Take a place, which `leave` gives back. Returns whether that meant waiting."""
        if self.running < self._places and self._running_for[org] < self._share:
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
                await asyncio.wait([turn], timeout=self._patience)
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
        if not self._lines:
            return
        org = min(self._lines, key=self._running_for.__getitem__)
        if self._running_for[org] < self._share:
            key, line = next(iter(self._lines[org].items()))
            turn = line[0]
            self._unqueue(org, key, turn)
            self._take(org)
            turn.set_result(None)
            with suppress(KeyError):  # Both go to the back, if they have more waiting.
                self._lines[org] = lines = self._lines.pop(org)
                lines[key] = lines.pop(key)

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
