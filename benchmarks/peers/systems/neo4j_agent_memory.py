"""neo4j-agent-memory's messages, without extraction."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from functools import partial
from itertools import count
from types import SimpleNamespace

from neo4j_agent_memory import MemoryClient, MemorySettings

from benchmarks.peers.systems import MODEL, Onnx, Swappable, blocking
from benchmarks.peers.workload import HITS
from benchmarks.support.timing import CLIENTS


class Peer(Swappable):
    on_java = True

    def __init__(self, client: MemoryClient) -> None:
        onnx = Onnx()
        ours = SimpleNamespace(embed=partial(blocking, onnx.embed), embed_batch=partial(blocking, onnx.embed_batch))
        super().__init__(client.short_term, "_embedder", ours)
        self._messages = client.short_term
        self._calls = count()

    async def load(self, texts: Sequence[str]) -> None:
        messages = [{"role": "user", "content": text} for text in texts]
        await self._messages.add_messages_batch(f"bulk-{next(self._calls)}", messages, batch_size=len(texts))

    async def write(self, text: str) -> object:
        # A session's messages form a chain, so writes take turns among sessions and seldom wait for one's lock.
        session = f"client-{next(self._calls) % (2 * CLIENTS)}"
        return await self._messages.add_message(session, "user", text, extraction_mode="skip")

    async def search(self, query: str) -> Sequence[object]:
        return await self._messages.search_messages(query, limit=HITS, threshold=0)


@asynccontextmanager
async def opened(folder: str, uri: str, password: str) -> AsyncIterator[Peer]:
    settings = MemorySettings(
        backend="bolt",
        neo4j={"uri": uri, "password": password},
        llm=None,
        embedding=MODEL,
        extraction={"extractor_type": "none", "enable_llm_fallback": False},
    )
    async with MemoryClient(settings) as client:
        yield Peer(client)
