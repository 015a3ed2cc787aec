"""Works out whom a question is about, and what it asks of them.

A name outweighs the rest of a question's meaning, so "What does Acme need?" is nearer to any text that says Acme than
to "They need an audit", which is linked to it. Those entries are better compared with "What does they need?".
"""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from kith.domain.ranking import Candidate
from kith.domain.words import plain_words, terms

LONGEST_QUESTION = 300
"""In a longer one, a name is only a small part of the meaning."""
MOST_ENTITIES = 2
"""A question that fits more is not about any one of them."""

_WORD = re.compile(r"\w+(?:['’]s\b)?")
_MID_SENTENCE = re.compile(r"(?<=[\w,] )\w+")
_GAPS = re.compile(r"\0(?:\W*\0)*")


class Subject(NamedTuple):
    entities: list[str]
    rest: str
    """The question with a pronoun for their names."""


def subject(question: str, names: Mapping[str, str], candidates: Sequence[Candidate]) -> Subject | None:
    """`names` are labels by id. None if the question names none of them, too many, or says nothing else."""
    asked = plain_words(question)
    fits = {}
    for entity, label in names.items():
        own = plain_words(label)
        used = own & asked
        # "Acme" is short for "Acme Freight Holdings", and "Holdings" is not.
        enough = 2 * len(used) >= len(own) or not used.isdisjoint(plain_words(label.partition(" ")[0]))
        if used and enough and _is_name(used, entity, question, candidates):
            fits[entity] = used, len(used) / len(own)
    best = [
        entity
        for entity, (used, share) in fits.items()
        if not any(used < other or (used == other and share < more) for other, more in fits.values())
    ]
    name_words = {word for entity in best for word in fits[entity][0]}
    if not best or len(best) > MOST_ENTITIES or asked <= name_words:
        return None
    gapped = _WORD.sub(lambda word: "\0" if plain_words(word[0]) & name_words else word[0], question)
    return Subject(sorted(best), _GAPS.sub("they", gapped))


def _is_name(used: set[str], entity: str, question: str, candidates: Sequence[Candidate]) -> bool:
    """One word with no capital to mark it, such as "target", is a name unless it mostly turns up in others' entries."""
    if len(used) > 1 or any(
        word[0].isupper() and plain_words(word) == used for word in _MID_SENTENCE.findall(question)
    ):
        return True
    spaced = f" {' '.join(terms(*used))} "
    linked = [entity in each.entities for each in candidates if spaced in f" {each.words} "]
    return 2 * sum(linked) >= len(linked)
