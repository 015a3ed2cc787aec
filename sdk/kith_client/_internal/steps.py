"""A call is written once, as a generator of the requests and pauses that it needs. A runner carries them out."""

import asyncio
import inspect
import time
from collections.abc import Callable, Coroutine, Generator
from functools import wraps
from typing import Any, Concatenate, Generic, ParamSpec, Protocol, TypeAlias, TypeVar, cast, overload

import httpx

from kith_client._internal.arguments import refuse_unknown
from kith_client._internal.connection import Connection, Request
from kith_client._internal.scope import refuse_none

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)
P = ParamSpec("P")

Steps: TypeAlias = Generator[Request | float, Any, T]
"""It yields a request and is sent the answer's data, or yields the seconds to wait."""


def _exchanges(steps: Steps[T], connection: Connection) -> Generator[httpx.Request | float, Any, T]:
    """The same steps over HTTP: each request becomes its attempts, and a refusal is raised where it was asked."""
    try:
        step = next(steps)
        while True:
            try:
                answer = (yield from connection.attempts(step)) if isinstance(step, Request) else (yield step)
            except Exception as error:
                step = steps.throw(error)
            else:
                step = steps.send(answer)
    except StopIteration as finished:
        return cast(T, finished.value)


class Blocking:
    def __init__(self, connection: Connection, transport: httpx.BaseTransport | None) -> None:
        self.connection = connection
        self.http = httpx.Client(transport=transport, limits=connection.limits)

    def run(self, steps: Steps[T]) -> T:
        exchanges = _exchanges(steps, self.connection)
        outcome: object = None
        while True:
            try:
                step = exchanges.send(outcome)
            except StopIteration as finished:
                return cast(T, finished.value)
            try:
                if isinstance(step, httpx.Request):
                    outcome = self.http.send(step)
                else:
                    outcome = None
                    time.sleep(step)
            except httpx.RequestError as error:
                outcome = error


class Awaiting:
    def __init__(self, connection: Connection, transport: httpx.AsyncBaseTransport | None) -> None:
        self.connection = connection
        self.http = httpx.AsyncClient(transport=transport, limits=connection.limits)

    async def run(self, steps: Steps[T]) -> T:
        exchanges = _exchanges(steps, self.connection)
        outcome: object = None
        while True:
            try:
                step = exchanges.send(outcome)
            except StopIteration as finished:
                return cast(T, finished.value)
            try:
                outcome = await (self.http.send(step) if isinstance(step, httpx.Request) else asyncio.sleep(step))
            except httpx.RequestError as error:
                outcome = error


Mode = TypeVar("Mode", Blocking, Awaiting)


class Calls(Generic[Mode]):
    """A group of calls, which block or are awaited according to the runner."""

    def __init__(self, runner: Mode) -> None:
        self._runner: Mode = runner


class _Call(Protocol[P, T_co]):
    @overload
    def __get__(self, calls: Calls[Blocking], owner: type, /) -> Callable[P, T_co]: ...
    @overload
    def __get__(self, calls: Calls[Awaiting], owner: type, /) -> Callable[P, Coroutine[Any, Any, T_co]]: ...


def call(steps: Callable[Concatenate[Any, P], Steps[T]]) -> _Call[P, T]:
    """Makes steps a method. Type checkers see it return the result on `Kith`, and a coroutine on `AsyncKith`."""
    positions = list(inspect.signature(steps).parameters)[1:]

    def checked(self: Calls[Any], /, *arguments: P.args, **named: P.kwargs) -> Steps[T]:
        refuse_unknown(named, steps)
        refuse_none(dict(zip(positions, arguments, strict=False)) | named, steps.__qualname__)
        return (yield from steps(self, *arguments, **named))

    @wraps(steps)
    def method(self: Calls[Any], /, *arguments: P.args, **named: P.kwargs) -> Any:
        return self._runner.run(checked(self, *arguments, **named))

    return cast(_Call[P, T], method)
