"""Hybrid search over passages, for every kind of memory: take candidates from the indexes, then rank."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from kith.core.caller import Caller, Permission
from kith.core.concurrency.offload import compute
from kith.core.errors import Unavailable
from kith.core.text.words import query_terms
from kith.core.time import local, now
from kith.core.vectors import Vector, unit
from kith.db.read_batcher import ReadBatcher
from kith.entities import terms as entity_terms
from kith.ml.embedder import DEFAULT_MODEL, Embedder
from kith.ml.reranker import Reranker
from kith.search import ranking, subjects
from kith.search.models import Scope
from kith.search.periods import periods
from kith.search.ranking import Candidate, Corpus, Hit
from kith.search.ranking.fitted import fitted
from kith.search.ranking.neighbours import neighbours
from kith.search.ranking.questions import first_person, numbers, wordings
from kith.search.service.candidates import CandidatePool, CandidateRetriever
from kith.search.service.embedders import Embedders
from kith.search.service.vocabulary import Vocabulary
from kith.search.subjects import QuestionSubject, Reached

Follow = Callable[[QuestionSubject], Awaitable[Sequence[Reached]]]


@dataclass(frozen=True, slots=True)
class Ranking:
    question: str
    hits: Sequence[Hit]
    candidates: Sequence[Candidate]
    names: Mapping[str, str]
    """The labels of their entities, for a key that may see them."""


class Retriever:
    def __init__(self, reads: ReadBatcher, embedders: Embedders, reranker: Reranker) -> None:
        self._reads = reads
        self._embedders = embedders
        self._reranker = reranker
        self._vocabulary = Vocabulary(reads)

    async def rank(
        self,
        caller: Caller,
        scopes: Sequence[Scope] | Awaitable[Sequence[Scope]],
        question: str,
        limit: int,
        time_zone: str | None = None,
        *,
        personal: bool = False,
        follow: Follow | None = None,
    ) -> Ranking:
        """The best memories in these scopes: at least `limit` of them, if there are as many.

        Scopes that have yet to be looked up are awaited while the question is embedded. A `personal` question is about
        the person whose words the scopes hold. `follow` says where relations lead from the entities that it names.
        """
        generation = self._embedders.current.generation
        scopes = asyncio.ensure_future(scopes) if isinstance(scopes, Awaitable) else scopes
        try:
            return await self._rank(caller, scopes, question, limit, time_zone, personal, follow)
        except Unavailable:
            if self._embedders.current.generation == generation:
                raise
        # `kith reembed` has dropped the index that the search began with.
        return await self._rank(caller, scopes, question, limit, time_zone, personal, follow)

    async def _rank(
        self,
        caller: Caller,
        scopes: Sequence[Scope] | Awaitable[Sequence[Scope]],
        question: str,
        limit: int,
        time_zone: str | None,
        personal: bool,
        follow: Follow | None,
    ) -> Ranking:
        generation, embedder = self._embedders.current
        question = first_person(question) if personal else question
        language = caller.organization.stemming
        asked_at = local(now(), time_zone or caller.organization.time_zone)
        terms, meant = await compute(
            len(question), lambda: (query_terms(question, language), periods(question, asked_at))
        )
        # However a number is grouped, its last four digits are mostly a term.
        terms = list(dict.fromkeys([*terms, *(end for digits in numbers(question) for end in (digits, digits[-4:]))]))
        searched: Sequence[Scope] = ()

        async def frequencies(sizes: Mapping[str, int] | None = None) -> tuple[int, dict[str, int]]:
            counted = {scope.spaces[0]: scope.spaces for scope in searched if scope.spaces and not scope.private}
            size = None if sizes is None else sum(sizes.get(first, 0) for first in counted)
            spaces = [space for some in counted.values() for space in some]
            return await self._vocabulary.frequencies(caller.org, spaces, terms, size) if spaces else (0, {})

        async def prepare() -> tuple[int, dict[str, int]]:
            nonlocal searched
            searched = await scopes if isinstance(scopes, Awaitable) else scopes
            return await frequencies()

        embedding = _personal_vector(embedder, question) if personal else embedder.embed_query(question)
        vector, known = await asyncio.gather(embedding, prepare())
        weights, times = ranking.term_weights(terms, *known), ranking.candidate_periods(meant)
        candidate_retriever = CandidateRetriever(
            self._reads, caller.org, generation.number, weights, times, limit, embedder.calibration.query
        )
        # Scores would let a key that may not see labels guess them, one name at a time.
        sees_labels = caller.may(Permission.RECORDS)
        linked = [scope for scope in searched if scope.by_name]
        if linked and sees_labels and len(question) <= subjects.LONGEST_QUESTION:
            pool = await candidate_retriever.nearest(searched, vector, entity_terms.mentioned(caller.org, question))
            if subject := subjects.subject(question, pool.names, pool.candidates, language):
                pool, vector = await _with_subject(pool, vector, candidate_retriever, embedder, linked, subject, follow)
        else:
            pool = await candidate_retriever.nearest(searched, vector)
        size, counts = await frequencies(pool.sizes)

        owners = {candidate.owner for candidate in pool.candidates}
        replacements = {each.replaced_by for each in pool.candidates if each.replaced_by} - owners
        if (places := neighbours(pool.candidates, weights)) or replacements:
            pool = CandidatePool.of([pool, await candidate_retriever.related(searched, vector, places, replacements)])
        corpus = Corpus(size, counts, pool.names if sees_labels else {}, language)
        hits = await compute(len(question), lambda: ranking.rank(question, pool.candidates, corpus, meant))
        return Ranking(question, hits, pool.candidates, corpus.names)

    async def rerank(self, ranked: Ranking, texts: Sequence[str]) -> Sequence[Hit]:
        """The hits in a better order, given the best passage of each of the first `ranking.RERANKED`."""
        linked = {each.owner: each.entities for each in ranked.candidates}
        labelled = [
            subjects.with_names(text, [ranked.names[entity] for entity in linked[hit.owner] if entity in ranked.names])
            for hit, text in zip(ranked.hits, texts, strict=False)
        ]
        scores = await self._reranker.score(ranked.question, labelled)
        return ranking.blend(ranked.hits, scores, ranked.candidates)


async def _personal_vector(embedder: Embedder, question: str) -> Vector:
    vector = unit(np.sum(await asyncio.gather(*map(embedder.embed_query, wordings(question))), axis=0))
    return fitted().adapter(question, vector) if embedder.name == DEFAULT_MODEL else vector


async def _with_subject(
    pool: CandidatePool,
    vector: Vector,
    candidate_retriever: CandidateRetriever,
    embedder: Embedder,
    scopes: Sequence[Scope],
    subject: QuestionSubject,
    follow: Follow | None,
) -> tuple[CandidatePool, Vector]:
    """The named entity's candidates are chosen again, by the vector of what is asked of it. So are related ones'."""
    own = [replace(s, entities=[e]) for s in scopes for e in subject.entities if e in (s.entities or [e])]
    if not own:
        return pool, vector
    rest = asyncio.ensure_future(embedder.embed_query(subjects.asked_of(subject.gapped)))

    async def among(some: Sequence[Scope], gapped: str) -> CandidatePool:
        asked = rest if gapped == subject.gapped else embedder.embed_query(subjects.asked_of(gapped))
        return await candidate_retriever.nearest(some, await asked)

    def led_to(it: Reached) -> list[Scope]:
        return [replace(s, entities=it.entities, staff_of=it.staff_of, lead=it.lead) for s in scopes]

    async def related() -> list[CandidatePool]:
        reached = await follow(subject) if follow and not any(each.entities for each in scopes) else ()
        return await asyncio.gather(*(among(led_to(each), each.gapped) for each in reached))

    chosen, further = await asyncio.gather(among(own, subject.gapped), related())
    others = pool.without(each.entities[0] for each in own)
    if not subject.certain:  # A wrong guess must not fill the page, unless nothing else would.
        unfilled = candidate_retriever.limit - len({each.owner for each in others.candidates})
        chosen = chosen.adding_to(pool, max(candidate_retriever.limit // 3, unfilled, 1))
    return CandidatePool.of([*further, others, chosen]), rest.result()
