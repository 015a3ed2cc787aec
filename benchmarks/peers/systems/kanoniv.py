"""kanoniv's local memory, on SQLite."""

import threading
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

import kanoniv
from kanoniv.memory.embeddings import LocalEmbedder, vector_to_bytes
from kanoniv.memory.entry import MemoryEntry
from kanoniv.memory.local import LocalMemory

from benchmarks.peers.systems import DIMENSIONS, MODEL, Onnx, Swappable, blocking
from benchmarks.peers.workload import HITS


class _Ours(Onnx):
    available, model_name, dims = True, MODEL, DIMENSIONS


class Peer(Swappable):
    def __init__(self, file: str) -> None:
        self._file = file
        self._threads = threading.local()
        self._embedder = LocalEmbedder()
        super().__init__(self, "_embedder", _Ours())

    async def load(self, texts: Sequence[str]) -> None:
        await blocking(self._load, texts)

    async def write(self, text: str) -> object:
        return await blocking(lambda: self._memory().memorize(text))

    async def search(self, query: str) -> Sequence[object]:
        return await blocking(lambda: self._memory().search(query, limit=HITS))

    def _load(self, texts: Sequence[str]) -> None:
        """It has no bulk call. This is what `memorize` does, with the texts embedded together."""
        store = self._memory().store
        for text, vector in zip(texts, self._embedder.embed_batch(list(texts)), strict=True):
            entry = MemoryEntry.new(text, author="benchmark")
            store.insert(entry)
            store.store_embedding(entry.id, vector_to_bytes(vector), self._embedder.model_name, DIMENSIONS)

    def _memory(self) -> LocalMemory:
        """A connection belongs to one thread, so each has a memory of its own on the one file and the one model."""
        if not hasattr(self._threads, "memory"):
            self._threads.memory = kanoniv.get_memory(agent_name="benchmark", db_path=self._file)
        self._threads.memory._embedder = self._embedder
        return self._threads.memory


@asynccontextmanager
async def opened(folder: str) -> AsyncIterator[Peer]:
    yield Peer(f"{folder}/memory.db")
