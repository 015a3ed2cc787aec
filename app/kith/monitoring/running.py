"""What a serving process keeps going for monitoring."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from kith.monitoring import traces, workers


@asynccontextmanager
async def monitored() -> AsyncIterator[None]:
    async with workers.reporting(), traces.exporting():
        yield
