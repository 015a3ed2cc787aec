"""Finds the lines that a report adds among and below its records."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import takewhile

from kith.entities.importing.tables import Row
from kith.entities.matching import Field
from kith.entities.matching.values.names import is_personal

_REMARK = re.compile(
    r"(?:grand |sub-? ?)?(?:totals?|sum|count)\W*(?:rows|records)?\W*(?:\d|$)|\W*\d[\d,.]* (?:rows|records|results)"
    r"|(?:\w+ )?(?:exported|generated|printed|created) (?:on|at|by|\d)|\W*end of |page \d|confidential$|copyright |©"
    r"|[\w ]+:(?: |$)|# ",
    re.IGNORECASE,
)
_NAME = re.compile(r"(?:(?:[^\W\d_a-z][^\s\d:]*|[a-z]{1,3}|&) ){0,4}[^\W\d_a-z][^\s\d:]*|[a-z'-]+(?: [a-z'-]+)?")
_NAMED = (Field.NAME, Field.FIRST_NAME, Field.LAST_NAME, Field.COMPANY)
_FIGURE = re.compile(r"[^\w-]?(-?)\W?(\d[\d\s.,']{0,20}?)(?:[.,](\d\d?))?\s?\W?")
_CONTACT = re.compile(r"\S+@\S+\.\S+|.*<\S+@\S+>|[\d\s()+.-]{7,}")


def remarks(rows: Sequence[Row], fields: Mapping[str, Field | None]) -> set[int]:
    """Their line numbers. A record may be as sparse as they are, so such a row is judged by its first cell."""
    sparse = {row.line: first for row in rows if (first := _alone(row, fields))}
    found = {line for line, (_, text) in sparse.items() if _REMARK.match(text)}
    found |= {line for line in _totals(rows, sparse) if not is_personal(sparse[line][1])}
    # Under fuller rows, lone cells are a footer from the first that is no value of its column.
    lone = list(takewhile(lambda row: row.line in found or (row.line in sparse and len(row.data) == 1), reversed(rows)))
    ended = False
    for line, _ in reversed(lone) if len(lone) < len(rows) and len(fields) > 1 else ():
        column, text = sparse[line]
        if ended := ended or line in found or (not _NAME.fullmatch(text) if fields[column] in _NAMED else " " in text):
            found.add(line)
    return found


def _totals(rows: Sequence[Row], sparse: Collection[int]) -> Iterator[int]:
    """The sparse rows with a figure that sums up several above it: all of them, or those since the last such row."""
    whole, recent = Counter[str](), Counter[str]()
    for line, data in rows if sparse else ():
        figures = {name: _cents(found) for name, value in data.items() if (found := _FIGURE.fullmatch(str(value)))}
        sums = (each for each in (whole, recent) if each[""] > 1 and line in sparse)
        if any(each[name] == cents > 0 for each in sums for name, cents in figures.items()):
            recent.clear()
            yield line
        else:
            whole.update(figures | {"": 1})
            recent.update(figures | {"": 1})


def _cents(figure: re.Match[str]) -> int:
    return int(figure[1] + re.sub(r"\D", "", figure[2]) + (figure[3] or "").ljust(2, "0"))


def _alone(row: Row, fields: Mapping[str, Field | None]) -> tuple[str, str] | None:
    """The first cell's column and text, if nothing else in the row says who it is."""
    for place, (name, value) in enumerate(row.data.items()):
        field, text = fields[name], str(value)
        worded = place and field not in (Field.EMAIL, Field.PHONE) and any(map(str.isalpha, text))
        if isinstance(value, dict | list) or (field and (worded or _CONTACT.fullmatch(text[:300]))):
            return None
    return next(((name, str(value)) for name, value in row.data.items()), None)
