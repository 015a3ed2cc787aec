"""Threads that keep long computations from holding up other requests. Organizations take turns on them."""

import asyncio
import os
import sys
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import ContextVar, copy_context
from functools import partial
from threading import Lock
from typing import Any, TypeVar

T = TypeVar("T")


CORES = min(os.cpu_count() or 1, 8)
"""How many threads a model is run on."""

working_for: ContextVar[str] = ContextVar("working_for", default="")
"""The organization whose request this is. Kith's own jobs take their turns together, as one more."""

_Job = tuple[Future[Any], Callable[[], object]]


class FairThreads(ThreadPoolExecutor):
    """The pool is given only a turn for each job. Whose job that turn runs is decided when a thread is free."""

    def __init__(self, threads: int, name: str, initializer: Callable[[], object] | None = None) -> None:
        super().__init__(threads, name, initializer)
        self._lines: dict[str, deque[_Job]] = {}
        self._lines_lock = Lock()

    def submit(self, work: Callable[..., T], /, *arguments: Any, **named: Any) -> Future[T]:
        outcome: Future[T] = Future()
        with self._lines_lock:
            turn = super().submit(self._run_next)
            self._lines.setdefault(working_for.get(), deque()).append((outcome, partial(work, *arguments, **named)))
        turn.add_done_callback(self._cancel_next)
        return outcome

    def has_waiting(self, org: str) -> bool:
        """One job is no queue, since a thread may be about to take it."""
        return len(self._lines.get(org, ())) > 1

    def _next(self) -> _Job:
        with self._lines_lock:
            line = self._lines.pop(org := next(iter(self._lines)))
            job = line.popleft()
            if line:
                self._lines[org] = line
        return job

    def _run_next(self) -> None:
        outcome, work = self._next()
        if outcome.set_running_or_notify_cancel():
            try:
                outcome.set_result(work())
            except BaseException as error:
                outcome.set_exception(error)

    def _cancel_next(self, turn: Future[None]) -> None:
        """Shutting down cancels turns, and each takes a job with it."""
        if turn.cancelled():
            self._next()[0].cancel()


_QUICK = 20_000
"""Characters that take less time to go through than a hop to a thread would."""
_LONG = 200_000
_SWITCH_SECONDS = 0.0005
"""The event loop gives up the interpreter at every read and write, and waits this long to get it back from a busy
thread. At Python's own 5 ms, a search spends most of its time that way."""

# This work holds the interpreter: more threads would do no more of it, and the loop would wait for each.
_medium, _long = (
    FairThreads(1, f"compute-{size}", lambda: sys.setswitchinterval(_SWITCH_SECONDS)) for size in ("medium", "long")
)


async def compute(characters: int, work: Callable[[], T]) -> T:
    """Run `work`, which reads about this many characters, on a thread if that is many."""
    if characters <= _QUICK:
        return work()
    thread = _medium if characters <= _LONG else _long
    return await asyncio.get_running_loop().run_in_executor(thread, copy_context().run, work)
