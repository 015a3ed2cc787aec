"""Search over passages, for every kind of memory: nominate from the indexes, then rank."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from kith.domain import ranking
from kith.domain.callers import Caller, Permission
from kith.domain.indexing import Scope
from kith.domain.passages import Vector
from kith.domain.ranking import Candidate, Corpus, Hit
from kith.domain.times import now
from kith.domain.words import query_terms
from kith.models.embedder import Embedder
from kith.models.reranker import Reranker
from kith.services.offload import compute
from kith.services.vocabulary import Vocabulary
from kith.store import search
from kith.store.database import Database
from kith.store.search import Nominees

_EACH_ARM = 30
"""Candidates from each index, or half as many again as were asked for. Most of a search's time grows with them."""
_FEW = 2000
"""So few passages are quicker to compare one by one than to find by widening the search."""
_WIDENINGS = (12, 100)
_EVERYTHING = 2**31 - 1


@dataclass(frozen=True, slots=True)
class Ranking:
    question: str
    hits: Sequence[Hit]
    candidates: Sequence[Candidate]


class Retriever:
    def __init__(self, database: Database, embedder: Embedder, reranker: Reranker) -> None:
        self._database = database
        self._embedder = embedder
        self._reranker = reranker
        self._vocabulary = Vocabulary(database)

    async def rank(self, caller: Caller, scopes: Sequence[Scope], question: str, limit: int) -> Ranking:
        """The best memories in these scopes of one space: at least `limit` of them, if there are as many."""
        org, space = caller.org, scopes[0].space
        terms = await compute(len(question), lambda: query_terms(question))

        async def frequencies(size: int | None = None) -> tuple[int, dict[str, int]]:
            return (0, {}) if scopes[0].private else await self._vocabulary.frequencies(org, space, terms, size)

        vector, (size, counts) = await asyncio.gather(self._embedder.embed_query(question), frequencies())
        weights = ranking.term_weights(terms, size, counts)
        found = [await self._nominate(org, scope, vector, weights, limit) for scope in scopes]
        size, counts = await frequencies(found[0].size)

        first = await _ranked(caller, question, found, size, counts)
        places = ranking.neighbours(first.hits, first.candidates)
        owners = {candidate.owner for candidate in first.candidates}
        replacements = {each.replaced_by for each in first.candidates if each.replaced_by} - owners
        if not places and not replacements:
            return first
        found += [await search.related(self._database, org, scope, vector, places, replacements) for scope in scopes]
        return await _ranked(caller, question, found, size, counts)

    async def rerank(self, ranked: Ranking, texts: Sequence[str]) -> Sequence[Hit]:
        """The hits in a better order, given the best passage of each of the first `ranking.RERANKED`."""
        scores = await self._reranker.score(ranked.question, texts) if texts else []
        return ranking.blend(ranked.hits, scores, ranked.candidates)

    async def _nominate(
        self, org: str, scope: Scope, vector: Vector, weights: Mapping[str, float], limit: int
    ) -> Nominees:
        """Ask the indexes, and look further if what they cannot filter, or one long text, crowded out the rest."""
        database, each = self._database, max(_EACH_ARM, limit * 3 // 2)
        for width in (1, *_WIDENINGS):
            found = await search.nearest(database, org, scope, vector, weights, each * width)
            if found.reached < each * width or found.owners >= limit:
                return found
            if width == 1:
                found = await search.exact(database, org, scope, vector, weights, each, _FEW)
                if found.reached < _FEW:
                    return found
        return await search.exact(database, org, scope, vector, weights, each, _EVERYTHING)


async def _ranked(
    caller: Caller, question: str, found: Sequence[Nominees], size: int, counts: Mapping[str, int]
) -> Ranking:
    candidates = list({(each.owner, each.ordinal): each for some in found for each in some.candidates}.values())
    # Scores would let a key that may not see labels guess them, one name at a time.
    names = {e: name for some in found for e, name in some.names.items()} if caller.may(Permission.RECORDS) else {}
    corpus = Corpus(size, counts, names)
    hits = await compute(len(question), lambda: ranking.rank(question, candidates, corpus, now()))
    return Ranking(question, hits, candidates)
