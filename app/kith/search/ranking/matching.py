"""What each candidate has in common with the question: words, phrases, names and dates."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from operator import attrgetter

from rapidfuzz import process
from rapidfuzz.distance import OSA

from kith.core.text.english import TIME_WORDS
from kith.core.text.words import query_terms, terms
from kith.search.entity_linking import Naming, named
from kith.search.periods import Period
from kith.search.ranking import dates
from kith.search.ranking.models import Candidate, Corpus
from kith.search.ranking.questions import Asks, numbers

RARE = 3
"""A term is rare if this many passages hold it, or one in a hundred."""
LOOKUP_TERMS = 3
"""A question of so few terms is looking something up by name."""
MISSPELT_LETTERS = 7
"""A shorter word that is one letter off is mostly another word."""
TIME_TERMS = frozenset(terms(TIME_WORDS))

_CODE = re.compile(r"(?=.{5}).*[\d@]")
_PHRASED = 300
"""Phrases are taken from so many of a question's characters."""


def term_weights(question_terms: Iterable[str], size: int, frequencies: Mapping[str, int]) -> dict[str, float]:
    """How telling each term is: BM25's inverse document frequency, always above zero."""
    counts = {term: frequencies.get(term, 0) for term in question_terms}
    return {term: math.log((max(size, count) + 1) / (count + 0.5)) for term, count in counts.items()}


class Matches:
    """Its lists have a row for each passage, in an order that does not depend on the one they were given in."""

    def __init__(self, question: str, candidates: Sequence[Candidate], corpus: Corpus, meant: Sequence[Period]) -> None:
        self.passages = passages = sorted(candidates, key=attrgetter("owner", "ordinal"))
        self.asks = Asks.of(question)
        self.size = size = max(corpus.size, len(passages))
        self.padded = padded = [f" {passage.words} " for passage in passages]
        self.lengths = [words.count(" ") - 1 for words in padded]
        self.dated = list(dates.fits(meant, passages)) if meant else [0.0] * len(passages)

        self.holders = holders = {term: _holders(term, padded) for term in query_terms(question, corpus.language)}
        """For each of the question's terms, how often each row holds it."""
        for term, rows in holders.items():
            if not rows and len(term) >= MISSPELT_LETTERS and term.isalpha() and not corpus.frequencies.get(term):
                rows |= _misspelt(term, padded)
        for digits in numbers(question):
            holders[digits] = {row: 1 for row, words in enumerate(padded) if digits in words.replace(" ", "")}
        frequencies = {term: max(len(rows), corpus.frequencies.get(term, 0)) for term, rows in holders.items()}
        self.weights = term_weights(frequencies, size, frequencies)
        if any(each.open for each in meant):  # "Orders before June" is no match for June's order that says "in June".
            for term in TIME_TERMS.intersection(holders):
                holders[term] = {row: count for row, count in holders[term].items() if self.dated[row]}

        self.namings = _named(question, passages, corpus)
        names = {pair for naming in self.namings.values() for pair in pairwise(naming.terms)}
        said = terms(question[:_PHRASED], corpus.language)
        self.phrases = [0.0] * len(passages)
        """The question's pairs of terms that each holds, by rarity. Stop words count: "not signed", "plan A"."""
        for first, second in sorted(set(pairwise(said)) - names):
            sharing = [r for r in holders.get(first) or holders.get(second) or () if f" {first} {second} " in padded[r]]
            for row in sharing:
                self.phrases[row] += 1 / len(sharing)

        rare = [term for term, count in frequencies.items() if count <= max(RARE, size / 100)]
        self.coded = {row for term in rare if _CODE.match(term) for row in holders[term]}
        """The rows with a rare code or address from the question. A model cannot tell `INV-2041` from `INV-2042`."""
        lookup = rare and len(holders) <= LOOKUP_TERMS
        self.whole = set(holders[rare[0]]).intersection(*holders.values()) if lookup else set[int]()
        """Those with the whole of a short question that has a rare word."""
        self.keywords = len(said) <= len(holders)
        """Whether the question is no sentence, having no stop words."""

        for row, naming in self.namings.items():
            # "They want a refund", linked to Acme, says as much as "Acme wants a refund".
            for term in holders.keys() & naming.terms:
                holders[term].setdefault(row, 1)
        for row, passage in enumerate(passages):
            for term in holders.keys() & passage.lead.terms if passage.lead else ():
                holders[term].setdefault(row, 1)

    def coverage(self) -> list[float]:
        """The share of the weight of the question's terms that each row holds."""
        shares, total = [0.0] * len(self.passages), sum(self.weights.values())
        for term, rows in self.holders.items():
            for row in rows:
                shares[row] += self.weights[term] / total
        return shares


def _holders(term: str, padded: Sequence[str]) -> dict[int, int]:
    """How often each passage that holds the term does, by its row."""
    spaced = f" {term} "
    return {row: words.count(spaced) for row, words in enumerate(padded) if spaced in words}


def _misspelt(term: str, padded: Sequence[str]) -> dict[int, int]:
    """The holders of a term that is one slip away from one that nothing holds."""
    alike = sorted(set(re.findall(rf" ({term[0]}\S{{{len(term) - 2},{len(term)}}})(?= )", "".join(padded))))
    meant = process.extractOne(term, alike, scorer=OSA.distance, score_cutoff=1)
    return _holders(meant[0], padded) if meant else {}


def _named(question: str, passages: Sequence[Candidate], corpus: Corpus) -> dict[int, Naming]:
    """The passages that are linked to an entity that the question names, by row."""
    namings = named(question, corpus.names, passages, corpus.language)
    found: dict[int, Naming] = {}
    for row, passage in enumerate(passages if namings else ()):
        if linked := [namings[entity] for entity in passage.entities if entity in namings]:
            found[row] = max(linked, key=attrgetter("share", "terms"))
    return found
