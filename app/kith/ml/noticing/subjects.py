"""Follows whom a caller is speaking of, for the clauses that do not say, such as "Allergic to nuts" on its own."""

from kith.ml.noticing.claims import Clause
from kith.ml.noticing.english import PARTIES, any_word, parties, pattern, words

_ON_BEHALF = any_word(
    rf"(?:for|about|regarding|behalf of|bringing(?: in)?|booking(?: in)?) (?:my|our|a) (?:[\w'-]+ ){{0,2}}?"
    rf"(?P<party>{'|'.join(PARTIES.values())})(?! and (?:i|me|myself)\b)"
)
_FOR_THEMSELVES = any_word(r"myself|(?:it|this|that|one)(?:'s| is) for me")
_THE_CALLER = any_word("i|me|my|myself|we|us|our")
_ASKS_THE_CALLER = pattern(r"\b(?:(?:do|did|are|were|have|about|and) you\b(?! know)|your(?:self)?\b)")
_ASKS_OF_ANOTHER = any_word("he|she|his|her|him")


class Subjects:
    """Is told a conversation's questions and the caller's clauses, in order."""

    def __init__(self) -> None:
        self._on_behalf: str | None = None
        self._spoken_of: str | None = None

    def begin_answer(self, asked: str, last_named: str | None) -> None:
        if _ASKS_OF_ANOTHER.search(asked):
            self._spoken_of = self._on_behalf or last_named or "acquaintance"
        else:
            self._spoken_of = None if _ASKS_THE_CALLER.search(asked) else self._on_behalf

    def implied(self, clause: Clause) -> str | None:
        """The key of `PARTIES` that the clause may be about without naming them as its subject."""
        if clause.party:
            self._spoken_of = clause.party if clause.party in PARTIES else self._spoken_of
            return None
        if behalf := _ON_BEHALF.search(clause.text):
            self._spoken_of = self._on_behalf = parties(behalf["party"])[0]
            rest = clause.text[behalf.end() :]
            return self._on_behalf if words(rest) and not _THE_CALLER.search(rest) else None
        if _FOR_THEMSELVES.search(clause.text):
            self._on_behalf = None
        if _THE_CALLER.search(clause.text):
            self._spoken_of = self._on_behalf
            return None
        return self._spoken_of
