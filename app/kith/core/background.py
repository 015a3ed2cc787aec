"""Work that no request waits for, and that must outlast its own failures."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from logging import Logger

from kith.core.errors import Unavailable


@contextmanager
def log_errors(log: Logger, failure: str, expected: type[Exception] = Unavailable) -> Iterator[None]:
    """Log what the block raises, and go on. An outage is not logged, or every round of it would be."""
    try:
        yield
    except expected:
        pass
    except Exception:
        log.exception(failure)


async def repeat(chore: Callable[[], Awaitable[object]], pause_seconds: float, log: Logger, failure: str) -> None:
    """Do it now and after each pause, until cancelled."""
    while True:
        with log_errors(log, failure):
            await chore()
        await asyncio.sleep(pause_seconds)
