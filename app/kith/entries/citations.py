"""Where in a synced file some words stand."""

import json
import re
from itertools import pairwise

from kith.core.text.words import query_terms, terms
from kith.entries.models import Entry

FOLDER = "folder:"
"""How the source type of a synced file's entry starts."""
FILE, FIRST_PAGE = "file", "first_page"
"""In such an entry's metadata. One that has pages has a `PAGE_BREAK` before each but the first."""
PAGE_BREAK = "\f"

_PAGE = re.compile(PAGE_BREAK)
_HEADING = re.compile(
    r"^(?:(```|~~~)(?s:.*?)(?:^\1|\Z)|#{1,6}[ \t]+(?P<hashed>.+)|(?<![^\n]\n)(?P<underlined>\w.*)\n(?:==+|--+) *$)",
    re.MULTILINE,
)
_LONGEST = 100


def citation(entry: Entry, excerpt: str, question: str) -> str | None:
    """Such as `q3.pdf, page 4` or `handbook.md, Leave`. Of the parts that an excerpt spans, that with most terms."""
    held = json.loads(entry.metadata or "{}") if (entry.source_type or "").startswith(FOLDER) else None
    if not isinstance(held, dict) or not isinstance(file := held.get(FILE), str):
        return None
    text = entry.content or ""
    # The excerpt may start in the title or the summary.
    start = text.find(excerpt)
    start, end = (start, start + len(excerpt)) if start >= 0 else (0, min(len(excerpt), len(text)))
    if isinstance(first := held.get(FIRST_PAGE), int):
        breaks = [0, *(each.start() for each in _PAGE.finditer(text))]
        parts = [(at, f"page {number}") for number, at in enumerate(breaks, first)]
    else:
        headings = ((each.start(), each["hashed"] or each["underlined"]) for each in _HEADING.finditer(text))
        parts = [(0, entry.title), *((at, re.sub(r" #+$", "", name.strip())) for at, name in headings if name)]
    asked = set(query_terms(question))
    spanned = [
        (len(asked.intersection(terms(words))), len(words), name)
        for (at, name), (until, _) in pairwise([*parts, (len(text), "")])
        if (words := text[max(at, start) : min(until, end)])
    ]
    name = max(spanned)[2] if spanned else ""
    return f"{file}, {name[:_LONGEST]}" if name and not file.rpartition(".")[0].endswith(name) else file
