"""Time. It is kept in UTC, and a time zone only says which day words such as "yesterday" mean."""

import time
from contextlib import suppress
from datetime import UTC, datetime, timedelta, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)


class Clock:
    """The system's time. Tests replace `clock` with one that they can move."""

    def now(self) -> datetime:
        return datetime.now(UTC)

    def monotonic(self) -> float:
        return time.monotonic()


clock = Clock()


def now() -> datetime:
    return clock.now()


def monotonic() -> float:
    return clock.monotonic()


def utc(moment: datetime) -> datetime:
    """The same moment in UTC. A time without an offset is taken to be in UTC already."""
    try:
        return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except OverflowError:
        raise ValueError("the time is outside the years 1 to 9999") from None


def zone(name: str | None) -> tzinfo:
    """The time zone with this IANA name, or an offset such as `+05:30`. None is UTC."""
    if name and name[0] in "+-":
        return datetime.strptime(name, "%z").tzinfo or UTC
    return ZoneInfo(name) if name else UTC


def zone_name(typed: str) -> str:
    """The name as `zone` takes it, from one in any letter case."""
    with suppress(KeyError, ValueError):
        name = typed.strip() if typed.lstrip().startswith(("+", "-")) else _zones()[typed.strip().lower()]
        zone(name)
        return name
    raise ValueError("must be a time zone, such as Europe/Dublin or +05:30")


@cache
def _zones() -> dict[str, str]:
    return {name.lower(): name for name in available_timezones() if name != "localtime"}


def local(moment: datetime, name: str | None) -> datetime:
    with suppress(OverflowError):
        return moment.astimezone(zone(name))
    return moment


def micros(moment: datetime) -> int:
    """Microseconds since 1970, exactly."""
    return (moment - _EPOCH) // _MICROSECOND
