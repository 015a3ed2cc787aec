"""How the benchmarks time things. It needs only the standard library, so that peers' environments can use it too."""

import asyncio
import statistics
import time
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from typing import TypeVar

T = TypeVar("T")

CLIENTS = 16


async def latencies(call: Callable[[T], Awaitable[object]], inputs: Iterable[T]) -> list[float]:
    """The milliseconds that each call takes, one after another."""
    taken = []
    for each in inputs:
        start = time.perf_counter()
        await call(each)
        taken.append((time.perf_counter() - start) * 1000)
    return taken


async def median(call: Callable[[T], Awaitable[object]], inputs: Iterable[T]) -> float:
    return statistics.median(await latencies(call, inputs))


async def per_second(call: Callable[[T], Awaitable[object]], inputs: Sequence[T], clients: int = CLIENTS) -> float:
    """Calls a second, when `clients` each make their next as soon as their last has returned."""
    waiting = iter(inputs)
    start = time.perf_counter()
    await asyncio.gather(*(latencies(call, waiting) for _ in range(clients)))
    return len(inputs) / (time.perf_counter() - start)


def batches(items: Sequence[T], size: int = 500) -> list[Sequence[T]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


async def interleaved(
    calls: Mapping[str, Callable[[], Awaitable[object]]], rounds: int, streak: int = 1
) -> dict[str, float]:
    """Each call's median milliseconds. They take turns of `streak` calls, so that any drift slows all alike."""
    taken = {name: [] for name in calls}
    for name in [*calls] * rounds:
        taken[name] += await latencies(lambda call: call(), [calls[name]] * streak)
    return {name: statistics.median(own) for name, own in taken.items()}
