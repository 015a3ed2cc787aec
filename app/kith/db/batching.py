"""Joins calls that arrive while an earlier one is under way, so that they cost Neo4j one trip."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Hashable, Sequence
from typing import Generic, TypeVar

from kith.core.errors import Unavailable
from kith.db.database import TooHeavy

K = TypeVar("K", bound=Hashable)
T = TypeVar("T")
R = TypeVar("R")

GATHER_SECONDS = (0.004,) * 7
"""How long a batch waits for calls that are queueing for the embedder. The processor is then what all are short of,
and fewer batches take less of it."""


class Batches(Generic[K, T, R]):
    """Has one `send` under way for each key. It gives a result for each item, and changes nothing if it raises.

    Items stop joining a batch once their weights add up to `most`. An item that is alone waits for no other,
    unless there are `more_coming` for its key.
    """

    def __init__(
        self,
        send: Callable[[K, list[T]], Awaitable[Sequence[R]]],
        most: int,
        weight: Callable[[T], int] = lambda _: 1,
        more_coming: Callable[[K], bool] = lambda _: False,
    ) -> None:
        self._send = send
        self._most = most
        self._weight = weight
        self._more_coming = more_coming
        self._waiting: dict[K, deque[tuple[T, asyncio.Future[R]]]] = {}
        self._draining: set[asyncio.Task[None]] = set()

    def add(self, key: K, item: T) -> asyncio.Future[R]:
        """The item is sent even if its caller stops waiting."""
        if key not in self._waiting:
            self._waiting[key] = deque()
            task = asyncio.create_task(self._drain(key))
            self._draining.add(task)
            task.add_done_callback(self._draining.discard)
        outcome: asyncio.Future[R] = asyncio.get_running_loop().create_future()
        self._waiting[key].append((item, outcome))
        return outcome

    async def finish(self) -> None:
        await asyncio.gather(*self._draining)

    async def _drain(self, key: K) -> None:
        waiting = self._waiting[key]
        try:
            while waiting:
                for seconds in GATHER_SECONDS:
                    if not self._more_coming(key) or sum(self._weight(item) for item, _ in waiting) >= self._most:
                        break
                    await asyncio.sleep(seconds)
                batch, weight = [], 0
                while waiting and weight < self._most:
                    batch.append(waiting.popleft())
                    weight += self._weight(batch[-1][0])
                await self._settle(key, batch)
        finally:
            del self._waiting[key]

    async def _settle(self, key: K, batch: list[tuple[T, asyncio.Future[R]]]) -> None:
        try:
            results = await self._send(key, [item for item, _ in batch])
        except Exception as error:
            # After an outage a commit may have happened, so it is never repeated. After any other failure, halving
            # the batch finds the item at fault without failing the others.
            if len(batch) > 1 and (isinstance(error, TooHeavy) or not isinstance(error, Unavailable)):
                await self._settle(key, batch[: len(batch) // 2])
                await self._settle(key, batch[len(batch) // 2 :])
                return
            for _, outcome in batch:
                if not outcome.cancelled():
                    outcome.set_exception(error)
            return
        for (_, outcome), result in zip(batch, results, strict=True):
            if not outcome.cancelled():
                outcome.set_result(result)
