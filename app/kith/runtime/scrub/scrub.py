"""One scrub, by a server or by a command."""

import asyncio
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, ExitStack, closing
from pathlib import Path

from kith.backup.repository.rebuilding import Report, ScrubProgress, rebuild
from kith.db.database import Database, connect
from kith.db.transaction_log import TransactionLog
from kith.runtime.embedded import BoltAddress, EmbeddedNeo4j
from kith.runtime.embedded.draft import DraftStore

Embed = Callable[[Path], EmbeddedNeo4j]
"""Makes the Neo4j of a data directory, as the settings want it."""

_SILENCE_SECONDS = 60
"""Two busy Neo4js share the machine, and no request is waiting on the answer."""


def reach(address: BoltAddress, scheme: str = "bolt") -> AbstractAsyncContextManager[Database]:
    uri = address.bolt_uri.replace("bolt", scheme, 1)
    return connect(uri, address.user, address.password, "neo4j", silence_seconds=_SILENCE_SECONDS)


class Scrub:
    def __init__(self, neo4j: EmbeddedNeo4j, embed: Embed, report: Report) -> None:
        self._neo4j = neo4j
        self._draft = DraftStore(neo4j.directory)
        self._new = embed(self._draft.path)
        self._report = report

    def while_serving(self) -> None:
        """For the server that has started this Neo4j. However it ends, that is running again."""
        with ExitStack() as halted:
            # It is killed, as a clean stop would let the waiting writes commit. Its next launch moves the draft in.
            self._make_draft(lambda: halted.enter_context(self._neo4j.stopped(0)))
            self._report(ScrubProgress("Starting on the new files"))
        self._draft.check_gone()

    def alone(self) -> None:
        """For a command that has taken the store lock."""
        self._report(ScrubProgress("Opening the store"))
        try:
            self._neo4j.borrow()
            self._make_draft(self._neo4j.stop)
        finally:
            self._neo4j.stop()
        self._draft.finish()
        self._draft.check_gone()

    def cancel(self) -> None:
        """Make it fail now, from another thread, because the server is stopping."""
        self._new.stop()

    def _make_draft(self, halt: Callable[[], object]) -> None:
        self._draft.discard()
        self._draft.check_gone()
        self._draft.check_room()
        self._report(ScrubProgress("Starting an empty store"))
        try:
            asyncio.run(self._fill(self._new.borrow(), halt))
            self._report(ScrubProgress("Replacing the old files"))
            self._new.stop()
            self._draft.accept()
        finally:
            self._new.stop()
            self._draft.discard()

    async def _fill(self, target: BoltAddress, halt: Callable[[], object]) -> None:
        directory = self._neo4j.directory
        async with reach(directory.address(), "neo4j") as old, reach(target) as new:
            with closing(TransactionLog(directory.transaction_logs)) as commits:
                await rebuild(old, new, commits, self._report, halt)
