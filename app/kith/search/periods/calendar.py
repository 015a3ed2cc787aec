"""Calendar arithmetic, in the time zone of the moment given. Weeks start on Monday."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from dateutil.relativedelta import relativedelta

EARLIEST, LATEST = datetime.min.replace(tzinfo=UTC), datetime.max.replace(tzinfo=UTC)
_MINUTES = {"minute": 1, "hour": 60}
_DAYS = {"day": 1, "week": 7, "fortnight": 14}
_MONTHS = {"month": 1, "quarter": 3, "year": 12}
UNITS = (*_MINUTES, *_DAYS, *_MONTHS)


@dataclass(frozen=True, slots=True)
class Period:
    """From `start`, up to but not including `end`, in UTC. An open end is `EARLIEST` or `LATEST`."""

    start: datetime
    end: datetime
    strict: bool = False
    """Whether a time just outside it is as wrong as any other, as 1 June is for "before June"."""

    @property
    def open(self) -> bool:
        return self.start == EARLIEST or self.end == LATEST


class Span(NamedTuple):
    """A period in local time, with its label."""

    start: datetime
    end: datetime
    label: str

    def period(self, *, strict: bool = False) -> Period:
        return Period(self.start.astimezone(UTC), self.end.astimezone(UTC), strict)


def shifted(moment: datetime, unit: str, count: int) -> datetime:
    """Hours are elapsed time. Longer units keep the time on the clock, across daylight saving."""
    if unit in _MINUTES:
        return (moment.astimezone(UTC) + timedelta(minutes=count * _MINUTES[unit])).astimezone(moment.tzinfo)
    return moment + (timedelta(count * _DAYS[unit]) if unit in _DAYS else relativedelta(months=count * _MONTHS[unit]))


def whole(unit: str, moment: datetime, offset: int = 0) -> Span:
    """The day, week, month, quarter or year that holds the moment, or the one `offset` after it."""
    start = moment.replace(hour=0, minute=0, second=0, microsecond=0, fold=0)
    if unit in _MONTHS:
        start = start.replace(month=start.month - (start.month - 1) % _MONTHS[unit], day=1)
    start = shifted(start - timedelta(start.weekday() if unit == "week" else 0), unit, offset)
    day = start.date().isoformat()
    labels = {"week": f"week of {day}", "month": day[:7], "quarter": f"{day[:4]}-Q{start.month // 3 + 1}"}
    return Span(start, shifted(start, unit, 1), day[:4] if unit == "year" else labels.get(unit, day))


def through(first: Span, last: Span) -> Span:
    return first if first == last else Span(first.start, last.end, f"{first.label} to {last.label}")


def away(moment: datetime, unit: str, count: int, *, vague: bool = False) -> Span:
    """The time so many units from the moment, give or take half of one, or one and a half if the count is vague."""
    then = shifted(moment, unit, count)
    if unit in _MINUTES:
        slack = _MINUTES[unit] * (2 if vague else 1)
        return Span(shifted(then, "minute", -slack), shifted(then, "minute", slack), whole("day", then).label)
    if unit in ("day", "year") and not vague:
        return whole(unit, then)
    days = (_DAYS.get(unit) or 30 * _MONTHS[unit]) * (3 if vague else 1) // 2
    label = whole(unit if unit in _MONTHS else "day", then).label
    label = f"around {label}" if vague or unit in _DAYS else label
    return Span(whole("day", then, -days).start, whole("day", then, days).end, label)


def rolling(moment: datetime, unit: str, count: int) -> Span:
    """So many units up to the moment, if `count` is negative, or from it."""
    start, end = sorted([moment, shifted(moment, unit, count)], key=datetime.timestamp)
    days = through(whole("day", start), whole("day", end))
    return Span(start, end, days.label) if unit in _MINUTES else days
