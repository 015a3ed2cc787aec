"""Finds the lines that match a user's regular expression, in time that is linear in the text."""

import re
from collections.abc import Iterator
from typing import Any

import re2

from kith.domain.errors import Invalid, LimitExceeded
from kith.domain.pages import PageMatch

PROGRAM_SIZE = 20_000
"""RE2's worst case is the text's length times this."""

# These would tell a line from a page: "any byte", and a flag group that may turn `m` off.
_NEEDS_SINGLE_LINES = re.compile(r"\\C|\(\?[a-zA-Z]*-[a-zA-Z]*m")
_ESCAPE = re.compile(r"\\Q.*?(?:\\E|\Z)|\\.", re.DOTALL)
_LINE_ENDS = {r"\A": "^", r"\z": "$"}


class LinePattern:
    """Lines end at LF or CRLF. Pages are searched whole where that finds the same lines, which is far quicker."""

    def __init__(self, pattern: str, longest_line: int) -> None:
        self._longest_line = longest_line
        self._in_line = _compiled(pattern)
        multiline = "(?m)" + _ESCAPE.sub(lambda escape: _LINE_ENDS.get(escape[0], escape[0]), pattern)
        self._in_page = None if _NEEDS_SINGLE_LINES.search(pattern) else _compiled(multiline)

    def matches(self, key: str, content: str) -> Iterator[PageMatch]:
        text = content.encode()
        if b"\r" in text:
            text = text.replace(b"\r\n", b"\n")
        for number, line, offset in self._line_by_line(text) if self._in_page is None else self._at_once(text):
            yield self._shown(key, number, line, offset)

    def _line_by_line(self, text: bytes) -> Iterator[tuple[int, bytes, int]]:
        for number, line in enumerate(text.removesuffix(b"\n").split(b"\n") if text else (), 1):
            if match := self._in_line.search(line):
                yield number, line, match.start()

    def _at_once(self, text: bytes) -> Iterator[tuple[int, bytes, int]]:
        position, number = 0, 1
        while self._in_page and position < len(text) and (match := self._in_page.search(text, position)):
            start = text.rfind(b"\n", 0, match.start()) + 1
            if start == len(text):
                return
            end = text.find(b"\n", start)
            end = len(text) if end < 0 else end
            number += text.count(b"\n", position, start)
            yield number, text[start:end], match.start() - start
            position, number = end + 1, number + 1

    def _shown(self, key: str, number: int, line: bytes, offset: int) -> PageMatch:
        whole, most = line.decode(), self._longest_line
        before = len(line[:offset].decode(errors="ignore"))
        start = max(0, min(before - most // 4, len(whole) - most))
        return PageMatch(key, number, whole[start : start + most], len(whole) > most)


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
