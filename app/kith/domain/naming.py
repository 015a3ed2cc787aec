"""Decides which entities a question names. Names are often everyday words too: Target, Price, June."""

import re
from collections.abc import Mapping, Sequence
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple, Protocol

from kith.domain.english import MONTHS, WEEKDAYS
from kith.domain.matching.companies import LEGAL_FORMS
from kith.domain.words import plain_words, terms

_CALENDAR = {*MONTHS, *WEEKDAYS}
_WORD = re.compile(r"\w+")
_MID_SENTENCE = re.compile(r"(?<=[\w,] )\w+")


class Sureness(IntEnum):
    POSSIBLE = 0
    """Nothing speaks for it but a word in common."""
    LIKELY = 1
    CERTAIN = 2


class Naming(NamedTuple):
    used: set[str]
    """The words of the label that the question holds."""
    share: float
    sureness: Sureness
    terms: list[str]
    """Those of the whole label."""


class _Passage(Protocol):
    @property
    def words(self) -> str: ...

    @property
    def entities(self) -> Sequence[str]: ...


def named(question: str, labels: Mapping[str, str], passages: Sequence[_Passage]) -> dict[str, Naming]:
    """By the entities' ids, as `labels` are. The `passages` that were found show how a word is mostly used."""
    asked = plain_words(question) if labels else set()
    found = {}
    for entity, label in labels.items():
        own, label_terms = _parts(label)
        if (used := own & asked) and (sureness := _sureness(entity, label, used, question, passages)) is not None:
            found[entity] = Naming(used, len(used) / len(own), sureness, label_terms)
    return found


@lru_cache(maxsize=1024)
def _parts(label: str) -> tuple[set[str], list[str]]:
    return plain_words(label) - LEGAL_FORMS or plain_words(label), terms(label)


def _sureness(entity: str, label: str, used: set[str], question: str, passages: Sequence[_Passage]) -> Sureness | None:
    own = _parts(label)[0]
    # "Acme" is short for "Acme Freight Holdings", and "Holdings" is not.
    weak = used <= _CALENDAR or (2 * len(used) < len(own) and used.isdisjoint(plain_words(label.partition(" ")[0])))
    if len(used) > 1:
        return Sureness.POSSIBLE if weak else Sureness.CERTAIN
    if not weak:
        if _has_capital(used, _MID_SENTENCE.findall(question)):
            return Sureness.CERTAIN if used == own else Sureness.LIKELY
        # With no capital to go by, a word such as "target" is a name if it mostly turns up in that entity's entries.
        spaced = f" {' '.join(terms(*used))} "
        linked = [entity in each.entities for each in passages if spaced in f" {each.words} "]
        if 2 * sum(linked) >= len(linked) if linked else used == own:
            return Sureness.LIKELY
    # Whoever uses capitals at all would have given the name its own.
    dropped = _has_capital(used, _WORD.findall(label)) and not _has_capital(used, _WORD.findall(question))
    return None if dropped and not question.islower() else Sureness.POSSIBLE


def _has_capital(plain: set[str], words: Sequence[str]) -> bool:
    return any(word[0].isupper() and plain_words(word) == plain for word in words)
