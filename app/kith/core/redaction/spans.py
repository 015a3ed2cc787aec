"""What every finder shares: the markers, and a plain view of the text with the same offsets."""

import unicodedata
from collections.abc import Iterable
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple


class Marker(StrEnum):
    CARD = "[card]"
    IBAN = "[iban]"
    ACCOUNT = "[account]"
    ROUTING = "[routing]"
    NATIONAL_ID = "[national-id]"
    PIN = "[pin]"
    SECURITY_CODE = "[security-code]"
    ONE_TIME_CODE = "[one-time-code]"
    PASSWORD = "[password]"
    PRIVATE_KEY = "[private-key]"
    TOKEN = "[token]"


class Span(NamedTuple):
    start: int
    end: int
    marker: Marker


def replace(text: str, spans: Iterable[Span]) -> str:
    """The text with a marker in place of each span. The spans are in order and do not overlap."""
    parts: list[str] = []
    done = 0
    for start, end, marker in spans:
        parts += text[done:start], marker
        done = end
    return "".join([*parts, text[done:]])


def fold(text: str) -> str:
    """Lower case, without accents, with ASCII digits, dashes and spaces: one character for each of the text's."""
    if text.isascii():
        return text.lower()
    return text.translate({ord(character): _plain(character) for character in set(text)})


@lru_cache(maxsize=8192)
def _plain(character: str) -> str:
    category = unicodedata.category(character)
    if category == "Nd":
        return str(int(character))
    if category == "Pd" or character == "−":
        return "-"
    if category in ("Zs", "Cf"):
        return " "
    if character == "’":
        return "'"
    base, *marks = list(unicodedata.normalize("NFKD", character))
    if category != "No" and base.isascii() and all(map(unicodedata.combining, marks)):
        return base.lower()
    return character.lower()[0]
