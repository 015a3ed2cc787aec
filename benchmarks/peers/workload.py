"""The work that Kith and each peer are given: the same texts in the same order, and no query twice."""

import time
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import Protocol

from benchmarks.data import sentences
from benchmarks.timing import median, per_second

WARM_UP_SEARCHES, WARM_UP_WRITES = 1500, 200
ONE_BY_ONE, AT_ONCE = 200, 600


class Memory(Protocol):
    async def load(self, texts: Sequence[str]) -> object: ...

    async def write(self, text: str) -> object: ...

    async def search(self, query: str) -> Sequence[object]: ...


async def measure(memory: Memory, data: Path, memories: int) -> dict[str, float]:
    unused = iter(sentences(data))

    def texts(count: int) -> list[str]:
        return list(islice(unused, count))

    async def search(query: str) -> None:
        if len(await memory.search(query)) != 10:
            raise RuntimeError("A search did not return ten hits, so its time would not be comparable.")

    start = time.perf_counter()
    await memory.load(texts(memories))
    figures = {"Bulk load, a second": memories / (time.perf_counter() - start)}
    # Java compiles what it has run often, so both sides are measured as servers that have been up for a while.
    await per_second(memory.write, texts(WARM_UP_WRITES), clients=1)
    await per_second(search, texts(WARM_UP_SEARCHES))
    figures["Median search, ms"] = await median(search, texts(ONE_BY_ONE))
    figures["Searches a second, 16 clients"] = await per_second(search, texts(AT_ONCE))
    figures["Median write, ms"] = await median(memory.write, texts(ONE_BY_ONE))
    figures["Writes a second, 16 clients"] = await per_second(memory.write, texts(AT_ONCE))
    return figures
