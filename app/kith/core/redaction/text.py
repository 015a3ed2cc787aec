"""Runs the finders over a text, surest first."""

import re
from dataclasses import dataclass
from functools import partial

from kith.core.redaction import checksums, credentials, spoken, tokens
from kith.core.redaction.cued import CueReader
from kith.core.redaction.cues import HARMLESS, CueKind, cues_in
from kith.core.redaction.spans import fold, replace

_PREVIOUS = 300
"""Only the end of the previous turn asks for anything."""
_THANKS_THEN_QUESTION = re.compile(r"(?:thanks|thank you) for [^.!?]*[.!] (?P<question>[^.!?]*\?)\s*")
_PASSES = 4
_DIGITS = b"0123456789"
_NUMBER = re.compile(r"\d(?:[^a-z:]{0,4}\d[^a-z:]{0,4}\d|[a-z]*\d[a-z]|[a-z]+\d|(?<=[a-z]\d)\d)")
_SPLIT_WORDS = bytes(code if chr(code).isalnum() and code < 128 else 32 for code in range(256))
_NUMBER_WORDS = frozenset(word.encode() for word in spoken.WORDS)


@dataclass(frozen=True)
class Redacted:
    text: str
    count: int


def redact(text: str, previous: str = "", *, label: str = "") -> Redacted:
    """The text with markers in place of its sensitive numbers and keys, and how many were replaced.

    `previous` is the turn before, or other nearby words such as a title. It only supplies cues, as does a `label`,
    which the text is taken to follow directly.
    """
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
    count, previous = 0, fold(previous[-_PREVIOUS:])
    placed = (credentials.in_syntax, credentials.in_columns, credentials.in_settings)
    for find_keys in (tokens.private_keys, tokens.tokens, *placed, partial(credentials.in_answer, previous=previous)):
        if spans := list(find_keys(text, start)):
            text, count = replace(text, spans), count + len(spans)
    view = fold(text)
    plain = view.encode("ascii", "replace")
    digits = len(plain) - len(plain.translate(None, _DIGITS))
    words = sum(map(_NUMBER_WORDS.__contains__, plain.translate(_SPLIT_WORDS).split()))
    # Most sentences end here.
    if digits + words < 2 or not (words or _NUMBER.search(view)):
        return text, count
    asked = _asked(previous)
    for find in (checksums.ibans, checksums.cards, checksums.national_ids) if digits >= 7 else ():
        if spans := list(find(view, start, asked.keys())):
            text, view, count = replace(text, spans), replace(view, spans), count + len(spans)
    spans = list(CueReader(view, previous, asked).spans(start))
    return replace(text, spans), count + len(spans)


def _asked(previous: str) -> dict[CueKind, str]:
    """The previous turn's cues. `Thanks for the PIN. And your zip?` asks only for a postcode."""
    if moved_on := _THANKS_THEN_QUESTION.fullmatch(previous):
        last = {cue: found[0] for cue, found in cues_in(moved_on["question"])}
        if last and last.keys() <= HARMLESS:
            return last
    return {cue: found[0] for cue, found in cues_in(previous)}
