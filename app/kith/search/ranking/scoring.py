"""Scores candidates, and puts them in order.

A score is a sum of points: for meaning, for words, and for what else the question names, such as an entity or a date.
It compares the hits of one search, and means nothing across searches. What was said in conversations is then put in
order among itself by `dialogue`.

It is plain Python, because over some fifty candidates each NumPy call costs more than the loop that it replaces.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from kith.search.periods import Period
from kith.search.ranking import dialogue
from kith.search.ranking.fitted import Fitted, fitted
from kith.search.ranking.matching import TIME_TERMS, Matches
from kith.search.ranking.models import Candidate, Corpus, Hit, Role

MEANING = 0.75
"""Points for each standard deviation of the candidates' cosines."""
COSINE_SPREAD = (0.04, 0.1)
"""Bounds on that deviation. Models differ in it, but that of a few candidates is mostly chance."""
WORDS = 3.7
"""Points for holding a term that no other passage holds. Commoner terms earn less."""
BM25_K1, BM25_B = 1.2, 0.3
PHRASE = 1.5
"""Points for alone sharing a pair of terms with the question. Two pairs count at most."""
NAMED = 3.5
"""Points for being linked to an entity that the question names."""
DATED = 5.0
"""Points for occurring on the day that the question names. Longer periods earn less, unless they are strict."""
TELLS_WHEN = 2.2
"""Points for mentioning a time, when the question asks for one."""
LATEST, LATEST_AMONG = 3.0, 5
"""Points for being the newest of so many best matches, when the question asks for the latest. The next gets half."""
SUPERSEDED = 1.0
"""Points lost for being out of date."""
EXACT_LEAD = 10.0
"""How far an exact match stays ahead of all others: more than the reranker can make up."""
DIALOGUE = 1.5
"""Points for each logit of the network's."""
SHARED, FADING = 2.0, 0.7
"""The most logits of relevance that a turn takes from the best one, less so many for each of the network's."""
QUOTED = 0.8
"""A note is taken from a turn that holds this share of its terms."""

RERANKED = 20
"""How many of the best hits the reranker reads."""
RERANKER = 0.15
"""Points for each logit of the reranker's."""


class _Scored(NamedTuple):
    passage: Candidate
    score: float
    relevance: float
    """As a logit."""


def rank(
    question: str, candidates: Sequence[Candidate], corpus: Corpus, meant: Sequence[Period], model: Fitted | None = None
) -> list[Hit]:
    """One hit for each owner, best first. `meant` are the question's periods. The candidates' order does not matter."""
    if not candidates:
        return []
    matches, model = Matches(question, candidates, corpus, meant), model or fitted()
    passages, scores = matches.passages, _points(matches)
    relevance = (np.array(evidence(matches)) @ model.relevance).tolist()
    said = dialogue.spoken(passages, corpus.language)
    if said:
        _converse(matches, said, model.dialogue, scores, relevance)
    exact = matches.coded | (matches.whole if matches.keywords else matches.whole.difference(said))
    quoted = dict(_quoted(passages, said))
    lead = max(scores) - min(scores) + EXACT_LEAD
    for row, passage in enumerate(passages):
        scores[row] += lead * (row in exact) - SUPERSEDED * (passage.superseded and not matches.asks.history)
    for note, turn in quoted.items():
        scores[note], relevance[note] = scores[turn] - 1e-3, max(relevance[note], relevance[turn])

    best: dict[str, _Scored] = {}
    judged = {*said, *quoted}
    for row, passage in enumerate(passages):
        if passage.replaced_by and (matches.asks.history or (row in judged and not passage.superseded)):
            passage = passage._replace(replaced_by=None)  # The network has weighed it: a turn may hold other facts.
        known = best.get(passage.owner)
        own = _Scored(passage, scores[row], max(relevance[row], known.relevance) if known else relevance[row])
        best[passage.owner] = known._replace(relevance=own.relevance) if known and known.score >= own.score else own
    return [hit._replace(relevance=1 / (1 + math.exp(-hit.relevance))) for hit in _ordered(best)]


def blend(hits: Sequence[Hit], reranker_scores: Sequence[float], candidates: Sequence[Candidate]) -> list[Hit]:
    """All of `rank`'s hits again, given the reranker's scores for the first few and the same candidates."""
    passages = {(passage.owner, passage.ordinal): passage for passage in candidates}
    places = {hit.owner: place for place, hit in enumerate(hits)}
    lowest = min(reranker_scores, default=0.0)
    gains = [RERANKER * (score - lowest) for score in reranker_scores] + [0.0] * (len(hits) - len(reranker_scores))
    scored = {}
    for place, (hit, gain) in enumerate(zip(hits, gains, strict=True)):
        passage = passages[hit.owner, hit.ordinal]
        if places.get(passage.replaced_by or "", 0) > place:  # `rank` had its reasons.
            passage = passage._replace(replaced_by=None)
        scored[hit.owner] = _Scored(passage, hit.score + gain, hit.relevance)
    return _ordered(scored)


def evidence(matches: Matches) -> list[tuple[float, ...]]:
    """For each row, what says that it bears on the question. None of it depends on what else was found."""
    asks, coverage = matches.asks, matches.coverage()
    certain = matches.coded | matches.whole if matches.keywords else matches.coded
    return [
        (
            1,
            passage.similarity,
            coverage[row],
            matches.dated[row],
            passage.role == Role.AGENT and not asks.agent,
        )
        if row not in certain
        else (1, 1, 1, 0, 0)
        for row, passage in enumerate(matches.passages)
    ]


def _points(matches: Matches) -> list[float]:
    passages, asks = matches.passages, matches.asks
    per_cosine = MEANING / _spread([passage.similarity for passage in passages])
    scores = [
        passage.similarity * per_cosine + PHRASE * min(phrases, 2) + DATED * fit
        for passage, phrases, fit in zip(passages, matches.phrases, matches.dated, strict=True)
    ]
    # BM25, on a scale that does not grow with the space.
    scale = WORDS * (BM25_K1 + 1) / math.log(matches.size + 1)
    damping, per_term = BM25_K1 * (1 - BM25_B), BM25_K1 * BM25_B * len(passages) / sum(matches.lengths)
    for term, rows in matches.holders.items():
        weight = scale * matches.weights[term]
        for row, count in rows.items():
            scores[row] += weight * count / (count + damping + per_term * matches.lengths[row])
    shares = {row: passage.lead.share for row, passage in enumerate(passages) if passage.lead}
    for row, naming in matches.namings.items():
        shares[row] = max(naming.share, shares.get(row, 0))
    for row, share in shares.items():
        scores[row] += NAMED * share
    if asks.latest or asks.now:
        best = sorted(range(len(passages)), key=scores.__getitem__)[-LATEST_AMONG:]
        times = sorted({passages[row].at for row in best}, reverse=True)
        for row in best:
            scores[row] += LATEST / (1 + times.index(passages[row].at))
    for row, passage in enumerate(passages if asks.when else ()):
        scores[row] += TELLS_WHEN * (not TIME_TERMS.isdisjoint(passage.words.split()))
    return scores


def _converse(
    matches: Matches, said: Sequence[int], network: dialogue.Network, scores: list[float], relevance: list[float]
) -> None:
    """Puts the turns in the network's order. The first takes the best score and relevance on its side."""
    rows, signals = dialogue.signals(matches, said)
    logits = network(np.stack(list(signals.values()), axis=1))
    by_agent = matches.passages[rows[logits.argmax()]].role == Role.AGENT
    side = [row for row in said if (matches.passages[row].role == Role.AGENT) == by_agent]
    top, likeliest = max(scores[row] for row in side), min(max(relevance[row] for row in side), SHARED)
    gaps = (logits.max() - logits).tolist()
    for row in said:
        scores[row] = top - DIALOGUE * max(gaps) - 1
    for row, gap in zip(rows, gaps, strict=True):
        scores[row], relevance[row] = top - DIALOGUE * gap, max(relevance[row], likeliest - FADING * gap)


def _quoted(passages: Sequence[Candidate], said: Sequence[int]) -> Iterator[tuple[int, int]]:
    """The rows of notes, each with that of the turn that it was taken from. It ranks just below that."""
    for note, passage in enumerate(passages if said else ()):
        if passage.role == Role.NOTE:
            own = set(passage.words.split())
            at_once = (row for row in said if passages[row].at == passage.at and passages[row].role != Role.AGENT)
            shared = {row: len(own.intersection(passages[row].words.split())) for row in at_once}
            if shared and max(shared.values()) >= QUOTED * len(own):
                yield note, max(shared, key=shared.__getitem__)


def _spread(cosines: Sequence[float]) -> float:
    centre = [sum(cosines) / len(cosines)] * len(cosines)
    least, most = COSINE_SPREAD
    return min(max(math.dist(cosines, centre) / math.sqrt(len(cosines)), least), most)


def _ordered(scored: Mapping[str, _Scored]) -> list[Hit]:
    """Best first, then newest first. A replacement answers whatever its predecessor did, so it moves up past it."""
    scores = {owner: each.score for owner, each in scored.items()}
    relevances = {owner: each.relevance for owner, each in scored.items()}
    successors: dict[str, int] = {}
    for owner, (passage, score, relevance) in scored.items():
        if passage.replaced_by is None:
            continue
        chain = {owner}
        while (newer := passage.replaced_by) in scored and newer not in chain:
            chain.add(newer)
            scores[newer], relevances[newer] = max(scores[newer], score), max(relevances[newer], relevance)
            passage = scored[newer].passage
        successors[owner] = len(chain) - 1
    rows = sorted(
        (successors.get(owner, 0) * 1e-6 - scores[owner], -each.passage.at, owner, each.passage.ordinal)
        for owner, each in scored.items()
    )
    return [
        Hit(owner, ordinal, -negated, relevances[owner], bool(scored[owner].passage.dates))
        for negated, _, owner, ordinal in rows
    ]
