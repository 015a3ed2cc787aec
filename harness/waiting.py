"""Waits for a condition that no event announces."""

import asyncio
import inspect
import time

TIMEOUT_SECONDS = 300


async def until(condition, pause=0.02):
    """The first true value of a function, which may be async."""
    async with asyncio.timeout(TIMEOUT_SECONDS):
        while not (found := await called if inspect.isawaitable(called := condition()) else called):
            await asyncio.sleep(pause)
    return found


def until_sync(condition, pause=0.02):
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not (found := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError
        time.sleep(pause)
    return found
