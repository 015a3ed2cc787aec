"""Cuts a turn into sentences, and tells which of them cannot stand without the question before them."""

import re
from collections.abc import Iterator

from kith.ml.noticing.english import NEGATION, any_word, pattern, tidy

MAX_SENTENCE = 300
"""Characters. Longer runs, such as speech transcribed without punctuation, are cut into pieces."""
OPENING = (
    r"(?:(?:yes|yeah|yep|yup|no|nope|nah|sure|ok|okay|alright|right|well|oh|um+|uh+|hmm+|hi|hello|hey|sorry|thanks"
    r"|thank you|please|great|actually|also|and|but|so|then|now|just)\b[ ,.!-]*)*+"
)
SMALL_TALK = any_word(r"(?:can|may) (?:i|we) (?:help|assist|do for)|(?:any|some)thing else|how are you")

_TITLES = "".join(rf"(?<!\b{title}\.)" for title in ("Mr", "Mrs", "Ms", "Dr", "St", "Ave", "Apt", "vs", "[A-Z]"))
_END = re.compile(rf"(?<=[.?!]){_TITLES}(?<!\.\.)(?<!\b[a-z]\.[a-z]\.) |(?<=[a-z]{{2}}[.?!])(?=I\b|[A-Z][a-z]+ )")
_QUESTION = pattern(rf".*\?\W*$|{OPENING}(?:what|which|when|where|who|how|any|do|does|did|are|is|have|can|could)\b")
_ELLIPTICAL = pattern(r"(?:i|we)\S* (?:\w+ ){0,2}(?:do|did|am|are|not|have|\w+n't|any|one|two|three|four|\d+)\W*$")


def split(text: str) -> list[str]:
    return [piece for row in text.splitlines() for run in _END.split(tidy(row)) for piece in _pieces(run)]


def gist(text: str) -> str:
    """The text without the words that people say before they get to the point."""
    return pattern(OPENING).sub("", text, count=1)


def is_question(text: str) -> bool:
    return bool(_QUESTION.match(text))


def is_short(text: str) -> bool:
    point = gist(text)
    return len(point.split()) <= (2 if any_word("i|we|my|our").search(point) else 7) or bool(_ELLIPTICAL.match(point))


def _pieces(run: str) -> Iterator[str]:
    start = 0
    while len(run) - start > MAX_SENTENCE:
        end = max(run.rfind(" ", start, start + MAX_SENTENCE), start + MAX_SENTENCE // 2)
        denial = any_word(NEGATION).search(run, end - MAX_SENTENCE // 4, end)  # What is denied stays with its "not".
        yield run[start : (start := denial.start() if denial else end)].strip()
    if rest := run[start:].strip():
        yield rest
