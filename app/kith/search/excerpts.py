"""The part of a memory that answers a question, in whole sentences."""

import re
from bisect import bisect_right
from collections.abc import Callable, Sequence

from kith.core.text.words import query_terms, terms

LENGTH = 420
"""An excerpt has at most this many characters. A longer sentence is cut at a space."""

_SENTENCE = re.compile(
    rf"\S.{{0,{LENGTH - 2}}}?(?:[.!?][\"')”]?(?=\s)|[。！？]|$)|\S.{{0,{LENGTH - 2}}}(?=\s)|\S{{1,{LENGTH}}}",
    re.MULTILINE,
)
_OPENING = 60


def excerpt(text: str, question: str, passages: Callable[[], Sequence[str]], ordinal: int) -> str:
    """Of the sentences around the passage that matched, the run with most of the question's terms."""
    if len(text) <= LENGTH:
        return text.strip()
    # The memory may have been rewritten, shorter, since the indexes answered.
    passage = ["", *passages()[: ordinal + 1]][-1]
    body = max((passage.split("\n", 1)[-1], passage[:_OPENING]), key=lambda part: len(part) * (part in text))
    start = max(text.find(passage), 0) or max(text.find(body), 0)
    offset = max(start - LENGTH, 0)
    spans = [each.span() for each in _SENTENCE.finditer(text, offset, start + len(passage) + LENGTH)]
    spans = [(first, last) for first, last in spans if last > start and first < start + max(len(passage), 1)]
    asked = set(query_terms(question))
    held = [asked.intersection(terms(text[first:last])) for first, last in spans]
    ends = [last for _, last in spans]
    runs = [(place, bisect_right(ends, first + LENGTH)) for place, (first, _) in enumerate(spans)]
    best = max(runs, key=lambda run: (len(set().union(*held[run[0] : run[1]])), len(held[run[0]])), default=None)
    return text[spans[best[0]][0] : ends[max(best[1] - 1, best[0])]] if best else ""
