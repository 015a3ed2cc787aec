"""Turns texts into passages, ready to be stored."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from kith.core.concurrency.offload import compute
from kith.core.text.words import ENGLISH
from kith.core.vectors import Vector
from kith.db.database import Database
from kith.search.chunking import pieces
from kith.search.models import Passage
from kith.search.repository import passages
from kith.search.service.embedders import Embedders, Loaded


class Earlier(NamedTuple):
    """The texts that some memories had when they were last read, by their ids."""

    org: str
    texts: Mapping[str, Sequence[str]]


class Indexer:
    def __init__(self, database: Database, embedders: Embedders) -> None:
        self._database = database
        self._embedders = embedders

    async def passages(self, memories: Sequence[Sequence[str]], earlier: Earlier | None = None) -> list[list[Passage]]:
        """The passages of each memory, given its texts. This is slow, so call it before taking the write lock.

        A text that is among the `earlier` ones keeps its vector, so a small change to a long memory is quick.
        """
        texts = list({text: None for memory in memories for text in memory})
        if not texts:
            return [[] for _ in memories]
        words = await passages.stemmed(texts, ENGLISH)
        vectors = {
            each.generation.number: await self._vectors(each, texts, earlier) for each in self._embedders.writing
        }
        made = {
            text: Passage(text, words[text], {number: own[text] for number, own in vectors.items()}) for text in texts
        }
        return [[made[text] for text in memory] for memory in memories]

    async def split_passages(self, texts: Sequence[str]) -> list[list[Passage]]:
        """The passages of each text, which is cut into as many as it needs."""
        cut = await compute(sum(map(len, texts)), lambda: [pieces(text) for text in texts])
        return await self.passages(cut)

    async def _vectors(self, model: Loaded, texts: Sequence[str], earlier: Earlier | None) -> dict[str, Vector]:
        known = {}
        if earlier:
            wanted = set(texts)
            kept = {owner: own for owner, own in earlier.texts.items() if not wanted.isdisjoint(own)}
            known = await passages.stored(self._database, earlier.org, kept, model.generation.number)
        missing = [text for text in texts if text not in known]
        return known | dict(zip(missing, await model.embedder.embed_passages(missing), strict=True))
