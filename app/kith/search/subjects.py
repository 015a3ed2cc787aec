"""Works out whom a question is about, and what it asks of them.

A name outweighs the rest of a question's meaning, so "What does Acme need?" is nearer to any text that says Acme than
to "They need an audit", which is linked to it. Those entries are better compared with "What does they need?".
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import regex

from kith.core.text.words import ENGLISH, plain_words
from kith.search.entity_linking import Sureness, named
from kith.search.models import Employer
from kith.search.ranking import Candidate
from kith.search.ranking.models import Lead

LONGEST_QUESTION = 300
"""In a longer one, a name is only a small part of the meaning."""
MOST_ENTITIES = 2
"""A question that fits more is not about any one of them."""

_LONGEST_LABEL = 80
_WORD = regex.compile(r"\w+(?:['’]s\b)?")
_GAPS = regex.compile(r"\0(?:\W*\0)*")


class QuestionSubject(NamedTuple):
    entities: list[str]
    gapped: str
    """The question with a NUL for their names."""
    certain: bool
    """False if a name is only one word of a label, or has no capital, so that it may be an everyday word after all."""


class Reached(NamedTuple):
    """Entities that relations lead to from those that a question names."""

    lead: Lead
    gapped: str
    """The question with a NUL for the words that describe them."""
    entities: Sequence[str] = ()
    staff_of: Employer | None = None


def asked_of(gapped: str) -> str:
    return _GAPS.sub("they", gapped)


def subject(
    question: str, names: Mapping[str, str], candidates: Sequence[Candidate], language: str = ENGLISH
) -> QuestionSubject | None:
    """`names` are labels by id. None if the question names none of them, too many, or says nothing else."""
    namings = named(question, names, candidates, language)
    fits = {e: fit for e, fit in namings.items() if fit.sureness >= Sureness.LIKELY}
    best = {
        entity: fit
        for entity, fit in fits.items()
        if not any(
            fit.used < rival.used or (fit.used == rival.used and fit.share < rival.share) for rival in fits.values()
        )
    }
    name_words = {word for entity in best for word in plain_words(names[entity])}
    if not best or len(best) > MOST_ENTITIES or plain_words(question) <= name_words:
        return None
    # The "company" of "What company owns Acme?" is no part of the name, even if the label is "Acme Company".
    used = {word for fit in best.values() for word in fit.used}
    gapped = _WORD.sub(
        lambda w: "\0" if plain_words(w[0]) & (used if w[0].islower() else name_words) else w[0], question
    )
    certain = all(fit.sureness is Sureness.CERTAIN for fit in best.values())
    return QuestionSubject(sorted(best), _GAPS.sub("\0", gapped), certain)


def with_names(text: str, labels: Sequence[str]) -> str:
    """An entry's text for a reader who cannot see its links, and would not know who "they" are."""
    said = plain_words(text)
    unsaid = [label for label in labels if not (words <= said if (words := plain_words(label)) else label in text)]
    return f"{', '.join(label[:_LONGEST_LABEL] for label in unsaid[:MOST_ENTITIES])}: {text}" if unsaid else text
