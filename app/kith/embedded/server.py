"""Runs Neo4j on a data directory, for a server or for the length of a command."""

import re
import subprocess
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from threading import Event, RLock

from platformdirs import user_cache_path

from kith.domain.errors import SetupError
from kith.embedded import bolt, config, jvm
from kith.embedded.directory import Address, DataDirectory, Ports
from kith.embedded.jars import locked_jars, missing_jars
from kith.embedded.waiting import console, pause, try_lock, wait_for_lock

PORT_ATTEMPTS = 3
ANSWER_SECONDS = 60
"""How long a Neo4j that says it has started may go on refusing statements. Recovery comes before, and has no limit."""


class _PortTaken(SetupError):
    """Something took a port between our choosing it and Neo4j's binding it."""


class EmbeddedNeo4j:
    """The Neo4j of one data directory, as a child process."""

    def __init__(
        self,
        data_dir: Path,
        *,
        cache_dir: Path | None = None,
        heap: str = "768m",
        page_cache: str = "512m",
        mirror: str | None = None,
    ) -> None:
        self._directory = DataDirectory(data_dir)
        self._cache = (cache_dir or user_cache_path("kith")).expanduser().resolve() / "neo4j"
        self._heap = _size("heap", heap)
        self._page_cache = _size("page cache", page_cache)
        self._mirror = mirror
        self._stopping = Event()
        self._changing = RLock()
        self._held = ExitStack()

    def __enter__(self) -> Address:
        return self.start()

    def __exit__(self, *_: object) -> None:
        self.stop()

    def start(self) -> Address:
        """Lock the directory, fetch what is missing, and return once the database answers over Bolt."""
        directory = self._directory
        with self._starting():
            if not try_lock(directory.server_lock):
                raise SetupError(
                    f"{directory.path} is already in use by another Kith server. "
                    "Stop that one, or choose another data directory."
                )
            self._held.callback(directory.server_lock.release)
            wait_for_lock(directory.store_lock, self._stopping, f"Waiting for a command that is using {directory.path}")
            process = self._run()
            directory.announce(process.pid)
            self._held.callback(directory.withdraw)
            return directory.address()

    def stop(self) -> None:
        """Shut down cleanly and for good. A `start()` under way, or yet to begin, raises `StartCancelled`."""
        self._stopping.set()
        with self._changing:
            self._held.close()

    def _borrow(self) -> Address:
        """Share a server's Neo4j, or else run one. A command's own is never shared, as it may end at any moment."""
        directory = self._directory
        with self._starting():
            while not try_lock(directory.store_lock):
                if directory.is_served():
                    return directory.address()
                pause(self._stopping)
            self._run()
            return directory.address()

    @contextmanager
    def _starting(self) -> Iterator[None]:
        """Whatever the block takes is given back if it fails, and otherwise by `stop()`."""
        with self._changing, ExitStack() as undo:
            undo.callback(self._held.close)
            pause(self._stopping, 0)
            try:
                self._directory.create()
                yield
            except OSError as error:
                raise SetupError(
                    f"Cannot use {error.filename or self._directory.path}: {error.strerror or error}. The data "
                    f"directory ({self._directory.path}) and the cache ({self._cache}) must be folders that this "
                    "user can write to, with free space."
                ) from error
            undo.pop_all()

    def _run(self) -> subprocess.Popen[bytes]:
        """Bring Neo4j up. The caller has just taken the store lock."""
        directory = self._directory
        self._held.callback(directory.store_lock.release)
        directory.withdraw()
        for leftover in jvm.running_in(directory.home):
            console.print(f"Stopping a Neo4j (pid {leftover.pid}) left by an earlier run.")
            jvm.end(leftover, self._stopping)
        jars = self._jars()
        for _ in range(PORT_ATTEMPTS - 1):
            try:
                return self._boot(jars, config.free_ports(directory.last_ports()))
            except _PortTaken:
                directory.remember(Ports(0, 0))
        return self._boot(jars, config.free_ports(directory.last_ports()))

    def _jars(self) -> list[Path]:
        jars, folder = locked_jars(), self._cache / "jars"
        if missing := missing_jars(jars, folder):
            # Importing the HTTP client and jgo would add 0.4 s to every later start.
            from kith.embedded.download import download

            download(missing, folder, self._mirror, self._stopping)
        return [folder / jar.filename for jar in jars]

    def _boot(self, jars: list[Path], ports: Ports) -> subprocess.Popen[bytes]:
        home, password = self._directory.home, self._directory.password()
        self._directory.remember(ports)
        config.configure(home, ports, password, self._page_cache)
        log = home / "logs/console.log"
        process = jvm.launch(home, jars, [f"-Xmx{self._heap}"], log)
        self._held.callback(jvm.end_child, process)
        self._await_ready(process, log, ports, password)
        return process

    def _await_ready(self, process: subprocess.Popen[bytes], log: Path, ports: Ports, password: str) -> None:
        refusal: str | None = "Bolt is not listening."
        deadline = None
        while process.poll() is None:
            output = log.read_text(encoding="utf-8", errors="replace")
            # The password goes to the port only once Neo4j says that the port is its own.
            if refusal and "Bolt enabled on" in output:
                refusal = bolt.refusal(ports.bolt, password, timeout=2)
            if refusal and "Security.Unauthorized" in refusal:
                raise SetupError(
                    f"Neo4j refused the password in {self._directory.path / 'neo4j-password'}. "
                    "If it was changed in Neo4j, write the new one in that file."
                )
            if " Started." in output:
                if not refusal:
                    return
                deadline = deadline or time.monotonic() + ANSWER_SECONDS
                if "DatabaseUnavailable" in refusal or time.monotonic() > deadline:
                    raise _failure(log.with_name("debug.log"))
            pause(self._stopping)
        raise _failure(log)


@contextmanager
def attach(
    data_dir: Path,
    *,
    cache_dir: Path | None = None,
    heap: str = "768m",
    page_cache: str = "512m",
    mirror: str | None = None,
) -> Iterator[Address]:
    """Reach the Neo4j of the server that holds this directory or, if none does, run one until the block ends."""
    neo4j = EmbeddedNeo4j(data_dir, cache_dir=cache_dir, heap=heap, page_cache=page_cache, mirror=mirror)
    try:
        yield neo4j._borrow()
    finally:
        neo4j.stop()


def _size(name: str, value: str) -> str:
    """A size as people write it, in the form that both Java and Neo4j accept."""
    if match := re.fullmatch(r"([1-9][0-9]*) ?([kmg])(i?b)?", value.strip().lower()):
        return match[1] + match[2]
    raise SetupError(f"Neo4j's {name} must be a whole number with a unit, such as 512m or 2g, not {value!r}.")


def _failure(log: Path) -> SetupError:
    """The error for a failed boot, quoting the innermost cause in the log."""
    output = log.read_text(encoding="utf-8", errors="replace")
    lines = [line.strip() for line in output.splitlines() if line.strip() and not line.startswith("\t")]
    causes = [line for line in lines if line.startswith("Caused by:") or " ERROR " in line]
    cause = causes[-1] if causes else " ".join(lines[-3:]) or "it ended without a message"
    kind = _PortTaken if "Address already in use" in output else SetupError
    return kind(f"Neo4j did not start: {cause[:600]}\nIts log is {log}")
