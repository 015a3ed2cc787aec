"""Turns a file's bytes into text."""

import codecs
from typing import NamedTuple

from kith.domain.errors import Invalid

_UNMARKED = ("utf-8", "windows-1252")
_MARKED = ("utf-16le", "utf-16be", "utf-32le", "utf-32be")
# The library takes an empty result for a failure.
_EMPTY = (b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


class Decoded(NamedTuple):
    text: str
    encoding: str


def decode(data: bytes, encoding: str | None = None) -> Decoded:
    """By the encoding given, or the byte order mark, or else as the first of `_UNMARKED` that the bytes are valid in.

    A statistical detector would take some valid UTF-8 for another encoding.
    """
    from bs4.dammit import UnicodeDammit

    if data in _EMPTY:
        return Decoded("", "utf-8")
    given = [encoding.lower()] if encoding else []
    read = UnicodeDammit(data, known_definite_encodings=given, user_encodings=_UNMARKED)
    used = read.original_encoding or "utf-8"
    if used not in (given or _UNMARKED + _MARKED) or read.contains_replacement_characters:
        raise Invalid(f"The file is not text in {encoding or 'UTF-8, UTF-16 or Windows-1252'}. Save it as UTF-8.")
    return Decoded(read.unicode_markup or "", used)
