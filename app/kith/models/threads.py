"""Threads that organizations take turns on, so that one's backlog is not another's wait."""

import os
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import ContextVar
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
