"""Decides what a table's columns mean, and which record each row is."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Any, NamedTuple

from kith.core.errors import Invalid
from kith.core.ids import token
from kith.core.inputs import to_json
from kith.core.text.folding import squash, words
from kith.entities.importing.birth_dates import DateOrder, date_order, iso_date
from kith.entities.importing.footers import remarks
from kith.entities.importing.tables import Problem, Row, Table
from kith.entities.matching import Field, read_profile
from kith.entities.matching.fields import PERSONS_NAME, field_named, names_an_account, recognise, reference_named
from kith.entities.matching.values.names import is_personal
from kith.entities.models import EntityKind

IGNORE = "ignore"
NO_ID = "none"
_ID_NAMES = ("id", "externalid", "recordid", "uuid", "guid")
_ID_ENDINGS = ("Id", "ID")
_WHOLE_NUMBER = re.compile(r"^(\d+)\.0$")
_SCIENTIFIC = re.compile(r"\d(?:[.,](\d+))?[Ee]\+(\d\d)")
_ERROR = re.compile(r"#(?:\S+[!?]|N/[AD]|NV|Н/Д|##+)|Err:\d{3}")
_NUMBERS = (Field.PHONE, Field.NATIONAL_ID, Field.POSTCODE)
_FULL_NAME = re.compile(r"[^\W\d][^\s\d@]*(?: [^\s\d@]+){0,2} [^\W\da-z][^\s\d@]*")
_SAMPLE = 200
_DISTINCT_SHARE = 0.9
"""A column such as `account_id` names the row only if its values hardly repeat. Otherwise it names something else."""

Mapped = Mapping[str, Field | None]


class Numbered(NamedTuple):
    line: int
    external_id: str
    data: dict[str, Any]


@dataclass(frozen=True)
class ImportPlan:
    fields: Mapped
    """What each column holds."""
    overrides: Mapped
    """The part of that which the source must declare, since the column's name does not say it."""
    id_column: str | None
    date_orders: Mapping[str, DateOrder | None]
    records: Sequence[Numbered]
    skipped: Sequence[Problem]

    @cached_property
    def lists_people(self) -> bool:
        """Whether most of its first rows read as people's."""
        kinds = [read_profile(each.data, region="US", mapping=self.overrides).kind for each in self.records[:_SAMPLE]]
        return 2 * kinds.count(EntityKind.PERSON) > len(kinds)


def read_corrections(given: Sequence[str]) -> dict[str, Field | None]:
    """Read `COLUMN=FIELD` pairs."""
    corrections = {}
    for pair in given:
        column, _, name = (part.strip() for part in pair.rpartition("="))
        field = field_named(name) or reference_named(name)
        if not column or (field is None and name.lower() != IGNORE):
            raise Invalid(f"`{pair}` is not COLUMN=FIELD. The fields are {', '.join(Field)} and {IGNORE}.")
        corrections[column] = field
    return corrections


def plan(
    table: Table, declared: Mapped, corrections: Mapped, id_column: str | None, dates: DateOrder | None
) -> ImportPlan:
    """`declared` is the source's mapping so far, which `corrections` overrule."""
    spelt = {squash(key): field for key, field in declared.items()}
    overrides = {name: declared.get(name, spelt[squash(name)]) for name in table.columns if squash(name) in spelt}
    overrides |= {_column(table, name): field for name, field in corrections.items()}
    usual = recognise([name for name in table.columns if name not in overrides])
    fields = {name: overrides.get(name, usual.get(name)) for name in table.columns}
    if not any(fields.values()) and not any(read_profile(data, region="US").values for _, data in table.rows):
        raise Invalid(
            f"No column has a usual name, such as email, phone or name: {_listed(table)}. "
            "Give the file a header, or say what a column holds with `--map COLUMN=FIELD`."
        )
    _refuse_unread_names(table.rows, fields, overrides)
    footers = remarks(table.rows, fields)
    skipped = [*table.skipped, *(Problem(line, "It is a footer or a row of totals.") for line in footers)]
    named = _column(table, id_column) if id_column not in (None, NO_ID) else None
    ids = {named, *(name for name in fields if _is_id(name) and name not in overrides)}
    numeric = {name: fields[name] in _NUMBERS or name in ids for name in fields if fields[name] or name in ids}
    read = [_written_out(row, numeric) for row in table.rows if row.line not in footers]
    rows = [each for each in read if isinstance(each, Row)]
    orders = {name: dates or date_order(rows, name) for name in fields if fields[name] is Field.BIRTH_DATE}
    rows = [
        Row(line, data | {name: iso_date(data[name], order) for name, order in orders.items() if name in data})
        for line, data in rows
    ]
    chosen = _usual_id(rows, fields) if id_column is None else named
    found = list(_by_id(rows, chosen) if chosen else _by_content(rows))
    records = [each for each in found if isinstance(each, Numbered)]
    skipped += (each for each in (*read, *found) if isinstance(each, Problem))
    return ImportPlan(fields, overrides, chosen, orders, records, sorted(skipped))


def _refuse_unread_names(rows: Sequence[Row], fields: Mapped, overrides: Mapped) -> None:
    """Rows that are named only by an account would put its people, who may be in another column, under its name."""
    account, *others = [name for name in fields if fields[name] in PERSONS_NAME] or [""]
    if others or account in overrides or not names_an_account(account):
        return
    held = {name: {str(data[name]) for _, data in rows[:_SAMPLE] if name in data} for name in fields}
    people = {name: sum(map(is_personal, filter(_FULL_NAME.fullmatch, held[name]))) for name in fields}
    for name in (name for name in fields if not fields[name] and name not in overrides):
        if people[name] > max(2 * people[account], len(held[account]) / 3):
            choice = f"`--map '{name}=name'` if the rows are theirs, or `--map '{name}={IGNORE}'`"
            raise Invalid(f"`{name}` holds people's names, beside `{account}`. Add {choice}.")


def _written_out(row: Row, numeric: Mapping[str, bool]) -> Row | Problem:
    """A spreadsheet saves a cell as it shows it. Only a number that still has all of its digits can be put back."""
    for name, is_number in numeric.items():
        if _ERROR.fullmatch(text := str(row.data.get(name))):
            return Problem(row.line, f"Its `{name}` is `{text}`, a spreadsheet's error. Correct the cell, or empty it.")
        if is_number and (found := _SCIENTIFIC.fullmatch(text)):
            if len(found[1] or "") != int(found[2]):
                cause = "a spreadsheet rounded it to scientific notation. Format the column as text, and export again"
                return Problem(row.line, f"Its `{name}` is `{found[0]}`: {cause}.")
            row = Row(row.line, row.data | {name: f"{Decimal(found[0].replace(',', '.')):f}"})
    return row


def _is_id(name: str) -> bool:
    return squash(name) in _ID_NAMES or words(name)[-1:] == ["id"] or name.endswith(_ID_ENDINGS)


def _column(table: Table, name: str) -> str:
    found = name if name in table.columns else next((c for c in table.columns if squash(c) == squash(name)), None)
    if found is None:
        raise Invalid(f"There is no column `{name}`. The file has {_listed(table)}.")
    return found


def _listed(table: Table) -> str:
    return ", ".join(f"`{name}`" for name in table.columns) or "none"


def _usual_id(rows: Sequence[Row], fields: Mapped) -> str | None:
    named = [name for name in fields if fields[name] is None and _is_id(name)]
    if usual := [name for wanted in _ID_NAMES for name in named if squash(name) == wanted]:
        return usual[0]
    unique = {to_json(row.data): row.data for row in rows}.values()
    distinct = {name: len({str(data[name]) for data in unique if name in data}) for name in named}
    return next((name for name in named if distinct[name] >= _DISTINCT_SHARE * len(unique)), None)


def _by_id(rows: Sequence[Row], column: str) -> Iterator[Numbered | Problem]:
    seen: dict[str, Row] = {}
    for row in rows:
        external_id = _WHOLE_NUMBER.sub(r"\1", str(row.data.get(column, "")).strip())
        if not external_id:
            yield Problem(row.line, f"It has no `{column}`. Fill it in, or add `--id {NO_ID}`.")
        elif (first := seen.setdefault(external_id, row)) is row:
            yield Numbered(row.line, external_id, row.data)
        elif first.data != row.data:
            yield Problem(
                row.line, f"Line {first.line} has the same `{column}`. If that is no id, name one with `--id`."
            )


def _by_content(rows: Sequence[Row]) -> Iterator[Numbered | Problem]:
    """A row is known by what it says, wherever it stands. Equal rows may be namesakes, so they are numbered."""
    seen: Counter[str] = Counter()
    for line, data in rows:
        if not data:
            yield Problem(line, "It holds nothing.")
            continue
        content = token(*sorted(to_json([squash(name), value], sort_keys=True) for name, value in data.items()))
        seen[content] += 1
        yield Numbered(line, f"{content}-{seen[content]}", data)
