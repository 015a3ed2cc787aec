"""Tells a fact said again from a fact that has changed."""

import re
from itertools import pairwise

from kith.domain.noticing.english import FUNCTION_WORDS, NEGATION, any_word, tidy, words

MIN_SIMILARITY = 0.7

_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve"
_SAME = {word: str(value) for value, word in enumerate(_NUMBERS.split())} | {
    "kid": "child",
    "kids": "child",
    "children": "child",
    "allergic": "allergy",
    "allergies": "allergy",
    "want": "",
    "need": "",
    "asked": "",
}
_NEGATION = any_word(NEGATION)
_REVERSING = frozenset({"not", "was", "were", "had", "used", "stopped", "quit", "former", "anymore", "only", "except"})
_BINDING = frozenset({"not", "from", "before", "after", "over", "under", "than", "until"})


def repeats(new: str, noted: str, similarity: float) -> bool:
    """Whether `new` says nothing that `noted` does not. `similarity` is the cosine of their vectors, from -1 to 1.

    Vectors put "two kids" next to "three kids", and "allergic" next to "not allergic", so closeness is never enough:
    a different number, name, day or denial is a changed fact. In doubt it answers False, which loses nothing.

    Compare a new note with those of the same agent, scope, contact and audience, taking a conversation's notes in the
    order given. If it repeats none, write it. If it repeats one, write nothing and move that note's learned time up
    to now. Rereads and searches then put the latest learned first among a line's notes, so a changed fact outranks
    the old one, and after A, then B, then A again, A outranks B without being noted twice.
    """
    if words(new) == words(noted):
        return True
    said, known = _claims(new), _claims(noted)
    return similarity >= MIN_SIMILARITY and bool(said) and said <= known and not (known - said) & _REVERSING


def _claims(text: str) -> set[str]:
    """The words that carry meaning, and the pairs whose order does: "from London", "2 cats", "not Friday"."""
    plain = _NEGATION.sub("not", tidy(text).casefold())
    plain = re.sub(r"(?<=\d) ?([ap])\.?m\b", r" \1clock", plain).replace("may ", "maytime ")
    found = re.findall(r"\d+(?:[.,:]\d+)*|[^\W\d]+|[$€£%]", plain)
    terms = [term for word in found if word not in FUNCTION_WORDS and (term := _SAME.get(word, _singular(word)))]
    pairs = {f"{first} {second}" for first, second in pairwise(terms) if first in _BINDING or first[0].isdigit()}
    return {*terms, *pairs}


def _singular(word: str) -> str:
    return word.removesuffix("s") if len(word) > 3 else word
