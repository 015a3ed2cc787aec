"""What the words around a phrase say of it: its tense, and whether it is a name, a habit or a duration instead."""

import re

from kith.core.text.english import BASE_FORMS

PAST, UNMARKED, FUTURE = -1, 0, 1
_REACH = 100
"""Characters that are read on each side, which keeps the cost linear in the text."""

_PAST_FORMS = {*BASE_FORMS, "agreed", "saw", "left", "born", "woke", "hit", "cut", "quit", "hurt"}
_VERB = re.compile(
    r"\b(?:(?P<future>(?:is|are|i am|i'?m|we're|it's)(?: \w+ed)?|(?:be|been|gets?) \w+ed|ve got|will|ll|won't|shall|"
    r"(?<=')d|would|should|can|must|gonna|let's|see you|wants?|needs?|please|hoping)|(?:was|were|did|had)(?:n'?t)?|"
    rf"(?<!\ba )(?<!the )(?!united)\w{{2,}}[^e\W]ed|{'|'.join(_PAST_FORMS - {'children', 'men', 'women', 'goes'})})\b"
)
_CLAUSE_END, _SENTENCE_END = re.compile(r"[,;:(]\s|\b(?:and|but|so|because)\b"), re.compile(r"[.!?]\s|\n")
_DETERMINER = re.compile(
    r"\b(?:every|each|any|an?|one|that|other|following|previous|same|first|my|our|your|his|their|black|good|cyber|"
    r"a week on|\w+day through|version|build|half|twenty|thirty|hundred) \Z"
)
_HABIT = re.compile(r"\b(?:usually|always|often|normally|every|open)\b")
_EVENT = re.compile(r"^\W*$|\b(?:will|ll|is|are|s|i?m|re|due|back|again|see you|(?:start|leave|end|arrive|expire)s?)\b")
_FEAT = re.compile(r"\b(?:can|could|how|not|\w+n't|first|once|twice|times|there|done|learn|finish\w*|\w+est)\b")
_MODAL, _NOUN = re.compile(" may [a-z]| MAY [A-Z]"), re.compile(r"(?i)\b(?:on|in|since|last|next|early|late) \Z")
_NAME_BEFORE, _NAME_AFTER = re.compile(r"[a-z,] [A-Z][A-Za-z]+ \Z"), re.compile(r" (?!I\b)[A-Z]")
_OPENING = re.compile(r"(?:^|[.!?\n] ?|\b(?:In|[Oo]n|[Ss]ince|[Bb]y|[Uu]ntil|[Bb]efore|[Aa]fter) )\Z")


def lead(text: str, start: int) -> str:
    """The sentence up to `start`."""
    return _SENTENCE_END.split(text[max(start - _REACH, 0) : start])[-1]


def tense(before: str, after: str) -> int:
    """That of the clause's nearest verb, or else of an earlier clause's. The texts are in lower case."""
    if before.endswith("since "):
        return PAST
    if before.endswith((" for ", " to ")) and not re.search(r"\b(?:was|were|did|from|thanks?|sorry)\b", before):
        return FUTURE  # "I booked it for Friday."
    verbs = [*_VERB.finditer(_CLAUSE_END.split(before)[-1])][-1:]
    verbs = verbs or [*_VERB.finditer(_CLAUSE_END.split(_SENTENCE_END.split(after)[0].lstrip(","))[0])]
    verbs = verbs or [*_VERB.finditer(before)][-1:]
    return (FUTURE if verbs[0]["future"] else PAST) if verbs else UNMARKED


def is_generic(before: str, *, weekly: bool) -> bool:
    """Like "every Thursday", "my last day" and "I usually run on Sunday"."""
    return bool(_DETERMINER.search(before) or (weekly and _HABIT.search(_CLAUSE_END.split(before)[-1])))


def is_duration(before: str) -> bool:
    """Whether "in a week" says how long something takes, rather than when it is."""
    clause = _CLAUSE_END.split(before)[-1]
    return tense(clause, "") == PAST or bool(_FEAT.search(clause)) or not _EVENT.search(clause)


def is_verb(text: str, start: int, end: int) -> bool:
    """Like "this may break" and "these 2 may fail"."""
    return bool(_MODAL.match(text, end - 4)) and " of " not in text[start:end] and not _NOUN.search(lead(text, start))


def is_name(text: str, start: int, end: int) -> bool:
    """Whether it has capitals like "Ruby Tuesday", "Saturday Night Live" or "the film Yesterday"."""
    words, before = text[start:end], lead(text, start)
    if not re.fullmatch(r"(?!Last|Next|This)[A-Z]\w+(?: [A-Z][a-z]+)*", words):
        return False
    if words in ("Yesterday", "Today", "Tonight", "Tomorrow") and re.search(r"[a-z] \Z", before):
        return True
    return bool(_NAME_BEFORE.search(before) or (_NAME_AFTER.match(text, end) and not _OPENING.search(before)))
