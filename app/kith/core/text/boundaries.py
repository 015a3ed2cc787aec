"""Where a text is best cut."""

import re

# Best first: a paragraph, a sentence, a line, a clause, a word. Each matches up to the last one in its range.
_BOUNDARIES = tuple(
    re.compile(rf".*(?:{boundary})", re.DOTALL)
    for boundary in (r"\n\r?\n", r"[.!?]\s|[。！？]", r"\n", r"[,;:]\s|[，；、]", r"\s")
)


def last_boundary(text: str, earliest: int, latest: int) -> int:
    matches = (boundary.match(text, earliest, latest) for boundary in _BOUNDARIES)
    return next((match.end() for match in matches if match), latest)
