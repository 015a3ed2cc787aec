"""Work that no request waits for, and that must outlast its own failures."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from logging import Logger
from typing import Any, TypeVar

from kith.core.errors import Unavailable

T = TypeVar("T")


@asynccontextmanager
async def in_background(*work: Coroutine[Any, Any, T]) -> AsyncIterator[list[asyncio.Task[T]]]:
    """Run these while the block lasts. Then they are cancelled, and waited for."""
    tasks = [asyncio.create_task(each) for each in work]
    try:
        yield tasks
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)


async def wait_at_most(seconds: float, event: asyncio.Event) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()


@contextmanager
def log_errors(log: Logger, failure: str, expected: type[Exception] = Unavailable) -> Iterator[None]:
    """Log what the block raises, and go on. An outage is not logged, or every round of it would be."""
    try:
        yield
    except expected:
        pass
    except Exception:
        log.exception(failure)


async def repeat(task: Callable[[], Awaitable[object]], pause_seconds: float, log: Logger, failure: str) -> None:
    """Do it now and after each pause, until cancelled."""
    while True:
        with log_errors(log, failure):
            await task()
        await asyncio.sleep(pause_seconds)
