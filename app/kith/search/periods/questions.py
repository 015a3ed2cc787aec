"""The periods that a question is about."""

import re
from contextlib import suppress
from datetime import datetime, timedelta

from kith.search.periods.calendar import EARLIEST, LATEST, Period, Span, whole
from kith.search.periods.context import PAST, lead
from kith.search.periods.parser import Phrase, phrases

YEARS_BACK = 10
"""A date without a year may mean any of this many."""
MOST_DATES = 3
"""Later ones are not read: each period is a clause for the full-text index."""

_BOUND = re.compile(r"\b(since|after|from|between|before|prior to|earlier than|more than|until|till|up to) (?:the )?\Z")
_TO = re.compile(r" ?(?:to|through|until|till|-|–) ?| (?:and|but) (before) ")


def periods(question: str, now: datetime) -> list[Period]:
    """What the question's dates may mean, in the time zone of `now`. "In May" and "03/05/2024" may mean several."""
    text = " ".join(question.split())
    found, meant = phrases(text, now, asked=True)[:MOST_DATES], []
    while found:
        phrase, readings = found.pop(0)
        bound = word[1] if (word := _BOUND.search(lead(text, phrase.start).lower())) else ""
        if bound == "before" and text.startswith("the end", phrase.start):
            bound = "until"
        gap = text[phrase.end : found[0][0].start].lower() if found else ""
        with suppress(ValueError, OverflowError):
            if (to := _TO.fullmatch(gap)) or (bound, gap) == ("between", " and "):
                meant += _range(phrase, found.pop(0)[0], now, after=bound == "after", before=bool(to and to[1]))
            else:
                meant += [period for span in readings for period in _single(phrase, span, bound, now)]
    return [each for each in dict.fromkeys(meant) if each.start < each.end]


def _single(phrase: Phrase, span: Span, bound: str, now: datetime) -> list[Period]:
    period = span.period()
    end = period.start if period.end - period.start == timedelta(hours=1) else period.end  # "3pm" is a point.
    if bound == "since":
        return [Period(period.start, LATEST if span.start > now else whole("day", now).period().end, strict=True)]
    if bound == "after":
        return [Period(end, LATEST, strict=True)]
    if bound not in ("", "from", "between"):
        return [Period(EARLIEST, end if bound in ("until", "till", "up to") else period.start, strict=True)]
    if phrase.cycle == "year":
        return [_period(each, now) for each in phrase.occurrences(max(now, span.start), range(0, -YEARS_BACK, -1))]
    if phrase.relative and span.start <= now < span.end and phrase.tense != PAST and " to " not in span.label:
        return []  # "What should I cook today?" does not ask for today's memories.
    return [_period(span, now)]


def _range(first: Phrase, second: Phrase, now: datetime, *, after: bool, before: bool) -> list[Period]:
    """The first date is the last such before the second, so "between March and June 2023" is all in 2023."""
    lasts = (
        second.occurrences(now, range(0, -YEARS_BACK, -1))
        if first.cycle == second.cycle == "year"
        else [second.at(now)]
    )
    spans = [(first.at(last.start, PAST) if first.cycle else first.at(now), last) for last in lasts]
    return [
        _period(Span(start.end if after else start.start, last.start if before else last.end, ""), now)
        for start, last in spans
    ]


def _period(span: Span, now: datetime) -> Period:
    """What was said today is no nearer to answering a question about tomorrow."""
    return span.period(strict=span.start > now)
