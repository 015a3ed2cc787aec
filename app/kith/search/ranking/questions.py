"""What a question's wording says, in English, of the answer that it wants."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_READ = 1000
_ASKS = {
    "now": r"now|current(ly)?|these days|at (the moment|present)|nowadays|today|latest|still",
    "latest": r"latest|newest|most recent(ly)?|last time",
    "earlier": r"before|used to|previous(ly)?|former(ly)?|original(ly)?|first|earlier|old|initial(ly)?",
    "past": r"did|was|were|had",
    "agent": r"(did|have|had) (you|the assistant)|(you|assistant) (said|told|gave|\w+ed)|your (advice|suggestion|tip)",
    "advice": r"(should|could|can|would) (I|you|we)|how (do|to)",
    "when": r"\A\W*(when|since when|how long|(what|which) (year|month|day|date))",
}
_PATTERNS = [re.compile(rf"(?<!\w)(?:{words})\b", re.IGNORECASE) for words in _ASKS.values()]

_OTHERS = re.compile(r"\b(?:I|[Mm]y|me)\b|(?<=\w )[A-Z][a-z]+\b.*\b(?:s?he|his|her|him)\b")
_USER_THINGS = "account|agent|data|experience|guide|id|interface|manual|model|profile|service|story|table"
_THIRD_PERSON = re.compile(
    rf"\b(?:(does|is|has) )?(?:s?he|the user(?! (?:{_USER_THINGS})s?\b))\b(?!['’])"
    r"|\b(his|the user['’]s|her(?= \w))|\b(him|her)\b",
    re.IGNORECASE,
)
_NAMED = re.compile(r"\b(?i:(did|does|is|has|was|would|will|might)) [A-Z][a-z]+\b(?!['’])|(?<=\w )[A-Z][a-z]+['’]s\b")
_FACTUAL = re.compile(
    r"\W*(?:wh(?:at|ich|o|ose|en|ere|y)|how|do|does|did|is|are|am|was|were|has|have)\b", re.IGNORECASE
)
_VERBS = {"does": "do I", "is": "am I", "has": "have I", "": "I"}
_NUMBER = re.compile(r"(?<![\w.-])\d[\d ().-]{5,22}\d(?!\w)")
_NUMBER_DIGITS = 9


class Asks(NamedTuple):
    now: bool
    latest: bool
    earlier: bool
    past: bool
    agent: bool
    """For what the agent said."""
    advice: bool
    when: bool

    @classmethod
    def of(cls, question: str) -> "Asks":
        return cls._make(pattern.search(question, 0, _READ) is not None for pattern in _PATTERNS)

    @property
    def history(self) -> bool:
        """For what held once, rather than what holds."""
        return self.earlier and self.past and not self.now


def first_person(question: str) -> str:
    """As the person whom it is about would ask it, which is nearer in meaning to what they said.

    It is left alone if "she" may be somebody else.
    """
    if len(question) > _READ or _OTHERS.search(question):
        return question
    return _THIRD_PERSON.sub(lambda m: "my" if m[2] else "me" if m[3] else _VERBS[(m[1] or "").lower()], question)


def is_request(question: str) -> bool:
    """Whether it asks for help, as "Suggest a dinner" does, rather than for a fact."""
    return Asks.of(question).advice or not _FACTUAL.match(question)


def wordings(question: str) -> list[str]:
    """The texts whose vectors, added up, stand for a question about a person.

    A name outweighs the rest of a question's meaning, and people seldom say their own. So it counts for half.
    """
    nameless = _NAMED.sub(lambda m: f"{m[1]} I" if m[1] else "my", question, 1) if len(question) <= _READ else question
    return list(dict.fromkeys([question, nameless]))


def numbers(question: str) -> Iterator[str]:
    """The digits of each long number, such as a phone's, which a memory may have in other groups."""
    for written in _NUMBER.findall(question, 0, _READ):
        if len(digits := re.sub(r"\D", "", written)) >= _NUMBER_DIGITS:
            yield digits
