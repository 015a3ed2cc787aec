"""The request that is being served: its id, what it does, and how it ends."""

import logging
from contextvars import ContextVar
from random import getrandbits
from time import perf_counter
from typing import Protocol, Self

from kith.monitoring.faults import described, kind
from kith.monitoring.instruments import Histogram
from kith.monitoring.metrics import REQUEST_SECONDS, REQUESTS

log = logging.getLogger(__name__)

SLOW_SECONDS = 1.0


class Trace(Protocol):
    """Where a traced request reports. Nothing here imports OpenTelemetry."""

    id: str

    def step(self, histogram: Histogram, labels: tuple[str, ...], seconds: float) -> None: ...

    def end(self, request: "Request") -> None: ...


class Request:
    """Current, for its task and the tasks that it starts, until its block ends. It is counted then."""

    __slots__ = ("_start", "code", "ended", "id", "interface", "operation", "trace")

    def __init__(self, interface: str, request_id: str | None = None, trace: Trace | None = None) -> None:
        self.id = request_id or f"{getrandbits(96):024x}"
        self.interface = interface
        self.operation: str | None = None
        self.code: str | None = None
        self.trace = trace
        self.ended = False

    def __enter__(self) -> Self:
        _current.set(self)
        self._start = perf_counter()
        return self

    def __exit__(self, *_: object) -> None:
        seconds = perf_counter() - self._start
        self.operation, self.code = self.operation or "none", self.code or "OK"
        REQUESTS.add(self.interface, self.operation, self.code)
        REQUEST_SECONDS.observe((self.interface, self.operation), seconds)
        level = logging.DEBUG if seconds < SLOW_SECONDS else logging.INFO
        if log.isEnabledFor(level):
            log.log(level, "A request ended", extra={"fields": {"code": self.code, "ms": round(seconds * 1000, 1)}})
        if self.trace:
            self.trace.end(self)
        self.ended = True


_current: ContextVar[Request | None] = ContextVar("request", default=None)


def current() -> Request | None:
    """A task that outlives the request that started it, such as the writer's, belongs to none from then on."""
    request = _current.get()
    return None if request is None or request.ended else request


def doing(operation: str) -> None:
    """Name the operation, in Kith's own word for it."""
    if request := current():
        request.operation = operation


def refused(code: str) -> None:
    """The first refusal is the request's outcome, unless a fault follows."""
    if request := current():
        request.code = request.code or code


def masked(error: BaseException) -> str:
    """Log an error that nobody expected, and return what the caller is told of it."""
    log.error("A request failed with %s", kind(error), extra={"fields": {"error": described(error)}})
    if (request := current()) is None:
        return "Something went wrong in Kith. Its log has the details."
    request.code = "INTERNAL"
    return f"Something went wrong in Kith. Its log has the details, under the request id {request.id}."


class timed:
    """Times a block, which is also a span if its request is traced. The last label, `ok` or `error`, is added."""

    __slots__ = ("_histogram", "_labels", "_start")

    def __init__(self, histogram: Histogram, *labels: str) -> None:
        self._histogram = histogram
        self._labels = labels

    def __enter__(self) -> None:
        self._start = perf_counter()

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        seconds = perf_counter() - self._start
        labels = (*self._labels, "ok" if failure is None else "error")
        self._histogram.observe(labels, seconds)
        if (request := _current.get()) and request.trace and not request.ended:
            request.trace.step(self._histogram, labels, seconds)
