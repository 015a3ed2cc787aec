"""Orders the candidates from the two arms of hybrid search.

A score is a sum of points: for meaning, for words, for what else the question names (an entity, a date), and for the
context that a turn has in its conversation. It compares the hits of one search, and means nothing across searches.
The weights were fitted to three of LoCoMo's conversations, rounded, and checked on two others.

It is plain Python, because over some fifty candidates each NumPy call costs more than the loop that it replaces.
"""

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta
from operator import attrgetter
from typing import NamedTuple

from kith.core.text.english import TIME_WORDS
from kith.core.text.words import ENGLISH, query_terms, terms
from kith.search.entity_linking import Naming, named
from kith.search.periods import Period
from kith.search.session_context import SessionPlace, add_context

MEANING = 0.75
"""Points for each standard deviation of the candidates' cosines."""
COSINE_SPREAD = (0.04, 0.1)
"""Bounds on that deviation. Models differ in it, but that of a few candidates is mostly chance."""
WORDS = 3.7
"""Points for holding a term that no other passage holds. Commoner terms earn less."""
BM25_K1, BM25_B = 1.2, 0.3
NAMED = 3.5
"""Points for being linked to an entity that the question names."""
DATED = 5.0
"""Points for occurring on the day that the question names. Longer periods earn less, unless they are strict."""
DAYS_BEFORE, DAYS_AFTER = 2, 7
"""How fast those points fade outside a period of a day or more. Events are mostly told afterwards."""
TELLS_WHEN = 2.2
"""Points for mentioning a time, when the question asks for one."""
LATEST, LATEST_AMONG = 3.0, 5
"""Points for being the newest of so many best matches, when the question asks for the latest. The next gets half."""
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

CANDIDATE_DAYS = 3
"""How long after the question's date a passage is still a candidate for it."""
CANDIDATE_WEIGHT, STRICT_WEIGHT = 5.0, 1.0
"""What that, and a strict period, count for in the words arm, on the scale of `term_weights`."""

NEIGHBOURED = 5
"""How many of the best hits have their neighbours fetched."""

_ASKS_WHEN = re.compile(r"\W*(?:when|since when|how long|(?:what|which) (?:year|month|day|date))\b", re.IGNORECASE)
_TIME_TERMS = frozenset(terms(TIME_WORDS))
_CODE = re.compile(r"(?=.{5}).*[\d@]")
_DAY_SECONDS = 86_400
_MONTH_DAYS = 31
_IDENTITY = attrgetter("owner", "ordinal")
_ASKS_LATEST = re.compile(r"\b(?:latest|newest|most recent(?:ly)?|last time)\b", re.IGNORECASE)


class Candidate(NamedTuple):
    """One passage that may answer the question."""

    owner: str
    """The id of the entry or note. Several passages may share one."""
    ordinal: int
    similarity: float
    """Its cosine to the question, on the default model's scale (`ml/calibration.py`)."""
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
    by_agent: bool = False
    """Whether it is a turn of the agent's, rather than the person's."""
    dates: Sequence[int] = ()
    """The start and the end of each period that its words mention, in microseconds."""


@dataclass(frozen=True)
class Corpus:
    """What is known of the searched space as a whole."""

    size: int
    """How many passages it has."""
    frequencies: Mapping[str, int]
    """How many of them hold each of the question's terms. The counts may be capped or a little stale."""
    names: Mapping[str, str]
    """The labels of the candidates' entities, by id."""
    language: str = ENGLISH


class Hit(NamedTuple):
    """An entry or note, with the ordinal of its best passage."""

    owner: str
    ordinal: int
    score: float
    relevance: float
    """From 0 to 1: how likely it is to bear on the question. It means the same in every search."""


def term_weights(question_terms: Iterable[str], size: int, frequencies: Mapping[str, int]) -> dict[str, float]:
    """How telling each term is: BM25's inverse document frequency, always above zero."""
    counts = {term: frequencies.get(term, 0) for term in question_terms}
    return {term: math.log((max(size, count) + 1) / (count + 0.5)) for term, count in counts.items()}


def candidate_periods(meant: Sequence[Period]) -> list[Period]:
    """The times that the words arm should count as one more term. What happened on a day seldom spells the day out.

    A year is too wide to retrieve by. A strict period of any length decides between passages with the same words.
    """
    short = (each for each in meant if not each.strict and (each.end - each.start).days <= _MONTH_DAYS)
    told = [Period(each.start, each.end + timedelta(days=CANDIDATE_DAYS)) for each in short]
    return told + [each for each in meant if each.strict]


def rank(question: str, candidates: Sequence[Candidate], corpus: Corpus, meant: Sequence[Period]) -> list[Hit]:
    """One hit for each owner, best first. `meant` are the question's periods. The candidates' order does not matter."""
    if not candidates:
        return []
    passages = sorted(candidates, key=_IDENTITY)
    size = max(corpus.size, len(passages))
    padded = [f" {passage.words} " for passage in passages]
    lengths = [words.count(" ") - 1 for words in padded]
    holders = {term: _holders(term, padded) for term in query_terms(question, corpus.language)}
    frequencies = {term: max(len(rows), corpus.frequencies.get(term, 0)) for term, rows in holders.items()}
    if any(each.open for each in meant):  # "Orders before June" is no match for June's order that says "in June".
        inside = list(_dated(meant, passages))
        for term in _TIME_TERMS.intersection(holders):
            holders[term] = {row: count for row, count in holders[term].items() if inside[row]}
    exact = _exact(holders, frequencies, size)
    namings = _named(question, passages, corpus)
    for row, naming in namings.items():
        # "They want a refund", linked to Acme, says as much as "Acme wants a refund".
        for term in naming.terms:
            if term in holders:
                holders[term].setdefault(row, 1)

    by_term = _word_points(holders, lengths, term_weights(frequencies, size, frequencies), size)
    per_cosine = MEANING / _spread([passage.similarity for passage in passages])
    match = [p.similarity * per_cosine + sum(points.values()) for p, points in zip(passages, by_term, strict=True)]
    scores = match.copy()
    for row, naming in namings.items():
        scores[row] += NAMED * naming.share
    for row, points in _time_points(question, passages, scores, meant):
        scores[row] += points

    turns = {
        row: SessionPlace(
            passage.session, passage.position, padded[row], lengths[row], by_term[row], match[row], scores[row]
        )
        for row, passage in enumerate(passages)
        if passage.session is not None
    }
    add_context(turns.values())
    for row, turn in turns.items():
        scores[row] = turn.score
    scores = [score - SUPERSEDED if p.superseded else score for p, score in zip(passages, scores, strict=True)]
    if exact:
        lead = max(scores) - min(scores) + EXACT_LEAD
        for row in exact:
            scores[row] += lead

    best: dict[str, tuple[Candidate, float]] = {}
    for passage, score in zip(passages, scores, strict=True):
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


def _holders(term: str, padded: Sequence[str]) -> dict[int, int]:
    """How often each passage that holds the term does, by its row."""
    spaced = f" {term} "
    return {row: words.count(spaced) for row, words in enumerate(padded) if spaced in words}


def _spread(cosines: Sequence[float]) -> float:
    centre = [sum(cosines) / len(cosines)] * len(cosines)
    least, most = COSINE_SPREAD
    return min(max(math.dist(cosines, centre) / math.sqrt(len(cosines)), least), most)


def _word_points(
    holders: Mapping[str, Mapping[int, int]], lengths: Sequence[int], weights: Mapping[str, float], size: int
) -> list[dict[str, float]]:
    """Each passage's BM25 points by term, on a scale that does not grow with the space."""
    scale = WORDS * (BM25_K1 + 1) / math.log(size + 1)
    damping, per_term = BM25_K1 * (1 - BM25_B), BM25_K1 * BM25_B * len(lengths) / sum(lengths)
    points: list[dict[str, float]] = [{} for _ in lengths]
    for term, rows in holders.items():
        weight = scale * weights[term]
        for row, count in rows.items():
            points[row][term] = weight * count / (count + damping + per_term * lengths[row])
    return points


def _named(question: str, passages: Sequence[Candidate], corpus: Corpus) -> dict[int, Naming]:
    """The passages that are linked to an entity that the question names, by row."""
    namings = named(question, corpus.names, passages, corpus.language)
    found: dict[int, Naming] = {}
    for row, passage in enumerate(passages if namings else ()):
        if linked := [namings[entity] for entity in passage.entities if entity in namings]:
            found[row] = max(linked, key=attrgetter("share", "terms"))
    return found


def _time_points(
    question: str, passages: Sequence[Candidate], scores: Sequence[float], meant: Sequence[Period]
) -> list[tuple[int, float]]:
    """Points by row, if the question names a date, asks for one, or asks for the latest of something."""
    points = list(enumerate(DATED * fit for fit in _dated(meant, passages))) if meant else []
    if _ASKS_LATEST.search(question):
        dated = dict(points)
        best = sorted(range(len(passages)), key=lambda row: scores[row] + dated.get(row, 0))[-LATEST_AMONG:]
        times = sorted({passages[row].at for row in best}, reverse=True)
        points += [(row, LATEST / (1 + times.index(passages[row].at))) for row in best]
    if _ASKS_WHEN.match(question):
        points += [(row, TELLS_WHEN) for row, p in enumerate(passages) if not _TIME_TERMS.isdisjoint(p.words.split())]
    return points


def _dated(meant: Sequence[Period], passages: Sequence[Candidate]) -> Iterator[float]:
    """For each passage, how well its time, or one that it mentions, fits one of the periods, from 0 to 1."""
    spans = [(each.start.timestamp() / _DAY_SECONDS, each.end.timestamp() / _DAY_SECONDS) for each in meant]
    for passage in passages:
        day = passage.at / 1e6 / _DAY_SECONDS
        told = [moment / 1e6 / _DAY_SECONDS for moment in passage.dates]
        fits = [
            float(start <= day < end) if each.strict else _nearness(day, start, end)
            for each, (start, end) in zip(meant, spans, strict=True)
        ]
        fits += [
            _precision(max(end - start, last - first)) if not each.strict else float(start <= first)
            for first, last in zip(told[::2], told[1::2], strict=True)
            for each, (start, end) in zip(meant, spans, strict=True)
            if first < end and start < last
        ]
        yield max(fits)


def _precision(days: float) -> float:
    return min(max(1 - 0.3 * (days - 1) / 30, 0.7 - 0.4 * (days - 31) / 334, 0.3), 1)


def _nearness(day: float, start: float, end: float) -> float:
    length = end - start
    distance = max((start - day) / DAYS_BEFORE, (day - end) / DAYS_AFTER, 0)
    return _precision(length) * math.exp(-distance / min(length, 1))


def _exact(holders: Mapping[str, Mapping[int, int]], frequencies: Mapping[str, int], size: int) -> set[int]:
    """The rows that come first whatever the model thinks, since it cannot tell `INV-2041` from `INV-2042`.

    They hold a rare code or address from the question, or the whole of a short question that has a rare word.
    """
    rare = [term for term, count in frequencies.items() if count <= max(RARE, size / 100)]
    exact = {row for term in rare if _CODE.match(term) for row in holders[term]}
    if rare and len(holders) <= LOOKUP_TERMS:
        exact |= set(holders[rare[0]]).intersection(*holders.values())
    return exact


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
    rows = [(-scores[owner], -passage.at, owner, passage.ordinal) for owner, (passage, _) in scored.items()]
    if successors:
        rows = [(negated + successors.get(owner, 0) * 1e-6, at, owner, ordinal) for negated, at, owner, ordinal in rows]
    rows.sort()
    return [Hit(owner, n, -negated, _relevance(scored[owner][0].similarity)) for negated, _, owner, n in rows]


def _relevance(similarity: float) -> float:
    return 1 / (1 + math.exp((0.25 - similarity) / 0.08))
