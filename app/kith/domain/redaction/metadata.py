"""Redaction of JSON values, where a key says what its value is."""

import re
from typing import Any

from kith.domain.redaction.cues import HARMLESS, LINK, cues_in
from kith.domain.redaction.spans import fold
from kith.domain.redaction.text import redact, redact_labelled

_WORD = re.compile(r"2(?i:fa)|[A-Z]+(?![a-z])|[A-Z]?[^\W\d_A-Z]+")
_VAGUE = frozenset({"number", "num", "no", "value", "values", "code", "text", "answer", "old", "new", "current"})
"""Keys that take their meaning from the key above, or from a neighbour in `_NAMING`."""
_NAMING = ("name", "key", "label", "field", "type", "question")
_KEY = 80
_LARGEST = 10**34


def redact_json(value: Any) -> tuple[Any, int]:
    """A copy with sensitive values and keys replaced, and how many were. A redacted number becomes a string."""
    walk = _Walk()
    return walk.value(value, ""), walk.count


class _Walk:
    def __init__(self) -> None:
        self.count = 0

    def value(self, value: Any, label: str) -> Any:
        if isinstance(value, dict):
            return self.members(value, label)
        if isinstance(value, list):
            return [self.value(item, label) for item in value]
        if isinstance(value, str):
            text = value
        elif isinstance(value, int | float) and 100 <= value < _LARGEST and value == int(value):
            text = str(int(value))
        else:
            return value
        redacted = redact_labelled(f"{label}: " if label else "", text)
        self.count += redacted.count
        return redacted.text if redacted.count else value

    def members(self, members: dict[str, Any], above: str) -> dict[str, Any]:
        names = (_words(name) for key in _NAMING if isinstance(name := members.get(key), str))
        above = " ".join([above, *names]).strip()[-_KEY:]
        copy = {}
        for place, (key, value) in enumerate(members.items(), 1):
            redacted = redact(key)
            self.count += redacted.count
            key = redacted.text
            while redacted.count and (key in copy or key in members):  # Two cards as keys must not become one.
                key = f"{key} ({place})"
            words = _words(key)
            copy[key] = self.value(value, _label(f"{above} {words}" if words in _VAGUE else words))
        return copy


def _label(words: str) -> str:
    """The part of a key that says what its value is: `pin attempts` holds no PIN, and `card order id` no card."""
    cues = cues_in(words)
    if not cues:
        return words
    cue, found = cues[-1]
    if cue in HARMLESS:
        return words[found.start() :]
    return words if LINK.fullmatch(words, found.end()) else words[found.end() :]


def _words(key: str) -> str:
    """`cardNumber`, `card_number` and `CARD-NUMBER-2` all give `card number`."""
    return fold(" ".join(_WORD.findall(key[-_KEY:])))
