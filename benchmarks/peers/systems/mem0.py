"""mem0 on its local Qdrant, with `infer=False`. A plain install has no BM25 or spaCy, which spares it their time."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from functools import partial
from threading import Lock

from mem0 import Memory

from benchmarks.peers.systems import DIMENSIONS, MODEL, Onnx, Swappable, blocking
from benchmarks.peers.workload import HITS


class Peer(Swappable):
    def __init__(self, memory: Memory) -> None:
        super().__init__(memory, "embedding_model", Onnx())
        self._add = partial(memory.add, user_id="benchmark", infer=False)
        self._search = partial(memory.search, filters={"user_id": "benchmark"}, top_k=HITS, threshold=0)
        # The local Qdrant has no lock of its own. With one around its inserts, writers can still embed side by side.
        insert, lock = memory.vector_store.insert, Lock()

        def insert_alone(**points: object) -> None:
            with lock:
                insert(**points)

        memory.vector_store.insert = insert_alone

    async def load(self, texts: Sequence[str]) -> object:
        return await blocking(self._add, [{"role": "user", "content": text} for text in texts])

    async def write(self, text: str) -> object:
        return await blocking(self._add, text)

    async def search(self, query: str) -> Sequence[object]:
        return (await blocking(self._search, query))["results"]


@asynccontextmanager
async def opened(folder: str) -> AsyncIterator[Peer]:
    qdrant = {"path": f"{folder}/qdrant", "on_disk": True, "embedding_model_dims": DIMENSIONS}
    config = {
        "embedder": {"provider": "huggingface", "config": {"model": MODEL}},
        "vector_store": {"provider": "qdrant", "config": qdrant},
        "llm": {"provider": "openai", "config": {"api_key": "unused"}},
    }
    with Memory.from_config(config) as memory:
        yield Peer(memory)
