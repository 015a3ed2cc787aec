"""Fetches jars from a Maven repository, resuming where an earlier attempt ended."""

import os
import ssl
from collections import deque
from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from threading import Event, Thread
from urllib.parse import urlsplit

import httpx
from filelock import FileLock
from jgo.constants import MAVEN_CENTRAL_URL
from rich.progress import BarColumn, DownloadColumn, Progress, TimeRemainingColumn, TransferSpeedColumn

from kith.core.concurrency.retry import retrying_sync
from kith.core.errors import SetupError
from kith.runtime.embedded.jars import Jar, missing_jars
from kith.runtime.embedded.waiting import console, pause, wait_for_lock

THREADS = 8
RETRY_DELAYS = (0.2, 1.0, 3.0)
TIMEOUT = httpx.Timeout(30, connect=10)


class _Failed(SetupError):
    """One try at a jar."""


def download(jars: Sequence[Jar], folder: Path, mirror: str | None, stopping: Event) -> None:
    """Put a verified copy of each jar in the folder. One process does so at a time."""
    repository = (mirror or MAVEN_CENTRAL_URL).rstrip("/")
    if not repository.lower().startswith(("http://", "https://")):
        raise SetupError(
            "The Maven mirror (KITH_MAVEN_MIRROR) must be an address that starts with https:// or http://."
        )
    folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder / "download.lock")
    with ExitStack() as stack:
        wait_for_lock(lock, stopping, "Waiting for another Kith to finish fetching Neo4j.")
        stack.callback(lock.release)
        if missing := missing_jars(jars, folder):
            console.print(f"Fetching Neo4j ({sum(jar.size for jar in missing) / 1e6:.0f} MB) into {folder}")
            columns = BarColumn(), DownloadColumn(), TransferSpeedColumn(), TimeRemainingColumn()
            progress = stack.enter_context(Progress("Neo4j", *columns, console=console, redirect_stdout=False))
            _Download(missing, folder, repository).run(progress, stopping)


class _Download:
    def __init__(self, jars: Sequence[Jar], folder: Path, repository: str) -> None:
        self._queue = deque(sorted(jars, key=lambda jar: jar.size, reverse=True))
        self._folder = folder
        self._repository = repository
        # Messages name the host alone, since a mirror's address may hold a password.
        self._host = urlsplit(repository).netloc.rpartition("@")[2]
        self._received = dict.fromkeys(jars, 0)
        self._failures: list[Exception] = []
        self._abandoned = Event()

    def run(self, progress: Progress, stopping: Event) -> None:
        task = progress.add_task("", total=sum(jar.size for jar in self._queue))
        # Daemon threads and not an executor, whose exit would make Ctrl-C wait for a stalled connection.
        workers = [Thread(target=self._work, daemon=True) for _ in range(THREADS)]
        try:
            for worker in workers:
                worker.start()
            while any(worker.is_alive() for worker in workers) and not self._failures:
                pause(stopping)
                progress.update(task, completed=sum(self._received.values()))
            if self._failures:
                raise self._failures[0]
        finally:
            self._abandoned.set()

    def _work(self) -> None:
        retry = retrying_sync(_Failed, RETRY_DELAYS, sleep=partial(pause, self._abandoned))
        try:
            bundle = os.environ.get("REQUESTS_CA_BUNDLE")
            trust = ssl.create_default_context(cafile=bundle) if bundle else True
            with httpx.Client(verify=trust, timeout=TIMEOUT, follow_redirects=True) as http:
                for jar in iter(self._next, None):
                    retry(self._fetch, http, jar)
        except Exception as error:
            self._failures.append(error)

    def _next(self) -> Jar | None:
        pause(self._abandoned, 0)
        try:
            return self._queue.popleft()
        except IndexError:
            return None

    def _fetch(self, http: httpx.Client, jar: Jar) -> None:
        part = self._folder / f"{jar.filename}.part"
        try:
            self._complete(http, jar, part)
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            refused = isinstance(error, httpx.HTTPStatusError) and f"HTTP {error.response.status_code}"
            raise _Failed(
                f"Could not fetch {jar.coordinates} from {self._host} ({refused or type(error).__name__}). The first "
                "start needs the network: check the connection or proxy, or set KITH_MAVEN_MIRROR to a mirror. It will "
                "resume."
            ) from None
        if not jar.is_at(part):
            part.unlink()
            raise _Failed(
                f"{jar.coordinates} from {self._host} does not match its pinned SHA-256 checksum, so it was "
                "discarded. Check for a proxy that alters downloads, or set KITH_MAVEN_MIRROR to another mirror."
            )
        part.replace(self._folder / jar.filename)

    def _complete(self, http: httpx.Client, jar: Jar, part: Path) -> None:
        """Add to the partial file whatever it lacks."""
        held = self._received[jar] = part.stat().st_size if part.exists() else 0
        if held >= jar.size:
            return
        headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={held}-"} if held else {})
        with http.stream("GET", f"{self._repository}/{jar.repository_path}", headers=headers) as response:
            pause(self._abandoned, 0)
            if response.status_code == httpx.codes.REQUESTED_RANGE_NOT_SATISFIABLE:
                return  # The mirror's file is shorter than ours, which the checksum will report.
            response.raise_for_status()
            with part.open("ab" if response.status_code == httpx.codes.PARTIAL_CONTENT else "wb") as file:
                for chunk in response.iter_bytes():
                    pause(self._abandoned, 0)
                    file.write(chunk)
                    self._received[jar] = file.tell()
                    if file.tell() > jar.size:
                        return
