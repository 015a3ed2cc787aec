"""Cuts memories into passages, each short enough for the default model to read whole. Another may read one in parts."""

import re
from collections.abc import Sequence

from kith.core.text.boundaries import last_boundary

OVERLAP = 80
"""Characters that neighbouring passages share, so that a phrase is whole in one. Less where passages are short."""

# The default model reads 254 word pieces. They are estimated from above, without its vocabulary: three letters of a
# word make one, and so does any other character, including each letter of a run too long to be a word. A Hangul
# syllable makes three, so windows are counted in threes.
_PIECE = r"\s*+(?:[A-Za-z][a-z]{1,2}+(?![a-z]{12})|[A-Z]{2}|[^\s가-힣])"
_THREE_PIECES = rf"(?:\s*+[가-힣]|(?:{_PIECE}){{1,3}}+)"
_WHOLE, _HEADING, _UNDER_HEADING = (re.compile(rf"{_THREE_PIECES}{{0,{count}}}+\s*+") for count in (72, 10, 62))


def split(text: str) -> list[tuple[int, int]]:
    """Overlapping (start, end) spans that cover the text, in order. A short text is one span."""
    return _spans(text, _WHOLE)


def pieces(text: str) -> list[str]:
    """The texts of those spans."""
    return [text[start:end] for start, end in split(text)]


def entry_passages(title: str, summary: str | None, content: str | None, tags: Sequence[str]) -> list[str]:
    """The texts to embed and index for an entry: at least one, and always the same for the same arguments."""
    own_title = "" if _opens(content or "", title) else title
    text = "\n".join(part for part in (own_title, summary, content, ", ".join(tags)) if part)
    if not own_title or _reach(_WHOLE, text) == len(text):
        return pieces(text)
    # The middle of a document rarely says what the document is about, so each later passage repeats the title.
    heading = own_title[: _reach(_HEADING, own_title)]
    return [f"{heading}\n{text[start:end]}" if start else text[:end] for start, end in _spans(text, _UNDER_HEADING)]


def _opens(content: str, title: str) -> bool:
    """Whether the content starts with the title's words, as it does when the title is the default one."""
    words = title.split()
    opening = content.split(maxsplit=len(words))[: len(words)]
    return opening == words or (len(words) == 1 and len(title) > 40 and content.lstrip().startswith(title))


def _spans(text: str, window: re.Pattern[str]) -> list[tuple[int, int]]:
    spans = []
    start = 0
    while (limit := _reach(window, text, start)) < len(text):
        room = limit - start
        end = last_boundary(text, limit - room // 3, limit)
        spans.append((start, end))
        overlap = min(OVERLAP, room // 5)
        start = last_boundary(text, end - overlap - overlap // 2, end - overlap)
    return [*spans, (start, len(text))]


def _reach(window: re.Pattern[str], text: str, start: int = 0) -> int:
    match = window.match(text, start)
    return match.end() if match else start
