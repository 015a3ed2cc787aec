"""Tells a gateway's subscribers how far their organizations' feeds can be read."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from kith.core.concurrency.background import log_errors
from kith.core.errors import KithError
from kith.db.database import Database
from kith.feed import repository

log = logging.getLogger(__name__)

POLL_SECONDS = 0.08
_RETRY_SECONDS = 1.0


class Watch:
    """What one organization's subscribers share."""

    def __init__(self) -> None:
        self.head = 0
        self.subscribers = 0
        self._moved = asyncio.Event()

    def advance(self, seq: int) -> None:
        if seq > self.head:
            self.head = seq
            self._moved.set()
            self._moved.clear()

    async def reaching(self, seq: int) -> int:
        """The latest commit, once it is this one or a later one."""
        while self.head < seq:
            await self._moved.wait()
        return self.head


class Watcher:
    """Hears of this gateway's commits at once. For other gateways' it polls, with one statement for all who listen."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._watches: dict[str, Watch] = {}
        self._poller: asyncio.Task[None] | None = None

    def advance(self, org: str, seq: int) -> None:
        if watch := self._watches.get(org):
            watch.advance(seq)

    @contextmanager
    def watching(self, org: str, head: int) -> Iterator[Watch]:
        watch = self._watches.setdefault(org, Watch())
        watch.advance(head)
        watch.subscribers += 1
        poller = self._poller = self._poller or asyncio.create_task(self._poll())
        try:
            yield watch
        finally:
            watch.subscribers -= 1
            if not watch.subscribers:
                del self._watches[org]
            if not self._watches:
                poller.cancel()
                self._poller = None

    async def _poll(self) -> None:
        # Settling waits for an organization's lock, which must not hold up the others.
        settling: set[str] = set()

        async def settle(org: str) -> None:
            with _logging_errors():
                self.advance(org, (await repository.settled(self._database, org)).seq)
            settling.remove(org)

        async with asyncio.TaskGroup() as tasks:
            pause = POLL_SECONDS
            while True:
                await asyncio.sleep(pause)
                pause = _RETRY_SECONDS
                with _logging_errors():
                    for org, seq in (await repository.latest(self._database, self._watches)).items():
                        if org in self._watches and seq > self._watches[org].head and org not in settling:
                            settling.add(org)
                            tasks.create_task(settle(org))
                    pause = POLL_SECONDS


def _logging_errors() -> AbstractContextManager[None]:
    """Subscribers learn of an outage, or of their organization's end, when their keys are next checked."""
    return log_errors(log, "Looking for other gateways' changes failed", expected=KithError)
