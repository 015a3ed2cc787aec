"""Decides which entities a question names. Names are often everyday words too: Target, Price, June."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from enum import IntEnum
from functools import cached_property, lru_cache
from typing import NamedTuple, Protocol

import regex

from kith.core.text.english import MONTHS, STOP_WORDS, WEEKDAYS
from kith.core.text.words import plain_words, terms
from kith.entities.matching.values.companies import LEGAL_FORMS
from kith.entities.matching.values.names import TITLES

_CALENDAR = {*MONTHS, *WEEKDAYS}
_CAPITALISED = regex.compile(r"\b\p{Lu}\w*")
_MID_SENTENCE = regex.compile(r"""(?<=[\w,] ["'“‘(]?)\p{Lu}\w*""")
_POSSESSOR = regex.compile(r"\A\W*(\p{Lu}\w*)['’]s\b")
_DETERMINED = regex.compile(r"\b(?i:the|an?|my|our|your|his|her|its|their) (?=(\w+(?: \w+)?))")
_TITLED = regex.compile(rf"\b({'|'.join(sorted(TITLES))})\.? (?=(\w+))", regex.IGNORECASE)


class Sureness(IntEnum):
    POSSIBLE = 0
    """Nothing speaks for it but a word in common."""
    LIKELY = 1
    CERTAIN = 2


class Naming(NamedTuple):
    used: set[str]
    """The words of the label that the question holds, apart from legal forms."""
    share: float
    sureness: Sureness
    terms: list[str]
    """Those of the whole label."""


class _Passage(Protocol):
    @property
    def words(self) -> str: ...

    @property
    def entities(self) -> Sequence[str]: ...


class _Label(NamedTuple):
    words: set[str]
    """Without its titles and legal forms."""
    titles: set[str]
    leading: set[str]
    capitalised: set[str]
    terms: list[str]


def named(question: str, labels: Mapping[str, str], passages: Sequence[_Passage], language: str) -> dict[str, Naming]:
    """By the entities' ids, as `labels` are. The `passages` that were found show how a word is mostly used."""
    asked, found = _Question(question, passages, language), {}
    for entity, text in labels.items():
        label = _label(text, language)
        if (used := label.words & asked.words) and (sureness := asked.sureness(entity, label, used)) is not None:
            # A title counts only where both have one: "Smith" fits "Mr Smith" wholly, and "Mrs Smith" does not.
            titles = asked.titles_before(used) if label.titles else set()
            if titles and titles.isdisjoint(label.titles):
                sureness = min(sureness, Sureness.LIKELY)
            used |= titles & label.titles
            found[entity] = Naming(used, len(used) / len(label.words | titles), sureness, label.terms)
    return found


class _Question:
    """Its text is gone through once for each kind of evidence, however many labels share a word with it."""

    def __init__(self, text: str, passages: Sequence[_Passage], language: str) -> None:
        self._text = text
        self._passages = passages
        self._language = language

    def sureness(self, entity: str, label: _Label, used: set[str]) -> Sureness | None:
        # "Acme" is short for "Acme Freight Holdings", and "Holdings" is not.
        weak = used <= _CALENDAR or (2 * len(used) < len(label.words) and used.isdisjoint(label.leading))
        if len(used) > 1:
            return Sureness.POSSIBLE if weak else Sureness.CERTAIN
        if not weak:
            if used <= self._proper_nouns:
                return Sureness.CERTAIN if used == label.words else Sureness.LIKELY
            # With no capital to go by, a word such as "target" is a name if it mostly turns up in that one's entries.
            spaced = f" {' '.join(terms(min(used), self._language))} "
            linked = [entity in each.entities for each in self._passages if spaced in f" {each.words} "]
            if 2 * sum(linked) >= len(linked) if linked else used == label.words:
                return Sureness.LIKELY
        return None if used <= label.capitalised and used <= self._common_nouns else Sureness.POSSIBLE

    def titles_before(self, words: set[str]) -> set[str]:
        return {title for word in words for title in self._titles.get(word, ())}

    @cached_property
    def words(self) -> set[str]:
        return plain_words(self._text)

    @cached_property
    def _titles(self) -> dict[str, set[str]]:
        """By the word that follows them."""
        found, uncased = defaultdict(set), self._text.islower()
        for title, following in set(_TITLED.findall(self._text)):
            for word in plain_words(following) if uncased or title[0].isupper() else ():
                found[word].add(title.lower())
        return found

    @cached_property
    def _proper_nouns(self) -> set[str]:
        """Capitals say nothing where even the small words have them."""
        found = set(_MID_SENTENCE.findall(self._text))
        small = sum(len(word) > 1 and word.lower() in STOP_WORDS for word in found)
        return set() if small > 1 or self._text.isupper() else _plain([*found, *_POSSESSOR.findall(self._text)])

    @cached_property
    def _common_nouns(self) -> set[str]:
        """As in "Is our sales target met?": just after an article or a possessive, and denied a capital."""
        if self._text.islower():
            return set()
        return _plain(_DETERMINED.findall(self._text)) - _plain(_CAPITALISED.findall(self._text))


@lru_cache(maxsize=1024)
def _label(label: str, language: str) -> _Label:
    initials = set() if label.isupper() else _plain(filter(str.isupper, label.split()))  # As in "MS Society".
    titles = (plain_words(label) & TITLES) - initials
    words = plain_words(label) - LEGAL_FORMS - titles or plain_words(label)
    leading = next(filter(None, (plain_words(part) & words for part in label.split())), set[str]())
    return _Label(words, titles, leading, _plain(_CAPITALISED.findall(label)), terms(label, language))


def _plain(words: Iterable[str]) -> set[str]:
    return plain_words(" ".join(set(words)))
