"""Runs readers in a process of their own, so that a file which hangs, crashes or swells costs only itself."""

import multiprocessing
import signal
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple, ParamSpec, TypeVar

import psutil

from kith.cli.readers.models import reason
from kith.core.errors import Invalid

P = ParamSpec("P")
T = TypeVar("T")


class _Ended(NamedTuple):
    failure: str | None = None


@dataclass
class Worker:
    """The bounds hold for each item that a reader yields. `seconds` are the processor's, so a busy machine is fine."""

    seconds: float = 30
    megabytes: int = 1000
    _started: tuple[Any, Any] | None = None

    def run(self, reader: Callable[P, Iterator[T]], *args: P.args, **kwargs: P.kwargs) -> Iterator[T]:
        """The reader's items. Whatever stops it is raised as `Invalid`."""
        answer = self._ask((reader, args, kwargs))
        while not isinstance(answer, _Ended):
            yield answer
            answer = self._ask(None)
        if answer.failure:
            raise Invalid(answer.failure)

    def close(self) -> None:
        if self._started:
            (process, pipe), self._started = self._started, None
            process.kill()
            process.join()
            pipe.close()

    def _ask(self, job: object) -> Any:
        process, pipe = self._started = self._started or _start()
        failure = "Reading it crashed the reader."
        with suppress(EOFError, OSError, psutil.Error):
            pipe.send(job)
            began = None
            while not pipe.poll(0.05):
                watched = psutil.Process(process.pid)
                used = sum(watched.cpu_times()[:2])
                began = used if began is None else began
                if used - began > self.seconds or watched.memory_info().rss > self.megabytes * 10**6:
                    failure = f"Reading it takes more than {self.seconds:g} seconds or {self.megabytes:,} MB of memory."
                    break
            else:
                return pipe.recv()
        self.close()
        return _Ended(failure)


def _start() -> tuple[Any, Any]:
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    with theirs:
        process = context.Process(target=_serve, args=(theirs,), daemon=True)
        process.start()
    return process, ours


def _serve(pipe: Any) -> None:
    """Reads only when asked, which is when it is watched."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    items: Iterator[object] = iter(())
    with suppress(EOFError, OSError):
        while True:
            job = pipe.recv()
            try:
                items = job[0](*job[1], **job[2]) if job else items
                answer = next(items, _Ended())
            except BaseException as error:  # A panic in Rust is no `Exception`.
                answer = _Ended(reason(error))
            pipe.send(answer)
