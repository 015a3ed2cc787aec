"""The part of a memory that answers a question, in whole sentences."""

import re
from bisect import bisect_right
from collections.abc import Callable, Sequence

from kith.core.text.english import STOP_WORDS
from kith.core.text.words import query_terms, terms

LENGTH = 420
"""An excerpt has at most this many characters. A longer sentence is cut at a space."""

_SENTENCE = re.compile(
    rf"\S.{{0,{LENGTH - 2}}}?(?:(?<!\b[A-Z])(?<!\b[DMS][rst])(?<!\bMrs)(?<!\n\d)[.!?][\"')”]?(?=\s)|[。！？।؟۔]|$)"
    rf"|\S.{{0,{LENGTH - 2}}}(?=\s)|\S{{1,{LENGTH}}}",
    re.MULTILINE,
)
_SYMBOL = re.compile(r"[<>{}=;_`]")
_OPENING = 60


def excerpt(text: str, question: str, passages: Callable[[], Sequence[str]], ordinal: int) -> str:
    """The best run of the sentences around the passage that matched."""
    if len(text) <= LENGTH:
        return text.strip()
    # The memory may have been rewritten, shorter, since the indexes answered.
    passage = ["", *passages()[: ordinal + 1]][-1]
    body = max((passage.split("\n", 1)[-1], passage[:_OPENING]), key=lambda part: len(part) * (part in text))
    start = max(text.find(passage), 0) or max(text.find(body), 0)
    spans = [each.span() for each in _SENTENCE.finditer(text, max(start - LENGTH, 0), start + len(passage) + LENGTH)]
    spans = [(first, last) for first, last in spans if last > start and first < start + max(len(passage), 1)]
    found = _best_run(text, spans, question, LENGTH)
    asked, code = set(query_terms(question)), _is_code(found)
    # The words that lead up to code mostly say more. And a passage may have matched only by the title above it.
    if code or (asked and asked.isdisjoint(terms(found))):
        opening = [each.span() for each in _SENTENCE.finditer(text, 0, LENGTH + 1) if each.end() <= LENGTH]
        prose = _best_run(text, opening, question, LENGTH)
        needed = len(asked.intersection(terms(found))) / 2 if code else len(asked)
        if prose and len(asked.intersection(terms(prose))) >= needed:
            return prose
    return found


def shortened(words: str, question: str, length: int) -> str:
    """An excerpt's best run of about this length. It is longer if one sentence is."""
    if len(words) <= length:
        return words
    return _best_run(words, [each.span() for each in _SENTENCE.finditer(words)], question, length)


def _is_code(text: str) -> bool:
    return 40 * len(_SYMBOL.findall(text)) > len(text)


def _best_run(text: str, spans: Sequence[tuple[int, int]], question: str, length: int) -> str:
    """That with most of the question's terms, then the one that opens with most, then the one that says most."""
    asked = set(query_terms(question))
    said = [set(terms(text[first:last])) - STOP_WORDS for first, last in spans]
    ends = [last for _, last in spans]
    runs = [(place, max(bisect_right(ends, first + length), place + 1)) for place, (first, _) in enumerate(spans)]

    def worth(run: tuple[int, int]) -> tuple[bool, bool, int, int, int]:
        held = set().union(*said[run[0] : run[1]])
        telling = len(held) > 3  # A heading says little, however well it matches. A short statement may say all.
        answers = not held.isdisjoint(asked) and (telling or text[ends[run[1] - 1] - 1] == ".")
        return answers, telling, len(held & asked), len(said[run[0]] & asked), len(held) * bool(asked)

    best = max(runs, key=worth, default=None)
    return text[spans[best[0]][0] : ends[best[1] - 1]] if best else ""
