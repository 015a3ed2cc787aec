"""Orders the passages that the two arms of search nominated.

A score is a sum of points: for meaning, for words, for what else the question names (an entity, a date), and for the
context that a turn has in its conversation. It compares the hits of one search, and means nothing across searches.
The weights were fitted to three of LoCoMo's conversations, rounded, and checked on two others.
"""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

import numpy as np

from kith.domain.english import TIME_WORDS
from kith.domain.periods import periods
from kith.domain.ranking_context import Scores, Sessions
from kith.domain.words import plain_words, query_terms, terms

MEANING = 0.75
"""Points for each standard deviation of the candidates' cosines."""
COSINE_SPREAD = (0.04, 0.1)
"""Bounds on that deviation. Models differ in it, but that of a few candidates is mostly chance."""
WORDS = 3.7
"""Points for holding a term that no other passage holds. Commoner terms earn less."""
BM25_K1, BM25_B = 1.2, 0.3
NAMED = 2.6
"""Points for being linked to an entity that the question names."""
DATED = 3.8
"""Points for occurring on the day that the question names. Longer periods earn less."""
DAYS_BEFORE, DAYS_AFTER = 2, 7
"""How fast those points fade outside the period. Events are mostly told afterwards."""
TELLS_WHEN = 2.2
"""Points for mentioning a time, when the question asks for one."""
SUPERSEDED = 1.0
"""Points lost for being out of date."""
EXACT_LEAD = 10.0
"""How far an exact match stays ahead of all others: more than the reranker can make up."""
RARE = 3
"""A term is rare if this many passages hold it, or one in a hundred."""
LOOKUP_TERMS = 3
"""A question of so few terms is looking something up by name."""

RERANKED = 20
"""How many of the best hits the reranker reads."""
RERANKER = 0.15
"""Points for each logit of the reranker's."""

NEIGHBOURED = 5
"""How many of the best hits have their neighbours fetched."""

_ASKS_WHEN = re.compile(r"\W*(?:when|since when|how long|(?:what|which) (?:year|month|day|date))\b", re.IGNORECASE)
_TIME_TERMS = frozenset(terms(TIME_WORDS))
_CODE = re.compile(r"(?=.{5}).*[\d@]")
_DAY_SECONDS = 86_400


class Candidate(NamedTuple):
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


class Hit(NamedTuple):
    """An entry or note, with the ordinal of its best passage."""

    owner: str
    ordinal: int
    score: float


def term_weights(question_terms: Iterable[str], size: int, frequencies: Mapping[str, int]) -> dict[str, float]:
    """How telling each term is: BM25's inverse document frequency, always above zero."""
    counts = {term: frequencies.get(term, 0) for term in question_terms}
    return {term: math.log((max(size, count) + 1) / (count + 0.5)) for term, count in counts.items()}


def rank(question: str, candidates: Sequence[Candidate], corpus: Corpus, now: datetime) -> list[Hit]:
    """One hit for each owner, best first. The order of `candidates` makes no difference."""
    if not candidates:
        return []
    passages = sorted(candidates, key=lambda passage: (passage.owner, passage.ordinal))
    asked = query_terms(question)
    padded = [f" {passage.words} " for passage in passages]
    counts = np.array([[words.count(term) for words in padded] for term in [f" {term} " for term in asked]])
    counts = counts.reshape(len(asked), len(passages))
    lengths = np.array([words.count(" ") - 1 for words in padded])
    seen = zip(asked, np.count_nonzero(counts, axis=1).tolist(), strict=True)
    frequencies = {term: max(count, corpus.frequencies.get(term, 0)) for term, count in seen}
    size = max(corpus.size, len(passages))

    by_term = _word_points(counts, lengths, frequencies, size)
    match = _meaning_points(passages) + by_term.sum(axis=0)
    hints = NAMED * _named(question, passages, corpus.names) + DATED * _dated(question, passages, now)
    if _ASKS_WHEN.match(question):
        hints += [TELLS_WHEN * (not _TIME_TERMS.isdisjoint(words.split())) for words in padded]
    sessions = Sessions([passage.session for passage in passages], [passage.position for passage in passages], padded)
    scores = sessions.in_context(match, hints, by_term, lengths)
    scores -= [SUPERSEDED * passage.superseded for passage in passages]
    scores += (np.ptp(scores) + EXACT_LEAD) * _exact(counts, frequencies, size)

    best: dict[str, tuple[Candidate, float]] = {}
    for passage, score in zip(passages, scores.tolist(), strict=True):
        if passage.owner not in best or score > best[passage.owner][1]:
            best[passage.owner] = passage, score
    return _ordered(best)


def blend(hits: Sequence[Hit], reranker_scores: Sequence[float], candidates: Sequence[Candidate]) -> list[Hit]:
    """All of `rank`'s hits again, given the reranker's scores for the first few and the same candidates."""
    passages = {(passage.owner, passage.ordinal): passage for passage in candidates}
    lowest = min(reranker_scores, default=0.0)
    gains = [RERANKER * (score - lowest) for score in reranker_scores] + [0.0] * (len(hits) - len(reranker_scores))
    return _ordered(
        {hit.owner: (passages[hit.owner, hit.ordinal], hit.score + gain) for hit, gain in zip(hits, gains, strict=True)}
    )


def neighbours(hits: Sequence[Hit], candidates: Sequence[Candidate]) -> list[tuple[str, int]]:
    """The (session, position) places next to the best hits that are not among the candidates yet.

    An answer often shares no word with the question, while the turn that prompted it does.
    """
    places = {c.owner: (c.session, c.position) for c in candidates if c.session is not None and c.position is not None}
    best = [places[hit.owner] for hit in hits[:NEIGHBOURED] if hit.owner in places]
    beside = {(session, position + step) for session, position in best for step in (-1, 1, 2) if position + step >= 0}
    return sorted(beside.difference(places.values()))


def _meaning_points(passages: Sequence[Candidate]) -> Scores:
    cosines = np.array([passage.similarity for passage in passages], dtype=float)
    least, most = COSINE_SPREAD
    points: Scores = cosines * (MEANING / min(max(float(cosines.std()), least), most))
    return points


def _word_points(counts: Scores, lengths: Scores, frequencies: Mapping[str, int], size: int) -> Scores:
    """BM25, with a row for each term and a column for each passage, on a scale that does not grow with the space."""
    weights = np.array(list(term_weights(frequencies, size, frequencies).values())) / math.log(size + 1)
    damping = BM25_K1 * (1 - BM25_B + BM25_B * lengths / lengths.mean())
    points: Scores = WORDS * weights[:, None] * counts * (BM25_K1 + 1) / (counts + damping)
    return points


def _named(question: str, passages: Sequence[Candidate], names: Mapping[str, str]) -> Scores:
    """For each passage, how much of a linked entity's name the question holds, from 0 to 1."""
    asked = plain_words(question)
    labels = ((entity, plain_words(label)) for entity, label in names.items())
    shares = {entity: len(words & asked) / len(words) for entity, words in labels if not words.isdisjoint(asked)}
    named = np.zeros(len(passages))
    for entity in sorted(shares, key=shares.__getitem__):
        named[[entity in passage.entities for passage in passages]] = shares[entity]
    return named


def _dated(question: str, passages: Sequence[Candidate], now: datetime) -> Scores:
    """For each passage, how well its time fits the question's date, from 0 to 1."""
    meant = [(period.start.timestamp(), period.end.timestamp()) for period in periods(question, now)]
    if not meant:
        return np.zeros(len(passages))
    starts, ends = np.array(meant).T[:, :, None] / _DAY_SECONDS
    days = np.array([passage.at for passage in passages]) / 1e6 / _DAY_SECONDS
    distance = np.maximum((starts - days) / DAYS_BEFORE, (days - ends) / DAYS_AFTER).clip(min=0)
    precision = np.interp(ends - starts, [1, 31, 365], [1, 0.7, 0.3])
    fit: Scores = (precision * np.exp(-distance)).max(axis=0)
    return fit


def _exact(counts: Scores, frequencies: Mapping[str, int], size: int) -> Scores:
    """1 for passages that come first whatever the model thinks, since it cannot tell `INV-2041` from `INV-2042`.

    They hold a rare code or address from the question, or the whole of a short question that has a rare word.
    """
    rare = {term: row for row, (term, count) in enumerate(frequencies.items()) if count <= max(RARE, size / 100)}
    exact = counts[[row for term, row in rare.items() if _CODE.match(term)]].any(axis=0)
    if rare and len(frequencies) <= LOOKUP_TERMS:
        exact |= counts.all(axis=0)
    return np.asarray(exact, dtype=float)


def _ordered(scored: Mapping[str, tuple[Candidate, float]]) -> list[Hit]:
    """Best first, then newest first. A replacement answers whatever its predecessor did, so it moves up past it."""
    scores = {owner: score for owner, (_, score) in scored.items()}
    successors: dict[str, int] = {}
    for owner, (passage, score) in scored.items():
        if passage.replaced_by is None:
            continue
        chain = {owner}
        while (newer := passage.replaced_by) in scored and newer not in chain:
            chain.add(newer)
            scores[newer] = max(scores[newer], score)
            passage = scored[newer][0]
        successors[owner] = len(chain) - 1
    rows = sorted(
        (successors.get(owner, 0) * 1e-6 - scores[owner], -passage.at, owner, passage.ordinal)
        for owner, (passage, _) in scored.items()
    )
    return [Hit(owner, ordinal, -negated) for negated, _, owner, ordinal in rows]
