"""The further processes of `kith serve --workers`.

The first process is a whole gateway, and also runs Neo4j, the migrations and the others. They accept from its listening
socket. Each has a line to it as standard input, on which it says that it is ready and is told to begin. When that line
closes, the first process is gone, and the worker stops too.
"""

import asyncio
import logging
import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from threading import Thread

from kith.core.errors import SetupError
from kith.settings import Settings

log = logging.getLogger(__name__)

_LOOK_SECONDS = 0.1
_LONGEST_BACKOFF_SECONDS = 30
_SETTLED_SECONDS = 30
"""A worker that has lived this long is replaced at once."""
_KITH = (sys.executable, "-P", "-c", "from kith.cli.main import main; main()")


class _Worker:
    """One place, and the process that fills it."""

    def __init__(self, settings: Settings, listener: socket.socket) -> None:
        self._settings = settings
        self._listener = listener
        self._backoff = 0
        self._replace_at: float | None = None
        self._spawn()

    def _spawn(self) -> None:
        line, theirs = socket.socketpair()
        with theirs:
            self.process = subprocess.Popen(
                [*_KITH, "serve", f"--data-dir={self._settings.data_dir}", f"--join={self._listener.fileno()}"],
                stdin=theirs.fileno(),
                pass_fds=[self._listener.fileno()],
                process_group=0,  # Ctrl-C reaches the first process alone, which then does not replace this one.
            )
        line.setblocking(False)
        self.line, self._born, self._replace_at = line, time.monotonic(), None

    def is_ready(self) -> bool:
        with suppress(OSError):
            return bool(self.line.recv(1, socket.MSG_PEEK))
        return False

    def tend(self) -> None:
        now = time.monotonic()
        if self.process.poll() is None:
            with suppress(OSError):
                self.line.send(self.line.recv(1))
        elif self._replace_at is None:
            self.line.close()
            wait = 0 if now - self._born > _SETTLED_SECONDS else self._backoff
            self._replace_at, self._backoff = now + wait, min(2 * wait or 1, _LONGEST_BACKOFF_SECONDS)
            log.error("Worker %d ended with status %d, and is replaced.", self.process.pid, self.process.returncode)
        elif now >= self._replace_at:
            try:
                self._spawn()
            except OSError:
                log.exception("Starting a worker failed")
                self._replace_at = now + _LONGEST_BACKOFF_SECONDS


class Workers:
    def __init__(self, settings: Settings, listener: socket.socket, stopping: Callable[[], bool]) -> None:
        if settings.workers > 1 and sys.platform == "win32":
            raise SetupError("--workers needs Linux or macOS. Here, run several gateways on your own Neo4j.")
        self._settings = settings
        self._listener = listener
        self._stopping = stopping
        self._workers: list[_Worker] = []
        self._begun = asyncio.Event()

    @asynccontextmanager
    async def running(self, grace: Callable[[], float]) -> AsyncIterator[None]:
        """Enters once all are ready. On leaving, they have `grace` seconds to finish their requests."""
        tending = asyncio.create_task(self._tend())
        try:
            self._workers.extend(_Worker(self._settings, self._listener) for _ in range(self._settings.workers - 1))
            while not all(worker.is_ready() for worker in self._workers):
                if any(worker.process.poll() is not None for worker in self._workers):
                    raise SetupError("A worker could not start. Its reason is above.")
                await asyncio.sleep(_LOOK_SECONDS)
            yield
        finally:
            tending.cancel()
            self._dismiss()
            since = time.monotonic()
            while running := [worker.process for worker in self._workers if worker.process.poll() is None]:
                if time.monotonic() - since > grace():
                    running[0].kill()
                await asyncio.sleep(_LOOK_SECONDS)

    def begin(self) -> None:
        """Let them take requests."""
        self._begun.set()

    async def _tend(self) -> None:
        await self._begun.wait()
        while self._workers and not self._stopping():
            for worker in self._workers:
                worker.tend()
            await asyncio.sleep(_LOOK_SECONDS)
        self._dismiss()

    def _dismiss(self) -> None:
        for worker in self._workers:
            worker.line.close()


class WorkerChannel:
    """A worker's end of the line to the first process."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._told = asyncio.Event()
        Thread(target=self._listen, name="worker-line", daemon=True).start()

    async def report(self) -> None:
        """Say that this worker is ready, and wait to be told to begin."""
        os.write(sys.stdin.fileno(), b".")
        await self._told.wait()

    def _listen(self) -> None:
        with suppress(OSError):
            while os.read(sys.stdin.fileno(), 1):
                self._loop.call_soon_threadsafe(self._told.set)
        os.kill(os.getpid(), signal.SIGTERM)
