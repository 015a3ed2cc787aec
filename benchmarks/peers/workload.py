"""The work that Kith and each peer are given. It needs only the standard library, as it runs in peers' environments."""

import asyncio
import statistics
import time
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextvars import ContextVar
from itertools import islice, takewhile
from pathlib import Path
from typing import NamedTuple, Protocol

from benchmarks.support.data import sentences
from benchmarks.support.timing import CLIENTS, batches, latencies

HITS = 10
INSTALLED, ONNX = "as installed", "with Kith's embedder"

concurrent = ContextVar("concurrent", default=False)
"""Whether the phase has several clients."""


Turn = Callable[[], None]
"""Returns once the other systems have each had a turn."""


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
    turns: int = 6


FIRST_CALLS = Phase(20, 2, turns=1)
JAVA_WRITES, JAVA_SEARCHES = Phase(1000, 15), Phase(3000, 40, 4)
SEARCHES = Phase(600, 8, turns=20), Phase(2000, 6, CLIENTS)
WRITES = Phase(400, 6, turns=20), Phase(1500, 6, CLIENTS)

_FIRST_BATCH = 20
"""Loading a model and planning a statement happen once, so each embedder's first few texts are not timed."""


class _Workload:
    """Every system takes the same number of turns over each phase, so that all stay in step."""

    def __init__(self, memory: Memory, turn: Turn, data: Path, haste: float) -> None:
        self._memory = memory
        self._turn = turn
        self._haste = haste
        self._texts = sentences(data)
        self._taken = 0

    def texts(self, count: int) -> Iterator[str]:
        """The next texts, whether or not they are all used."""
        self._taken += count
        if self._taken > len(self._texts):
            raise SystemExit(f"The {len(self._texts):,} texts have run out. Ask for fewer memories.")
        return islice(self._texts, self._taken - count, self._taken)

    async def load(self, memories: int) -> dict[str, float]:
        memory, texts = self._memory, iter(self.texts(memories))
        for embedder in (memory.embedders[0], memory.embedders[-1]):
            memory.use(embedder)
            await memory.load(list(islice(texts, _FIRST_BATCH)))
        loaded, seconds = dict.fromkeys(memory.embedders, 0), dict.fromkeys(memory.embedders, 0.0)
        for batch in batches(list(texts), min(500, memories // 4)):
            self._turn()
            embedder = min(seconds, key=seconds.get)
            memory.use(embedder)
            start = time.perf_counter()
            await memory.load(batch)
            seconds[embedder] += time.perf_counter() - start
            loaded[embedder] += len(batch)
        return {embedder: loaded[embedder] / seconds[embedder] for embedder in loaded}

    async def run(
        self, call: Callable[[str], Awaitable[object]], phase: Phase, embedders: Sequence[str]
    ) -> dict[str, tuple[float, float]]:
        """By embedder, the median milliseconds and the calls a second. Calls under way at a turn's end finish."""
        concurrent.set(phase.clients > 1)
        taken, seconds = defaultdict(list), Counter()
        for _ in range(phase.turns):
            self._turn()
            # Texts are set aside for two embedders in any case, so that every system gets the same ones.
            shares = [list(self.texts(phase.count // phase.turns)) for _ in (INSTALLED, ONNX)]
            for embedder, texts in zip(embedders, shares, strict=False):
                self._memory.use(embedder)
                start = time.perf_counter()
                waiting = _until(start + phase.seconds / phase.turns / self._haste, texts)
                for client in await asyncio.gather(*(latencies(call, waiting) for _ in range(phase.clients))):
                    taken[embedder] += client
                seconds[embedder] += time.perf_counter() - start
        return {embedder: (statistics.median(own), len(own) / seconds[embedder]) for embedder, own in taken.items()}


def _until(deadline: float, texts: Sequence[str]) -> Iterator[str]:
    return takewhile(lambda _: time.perf_counter() < deadline, texts)


async def measure(memory: Memory, turn: Turn, data: str, memories: int, haste: float) -> dict[str, dict[str, float]]:
    """The figures with each of the system's embedders."""
    work, hits = _Workload(memory, turn, Path(data), haste), []

    async def search(query: str) -> None:
        hits.append(len(await memory.search(query)))

    figures = {embedder: {"bulk_per_second": rate} for embedder, rate in (await work.load(memories)).items()}
    for call, phase in ((memory.write, JAVA_WRITES), (search, JAVA_SEARCHES)):
        await work.run(call, phase, memory.embedders[-1:] if memory.on_java else ())

    for noun, plural, call, (alone, together) in (
        ("search", "searches", search, SEARCHES),
        ("write", "writes", memory.write, WRITES),
    ):
        _, one, many = [await work.run(call, phase, memory.embedders) for phase in (FIRST_CALLS, alone, together)]
        for embedder, own in figures.items():
            own[f"{noun}_ms"] = one[embedder][0]
            own[f"{plural}_per_second"] = max(one[embedder][1], many[embedder][1])
    if statistics.mean(hits) < 0.9 * HITS:
        raise RuntimeError(f"Searches gave {statistics.mean(hits):.1f} hits of {HITS}, so their times do not compare.")
    return {embedder: {name: round(value, 2) for name, value in own.items()} for embedder, own in figures.items()}
