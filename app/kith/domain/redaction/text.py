"""Runs the finders over a text, surest first."""

import re
from dataclasses import dataclass

from kith.domain.redaction import checksums, spoken, tokens
from kith.domain.redaction.cued import cued_numbers
from kith.domain.redaction.cues import cues_in
from kith.domain.redaction.spans import fold, replace

_PREVIOUS = 300
"""Only the end of the previous turn asks for anything."""
_PASSES = 4
_DIGITS = re.compile(r"\d\D{0,4}\d\D{0,4}\d|\d[A-Za-z]+\d")
_SPLIT_WORDS = bytes(code if chr(code).isalnum() and code < 128 else 32 for code in range(256))
_NUMBER_WORDS = frozenset(word.encode() for word in spoken.WORDS)


@dataclass(frozen=True)
class Redacted:
    text: str
    count: int


def redact(text: str, previous: str = "") -> Redacted:
    """The text with markers in place of its sensitive numbers and keys, and how many were replaced.

    `previous` is the turn before, or other nearby words such as a title. It only supplies cues.
    """
    return redact_labelled("", text, previous)


def redact_labelled(label: str, text: str, previous: str = "") -> Redacted:
    """Redacts a text as if it were written directly after the label."""
    start = len(label)
    text = label + text
    count = 0
    # A marker changes its neighbours' context, so the result is read again until it is stable.
    for _ in range(_PASSES):
        text, found = _one_pass(text, start, previous)
        count += found
        if not found:
            break
    return Redacted(text[start:], count)


def _one_pass(text: str, start: int, previous: str) -> tuple[str, int]:
    count = 0
    if tokens.may_hold_keys(text):
        for find_keys in (tokens.private_keys, tokens.tokens):
            spans = list(find_keys(text, start))
            text, count = replace(text, spans), count + len(spans)
    view = fold(text)
    if not _may_hold_numbers(view):
        return text, count
    previous = fold(previous[-_PREVIOUS:])
    asked = frozenset(cue for cue, _ in cues_in(previous))
    for find in (checksums.ibans, checksums.cards, checksums.national_ids):
        if spans := list(find(view, start, asked)):
            text, view, count = replace(text, spans), replace(view, spans), count + len(spans)
    spans = list(cued_numbers(view, start, previous))
    return replace(text, spans), count + len(spans)


def _may_hold_numbers(view: str) -> bool:
    """A quick test that most sentences fail."""
    if _DIGITS.search(view):
        return True
    words = view.encode("ascii", "replace").translate(_SPLIT_WORDS).split()
    return not _NUMBER_WORDS.isdisjoint(words) and sum(word in _NUMBER_WORDS or word.isdigit() for word in words) > 1
