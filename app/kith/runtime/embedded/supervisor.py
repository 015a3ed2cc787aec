"""Starts a server's Neo4j again when it dies, hangs or breaks."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import Event, Lock, Thread

from kith.core.errors import KithError, SetupError
from kith.runtime.embedded import bolt, jvm
from kith.runtime.embedded.directory import DataDirectory
from kith.runtime.embedded.disk import Disk
from kith.runtime.embedded.waiting import StartCancelled, pause

log = logging.getLogger(__name__)

LOOK_SECONDS = 0.2
PULSE_SECONDS = 5.0
HUNG_SECONDS = 100
"""Added up pulse by pulse, so that a machine that has been asleep does not take its Neo4j for hung."""
STUCK_SECONDS = 180
COMMITS = (
    "SHOW TRANSACTIONS YIELD transactionId, status, pageHits WHERE status = 'Closing' RETURN transactionId, pageHits"
)
"""When a large write hangs (see `neo4j.env`), Neo4j still answers, but the commit touches no further page."""
LONGEST_BACKOFF_SECONDS = 30
_ANSWER_SECONDS = 20
"""A restart only adds to the troubles of a Neo4j that is slow."""
_BROKEN = ("needs to be restarted", "DatabaseUnavailable")
"""After a failed write to its files, Neo4j keeps running and refuses every transaction in these words."""


class Supervisor:
    def __init__(
        self, directory: DataDirectory, process: jvm.Process, boot: Callable[[], jvm.Process], stopping: Event
    ) -> None:
        self._directory = directory
        self._disk = Disk(directory.home)
        self._process = process
        self._boot = boot
        self._stopping = stopping
        self._tending = Lock()
        """Held by whoever looks at the process or replaces it."""
        self._failures = 0
        self._silence = 0.0
        self._stuck: dict[bytes, float] = {}
        """For how long each commit under way has been seen as it is now."""
        self._next_pulse = time.monotonic() + PULSE_SECONDS

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Keep Neo4j up until the block ends, and then shut it down."""
        watcher = Thread(target=self._watch, name="neo4j-supervisor", daemon=True)
        try:
            self._directory.announce(self._process.pid)
            watcher.start()
            yield
        finally:
            self._stopping.set()
            with self._tending:
                self._end(jvm.SHUTDOWN_SECONDS)

    @contextmanager
    def stopped(self, grace: float) -> Iterator[None]:
        with self._tending:
            pause(self._stopping, 0)
            self._end(grace)
            try:
                yield
            finally:
                with suppress(StartCancelled):
                    self._start()

    def _watch(self) -> None:
        wait = LOOK_SECONDS
        while not self._stopping.wait(wait):
            try:
                with self._tending:
                    self._tend()
                wait = LOOK_SECONDS
            except StartCancelled:
                return
            except Exception as error:
                wait = self._backoff()
                expected = isinstance(error, SetupError | KithError | OSError)
                log.error("Starting Neo4j failed. The next try is in %d s. %s", wait, error, exc_info=not expected)

    def _tend(self) -> None:
        pause(self._stopping, 0)
        self._disk.keep_reserve()
        if self._process.poll() is not None:
            if self._directory.is_announced():
                log.error("Neo4j ended unexpectedly. Its logs are in %s", self._directory.console_log.parent)
                self._directory.withdraw()
                pause(self._stopping, self._backoff())
            self._disk.check(vital=True)
            self._start()
            log.warning("Neo4j has been started again.")
        elif time.monotonic() > self._next_pulse and (fault := self._fault()):
            log.error("Neo4j %s, and is being stopped.", fault)
            self._end(0)
            pause(self._stopping, self._backoff())

    def _fault(self) -> str | None:
        asked = time.monotonic()
        reach = self._directory.last_ports().bolt, self._directory.password(), _ANSWER_SECONDS
        refusal = bolt.refusal(*reach)
        self._next_pulse = time.monotonic() + PULSE_SECONDS
        # A restart would not cure a changed password.
        if refusal is None or ".Security." in refusal:
            self._failures, self._silence = 0, 0.0
            self._stuck = {each: self._stuck.get(each, 0) + PULSE_SECONDS for each in bolt.ask(*reach, COMMITS)[1]}
            return "is stuck in a commit" if max(self._stuck.values(), default=0) >= STUCK_SECONDS else None
        self._silence += PULSE_SECONDS + min(time.monotonic() - asked, _ANSWER_SECONDS)
        if any(words in refusal for words in _BROKEN):
            return "can no longer use its store"
        return "has stopped answering" if self._silence >= HUNG_SECONDS else None

    def _backoff(self) -> int:
        """No wait after one failure, and one that doubles with each further failure in a row."""
        self._failures += 1
        return min((1 << min(self._failures, 10)) // 4, LONGEST_BACKOFF_SECONDS)

    def _start(self) -> None:
        pause(self._stopping, 0)
        self._process = self._boot()
        self._silence, self._stuck, self._next_pulse = 0.0, {}, time.monotonic() + PULSE_SECONDS
        try:
            self._directory.announce(self._process.pid)
        except OSError:
            self._end(0)
            raise

    def _end(self, timeout: float) -> None:
        self._directory.withdraw()
        jvm.end(self._process, timeout)
