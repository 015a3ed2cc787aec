"""Tells a fact said again from a fact that has changed."""

import re
from itertools import pairwise

from kith.core.ids import token
from kith.ml.noticing.english import FUNCTION_WORDS, NEGATION, any_word, pattern, tidy

MIN_SIMILARITY = 0.7

_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve"
_SAME = {word: str(value) for value, word in enumerate(_NUMBERS.split())} | {
    "kid": "child",
    "children": "child",
    "allergic": "allergy",
    "allergie": "allergy",
}
_NEGATION = any_word(NEGATION)
_ASIDE = any_word(r"(?:like|as) i (?:said|mentioned)|you know|by the way")
_WOULD_LIKE = pattern(r"(?:'d| would) like\b")
_SHORT_ANSWER = re.compile(r'Asked "(?P<question>.*)": (?P<answer>.*)')
_TERM = re.compile(r"\d+(?:[.,:]\d+)*|\b[^\W\d]{1,2}[+#-]+(?!\w)|[^\W\d]+|[$€£%]|(?<!\w)-(?=\d)")
_MEANINGLESS = FUNCTION_WORDS - {"may"}
_BINDING = frozenset({"not", "from", "before", "after", "over", "under", "than", "until"})


def repeats(new: str, noted: str, similarity: float) -> bool:
    """Whether `new` says what `noted` says. `similarity` is the cosine of their vectors, from -1 to 1.

    Vectors put "two kids" next to "three kids", and "allergic" next to "not allergic", so closeness is never enough:
    both must use the same meaningful words. A different number, name, day or denial is a changed fact, and so is
    more or less detail. In doubt it answers False, which loses nothing.
    """
    if tidy(new).casefold() == tidy(noted).casefold():
        return True
    if similarity < MIN_SIMILARITY:
        return False
    (question, answer), (noted_question, noted_answer) = _parts(new), _parts(noted)
    if question and noted_question:
        return (question, answer) == (noted_question, noted_answer)
    return bool(answer) and question | answer == noted_question | noted_answer


def gist(note: str) -> str:
    """A token that a note shares with every note that it repeats, by which those can be looked up."""
    question, answer = _parts(note)
    return token(*sorted(question | answer)) if answer else token(tidy(note).casefold())


def _parts(note: str) -> tuple[set[str], set[str]]:
    short = _SHORT_ANSWER.fullmatch(tidy(note))
    return (_terms(short["question"]), _terms(short["answer"])) if short else (set(), _terms(tidy(note)))


def _terms(text: str) -> set[str]:
    """The words that carry meaning, and the pairs whose order does: "from London", "2 cats", "not Friday"."""
    plain = _NEGATION.sub("not", _WOULD_LIKE.sub(" want", _ASIDE.sub("", text.casefold())))
    plain = re.sub(r"(?<=\d) ?([ap])\.?m\b", r" \1clock", plain)
    found = [word.removesuffix("s") for word in _TERM.findall(plain) if word not in _MEANINGLESS]
    terms = [_SAME.get(word, word) for word in found]
    pairs = {f"{first} {second}" for first, second in pairwise(terms) if first in _BINDING or first[0].isdigit()}
    return {*terms, *pairs}
