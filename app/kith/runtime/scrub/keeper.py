"""Runs a server's scrubs: a due one at its start and at the set time of day, and any that a command asks for."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, time, timedelta
from threading import Event, Lock, Thread

from kith.backup.repository import rebuilding
from kith.backup.repository.rebuilding import ScrubProgress
from kith.core.errors import KithError, SetupError
from kith.db import scrub_marks
from kith.runtime.embedded import EmbeddedNeo4j
from kith.runtime.scrub.requests import ScrubAnswer, ScrubRequest, ScrubRequests
from kith.runtime.scrub.scrub import Embed, Scrub, reach

log = logging.getLogger(__name__)

_LOOK_SECONDS = 0.5


class Keeper:
    """It has a thread of its own, so that copying does not hold up the event loop that answers requests."""

    def __init__(self, neo4j: EmbeddedNeo4j, embed: Embed, at: time | None, start_nodes: int) -> None:
        self._neo4j = neo4j
        self._embed = embed
        self._at = at
        self._start_nodes = start_nodes
        self._requests = ScrubRequests(neo4j.directory)
        self._running = neo4j.directory.home / "running"
        """A server that is killed leaves this file behind."""
        self._thread = Thread(target=self._keep, name="scrubs", daemon=True)
        self._started = Event()
        self._stopping = Event()
        self._changing = Lock()
        self._scrub: Scrub | None = None

    def start(self) -> None:
        """Returns once the scrub at the start, if there is one, has ended in any way. Neo4j must be up."""
        with self._changing:
            if self._stopping.is_set():
                return
            self._thread.start()
        self._started.wait()

    def stop(self) -> None:
        """Give up any scrub under way."""
        with self._changing:
            self._stopping.set()
            if self._scrub:
                self._scrub.cancel()
        if self._thread.is_alive():
            self._thread.join()
            self._running.unlink(missing_ok=True)

    def _keep(self) -> None:
        try:
            self._requests.clear()
            crashed = self._running.exists()
            with suppress(OSError):
                self._running.touch()
            # After a crash, being back matters more. It may also have been a scrub that caused it.
            if not crashed:
                self._try((), most_nodes=self._start_nodes)
        finally:
            self._started.set()
        upcoming = next_time(self._at, _local_time())
        while not self._stopping.wait(_LOOK_SECONDS):
            if asked := list(self._requests.take()):
                self._try(asked)
            elif _local_time() >= upcoming:
                self._try(())
                upcoming = next_time(self._at, _local_time())

    def _try(self, asked: Sequence[ScrubRequest], most_nodes: int | None = None) -> None:
        """Scrub if somebody asked or one is due. A failure is reported, and the server carries on."""

        def report(progress: ScrubProgress) -> None:
            if not progress.done:
                log.warning("Scrub: %s.", progress.step.lower())
            for request in asked:
                request.answer(ScrubAnswer(progress))

        failure = None
        try:
            if not asked and not asyncio.run(self._due(most_nodes)):
                return
            with self._changing:
                self._scrub = Scrub(self._neo4j, self._embed, report)
                if self._stopping.is_set():
                    self._scrub.cancel()
            self._scrub.while_serving()
            log.warning("Scrub: done.")
        except Exception as error:
            expected = self._stopping.is_set() or isinstance(error, SetupError | KithError | OSError)
            cause = str(error) if expected else "The server's log has the cause."
            failure = f"The scrub did not finish, and nothing is lost. {cause}"
            if self._stopping.is_set():
                failure = "The server stopped during the scrub. Nothing is lost."
            log.error("%s", failure, exc_info=not expected)
        for request in asked:
            request.answer(ScrubAnswer(finished=True, failure=failure))

    async def _due(self, most_nodes: int | None) -> bool:
        async with reach(self._neo4j.directory.address()) as database:
            if not await scrub_marks.any_due(database):
                return False
            if most_nodes is not None and (await rebuilding.size(database)).nodes > most_nodes:
                log.warning("A scrub is due. The store is past KITH_SCRUB_START_NODES, so it is left for later.")
                return False
            return True


def next_time(at: time | None, after: datetime) -> datetime:
    """When the clock next shows this time of day."""
    if at is None:
        return datetime.max  # noqa: DTZ901
    today = datetime.combine(after.date(), at)
    return today if today > after else today + timedelta(days=1)


def _local_time() -> datetime:
    """As the clock on the wall shows it, since the point is to find the night."""
    return datetime.now()  # noqa: DTZ005
