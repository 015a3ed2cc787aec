"""Keeps long computations from holding up other requests."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

_QUICK = 20_000
"""Characters that take less time to go through than a hop to a thread would."""


async def compute(characters: int, work: Callable[[], T]) -> T:
    """Run `work`, which reads about this many characters, on a thread if that is many."""
    return work() if characters <= _QUICK else await asyncio.to_thread(work)
