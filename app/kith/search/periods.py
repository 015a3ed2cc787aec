"""Finds the time that an English question is about: "on 3 June", "in May 2023", "last week". Days are UTC days."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from kith.core.text.english import MONTHS, WEEKDAYS

YEARS_BACK = 10
"""A date without a year may mean any of this many."""

_MONTH_NUMBERS = {name[:length]: number for number, name in enumerate(MONTHS, 1) for length in (3, 4, None)}
_COUNTS = {"a": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7}
_DAYS_IN = {"day": 1, "week": 7, "month": 30, "year": 365}

_YEAR = r"((?:19|20)\d\d)"
_DAY = r"(\d\d?)(?:st|nd|rd|th)?\b"
_UNIT = "(day|week|month|year)"
_YEAR_FIRST = re.compile(rf"(?<![\w-]){_YEAR}[-/](\d\d?)(?:[-/](\d\d?))?(?![\d-])")
_YEAR_LAST = re.compile(rf"(?<![\w.-])(\d\d?)[-/.](\d\d?)[-/.]{_YEAR}\b")
_NAMED_MONTH = re.compile(
    rf"\b(?:(in|during|of|last|this|early|late|mid|the) )?(?:{_DAY} (?:of )?)?({'|'.join(_MONTH_NUMBERS)})\b\.?"
    rf"(?: {_DAY})?(?:(?:, ?| of | ){_YEAR}\b)?"
)
_YEAR_ALONE = re.compile(rf"\b(?:in|during|of) {_YEAR}(?![\w-])")
_AGO = re.compile(rf"\b(\d\d?|{'|'.join(_COUNTS)}) {_UNIT}s? ago\b")
_PAST = re.compile(rf"\b(?:the last|past|last(?= \d)) (?:(\d\d?) )?{_UNIT}s?\b(?! of)")
_RECENT = re.compile(rf"\b(?:(today|yesterday)|(this|last|on) (week|month|year|{'|'.join(WEEKDAYS)}))\b(?! of)")
_CUES = frozenset([*_MONTH_NUMBERS, *WEEKDAYS, "today", "yesterday", "ago", "past", "last", *_DAYS_IN])
_LETTERS = re.compile("[a-z]+")
_ONLY_MONTHS = frozenset(MONTHS) - {"march", "april", "may", "june", "august"}
"""Alone, the others are as likely a verb or a person."""
_PAST_TENSE = re.compile(r"\b(?:did|was|were|has|have|had|\w{3,}ed)\b")


@dataclass(frozen=True, slots=True)
class Period:
    """From `start`, up to but not including `end`."""

    start: datetime
    end: datetime


def periods(question: str, now: datetime) -> list[Period]:
    """What the question's date may mean, or nothing if it has none. "In May" and "03/05/2024" may mean several."""
    text = " ".join(question.lower().split())
    if "19" not in text and "20" not in text and _CUES.isdisjoint(_LETTERS.findall(text)):
        return []  # Most questions end here, at a tenth of the cost.
    today = now.astimezone(UTC).replace(hour=0, minute=0, second=0, microsecond=0)
    return _dated(text, today) or _relative(text, today)


def _dated(text: str, today: datetime) -> list[Period]:
    if match := _YEAR_FIRST.search(text):
        return _calendar(*(int(part) for part in match.groups() if part))
    if match := _YEAR_LAST.search(text):
        first, second, year = map(int, match.groups())
        return list(dict.fromkeys(_calendar(year, first, second) + _calendar(year, second, first)))
    for match in _NAMED_MONTH.finditer(text):
        cue, day_before, month, day_after, named_year = match.groups()
        day = day_before or day_after
        if cue or day or named_year or month in _ONLY_MONTHS:
            years = [int(named_year)] if named_year else range(today.year, today.year - YEARS_BACK, -1)
            rest = [_MONTH_NUMBERS[month], int(day)] if day else [_MONTH_NUMBERS[month]]
            return [found for year in years for found in _calendar(year, *rest)]
    match = _YEAR_ALONE.search(text)
    return _calendar(int(match[1])) if match else []


def _relative(text: str, today: datetime) -> list[Period]:
    if match := _AGO.search(text):
        days = _DAYS_IN[match[2]]
        return _days(today, back=days * (_COUNTS.get(match[1]) or int(match[1])) + days // 2, length=days)
    if match := _PAST.search(text):
        days = _DAYS_IN[match[2]] * int(match[1] or 1)
        return _days(today, back=days, length=days + 1)
    if not (match := _RECENT.search(text)):
        return []
    name = match[1] or match[3]
    last = name == "yesterday" or match[2] == "last"
    if not last and not _PAST_TENSE.search(text):
        return []  # "What should I cook today?" does not ask for today's memories.
    if name in WEEKDAYS:
        return _days(today, back=(today.weekday() - WEEKDAYS.index(name) - last) % 7 + last, length=1)
    if name == "week":
        return _days(today, back=today.weekday() + 7 * last, length=7)
    if name == "month":
        within = today.replace(day=1) - timedelta(days=last)
        return _calendar(within.year, within.month)
    return _calendar(today.year - last) if name == "year" else _days(today, back=last, length=1)


def _days(today: datetime, *, back: int, length: int) -> list[Period]:
    return [Period(today - timedelta(days=back), today - timedelta(days=back - length))]


def _calendar(year: int, month: int | None = None, day: int | None = None) -> list[Period]:
    """That year, month or day, or nothing if the calendar has no such thing."""
    with suppress(ValueError):
        start = datetime(year, 1 if month is None else month, 1 if day is None else day, tzinfo=UTC)
        if day is not None:
            return [Period(start, start + timedelta(days=1))]
        return [Period(start, (start + timedelta(days=31 if month else 366)).replace(day=1))]
    return []
