"""Workbooks and vCards, as tables of records."""

import csv
import io
import re
from collections.abc import Iterator
from datetime import datetime, time
from itertools import pairwise
from pathlib import Path
from typing import Any

from kith.core.errors import Invalid
from kith.entities.importing.tables import Problem, Row, Table

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
VCARD = re.compile(r"^[ \t]*BEGIN:VCARD", re.IGNORECASE | re.MULTILINE)
_NO_YEAR = ("--", "1604")
"""How the standard and Apple start a birthday whose year is not known."""
_PICTURE = re.compile(r"^(?:PHOTO|LOGO|SOUND|KEY)[;:].*\n(?:[ \t].*\n|[\w+/=]*\n)*", re.IGNORECASE | re.MULTILINE)
_LINE_END = re.compile(r"(?<![ \t])[ \t]*+(?:\r\n?+|\n)(?![ \t]+\S)|\r\n?")
"""With the spaces before it, unless the line is folded."""
_PLAIN = {"email": "email", "tel": "phone", "url": "website", "title": "job title", "note": "note"}


def workbook(path: Path, sheet: str | None) -> Iterator[list[str]]:
    """One sheet, with a line of CSV for each row, so that it is read by the same rules."""
    import python_calamine as calamine

    try:
        book = calamine.load_workbook(path)
    except calamine.PasswordError:
        raise Invalid("It is encrypted. Save it without a password.") from None
    shown = [each.name for each in book.sheets_metadata if each.visible == calamine.SheetVisibleEnum.Visible]
    names = [sheet] if sheet else [name for name in shown if book.get_sheet_by_name(name).height] or shown[:1]
    if len(names) != 1 or names[0] not in book.sheet_names:
        raise Invalid(f"Name one of its sheets with `--sheet`: {', '.join(f'`{each}`' for each in book.sheet_names)}.")
    lines = []
    for row in book.get_sheet_by_name(names[0]).to_python(skip_empty_area=False, preserve_errors=True):
        csv.writer(line := io.StringIO(), quoting=csv.QUOTE_ALL).writerow(map(_cell, row))
        lines.append(line.getvalue())
    yield lines


def _cell(value: Any) -> object:
    if isinstance(value, float) and value.is_integer():
        # A workbook keeps 15 digits, so a longer number is reported as rounded.
        return int(value) if value < 10**15 else f"{value:.14E}"
    if isinstance(value, datetime) and value.time() == time():
        return value.date()
    return getattr(value, "value", value)  # That of an error, such as #N/A.


def vcards(text: str) -> Table:
    import vobject

    text, table, line = _LINE_END.sub("\n", text), Table(), 1
    starts = [0, *(each.start() for each in VCARD.finditer(text)), len(text)]
    for card in (text[start:end] for start, end in pairwise(starts)):
        try:
            if card.strip():
                read = vobject.readOne(_PICTURE.sub("", card.lstrip()), allowQP=True)
                table.rows.append(Row(line, _numbered(_fields(read.contents))))
        except Exception as error:
            table.skipped.append(Problem(line, f"The card is damaged: {str(error)[:100]}"))
        line += card.count("\n")
    # Cards without an id would be skipped if others had one.
    if not all("id" in row.data for row in table.rows):
        table.rows = [Row(at, {name: value for name, value in data.items() if name != "id"}) for at, data in table.rows]
    table.columns = list(dict.fromkeys(name for row in table.rows for name in row.data))
    return table


def _fields(card: dict[str, list[Any]]) -> Iterator[tuple[str, str | list[str]]]:
    def values(*names: str) -> list[Any]:
        return [line.value for name in names for line in card.get(name, ())]

    company = [each[0] for each in values("org") if each and each[0]]
    is_company = {"org", "company"} & {each.lower() for each in values("kind", "x-abshowas")}
    yield from (("id", each) for each in values("uid"))
    yield from (("company", each) for each in company or (values("fn") if is_company else ()))
    parts = [each for each in values("n") if each.given or each.family]
    for name in [] if is_company else parts[:1]:
        yield from {"first name": name.given, "middle name": name.additional, "last name": name.family}.items()
        yield "suffix", name.suffix
    yield from (("name", each) for each in values("fn") if not (is_company or parts or each in company))
    for theirs, ours in _PLAIN.items():
        yield from ((ours, re.sub("^(?:tel|mailto):", "", each)) for each in values(theirs))
    for each in values("bday"):
        yield "day of birth, without the year" if each.startswith(_NO_YEAR) else "birth date", each.partition("T")[0]
    for at in values("adr"):
        yield from {"address": at.street, "city": at.city, "state": at.region, "postcode": at.code}.items()
        yield from {"unit": at.extended, "country": at.country}.items()


def _numbered(fields: Iterator[tuple[str, str | list[str]]]) -> dict[str, str]:
    """A second `phone` is `phone 2`."""
    grouped: dict[str, list[str]] = {}
    for name, value in fields:
        if text := (value if isinstance(value, str) else ", ".join(value)).strip():
            grouped.setdefault(name, []).append(text)
    return {f"{name} {n}" if n > 1 else name: each for name in grouped for n, each in enumerate(grouped[name], 1)}
