"""One scrub, by a server or by a command.

While it is copied, the old store runs read-only. So it is Neo4j that refuses every write that the copy would miss,
whichever worker, command or Browser sends it, and reads go on.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import AbstractAsyncContextManager, contextmanager
from functools import partial
from pathlib import Path

from kith.backup.fingerprint import Report, ScrubProgress
from kith.backup.repository.rebuilding import prepare, rebuild
from kith.core.errors import SetupError
from kith.db.database import Database, connect
from kith.runtime.embedded import BoltAddress, EmbeddedNeo4j
from kith.runtime.embedded.draft import DraftStore

Embed = Callable[[Path], EmbeddedNeo4j]
"""Makes the Neo4j of a data directory, as the settings want it."""

_SILENCE_SECONDS = 60
"""Two busy Neo4js share the machine, and no request is waiting on the answer."""


class Unopened(SetupError):
    """Neo4j did not start read-only. It will not if a crash has left it an index to build again."""


def reach(address: BoltAddress) -> AbstractAsyncContextManager[Database]:
    return connect(address.bolt_uri, address.user, address.password, "neo4j", silence_seconds=_SILENCE_SECONDS)


class Scrub:
    def __init__(self, neo4j: EmbeddedNeo4j, embed: Embed, report: Report) -> None:
        self._neo4j = neo4j
        self._draft = DraftStore(neo4j.directory)
        self._new = embed(self._draft.path)
        self._report = report
        self._cancelled = False

    def while_serving(self) -> None:
        """For the server that has started this Neo4j. However it ends, writes are taken again."""
        try:
            with self._drafting() as target:
                self._report(ScrubProgress("Pausing writes"))
                with self._neo4j.stopped():
                    self._neo4j.read_only = True
                self._fill(target)
        finally:
            if self._neo4j.read_only and not self._cancelled:
                self._neo4j.read_only = False
                with self._neo4j.stopped():
                    pass  # The next launch moves an accepted draft in.
        self._draft.check_gone()

    def alone(self) -> None:
        """For a command that has taken the store lock."""
        self._report(ScrubProgress("Opening the store"))
        self._neo4j.read_only = True
        try:
            self._neo4j.borrow()
        except SetupError as error:
            raise Unopened(error) from error
        try:
            with self._drafting() as target:
                self._fill(target)
        finally:
            self._neo4j.stop()
        self._draft.finish()
        self._draft.check_gone()

    def cancel(self) -> None:
        """Make it fail now, from another thread, because the server is stopping."""
        self._cancelled = True
        self._new.stop()

    @contextmanager
    def _drafting(self) -> Iterator[BoltAddress]:
        self._draft.discard()
        self._draft.check_gone()
        self._draft.check_room()
        self._report(ScrubProgress("Starting an empty store"))
        try:
            target = self._new.borrow()
            self._on_both(target, prepare)
            yield target
        finally:
            self._new.stop()
            self._draft.discard()

    def _fill(self, target: BoltAddress) -> None:
        self._on_both(target, partial(rebuild, report=self._report))
        self._report(ScrubProgress("Replacing the old files"))
        self._new.stop()
        self._draft.accept()

    def _on_both(self, target: BoltAddress, work: Callable[[Database, Database], Awaitable[None]]) -> None:
        async def connected() -> None:
            async with reach(self._neo4j.directory.address()) as old, reach(target) as new:
                await work(old, new)

        asyncio.run(connected())
