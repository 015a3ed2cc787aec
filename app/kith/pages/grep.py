"""Finds the lines that match a user's regular expression, in time that is linear in the text."""

import re
from collections.abc import Iterator
from typing import Any

import re2

from kith.core.errors import Invalid, LimitExceeded
from kith.pages.models import PageMatch

PROGRAM_SIZE = 20_000
"""RE2's worst case is the text's length times this."""

_SYNTAX = re.compile(
    r"""\\Q.*?(?:\\E|\Z) | \\.
      | \[\^?+\]?+(?:\[:\^?[a-z]+:\]|\\.|[^\]])*+\]
      | (?P<flags>\(\?[imsU]*-[imsU]+[:)])""",
    re.DOTALL | re.VERBOSE,
)
"""Quotations, escapes, classes, and groups that turn flags off."""
_LINE_ENDS = {r"\A": "^", r"\z": "$"}


class LinePattern:
    """Lines end at LF or CRLF. Pages are searched whole, since a call for each line would take many times as long."""

    def __init__(self, pattern: str, longest_line: int) -> None:
        self._longest_line = longest_line
        _compiled(pattern)  # So that an error quotes the pattern as it was typed.
        self._in_page = _compiled("(?m)" + _SYNTAX.sub(_for_whole_pages, pattern))

    def matches(self, key: str, content: str) -> Iterator[PageMatch]:
        text = content.encode()
        if b"\r" in text:
            text = text.replace(b"\r\n", b"\n")
        position, number = 0, 1
        while position < len(text) and (match := self._in_page.search(text, position)):
            start = text.rfind(b"\n", 0, match.start()) + 1
            if start == len(text):
                return
            end = text.find(b"\n", start)
            end = len(text) if end < 0 else end
            number += text.count(b"\n", position, start)
            yield self._shown(key, number, text[start:end], match.start() - start)
            position, number = end + 1, number + 1

    def _shown(self, key: str, number: int, line: bytes, offset: int) -> PageMatch:
        whole, most = line.decode(), self._longest_line
        before = len(line[:offset].decode(errors="ignore"))
        start = max(0, min(before - most // 4, len(whole) - most))
        return PageMatch(key, number, whole[start : start + most], len(whole) > most)


def _for_whole_pages(piece: re.Match[str]) -> str:
    """What means in a page what this means in one line, where `^` and `$` are its ends whatever the flags."""
    if piece[0] == r"\C":  # It alone matches a line break, and may match half of a character.
        raise Invalid(r"Invalid pattern: \C matches a byte. Use . for any character.", field="pattern")
    return f"{piece[0]}(?m)" if piece["flags"] else _LINE_ENDS.get(piece[0], piece[0])


def _compiled(pattern: str) -> Any:
    options = re2.Options()
    options.log_errors = False
    options.never_nl = True
    options.never_capture = True
    try:
        compiled = re2.compile(pattern.encode(), options)
    except re2.error as error:
        reason = error.args[0].decode(errors="replace")
        raise Invalid(f"Invalid pattern: {reason}", field="pattern") from None
    # The module's cache would keep callers' patterns, and up to 8 MB for each.
    re2.purge()
    if compiled.programsize > PROGRAM_SIZE:
        message = "Invalid pattern: it is too large. Use smaller repetition counts."
        raise LimitExceeded(message, bound="pattern_size", limit=PROGRAM_SIZE, field="pattern")
    return compiled
