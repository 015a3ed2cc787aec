"""Runs the workload on neo4j-agent-memory, in process. It is started in that package's own environment."""

import asyncio
import json
import os
import sys
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from neo4j_agent_memory import MemoryClient, MemorySettings

from benchmarks.peers.workload import measure
from benchmarks.timing import CLIENTS, batches


class Peer:
    def __init__(self, client: MemoryClient) -> None:
        self._messages = client.short_term
        self._writes = count()

    async def load(self, texts: Sequence[str]) -> None:
        for number, batch in enumerate(batches(texts)):
            messages = [{"role": "user", "content": text} for text in batch]
            await self._messages.add_messages_batch(f"bulk-{number}", messages, batch_size=len(batch))

    async def write(self, text: str) -> object:
        # A session's messages form a chain, so each client has its own and none waits for another's lock.
        session = f"client-{next(self._writes) % CLIENTS}"
        return await self._messages.add_message(session, "user", text, extraction_mode="skip")

    async def search(self, query: str) -> Sequence[object]:
        return await self._messages.search_messages(query, limit=10, threshold=0)


async def main(data: str, memories: str) -> None:
    settings = MemorySettings(
        backend="bolt",
        neo4j={"uri": os.environ["PEER_NEO4J_URI"], "password": os.environ["PEER_NEO4J_PASSWORD"]},
        llm=None,
        embedding="sentence-transformers/all-MiniLM-L6-v2",
        extraction={"extractor_type": "none", "enable_llm_fallback": False},
    )
    async with MemoryClient(settings) as client:
        print(json.dumps(await measure(Peer(client), Path(data), int(memories))))


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
