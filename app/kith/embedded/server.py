"""Runs Neo4j on a data directory, for a server or for the length of a command."""

import re
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from threading import Event, RLock

from platformdirs import user_cache_path

from kith.domain.errors import SetupError
from kith.embedded import config, jvm
from kith.embedded.archive import ClassArchive
from kith.embedded.directory import Address, DataDirectory
from kith.embedded.jars import locked_jars, missing_jars
from kith.embedded.readiness import PortTaken, await_ready
from kith.embedded.waiting import console, pause, try_lock, wait_for_lock

PORT_ATTEMPTS = 3
BOOT_SHUTDOWN_SECONDS = 3
"""How long a Neo4j that has served nothing yet gets to stop by itself."""


class EmbeddedNeo4j:
    """The Neo4j of one data directory, as a child process. Each instance starts once."""

    def __init__(
        self,
        data_dir: Path,
        *,
        cache_dir: Path | None = None,
        heap: str = "768m",
        page_cache: str = "512m",
        mirror: str | None = None,
        java_options: Sequence[str] = (),
        neo4j_settings: Mapping[str, str] | None = None,
    ) -> None:
        self._directory = DataDirectory(data_dir)
        self._cache = (cache_dir or user_cache_path("kith")).expanduser().resolve() / "neo4j"
        self._heap = _size("heap", heap)
        self._page_cache = _size("page cache", page_cache)
        self._mirror = mirror
        self._java_options = java_options
        self._neo4j_settings = neo4j_settings or {}
        self._stopping = Event()
        self._changing = RLock()
        self._held = ExitStack()
        self._used = False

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
            process, archive = self._run()
            self._held.enter_context(archive.building())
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
            if self._used:
                raise RuntimeError("An EmbeddedNeo4j starts once; make another to start again.")
            self._used = True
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

    def _run(self) -> tuple[subprocess.Popen[bytes], ClassArchive]:
        """Bring Neo4j up. The caller has just taken the store lock."""
        directory = self._directory
        self._held.callback(directory.store_lock.release)
        directory.withdraw()
        for leftover in jvm.running_in(directory.home):
            console.print(f"Stopping a Neo4j (pid {leftover.pid}) left by an earlier run.")
            jvm.end(leftover, self._stopping)
        jars = self._jars()
        archive = ClassArchive(self._cache / "classes", jars, directory.home / "conf/loaded-classes")
        options = [*jvm.memory_options(self._heap), *archive.options(), *self._java_options]
        for _ in range(PORT_ATTEMPTS - 1):
            with suppress(PortTaken):
                return self._boot(jars, options), archive
        return self._boot(jars, options), archive

    def _jars(self) -> list[Path]:
        jars, folder = locked_jars(), self._cache / "jars"
        if missing := missing_jars(jars, folder):
            # Importing the HTTP client and jgo would add 0.4 s to every later start.
            from kith.embedded.download import download

            download(missing, folder, self._mirror, self._stopping)
        return [folder / jar.filename for jar in jars]

    def _boot(self, jars: list[Path], options: list[str]) -> subprocess.Popen[bytes]:
        directory = self._directory
        ports = config.free_ports(directory.last_ports())
        directory.remember(ports)
        with directory.booting(), ExitStack() as undo:
            config.configure(directory.home, ports, directory.password(), self._page_cache, self._neo4j_settings)
            process = jvm.launch(directory.home, jars, options, directory.console_log)
            undo.callback(jvm.end_child, process, BOOT_SHUTDOWN_SECONDS)
            await_ready(process, directory, self._stopping)
            self._held.callback(jvm.end_child, process)
            undo.pop_all()
        return process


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
