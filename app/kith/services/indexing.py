"""Turns texts into passages, ready to be stored."""

from collections.abc import Sequence

from kith.domain.indexing import Passage
from kith.domain.passages import pieces
from kith.domain.words import terms
from kith.services.embedders import Embedders
from kith.services.offload import compute


class Indexer:
    def __init__(self, embedders: Embedders) -> None:
        self._embedders = embedders

    async def passages(self, memories: Sequence[Sequence[str]]) -> list[list[Passage]]:
        """The passages of each memory, given its texts. This is slow, so call it before taking the write lock."""
        texts = list({text: None for memory in memories for text in memory})
        if not texts:
            return [[] for _ in memories]
        words = await compute(sum(map(len, texts)), lambda: [" ".join(terms(text)) for text in texts])
        embedded = {
            each.generation.number: await each.embedder.embed_passages(texts) for each in self._embedders.writing
        }
        made = {
            text: Passage(words[place], {generation: vectors[place] for generation, vectors in embedded.items()})
            for place, text in enumerate(texts)
        }
        return [[made[text] for text in memory] for memory in memories]

    async def split_passages(self, texts: Sequence[str]) -> list[list[Passage]]:
        """The passages of each text, which is cut into as many as it needs."""
        cut = await compute(sum(map(len, texts)), lambda: [pieces(text) for text in texts])
        return await self.passages(cut)
