"""The dates that a statement mentions."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from kith.search.periods.calendar import Period, Span
from kith.search.periods.parser import Phrase, phrases

_READ, _MOST = 20_000, 8
"""A memory is found by the first so many dates in its first so many characters."""
_CODE = re.compile(r"```.*?(?:```|\Z)|`[^`\n]*`", re.DOTALL)


@dataclass(frozen=True, slots=True)
class DateMention:
    """The words `text[start:end]`, and the time that they mean."""

    start: int
    end: int
    period: Period
    label: str
    """As precise as the words are: "2026-03-14", "week of 2026-03-09", "2026-03", "2025"."""
    relative: bool
    """Whether their meaning depends on when they were said."""


def mentions(text: str, said_at: datetime) -> list[DateMention]:
    """The text's dates in order, in the time zone of `said_at`. Words that can be read in two ways are left out."""
    prose = _CODE.sub(lambda code: "`" * len(code[0]), text) if "`" in text else text
    return [
        DateMention(phrase.start, phrase.end, span.period(), span.label, phrase.relative)
        for phrase, (span, *others) in phrases(prose, said_at, asked=False)
        if not others and not _doubtful(phrase, span, said_at)
    ]


def mentioned_periods(text: str, said_at: datetime) -> list[Period]:
    return list(dict.fromkeys(each.period for each in mentions(text[:_READ], said_at)))[:_MOST]


def _doubtful(phrase: Phrase, span: Span, now: datetime) -> bool:
    """On a Friday, "Friday" is any of three days. On 1 March, "I found a gig on March 10" is hardly last year's."""
    if phrase.cycle == "week":
        return span.label == now.date().isoformat()
    return phrase.cycle == "year" and (span.end - span.start).days < 28 and abs(span.start - now).days > 300


def annotated(text: str, mentions: Sequence[DateMention]) -> str:
    """The text with each relative date's label after its words: "I left yesterday [2026-03-14]."."""
    pieces, done = [], 0
    for mention in mentions:
        if mention.relative:
            pieces.append(f"{text[done : mention.end]} [{mention.label}]")
            done = mention.end
    return "".join([*pieces, text[done:]])
