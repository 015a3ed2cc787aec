"""The index of personal data (PII) in stored text, by which an erasure finds a person without reading everything.

A node's `pii_terms` are short hashes: one for each email address and each long run of digits in its texts, and one for
each word of the texts that search does not index. They find candidates. `blanking` decides what a text really holds.
"""

import html
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from typing import Any
from urllib.parse import unquote
from zlib import crc32

import re2

from kith.core.fields import Form
from kith.core.pii import stored_texts
from kith.core.redaction import spoken
from kith.core.text.folding import words

DIGITS = 6
_LONG_DIGITS = 8
"""A number is indexed by its last digits, which no prefix changes: this many, and in a short run `DIGITS` too."""
FILLER = "\0"
AT = r"(?:@|\s?[\[({]at[\])}]\s?| at )"
DOT = r"(?:\.|\s?[\[({]dot[\])}]\s?| dot )"

_ASCII_FORMS = str.maketrans(
    {chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}
    | dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("\u00a0\u2007\u2009\u202f\u3000", " ")
    | dict.fromkeys("\u00ad\u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u2060\ufeff", FILLER)
)
_OTHER_DIGIT = re.compile(r"(?![0-9])\d")
_ESCAPE = re.compile(
    r"%(?:[2-7][0-9a-f]|0[9ad])|_(?:40|2[be]|2[089](?=\d{3}|_2))|&#?\w{2,7};|\\(?:[nrt._@+-]|u00[2-7][0-9a-f])",
    re.IGNORECASE,
)
"""As in a URL, a LangGraph item's key, HTML, JSON or markdown."""
_CODE = re.compile(r"(?<![a-z0-9])(?=[a-z]{0,12}\d{3})(?=\d{0,12}[a-z])[a-z0-9]{8,16}(?![a-z0-9])", re.IGNORECASE)
_NUMBER_WORD = f"(?:{'|'.join(sorted(spoken.WORDS))})"
# RE2 is many times quicker at saying that a text has none.
_SPELLED = re2.compile(rf"(?i)\b{_NUMBER_WORD}(?:[ ,.-]+{_NUMBER_WORD}){{2,}}\b")
_SPELLED_GROUP = re.compile(r"(?:(?:double|triple|treble) |[a-z]+ty[ -](?!\w+ty))?[a-z]+(?: hundred| thousand)?")
_NO_IDENTIFIER = re.compile(
    r"(?<![0-9a-z])(?:(?:19|20)\d\d-\d\d-\d\d(?![- ]?\d{3})(?:[t ][\d:.]{5,})?"
    r"|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|(?=\d{0,23}[a-f])[0-9a-f]{24,})",
    re.IGNORECASE,
)
"""Dates, UUIDs and hashes, which many texts hold. A node without terms costs the index nothing."""
_RUN = re.compile(rf"[0-9](?:[^0-9:]{{0,4}}[0-9]){{{DIGITS - 1},}}")
_GROUP = re.compile(r"[0-9]+")
_HOST = re.compile(rf"{AT}([\w-]{{1,63}}){DOT}\w", re.IGNORECASE)
_MAILBOX_END = re.compile(r"(?:[\w.-]{0,40}?\+)?([a-z0-9]*)")
"""It reads backwards from the `@`, past any `+tag`."""


def fold(text: str) -> str:
    """The text with plain digits and punctuation and no escapes, each character in its place."""
    if not text.isascii():
        text = _OTHER_DIGIT.sub(lambda digit: str(unicodedata.decimal(digit[0])), text.translate(_ASCII_FORMS))
    return _ESCAPE.sub(lambda escape: _unescaped(escape[0]).ljust(len(escape[0]), FILLER), text)


def _unescaped(escape: str) -> str:
    if escape[0] == "&":
        return html.unescape(escape).translate(_ASCII_FORMS)
    if len(escape) == 2:
        return " " if escape[1].isalpha() else escape[1]
    return chr(int(escape[-2:], 16))


def in_figures(folded: str) -> str:
    """The same, with a spoken number's words as their digits, padded with `FILLER`."""

    def figures(group: re.Match[str]) -> str:
        return spoken.digits_of(group[0]).ljust(len(group[0]), FILLER)

    return str(_SPELLED.sub(lambda stretch: _SPELLED_GROUP.sub(figures, stretch[0].lower()), folded.replace("_", " ")))


def identifier_terms(org: str, text: str) -> set[str]:
    return _hashed(org, _identifiers(text))


def number_term(org: str, digits: str) -> set[str]:
    """What to ask for a number. One of seven digits has a country code before it as often as not."""
    return _hashed(org, [digits[-_LONG_DIGITS:] if len(digits) >= _LONG_DIGITS else digits[-DIGITS:]])


def word_terms(org: str, text: str) -> set[str]:
    return _hashed(org, {word for word in words(text.replace("'s", "").replace("’s", "")) if word.isalpha()})


def namespace_terms(org: str, labels: Iterable[str]) -> set[str]:
    return _hashed(org, (f"/{label}" for label in labels))


def terms(org: str, kind: str, values: Mapping[str, Any]) -> str | None:
    found = set()
    for form, text in stored_texts.strings(kind, values):
        found |= identifier_terms(org, text)
        # One word alone is an id more often than a name.
        if form in (Form.PROSE, Form.JSON) and (" " in text or not text.isascii()):
            found |= word_terms(org, text)
        elif form is Form.PATH:
            found |= namespace_terms(org, map(unquote, text.split("/")[1:]))
    return " ".join(sorted(found)) or None


def indexed(org: str, kind: str, values: dict[str, Any]) -> dict[str, Any]:
    """A node's properties, as they are stored."""
    return values | {"pii_terms": terms(org, kind, values)}


def _identifiers(text: str) -> Iterator[str]:
    folded = fold(text)
    plain = folded.replace(FILLER, "")
    for host in _HOST.finditer(plain):
        mailbox = _MAILBOX_END.match(plain[max(host.start() - 48, 0) : host.start()][::-1].lower())
        yield f"{mailbox[1] if mailbox else ''}@{host[1].lower()}"
    figures = in_figures(folded).replace(FILLER, "")
    if _RUN.search(figures):
        for run in _RUN.findall(_NO_IDENTIFIER.sub(":", figures)):
            digits, groups = "", _GROUP.findall(run)
            sizes = (_LONG_DIGITS, DIGITS) if sum(map(len, groups)) < 2 * _LONG_DIGITS else (_LONG_DIGITS,)
            for group in groups:
                digits = (digits + group)[-_LONG_DIGITS:]
                yield from (digits[-size:] for size in sizes if len(digits) >= size)
    yield from (code.lower() for code in _CODE.findall(plain) if sum(map(str.isdigit, code)) < DIGITS)


def _hashed(org: str, keys: Iterable[str]) -> set[str]:
    seed = crc32(org.encode())
    return {f"{crc32(key.encode(errors='replace'), seed):x}" for key in keys}
