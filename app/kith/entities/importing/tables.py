"""Reads CSV and JSON Lines into rows, setting aside those that cannot be read."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import compress, count, islice
from typing import Any, NamedTuple

from pydantic_core import from_json

from kith.core.errors import Invalid
from kith.core.text.folding import squash
from kith.entities.matching.fields import field_named

_SEPARATORS = ",;\t|"
_HEADER_WITHIN = 50
# How spreadsheets keep a number's leading zeros or plus sign.
_FORCED_TEXT = re.compile(r"""="(.*)"|'([+\d][\d\s().-]*)""")
_RULE = re.compile(r"[-=:+ ]*")
_VALUE = re.compile(r"@.*\.|(?:\d\D{0,2}){5}|^[\W\d]*$")
"""An address or a number, which no column is named."""
_JSON_OBJECT = re.compile(r'^\s*\{\s*"', re.MULTILINE)


class Row(NamedTuple):
    line: int
    data: dict[str, Any]


class Problem(NamedTuple):
    line: int
    message: str


@dataclass
class Table:
    columns: list[str] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    skipped: list[Problem] = field(default_factory=list)
    notes: list[Problem] = field(default_factory=list)
    """What was assumed of a line, where that could be wrong."""


def read_table(text: str | Sequence[str], expected: Collection[str] = ()) -> Table:
    """The text is whole or in lines. `expected` are further names that the header may hold, beside the usual ones."""
    # Unlike `splitlines`, this leaves form feeds and the like inside their cells.
    lines = io.StringIO(text, newline="").readlines() if isinstance(text, str) else text
    first = [line for line in lines[:_HEADER_WITHIN] if line.strip()][:2]
    if not first:
        raise Invalid("The file is empty.")
    return _json_lines(lines) if any(map(_JSON_OBJECT.match, first)) else _separated(lines, expected)


def _json_lines(lines: Sequence[str]) -> Table:
    table = Table()
    for number, line in (each for each in enumerate(lines, 1) if each[1].strip()):
        try:
            data = from_json(line, allow_inf_nan=False)
        except ValueError as error:
            table.skipped.append(Problem(number, f"It is not JSON: {str(error).partition(' at line')[0]}."))
            continue
        if isinstance(data, dict):
            table.rows.append(Row(number, {key: value for key, value in data.items() if value not in (None, "")}))
        else:
            table.skipped.append(Problem(number, "It is not a JSON object."))
    table.columns = list(dict.fromkeys(key for row in table.rows for key in row.data))
    return table


def _separated(lines: Sequence[str], expected: Collection[str]) -> Table:
    def is_known(name: str) -> bool:
        return bool(field_named(name)) or squash(name) in map(squash, expected)

    separator, header_line, header = _header(lines[:_HEADER_WITHIN], is_known)
    table, read = Table(_distinct(header)), list(map(is_known, header))
    if any(line.strip(f" \r\n{separator}") for line in lines[: header_line - 1]):
        table.notes.append(Problem(header_line, "This is taken for the header. The lines above it are left out."))
    for number, cells in _rows(lines[: header_line - 1], separator):
        if isinstance(cells, list) and sum(map(bool, cells)) > 2 and "@" in "".join(cells):
            table.skipped.append(Problem(number, "It stands above the header."))
        elif isinstance(cells, list) and len(_names(cells)) >= len(_names(header)) > sum(read):
            advice = "Remove what stands above it, or name one of its columns with `--map COLUMN=FIELD`"
            raise Invalid(f"Line {number} or line {header_line} could be the header. {advice}.")
    for number, cells in islice(_rows(lines, separator, header_line - 1), 1, None):
        if isinstance(cells, csv.Error):
            table.skipped.append(Problem(number, f"It is not CSV, perhaps for an unclosed quote: {cells}."))
        elif all(map(_RULE.fullmatch, cells)) or ",".join(cells).lower() == ",".join(header).lower():
            continue
        elif _is_header(cells, header, read, is_known):
            raise Invalid(f"Line {number} is another header. Import each table from a file of its own.")
        elif any(cells[len(header) :]) or len(cells) == 1 < len(header):
            table.skipped.append(Problem(number, f"The header has {len(header)} cells, and this has {len(cells)}."))
        else:
            if any(header[len(cells) :]):
                missing = table.columns[len(cells)]
                table.notes.append(Problem(number, f"It ends before `{missing}`, so the rest is empty."))
            table.rows.append(Row(number, dict(compress(zip(table.columns, cells, strict=False), cells))))
    used = {name for row in table.rows for name in row.data}
    table.columns = [name for name, given in zip(table.columns, header, strict=True) if given or name in used]
    return table


def _rows(lines: Sequence[str], separator: str, start: int = 0) -> Iterator[tuple[int, list[str] | csv.Error]]:
    """Each row with its first line's number. After a broken one, reading starts again on the line after that."""
    while start < len(lines):
        offset = start
        remaining = (lines[index] for index in range(offset, len(lines)))
        reader = csv.reader(remaining, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            for cells in reader:
                yield start + 1, [_cell(cell) for cell in cells]
                start = offset + reader.line_num
        except csv.Error as error:
            start += 1
            yield start, error


def _cell(text: str) -> str:
    text = text.strip()
    forced = _FORCED_TEXT.fullmatch(text)
    return (forced[1] or forced[2] or "") if forced else text.replace("\r\n", "\n")


def _names(cells: Iterable[str]) -> list[str]:
    return [cell for cell in cells if not _VALUE.search(cell)]


def _is_header(cells: list[str], header: list[str], read: list[bool], is_known: Callable[[str], bool]) -> bool:
    """Whether it holds no value, and mostly names of columns, one of them where a name or a number should be."""
    if any(cell and _VALUE.search(cell) for cell in cells):
        return False
    named = [bool(cell) and (cell in header or is_known(cell)) for cell in cells]
    return sum(named) >= max(2, sum(map(bool, cells)) / 2) and any(compress(named, read))


def _header(lines: Sequence[str], is_known: Callable[[str], bool]) -> tuple[str, int, list[str]]:
    """The separator, line and cells of the first row that names a field, and as many columns as any row does.

    A title names fewer. So does a record, or at best as many, though its values may be `Website` and `Phone`.
    """
    ranked = []
    for separator in _SEPARATORS:
        rows = [(number, cells) for number, cells in _rows(lines, separator) if isinstance(cells, list) and any(cells)]
        widths = Counter(len(cells) for _, cells in rows if len(cells) > 1)
        width = max(widths, key=lambda each: (widths[each], each), default=1)
        for number, cells in rows:
            known = list(map(is_known, _names(cells)))
            plausible = any(known) and not any("@" in cell and _VALUE.search(cell) for cell in cells)
            only_fields = sum(known) == sum(map(bool, cells))
            rank = plausible, min(len(known), width), len(cells) <= width, only_fields, -number
            ranked.append((rank, (separator, number, cells)))
    if not ranked:
        raise Invalid(f"There is no header in the first {_HEADER_WITHIN} lines.")
    rank, header = max(ranked, key=lambda each: each[0])
    if not rank[0] and any(map(_VALUE.search, filter(None, header[2]))):
        raise Invalid(f"Line {header[1]} holds values, and no line names the columns. Give the file a header.")
    return header


def _distinct(header: Sequence[str]) -> list[str]:
    """A name for every column: a second `Phone` is `Phone 2`."""
    names: dict[str, None] = {}
    for position, cell in enumerate(header, 1):
        name = " ".join(cell.split()) or f"column {position}"
        if name in names:
            name = next(numbered for n in count(2) if (numbered := f"{name} {n}") not in names)
        names[name] = None
    return list(names)
