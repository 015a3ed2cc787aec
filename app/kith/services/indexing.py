"""Turns texts into passages, ready to be stored."""

from collections.abc import Sequence

from kith.domain.indexing import Passage
from kith.domain.passages import split
from kith.domain.words import terms
from kith.models.embedder import Embedder
from kith.services.offload import compute


class Indexer:
    def __init__(self, embedder: Embedder) -> None:
        self._embedder = embedder

    async def passages(self, memories: Sequence[Sequence[str]]) -> list[list[Passage]]:
        """The passages of each memory, given its texts. This is slow, so call it before taking the write lock."""
        texts = list({text: None for memory in memories for text in memory})
        if not texts:
            return [[] for _ in memories]
        words = await compute(sum(map(len, texts)), lambda: [" ".join(terms(text)) for text in texts])
        vectors = await self._embedder.embed_passages(texts)
        made = dict(zip(texts, map(Passage, words, vectors), strict=True))
        return [[made[text] for text in memory] for memory in memories]

    async def split_passages(self, texts: Sequence[str]) -> list[list[Passage]]:
        """The passages of each text, which is cut into as many as it needs."""
        cut = await compute(sum(map(len, texts)), lambda: [[text[a:b] for a, b in split(text)] for text in texts])
        return await self.passages(cut)
