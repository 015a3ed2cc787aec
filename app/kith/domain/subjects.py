"""Works out whom a question is about, and what it asks of them.

A name outweighs the rest of a question's meaning, so "What does Acme need?" is nearer to any text that says Acme than
to "They need an audit", which is linked to it. Those entries are better compared with "What does they need?".
"""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from kith.domain.english import MONTHS, WEEKDAYS
from kith.domain.matching.companies import LEGAL_FORMS
from kith.domain.ranking import Candidate
from kith.domain.words import plain_words, terms

LONGEST_QUESTION = 300
"""In a longer one, a name is only a small part of the meaning."""
MOST_ENTITIES = 2
"""A question that fits more is not about any one of them."""

_LONGEST_LABEL = 80
_CALENDAR = {*MONTHS, *WEEKDAYS}
_WORD = re.compile(r"\w+(?:['’]s\b)?")
_MID_SENTENCE = re.compile(r"(?<=[\w,] )\w+")
_GAPS = re.compile(r"\0(?:\W*\0)*")


class Subject(NamedTuple):
    entities: list[str]
    rest: str
    """The question with a pronoun for their names."""
    certain: bool
    """False if a name is only one word of a label, or has no capital, so that it may be an everyday word after all."""


class _Fit(NamedTuple):
    used: set[str]
    share: float
    certain: bool


def subject(question: str, names: Mapping[str, str], candidates: Sequence[Candidate]) -> Subject | None:
    """`names` are labels by id. None if the question names none of them, too many, or says nothing else."""
    asked = plain_words(question)
    fits = {e: fit for e, label in names.items() if (fit := _fit(e, label, question, asked, candidates))}
    best = {
        entity: fit
        for entity, fit in fits.items()
        if not any(
            fit.used < rival.used or (fit.used == rival.used and fit.share < rival.share) for rival in fits.values()
        )
    }
    name_words = {word for fit in best.values() for word in fit.used}
    if not best or len(best) > MOST_ENTITIES or asked <= name_words:
        return None
    gapped = _WORD.sub(lambda word: "\0" if plain_words(word[0]) & name_words else word[0], question)
    return Subject(sorted(best), _GAPS.sub("they", gapped), all(fit.certain for fit in best.values()))


def with_names(text: str, labels: Sequence[str]) -> str:
    """An entry's text for a reader who cannot see its links, and would not know who "they" are."""
    unsaid = [label[:_LONGEST_LABEL] for label in labels if label not in text][:MOST_ENTITIES]
    return f"{', '.join(unsaid)}: {text}" if unsaid else text


def _fit(entity: str, label: str, question: str, asked: set[str], candidates: Sequence[Candidate]) -> _Fit | None:
    own = plain_words(label) - LEGAL_FORMS
    used = own & asked
    # "Acme" is short for "Acme Freight Holdings", and "Holdings" is not.
    if used <= _CALENDAR or (2 * len(used) < len(own) and used.isdisjoint(plain_words(label.partition(" ")[0]))):
        return None
    share = len(used) / len(own)
    if len(used) > 1:
        return _Fit(used, share, True)
    if any(word[0].isupper() and plain_words(word) == used for word in _MID_SENTENCE.findall(question)):
        return _Fit(used, share, used == own)
    # With no capital to go by, a word such as "target" is a name if it mostly turns up in that entity's entries.
    spaced = f" {' '.join(terms(*used))} "
    linked = [entity in each.entities for each in candidates if spaced in f" {each.words} "]
    likely = 2 * sum(linked) >= len(linked) if linked else used == own
    return _Fit(used, share, False) if likely else None
