"""Turns a line into a question put to the caller, which is the form that the language model reads best."""

import re

from kith.ml.noticing.english import AUXILIARY, QUESTION_WORD, pattern

_THE_CALLER = r"\b(?:the|a|each) (?:caller|customer|client|patient|guest|user|person)"
_REWRITES = [
    (pattern(source), replacement)
    for source, replacement in [
        (rf"{_THE_CALLER}'s\b", "your"),
        (rf"\b(?:is {_THE_CALLER})\b", "are you"),
        (rf"\b(?:does {_THE_CALLER})\b", "do you"),
        (rf"{_THE_CALLER} is\b", "you are"),
        (rf"{_THE_CALLER} has\b", "you have"),
        (rf"{_THE_CALLER}\b(?: (\w+[^\Ws])s\b)?", r"you \1"),
        (r"\bthey're\b", "you are"),
        (r"\b(?:they|them)\b", "you"),
        (r"\btheir\b", "your"),
        (r"^(?:when|whenever|if) you (?:mention|bring up) (?:an? |any )?", "the "),
        (r"^(?:any |what |which |the )?(.+?) you (?:mention|describe|bring up|name|report)$", r"the \1"),
        (r"^(?:any )?((?!(?:wh\w+|does|has|was|is)\b)\w+s|(?<=any )\w+) (?=you )", r"what \1 "),
        (rf"^(?:whether|if)(?: or not)? (\w+) +((?!have\b|do\b){AUXILIARY})\b", r"\2 \1"),
        (r"^(?:whether|if)(?: or not)? (?=you\b)", "do "),
        (r"^(?:whether|if)(?: or not)? ", "is it true that "),
    ]
]
_IS_QUESTION = pattern(rf"(?:{QUESTION_WORD}|{AUXILIARY})\b")
_INDIRECT = pattern(rf"((?:{QUESTION_WORD})\b.*?) you +(?:(are|would|will|can|were) )?(.*)")
_PLURAL = pattern(r"(?:(?!of |about |you )\w+ ){0,3}\w+[^\Wsui]s(?:$| (?:of|about|you) )")
_HAS_VERB = re.compile(rf"\b{AUXILIARY}\b|'s\b")


def as_question(topic: str) -> str:
    """Gives "Which airline do you prefer?" for "which airline they prefer". Its grammar need only be close."""
    for source, replacement in _REWRITES:
        topic = source.sub(replacement, topic)
    if not _IS_QUESTION.match(topic):
        topic = f"what {'are' if _PLURAL.match(topic) else 'is'} {topic}"
    elif (indirect := _INDIRECT.match(topic)) and not _HAS_VERB.search(indirect[1]):
        topic = f"{indirect[1]} {indirect[2] or 'do'} you {indirect[3]}"
    return " ".join(f"{topic[0].upper()}{topic[1:]}".split()) + "?"
