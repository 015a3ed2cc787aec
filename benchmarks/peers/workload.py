"""The work that Kith and each peer are given. It needs only the standard library, as it runs in peers' environments."""

import asyncio
import statistics
import sys
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextvars import ContextVar
from itertools import islice, takewhile
from pathlib import Path
from typing import NamedTuple, Protocol

from benchmarks.data import sentences
from benchmarks.timing import CLIENTS, batches, latencies

HITS = 10
INSTALLED, ONNX = "as installed", "with Kith's embedder"

concurrent = ContextVar("concurrent", default=False)
"""Whether the phase has several clients."""


class Memory(Protocol):
    embedders: Sequence[str]
    on_java: bool

    def use(self, embedder: str) -> None: ...

    async def load(self, texts: Sequence[str]) -> object: ...

    async def write(self, text: str) -> object: ...

    async def search(self, query: str) -> Sequence[object]: ...


class Phase(NamedTuple):
    count: int
    seconds: float
    clients: int = 1


FIRST_CALLS = Phase(20, 2)
JAVA_WRITES, JAVA_SEARCHES = Phase(1000, 15), Phase(3000, 40, 4)
SEARCHES = Phase(400, 6), Phase(2000, 6, CLIENTS)
WRITES = Phase(300, 4), Phase(1500, 4, CLIENTS)

_FIRST_BATCH = 20
"""Loading a model and planning a statement happen once, so each embedder's first few texts are not timed."""


class _Workload:
    def __init__(self, memory: Memory, data: Path, haste: float) -> None:
        self._memory = memory
        self._haste = haste
        self._texts = sentences(data)
        self._taken = 0

    def texts(self, count: int) -> Iterator[str]:
        """The next texts, whether or not they are all used."""
        self._taken += count
        return islice(self._texts, self._taken - count, self._taken)

    async def load(self, memories: int) -> dict[str, float]:
        memory, texts = self._memory, iter(self.texts(memories))
        for embedder in memory.embedders:
            memory.use(embedder)
            await memory.load(list(islice(texts, _FIRST_BATCH)))
        loaded, seconds = dict.fromkeys(memory.embedders, 0), dict.fromkeys(memory.embedders, 0.0)
        for batch in batches(list(texts), min(500, memories // 4)):
            embedder = min(seconds, key=seconds.get)
            memory.use(embedder)
            start = time.perf_counter()
            await memory.load(batch)
            seconds[embedder] += time.perf_counter() - start
            loaded[embedder] += len(batch)
        return {embedder: loaded[embedder] / seconds[embedder] for embedder in loaded}

    async def run(
        self, call: Callable[[str], Awaitable[object]], phase: Phase, texts: list[str]
    ) -> tuple[float, float]:
        """The median milliseconds, and the calls a second. Calls under way at the deadline finish, and count."""
        concurrent.set(phase.clients > 1)
        start = time.perf_counter()
        waiting = takewhile(lambda _: time.perf_counter() < start + phase.seconds / self._haste, texts)
        clients = await asyncio.gather(*(latencies(call, waiting) for _ in range(phase.clients)))
        taken = [each for client in clients for each in client]
        return statistics.median(taken), len(taken) / (time.perf_counter() - start)

    async def each_embedder(
        self, call: Callable[[str], Awaitable[object]], phase: Phase
    ) -> dict[str, tuple[float, float]]:
        # Texts are set aside for two embedders in any case, so that later phases get the same ones in every system.
        shares = [list(self.texts(phase.count)) for _ in (INSTALLED, ONNX)]
        results = {}
        for embedder, texts in zip(self._memory.embedders, shares, strict=False):
            self._memory.use(embedder)
            results[embedder] = await self.run(call, phase, texts)
        return results


async def measure(memory: Memory, data: str, memories: int, haste: float) -> dict[str, dict[str, float]]:
    """The figures with each of the system's embedders."""
    work, hits, start = _Workload(memory, Path(data), haste), [], time.perf_counter()

    async def search(query: str) -> None:
        hits.append(len(await memory.search(query)))

    def progress(done: str) -> None:
        print(f"  {done} after {time.perf_counter() - start:.0f} s", file=sys.stderr)

    figures = {embedder: {"bulk_per_second": rate} for embedder, rate in (await work.load(memories)).items()}
    progress("loaded")
    memory.use(memory.embedders[-1])
    for call, phase in ((memory.write, JAVA_WRITES), (search, JAVA_SEARCHES)):
        texts = list(work.texts(phase.count))
        if memory.on_java:
            await work.run(call, phase, texts)
    progress("warm")

    for noun, plural, call, (alone, together) in (
        ("search", "searches", search, SEARCHES),
        ("write", "writes", memory.write, WRITES),
    ):
        await work.each_embedder(call, FIRST_CALLS)
        one, many = await work.each_embedder(call, alone), await work.each_embedder(call, together)
        for embedder, own in figures.items():
            own[f"{noun}_ms"] = one[embedder][0]
            own[f"{plural}_per_second"] = max(one[embedder][1], many[embedder][1])
        progress(f"{plural} timed")
    if statistics.mean(hits) < 0.9 * HITS:
        raise RuntimeError(f"Searches gave {statistics.mean(hits):.1f} hits of {HITS}, so their times do not compare.")
    return {embedder: {name: round(value, 2) for name, value in own.items()} for embedder, own in figures.items()}
