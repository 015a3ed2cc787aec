"""Orders the passages that the two arms of search nominated."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from kith.domain.words import query_terms

RERANKED = 30
"""How many of the best hits the reranker reads."""


@dataclass(frozen=True, slots=True)
class Candidate:
    """One passage that may answer the question."""

    owner: str
    """The id of the entry or note. Several passages may share one."""
    ordinal: int
    similarity: float
    """Its cosine to the question, from -1 to 1."""
    words: str
    """Its terms, joined by spaces."""
    at: int
    """When it occurred, in microseconds since the epoch."""
    session: str | None = None
    position: int | None = None
    """The owner's place in its session, from 0."""
    entities: Sequence[str] = ()
    replaced_by: str | None = None
    superseded: bool = False


@dataclass(frozen=True)
class Corpus:
    """What is known of the searched space as a whole."""

    size: int
    """How many passages it has."""
    frequencies: Mapping[str, int]
    """How many of them hold each of the question's terms. The counts may be capped or a little stale."""
    names: Mapping[str, str]
    """The labels of the candidates' entities, by id."""


@dataclass(frozen=True)
class Hit:
    """An entry or note, with the ordinal of its best passage."""

    owner: str
    ordinal: int
    score: float


def term_weights(question_terms: Iterable[str], size: int, frequencies: Mapping[str, int]) -> dict[str, float]:
    """How telling each term is: BM25's inverse document frequency, always above zero."""
    counts = {term: frequencies.get(term, 0) for term in question_terms}
    return {term: math.log((max(size, count) + 1) / (count + 0.5)) for term, count in counts.items()}


def rank(question: str, candidates: Sequence[Candidate], corpus: Corpus, now: datetime) -> list[Hit]:
    """One hit for each owner, best first."""
    weights = term_weights(query_terms(question), corpus.size, corpus.frequencies)
    total = sum(weights.values()) or 1.0
    best: dict[str, Hit] = {}
    for candidate in candidates:
        score = candidate.similarity + sum(weights[t] for t in weights.keys() & candidate.words.split()) / total
        if candidate.owner not in best or score > best[candidate.owner].score:
            best[candidate.owner] = Hit(candidate.owner, candidate.ordinal, score)
    return _ordered(best.values(), candidates)


def blend(hits: Sequence[Hit], reranker_scores: Sequence[float], candidates: Sequence[Candidate]) -> list[Hit]:
    """All of `rank`'s hits again, given the reranker's scores for the first few and the same candidates."""
    lowest = min(reranker_scores, default=0.0)
    read = [
        Hit(hit.owner, hit.ordinal, hit.score + 0.05 * (score - lowest))
        for hit, score in zip(hits, reranker_scores, strict=False)
    ]
    return _ordered([*read, *hits[len(read) :]], candidates)


def _ordered(hits: Iterable[Hit], candidates: Sequence[Candidate]) -> list[Hit]:
    replacements = {c.owner: c.replaced_by for c in candidates if c.replaced_by}
    by_owner = {hit.owner: hit for hit in hits}
    for owner in sorted(replacements):
        chain = []
        while owner in replacements:
            chain.append((owner, owner := replacements.pop(owner)))
        for old, new in reversed(chain):
            if new in by_owner and by_owner[old].score >= by_owner[new].score:
                by_owner[old] = Hit(old, by_owner[old].ordinal, by_owner[new].score - 1e-6)
    return sorted(by_owner.values(), key=lambda hit: (-hit.score, hit.owner))
