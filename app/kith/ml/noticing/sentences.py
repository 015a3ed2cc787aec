"""Cuts a conversation into sentences, and gives each answer the question that it follows."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from kith.ml.noticing.english import AUXILIARY, NEGATION, QUESTION_WORD, any_word, pattern, tidy
from kith.ml.noticing.values import Speaker, Turn

MAX_SENTENCE = 300
"""Characters. Longer runs, such as speech transcribed without punctuation, are cut into pieces."""


@dataclass(frozen=True)
class Sentence:
    turn: int
    speaker: Speaker
    text: str
    asked: str = ""
    """The agent's question, when this is the first thing said in reply."""


_TITLES = "".join(rf"(?<!\b{title}\.)" for title in ("Mr", "Mrs", "Ms", "Dr", "St", "Ave", "Apt", "vs", "[A-Z]"))
_END = re.compile(rf"(?<=[.?!]){_TITLES}(?<!\.\.)(?<!\b[a-z]\.[a-z]\.) |(?<=[a-z]{{2}}[.?!])(?=I\b|[A-Z][a-z]+ )")
_PAUSE = pattern(r" (?=(?:and|so|also|because) (?:i|we|my|our)\b)")
_NEGATION = any_word(NEGATION)

_FILLER = (
    r"yes|yeah|yep|yup|no|nope|nah|sure|ok|okay|alright|right|well|oh|um+|uh+|hmm+|hi|hello|hey|sorry|thanks"
    r"|thank you|please|great|actually|also|and|but|so|then|now"
)
OPENING = rf"(?:(?:{_FILLER})\b[ ,.!-]*)*+"
"""The words that people say before they get to the point."""

QUESTION = pattern(
    rf"{OPENING}(?:(?:{QUESTION_WORD})(?:'s|(?: (?!i\b|we\b|my\b)\w+){{0,3}} (?:{AUXILIARY}|about))\b"
    rf"|(?!have (?:a|the|my)\b|(?:do|is|was)n't\b){AUXILIARY}"
    r" (?:i|you|we|they|he|she|it|there|that|this|the|my|your)\b)"
)
"""How a question starts, for text that has no question marks."""

_OPENING = pattern(OPENING)
OWN_SUBJECT = any_word("i|we|my|our")
_ELLIPTICAL = pattern(
    r"(?:not that i know of"
    r"|(?:i|we)(?:'\w+)? (?:\w+ ){0,2}(?:do|don't|am|are|not|have|haven't|any|one|two|three|four|\d+))\W*$"
)
_YES_OR_NO = pattern(r"(?:yes|yeah|yep|yup|no|nope|nah)\W*$")
_BARE = pattern(
    r"(?:(?:i|we|it|that|this)(?:'s|'m|'re|'ll)?\b|(?:is|am|are|do|don't|have|haven't|not|none|never|any|at all|will"
    r"|would|be|sounds?|works?|good(?: morning| afternoon| evening)?|great|fine|perfect|correct|right|okay"
    r"|really|very|much|for me|to me|of course|please|thanks|thank you|no|problem|there"
    r"|know of|bye|goodbye)\b|\W)*+"
)
_PROMPT = any_word("tell me|let me know|give me|provide|specify")
_SMALL_TALK = any_word(r"(?:can|may) i (?:help|assist|do for)|(?:any|some)thing else|how are you")


def sentences(turns: Sequence[Turn]) -> Iterator[Sentence]:
    asked = ""
    for position, turn in enumerate(turns):
        texts = split(turn.text)
        if turn.speaker == Speaker.AGENT:
            asked = _question(texts)
            yield from (Sentence(position, turn.speaker, text) for text in texts)
            continue
        if len(texts) > 1 and _YES_OR_NO.match(texts[0]) and is_short(texts[1]) and not is_question(texts[1]):
            texts[:2] = [f"{texts[0]} {texts[1]}"]
        for text in texts:
            yield Sentence(position, turn.speaker, text, asked)
            if gist(text) or _YES_OR_NO.match(text):  # "Hmm." leaves the question open.
                asked = ""


def split(text: str) -> list[str]:
    return [piece for row in text.splitlines() for run in _END.split(tidy(row)) for piece in _pieces(run)]


def gist(text: str) -> str:
    """The text without its opening fillers."""
    return _OPENING.sub("", text, count=1)


def is_bare(text: str) -> bool:
    """Whether it only agrees, declines or greets, so that any fact lies in the question before it."""
    return bool(_BARE.fullmatch(gist(text)))


def is_question(text: str) -> bool:
    return text.rstrip("!\"') ").endswith("?") or bool(QUESTION.match(text))


def _pieces(run: str) -> Iterator[str]:
    start = 0
    while len(run) - start > MAX_SENTENCE:
        low, high = start + MAX_SENTENCE // 3, start + MAX_SENTENCE
        pauses = [pause.start() for pause in _PAUSE.finditer(run, low, high)]
        end = pauses[-1] if pauses else run.rfind(" ", low, high)
        if end < 0:
            end = high
        elif not pauses and (denial := _NEGATION.search(run, end - MAX_SENTENCE // 4, end)):
            end = denial.start()  # What is denied must stay with its "not".
        yield run[start:end].strip()
        start = end
    if rest := run[start:].strip():
        yield rest


def is_short(text: str) -> bool:
    """Whether an answer cannot be understood without its question."""
    point = gist(text)
    if OWN_SUBJECT.search(point):
        return len(point.split()) <= 2 or bool(_ELLIPTICAL.match(point))
    return len(point.split()) <= 7


def _question(texts: Sequence[str]) -> str:
    """The last thing that the agent asked. With two questions in a row, an answer may belong to either."""
    asked = [text for text in texts if (is_question(text) or _PROMPT.search(text)) and not _SMALL_TALK.search(text)]
    return " ".join(asked[-2:])
