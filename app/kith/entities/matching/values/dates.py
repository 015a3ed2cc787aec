"""Birth dates. The normal form is `YYYYMMDD`, or both readings joined by `|` when day and month could be swapped."""

import re
from datetime import UTC, datetime

from dateutil import parser
from rapidfuzz.distance import OSA

from kith.entities.matching.evidence import DIFFERENT, PARTIAL, SAME, SIMILAR, Agreement

_YEAR_FIRST = re.compile(r"(\d{4})\D{1,2}(\d\d?)\D{1,2}(\d\d?)(?:\D.*)?")
_PACKED = re.compile(r"((?:19|20)\d\d)(\d\d)(\d\d)")
_YEAR_LAST = re.compile(r"(\d\d?)\D{1,2}(\d\d?)\D{1,2}(\d{4}|\d\d)(?:\D.*)?")
_PACKED_YEAR_LAST = re.compile(r"([0-3]\d)([0-3]\d)((?:19|20)\d\d)")
# What spreadsheets, databases and Unix store for "no date".
_PLACEHOLDERS = {"18991230", "18991231", "19000101", "19010101", "19700101"}
_MONTH, _YEAR = 31, 12 * 31
_YEAR_SLIPS = (0, 1, 10)
_UNLIKE_DEFAULTS = (datetime(1804, 1, 1, tzinfo=UTC), datetime(1808, 3, 2, tzinfo=UTC))


def read_birth_date(text: str) -> str | None:
    readings = sorted({f"{year:04}{month:02}{day:02}" for year, month, day in _readings(text) if 1800 < year < 2200})
    return "|".join(reading for reading in readings if reading not in _PLACEHOLDERS) or None


def day_and_month(text: str) -> tuple[int, int] | None:
    """The two numbers before the year, as written, if the date is spelt so that either could be the day."""
    found = _YEAR_LAST.fullmatch(text) or _PACKED_YEAR_LAST.fullmatch(text)
    return (int(found[1]), int(found[2])) if found and (found.re is _YEAR_LAST or not _PACKED.fullmatch(text)) else None


def _readings(text: str) -> list[tuple[int, int, int]]:
    if found := _YEAR_LAST.fullmatch(text) or _PACKED_YEAR_LAST.fullmatch(text):
        first, second, year = map(int, found.groups())
        orders = [(month, day) for month, day in ((first, second), (second, first)) if 0 < month <= 12 and day <= 31]
        if orders:
            return [(_past(year + 2000 if year < 100 else year), month, day) for month, day in orders]
    if found := _YEAR_FIRST.fullmatch(text) or _PACKED.fullmatch(text):
        # An impossible day is kept: it is a typo away from the real one.
        return [(int(found[1]), int(found[2]), int(found[3]))]
    try:
        date, again = (parser.parse(text, default=default, ignoretz=True).date() for default in _UNLIKE_DEFAULTS)
    except (ValueError, OverflowError):
        return []
    return [(_past(date.year), date.month, date.day)] if date == again else []


def _past(year: int) -> int:
    return year - 100 if year > datetime.now(UTC).year else year


def compare_birth_dates(date: str, other: str) -> Agreement:
    if not set(date.split("|")).isdisjoint(other.split("|")):
        return SAME
    pairs = [(one, two) for one in date.split("|") for two in other.split("|")]
    if any(OSA.distance(one, two) == 1 or one == two[:4] + two[6:] + two[4:6] for one, two in pairs):
        return SIMILAR
    # Within about a month, give or take a slip in the year.
    gaps = (abs(_day_number(one) - _day_number(two)) - years * _YEAR for one, two in pairs for years in _YEAR_SLIPS)
    return PARTIAL if any(abs(gap) <= _MONTH + 4 for gap in gaps) else DIFFERENT


def _day_number(date: str) -> int:
    return int(date[:4]) * _YEAR + int(date[4:6]) * _MONTH + int(date[6:8])


def years_apart(date: str, other: str) -> int:
    return abs(int(date[:4]) - int(other[:4]))
