"""Following the change feed.

A subscriber is a position and nothing more. It reads on when the watcher says that there is more and its reader has
taken what came before, so nothing is queued for it, and catching up is the same as following live.
"""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta

from kith.core.caller import Caller, Permission
from kith.core.errors import LimitExceeded
from kith.core.time import now
from kith.db.backend import Backend, Service
from kith.entities.service.entities import Entities
from kith.entries.service.reading import Entries
from kith.feed import repository
from kith.feed.cursors import Cursors
from kith.feed.models import ChangeFilter, FeedSettings, Position
from kith.feed.service.filters import Change, Delivery
from kith.feed.service.watcher import Watch, Watcher
from kith.monitoring.metrics import SUBSCRIPTIONS

BATCH = 50
_GATHER_SECONDS = 0.02
"""A subscriber that has caught up rests this long, so that a stream of small commits is read in batches too."""


@dataclass(frozen=True, slots=True)
class Subscription:
    """What a caller asked for, checked, with its start fixed."""

    caller: Caller
    sieve: Delivery
    start: Position
    head: int


Batches = AsyncIterator[tuple[Caller, list[Change]]]
Authenticate = Callable[[], Awaitable[Caller]]


class Feed(Service):
    def __init__(self, backend: Backend, entries: Entries, entities: Entities, settings: FeedSettings) -> None:
        super().__init__(backend)
        self.settings = settings
        self._entries = entries
        self._entities = entities
        self._watcher = Watcher(backend.database)
        self._open: Counter[str] = Counter()
        backend.writer.on_commit(self._watcher.advance)

    async def cursor(self, caller: Caller) -> str:
        """The feed's present end. It holds the time, so two of them do not tell whether anything came between."""
        caller.require(Permission.READ)
        head = await repository.settled(self._database, caller.org)
        return Cursors(head.cursor_key).seal(Position(head.seq + 1), now())

    async def subscribe(self, caller: Caller, wanted: ChangeFilter, after: str | None) -> Subscription:
        caller.require(Permission.READ)
        head = await repository.settled(self._database, caller.org)
        cursors = Cursors(head.cursor_key)
        start = Position(head.seq + 1) if after is None else cursors.open(after, self._kept_since())
        sieve = Delivery(self._database, self._entries, self._entities, wanted, cursors)
        await sieve.check(caller, resuming=after is not None)
        return Subscription(caller, sieve, start, head.seq)

    @contextmanager
    def following(self, subscription: Subscription, authenticate: Authenticate) -> Iterator[Batches]:
        """Endless batches of changes, each loaded for the caller as `authenticate` finds it then."""
        caller, most = subscription.caller, self.settings.subscriptions
        holder = f"{caller.org} {caller.key_id}"
        if self._open[holder] >= most:
            message = f"A key can have at most {most} subscriptions open. End one first."
            raise LimitExceeded(message, bound="subscriptions", limit=most)
        self._open[holder] += 1
        try:
            with SUBSCRIPTIONS.raised(), self._watcher.watching(caller.org, subscription.head) as watch:
                yield self._batches(subscription, watch, authenticate)
        finally:
            self._open -= Counter([holder])

    async def prune(self) -> None:
        await repository.prune(self._database, self._kept_since())

    async def _batches(self, subscription: Subscription, watch: Watch, authenticate: Authenticate) -> Batches:
        position, sieve = subscription.start, subscription.sieve
        while True:
            head = await watch.reaching(position.seq)
            caller = await authenticate()
            rows, position = await repository.read(self._database, caller.org, position, head, sieve.subjects, BATCH)
            if changes := await sieve.sift(caller, rows):
                yield caller, changes
            if position.seq > head:
                await asyncio.sleep(_GATHER_SECONDS)

    def _kept_since(self) -> datetime:
        return now() - timedelta(hours=self.settings.keep_hours)
