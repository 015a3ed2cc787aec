"""Sends a file's records to a server, and says what became of them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

from rich.progress import MofNCompleteColumn, Progress

from kith.cli.client.markdown import each_answer, using
from kith.cli.decoding import decode
from kith.cli.output import messages, plain, print_table, progress_bars, results, say_redactions
from kith.cli.readers import records as formats
from kith.cli.readers.models import check_size
from kith.cli.readers.worker import Worker
from kith.core.errors import Invalid, KithError
from kith.core.inputs import parse
from kith.entities import models as entities
from kith.entities.importing import plans
from kith.entities.importing.birth_dates import DateOrder
from kith.entities.importing.employers import employers
from kith.entities.importing.formats import refuse_other_formats
from kith.entities.importing.plans import ImportPlan, Numbered
from kith.entities.importing.tables import Problem, Table, read_table
from kith.entities.matching import Field
from kith.entities.matching.fields import reference_named
from kith.entities.matching.values.companies import own_words, read_company
from kith.entities.models import RESERVED_SOURCES
from kith.runtime.client import Refused, Remote

_SOURCE = "query ($name: String!) { sources(name: $name) { kind mapping { key field } } }"
_DECLARE = "mutation ($input: SourceInput!) { declareSource(input: $input) { name } }"
_RESOLVE = "mutation ($inputs: [ResolveInput!]!) { resolveMany(inputs: $inputs) { change isNew redactions } }"
_COMPANIES = """query ($q: String!) {
  entities(q: $q, kind: ORGANIZATION, first: 100) {
    nodes { label records(first: 10) { nodes { sourceName } } }
  }
}"""

_BATCH = 500
_MOST_NOTES = 10
_EXAMPLE_LENGTH = 40


def read_file(file: Path, encoding: str | None, sheet: str | None = None) -> str | list[str] | Table:
    """Its text, a workbook's rows as lines, or the table that vCards make."""
    with using(file):
        if file.suffix.lower() in formats.WORKBOOKS:
            check_size(file.stat().st_size)
            with closing(Worker()) as worker:
                return next(worker.run(formats.workbook, file, sheet))
        refuse_other_formats(data := file.read_bytes())
        text, used = decode(data, encoding)
        refuse_other_formats(text.encode())  # It may have been in UTF-16.
        if "\0" in text:
            raise Invalid("It holds NUL bytes, which text does not. Save it as CSV UTF-8.")
    if encoding is None and not used.startswith("utf"):
        messages.print(f"The file is read as {used}. If names look wrong, give `--encoding`.")
    text = text.removeprefix("\ufeff")
    return formats.vcards(text) if formats.VCARD.match(text.lstrip()) else text


class RecordImport:
    def __init__(self, remote: Remote, source: str, kind: str | None) -> None:
        self._remote = remote
        self._source = parse(entities.ResolveInput, _input(source, "row", {})).source_name
        self._kind = kind
        self._redactions = 0

    def plan(
        self, read: str | list[str] | Table, corrections: Sequence[str], id_column: str | None, dates: DateOrder | None
    ) -> ImportPlan:
        """Work out how the file is to be read, and show that."""
        [source] = self._remote(_SOURCE, name=self._source) or [{"kind": None, "mapping": []}]
        declared = {each["key"]: Field[each["field"]] if each["field"] else None for each in source["mapping"]}
        corrected = plans.read_corrections(corrections)
        expected = [*declared, *corrected, *filter(None, [id_column])]
        table = read if isinstance(read, Table) else read_table(read, expected)
        plan = plans.plan(table, declared, corrected, id_column, dates)
        print_table(("COLUMN", "READ AS", "EXAMPLE"), _columns(plan))
        if plan.id_column is None:
            results.print("No column of ids: rows are known by their content, so an edited row is a new record.")
        kind = self._kind or source["kind"]
        results.print(f"Kind: {kind.lower() if kind else 'worked out for each row'}.")
        messages.print("To correct this, give --map COLUMN=FIELD, --id COLUMN, --kind or --dates.")
        if any(_relation(plan, name) is Field.WORKS_AT for name in plan.fields):
            messages.print(
                "People are related to a company once it has a record: import those too, or give --companies."
            )
        _report(table.notes[:_MOST_NOTES], "")
        if len(table.notes) > _MOST_NOTES:
            messages.print(f"{len(table.notes) - _MOST_NOTES} more lines end early.")
        return plan

    def rehearse(self, plan: ImportPlan) -> int:
        """Say what a run would send, and return the number of rows that it would skip."""
        records, skipped = self._checked(plan)
        results.print(f"{len(records):,} records would be resolved, {skipped:,} skipped. Nothing was stored.")
        return skipped

    def run(self, plan: ImportPlan) -> int:
        """Resolve the records in order, and return the number of rows that were skipped."""
        records, skipped = self._checked(plan)
        self._declare(plan)
        outcomes: Counter[str] = Counter(SKIPPED=skipped)
        with progress_bars(*Progress.get_default_columns(), MofNCompleteColumn()) as progress:
            task = progress.add_task("Resolving", total=len(records))
            for start in range(0, len(records), _BATCH):
                batch = records[start : start + _BATCH]
                outcomes.update(self._send(batch))
                progress.advance(task, len(batch))
        say_redactions(self._redactions)
        new = outcomes["FOUNDED"] + outcomes["CREATED"]
        results.print(
            f"{outcomes.total():,} rows: {new:,} new, {outcomes['UPDATED']:,} updated, "
            f"{outcomes['UNCHANGED']:,} unchanged, {outcomes['SKIPPED']:,} skipped."
        )
        if new:
            results.print(
                f"Of the new, {outcomes['FOUNDED']:,} began an entity and {outcomes['CREATED']:,} joined one."
            )
        return outcomes["SKIPPED"]

    def add_companies(self, plan: ImportPlan) -> int:
        """Give a record to each company that the rows name and that has none. Returns how many were skipped."""
        missing = [each for each in employers(plan) if not self._has_record(each.external_id)]
        results.print(f"{len(missing):,} of the companies that it names had no record.")
        job = RecordImport(self._remote, f"{self._source}/companies", "organization")
        return job.run(replace(plan, overrides={}, records=missing, skipped=[])) if missing else 0

    def _has_record(self, company: str) -> bool:
        return any(
            read_company(entity["label"] or "") == company and not record["sourceName"].startswith(RESERVED_SOURCES)
            for entity in self._remote(_COMPANIES, q=" ".join(own_words(company)))["nodes"]
            for record in entity["records"]["nodes"]
        )

    def _checked(self, plan: ImportPlan) -> tuple[list[Numbered], int]:
        """The records that the server's own rules accept. One that it refused would cost its whole batch a retry."""
        records, skipped = [], list(plan.skipped)
        for record in plan.records:
            try:
                parse(entities.ResolveInput, _input(self._source, record.external_id, record.data))
                records.append(record)
            except KithError as error:
                skipped.append(Problem(record.line, error.message))
        _report(sorted(skipped), " is skipped")
        return records, len(skipped)

    def _declare(self, plan: ImportPlan) -> None:
        mapping = [{"key": key, "field": field.name if field else None} for key, field in plan.overrides.items()]
        if mapping or self._kind:
            kind = {"kind": self._kind.upper()} if self._kind else {}
            self._remote(_DECLARE, input={"name": self._source, "mapping": mapping, **kind})

    def _send(self, batch: Sequence[Numbered]) -> Iterator[str]:
        """Each record's outcome."""

        def sent(record: Numbered) -> object:
            return {"sourceName": self._source, "externalId": record.external_id, "data": record.data}

        for record, filed in each_answer(self._remote, _RESOLVE, batch, sent):
            if isinstance(filed, Refused):
                _report([Problem(record.line, filed.message)], " is skipped")
                yield "SKIPPED"
            else:
                self._redactions += filed["redactions"]
                yield "FOUNDED" if filed["isNew"] else filed["change"]


def _input(source: str, external_id: str, data: dict[str, Any]) -> dict[str, Any]:
    return {"source_name": source, "external_id": external_id, "data": data}


def _columns(plan: ImportPlan) -> Iterator[tuple[str, str, str]]:
    examples = {name: value for record in reversed(plan.records) for name, value in record.data.items()}
    for name, field in plan.fields.items():
        nested = isinstance(examples.get(name), dict) and name not in plan.overrides
        meanings = ["id" if name == plan.id_column else None, "its own keys" if nested else field]
        meanings += {_relation(plan, name)} - {field}
        meaning = ", ".join(filter(None, (*meanings, plan.date_orders.get(name)))) or "(only kept)"
        yield name, meaning, " ".join(str(examples.get(name, "")).split())[:_EXAMPLE_LENGTH]


def _relation(plan: ImportPlan, column: str) -> Field | None:
    """An account's own name, id and website do not say where it works."""
    field = reference_named(plan.overrides.get(column, column) or "")
    return None if field is Field.WORKS_AT and not plan.lists_people else field


def _report(problems: Iterable[Problem], outcome: str) -> None:
    for line, message in problems:
        messages.print(plain(f"Line {line}{outcome}: {message}"))
