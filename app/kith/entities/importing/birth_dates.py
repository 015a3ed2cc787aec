"""Reads a column of birth dates in one order of day and month, which is shown or asked for and never guessed."""

import re
from collections.abc import Sequence
from datetime import date, timedelta
from enum import StrEnum

from kith.core.errors import Invalid
from kith.entities.importing.tables import Row
from kith.entities.matching.values.dates import day_and_month, read_birth_date

_SERIAL = re.compile(r"\d{5}(?:\.0+)?")
_SERIAL_ZERO = date(1899, 12, 30)
_MONTHS = 12


class DateOrder(StrEnum):
    DAY_FIRST = "day-first"
    MONTH_FIRST = "month-first"
    EITHER = "either"


def date_order(rows: Sequence[Row], column: str) -> DateOrder | None:
    """The order that the column's own values show. None if no value depends on one."""
    shown: dict[DateOrder, str] = {}
    for line, data in rows:
        first, second = day_and_month(str(data.get(column, "")).strip()) or (0, 0)
        if first != second and min(first, second) <= _MONTHS:
            order = DateOrder.DAY_FIRST if first > _MONTHS else DateOrder.MONTH_FIRST
            order = order if max(first, second) > _MONTHS else DateOrder.EITHER
            shown.setdefault(order, f"`{data[column]}` on line {line}")
    unclear = shown.pop(DateOrder.EITHER, None)
    if len(shown) == 1:
        return next(iter(shown))
    if unclear is None:
        return None
    mixed = f", and the column holds both kinds: {' and '.join(shown.values())}" if shown else ""
    raise Invalid(
        f"In `{column}`, {unclear} could be day-first or month-first{mixed}. "
        "Add `--dates day-first` or `--dates month-first`, or `--dates either` to match such dates both ways."
    )


def iso_date(value: object, order: DateOrder | None) -> object:
    """The date as YYYY-MM-DD, so that its spelling changes nothing. Anything that is no one date stays as it is."""
    text = str(value).strip()
    if _SERIAL.fullmatch(text):
        return (_SERIAL_ZERO + timedelta(float(text))).isoformat()
    readings = (read_birth_date(text) or "").split("|")
    if (pair := day_and_month(text)) and len(readings) > 1 and order in (DateOrder.DAY_FIRST, DateOrder.MONTH_FIRST):
        day = pair[order is DateOrder.MONTH_FIRST]
        readings = [reading for reading in readings if int(reading[6:]) == day]
    return f"{readings[0][:4]}-{readings[0][4:6]}-{readings[0][6:]}" if len(readings) == 1 and readings[0] else value
