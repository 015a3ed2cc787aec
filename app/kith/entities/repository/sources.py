"""What sources have declared."""

from collections.abc import Collection, Mapping

from kith.core.changes import Action, Subject
from kith.core.ids import token
from kith.db.database import Runner
from kith.db.statements import Command, Statement, properties
from kith.db.writer import Transaction
from kith.entities.matching import Field
from kith.entities.matching.directories import SourceSample
from kith.entities.models import EntityKind
from kith.entities.sources import Source

_FIND = Statement("entities/sources/find", tuple[str, EntityKind | None, list[str], list[str]])
_SAVE = Command("entities/sources/save")
_SAVE_SAMPLES = Command("entities/sources/save_samples")


async def find(runner: Runner, org: str, names: Collection[str] | None = None) -> dict[str, Source]:
    """These sources or else all, in order of name."""
    rows = await _FIND.all(runner, org=org, names=None if names is None else list(names))
    return {
        name: Source(
            name, kind, {key: Field(field) if field else None for key, field in zip(keys, fields, strict=True)}
        )
        for name, kind, keys, fields in rows
    }


async def save(transaction: Transaction, source: Source) -> None:
    source_id = _id(transaction.org, source.name)
    transaction.record(Subject.SOURCE, Action.UPDATED, [source_id])
    # A stored list cannot hold null, so a key that is not matched on has an empty field.
    fields = [field or "" for field in source.mapping.values()]
    declared = {"id": source_id, "kind": source.kind, "keys": list(source.mapping), "fields": fields}
    await _SAVE.run(transaction, org=transaction.org, name=source.name, declared=declared)


async def save_samples(transaction: Transaction, samples: Mapping[str, SourceSample]) -> None:
    if samples:
        rows = [{"id": _id(transaction.org, name), "name": name} | properties(each) for name, each in samples.items()]
        await _SAVE_SAMPLES.run(transaction, org=transaction.org, rows=rows)


def _id(org: str, name: str) -> str:
    return f"src_{token(org, name)}"
