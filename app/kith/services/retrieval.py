"""Search over passages, for every kind of memory: nominate from the indexes, then rank."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from kith.domain import ranking
from kith.domain.callers import Caller, Permission
from kith.domain.indexing import Scope
from kith.domain.periods import Period, periods
from kith.domain.ranking import Candidate, Corpus, Hit
from kith.domain.times import now
from kith.domain.words import query_terms
from kith.models.reranker import Reranker
from kith.services.embedders import Embedders
from kith.services.offload import compute
from kith.services.vocabulary import Vocabulary
from kith.store.search import Indexes, Nominees
from kith.store.sharing import Sharing

_EACH_ARM = 20
"""Candidates from each index, or half as many again as were asked for. Most of a search's time grows with them."""
_STRAYS = 0.25
"""If more than this share of both arms' candidates fall outside a broad scope, the indexes filter after all."""
_FEW = 2000
"""So few passages are quicker to compare one by one than to find by widening the search."""
_WIDTHS = (1, 12, 100)
_EVERYTHING = 2**31 - 1


@dataclass(frozen=True, slots=True)
class Ranking:
    question: str
    hits: Sequence[Hit]
    candidates: Sequence[Candidate]


class Retriever:
    def __init__(self, reads: Sharing, embedders: Embedders, reranker: Reranker) -> None:
        self._reads = reads
        self._embedders = embedders
        self._reranker = reranker
        self._vocabulary = Vocabulary(reads)

    async def rank(self, caller: Caller, scopes: Sequence[Scope], question: str, limit: int) -> Ranking:
        """The best memories in these scopes of one space: at least `limit` of them, if there are as many."""
        generation, embedder = self._embedders.current
        terms, meant = await compute(len(question), lambda: (query_terms(question), periods(question, now())))

        async def frequencies(size: int | None = None) -> tuple[int, dict[str, int]]:
            if scopes[0].private:
                return 0, {}
            return await self._vocabulary.frequencies(caller.org, scopes[0].space, terms, size)

        vector, known = await asyncio.gather(embedder.embed_query(question), frequencies())
        weights, times = ranking.term_weights(terms, *known), ranking.nominating_periods(meant)
        indexes = [Indexes(self._reads, caller.org, scope, generation.number, vector) for scope in scopes]
        nominated = [some for each in indexes for some in await _nominate(each, weights, times, limit)]
        size, counts = await frequencies(nominated[0].size)

        async def ranked(found: Sequence[Nominees]) -> Ranking:
            candidates = list({each[:2]: each for some in found for each in some.candidates}.values())
            # Scores would let a key that may not see labels guess them, one name at a time.
            seen = found if caller.may(Permission.RECORDS) else ()
            corpus = Corpus(size, counts, {entity: name for some in seen for entity, name in some.names.items()})
            hits = await compute(len(question), lambda: ranking.rank(question, candidates, corpus, meant))
            return Ranking(question, hits, candidates)

        first = await ranked(nominated)
        places = ranking.neighbours(first.hits, first.candidates)
        owners = {candidate.owner for candidate in first.candidates}
        replacements = {each.replaced_by for each in first.candidates if each.replaced_by} - owners
        if not places and not replacements:
            return first
        return await ranked([*nominated, *[await each.related(places, replacements) for each in indexes]])

    async def rerank(self, ranked: Ranking, texts: Sequence[str]) -> Sequence[Hit]:
        """The hits in a better order, given the best passage of each of the first `ranking.RERANKED`."""
        scores = await self._reranker.score(ranked.question, texts) if texts else []
        return ranking.blend(ranked.hits, scores, ranked.candidates)


async def _nominate(
    indexes: Indexes, weights: Mapping[str, float], times: Sequence[Period], limit: int
) -> list[Nominees]:
    """Ask the indexes, and look further if what they cannot filter, or one long text, crowded out the rest."""
    each = max(_EACH_ARM, limit * 3 // 2)
    if indexes.scope.broad:
        found = await indexes.nearest_in_space(weights, times, each)
        if found.outside <= 2 * each * _STRAYS and (found.reached < each or found.owners >= limit):
            return [found]
    for width in _WIDTHS:
        found = await indexes.nearest(weights, times, each * width)
        if found.reached < each * width or found.owners >= limit:
            return [found]
        if width == 1 and (few := await indexes.exact(each, _FEW)):
            return [found, few]
    return [found, await indexes.exact(each, _EVERYTHING) or found]
