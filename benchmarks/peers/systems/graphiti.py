"""Graphiti's facts, saved as edges without extraction, and found by its hybrid search."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from random import Random
from typing import NoReturn

from graphiti_core import Graphiti
from graphiti_core.cross_encoder.client import CrossEncoderClient
from graphiti_core.edges import EntityEdge
from graphiti_core.embedder.client import EmbedderClient
from graphiti_core.llm_client.client import LLMClient
from graphiti_core.nodes import EntityNode
from sentence_transformers import SentenceTransformer

from benchmarks.peers.systems import MODEL, Onnx, Swappable, blocking
from benchmarks.peers.workload import HITS

ENTITIES = 1000
"""Facts join entities. These are made beforehand, untimed, and are enough that writers seldom wait for one's lock."""
GROUP = "benchmark"


class _NoModel(LLMClient, CrossEncoderClient):
    async def _generate_response(self, *_: object, **__: object) -> NoReturn:
        raise RuntimeError("The benchmark runs without an LLM or a reranker.")

    rank = _generate_response


class _Torch:
    def __init__(self) -> None:
        model = SentenceTransformer(MODEL)
        self.embed = self.embed_batch = lambda given: model.encode(given, show_progress_bar=False).tolist()


class _Embedder(EmbedderClient):
    """Graphiti ships no local embedder, so its users write this."""

    def __init__(self) -> None:
        self.model = _Torch()

    async def create(self, input_data: str | list[str]) -> list[float]:
        return await blocking(self.model.embed, input_data if isinstance(input_data, str) else input_data[0])

    async def create_batch(self, input_data_list: list[str]) -> list[list[float]]:
        return await blocking(self.model.embed_batch, input_data_list)


class Peer(Swappable):
    on_java = True

    def __init__(self, graphiti: Graphiti, entities: Sequence[EntityNode]) -> None:
        super().__init__(graphiti.embedder, "model", Onnx())
        self._graphiti = graphiti
        self._entities = entities
        self._random = Random(0)

    async def load(self, texts: Sequence[str]) -> None:
        vectors = await self._graphiti.embedder.create_batch(list(texts))
        await self._graphiti.edges.entity.save_bulk(list(map(self._fact, texts, vectors)))

    async def write(self, text: str) -> object:
        return await self._graphiti.edges.entity.save(self._fact(text))

    async def search(self, query: str) -> Sequence[object]:
        return await self._graphiti.search(query, num_results=HITS)

    def _fact(self, text: str, vector: list[float] | None = None) -> EntityEdge:
        source, target = self._random.sample(self._entities, 2)
        return EntityEdge(
            source_node_uuid=source.uuid,
            target_node_uuid=target.uuid,
            name="SAID",
            fact=text,
            fact_embedding=vector,
            group_id=GROUP,
            created_at=datetime.now(UTC),
        )


@asynccontextmanager
async def opened(folder: str, uri: str, password: str) -> AsyncIterator[Peer]:
    embedder, refusing = _Embedder(), _NoModel(None)
    graphiti = Graphiti(uri, "neo4j", password, llm_client=refusing, embedder=embedder, cross_encoder=refusing)
    try:
        await graphiti.driver._init_task  # It builds its indexes, and a second build would collide with that one.
        await graphiti.driver.execute_query("CALL db.awaitIndexes()")
        vector = await embedder.create("person")
        entities = [EntityNode(name=f"person {n}", group_id=GROUP, name_embedding=vector) for n in range(ENTITIES)]
        await graphiti.nodes.entity.save_bulk(entities)
        yield Peer(graphiti, entities)
    finally:
        await graphiti.close()
