"""Redaction of JSON values, where a key says what its value is."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from kith.core.redaction import credentials
from kith.core.redaction.cues import BANKING, HARMLESS, LINK, cues_in
from kith.core.redaction.spans import fold
from kith.core.redaction.text import Redacted, redact

_WORD = re.compile(r"2(?i:fa)|[A-Z]+(?![a-z])|[A-Z]?[^\W\d_A-Z]+")
_VAGUE = frozenset({"number", "num", "no", "value", "values", "code", "text", "answer", "old", "new", "current"})
"""Keys that take their meaning from the key above, or from a neighbour in `_NAMING`."""
_NAMING = ("name", "key", "label", "field", "type", "question")
_PLAIN_KEY = re.compile(r"[A-Za-z_]{1,19}")
_KEY = 80
_LONGEST_PATH = 500
_LARGEST = 10**34


def redact_json(value: Any) -> tuple[Any, int]:
    """A copy with sensitive values and keys replaced, and how many were. A redacted number becomes a string."""
    walk = _Walk()
    return walk.value(value, ""), walk.count


def redact_members(
    data: Mapping[str, Any], spared: Callable[[str], object], renamed: Mapping[str, str | None]
) -> tuple[dict[str, Any], int]:
    """The same for an object, but for the values whose paths of keys are `spared`. A top key may be `renamed`."""
    walk = _Walk(spared, renamed)
    return walk.members(data, "", ""), walk.count


class _Walk:
    def __init__(self, spared: Callable[[str], object] = bool, renamed: Mapping[str, str | None] = {}) -> None:
        self.count = 0
        self.spared = spared
        self.renamed = renamed

    def value(self, value: Any, label: str, path: str | None = None) -> Any:
        """Without a `path`, nothing is spared."""
        if isinstance(value, dict):
            return self.members(value, label, path if path and len(path) <= _LONGEST_PATH else None)
        if isinstance(value, list):
            return [self.value(item, label, path) for item in value]
        if path and self.spared(path):
            return value
        if isinstance(value, str):
            text = value
        elif isinstance(value, int | float) and 100 <= value < _LARGEST and value == int(value):
            text = str(int(value))
        else:
            return value
        if marker := credentials.named(label, text):
            self.count += 1
            return marker.value
        redacted = redact(text, label=f"{label}: " if label else "")
        self.count += redacted.count
        return redacted.text if redacted.count else value

    def members(self, members: Mapping[str, Any], above: str, path: str | None) -> dict[str, Any]:
        names = (_words(name) for key in _NAMING if isinstance(name := members.get(key), str))
        above = " ".join([above, *names]).strip()[-_KEY:]
        bank = "bank " if BANKING.search(" ".join([above, *map(_words, members)])) else ""
        copy = {}
        for place, (key, value) in enumerate(members.items(), 1):
            known_as = self.renamed.get(key, key) if path == "" else path and f"{path} {key}"
            redacted = Redacted(key, 0) if _PLAIN_KEY.fullmatch(key) else redact(key)
            self.count += redacted.count
            key = redacted.text
            while redacted.count and (key in copy or key in members):  # Two cards as keys must not become one.
                key = f"{key} ({place})"
            words = _words(key)
            label = _label(f"{above} {words}" if words in _VAGUE else words)
            copy[key] = self.value(value, bank + label if label.startswith("ac") else label, known_as)
        return copy


@lru_cache(maxsize=1024)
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
