"""Keeps long computations from holding up other requests."""

import asyncio
import sys
from collections.abc import Callable
from contextvars import copy_context
from typing import TypeVar

from kith.models.threads import FairThreads

T = TypeVar("T")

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
