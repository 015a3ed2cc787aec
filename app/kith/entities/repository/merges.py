"""Merging entities in the graph, and splitting them again."""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime

from kith.core.changes import Action, Subject
from kith.core.inputs import to_json
from kith.core.pagination import Slice, Window
from kith.db.database import Runner
from kith.db.statements import Command, Statement, properties
from kith.db.writer import Transaction
from kith.entities.models import Entity, Merge, Record
from kith.entities.unmerge import Family, Member, Split

_MERGE = Command("entities/merges/merge")
_BY_IDS = Statement("entities/merges/by_ids", Merge)
_OF_ENTITIES = Statement("entities/merges/of_entities", tuple[str, list[Merge]])
_COUNTS = Statement("entities/merges/count_of_entities", tuple[str, int])
_FAMILY = Statement("entities/merges/family", tuple[str, list[tuple[str, tuple[str, datetime]]], list[Member]])
_UNDO = Command("entities/merges/undo")
_SPLIT = Command("entities/merges/split")
_KEEP_APART = Command("entities/merges/keep_apart")
_STOP_KEEPING_APART = Statement("entities/merges/stop_keeping_apart", bool)
_KEPT_APART = Statement("entities/merges/kept_apart", tuple[str, list[Entity]])
_ABSORBED_RECORDS = Statement("entities/merges/absorbed_records", tuple[str, list[Record]])
_DROP_REASONS = Command("entities/merges/drop_reasons")


async def merge(transaction: Transaction, merges: Sequence[Merge]) -> None:
    """Give each absorbed entity's records to the kept one, in order. Its profile needs pooling afterwards."""
    if merges:
        await _MERGE.run(transaction, org=transaction.org, merges=[properties(each) for each in merges])
        transaction.record(Subject.MERGE, Action.CREATED, (each.id for each in merges))
        transaction.record(Subject.ENTITY, Action.UPDATED, (i for m in merges for i in (m.kept_id, m.absorbed_id)))


async def by_ids(runner: Runner, org: str, ids: Collection[str]) -> dict[str, Merge]:
    return {each.id: each for each in await _BY_IDS.all(runner, org=org, ids=list(ids))}


async def absorbed_records(runner: Runner, org: str, ids: Collection[str]) -> dict[str, list[Record]]:
    return dict(await _ABSORBED_RECORDS.all(runner, org=org, ids=list(ids)))


async def of_entities(runner: Runner, org: str, ids: Collection[str], window: Window) -> dict[str, Slice[Merge]]:
    rows = await _OF_ENTITIES.all(runner, org=org, ids=list(ids), **window.parameters())
    return {entity_id: window.slice(found, Merge.cursor) for entity_id, found in rows}


async def counts_of_entities(runner: Runner, org: str, ids: Collection[str]) -> dict[str, int]:
    return dict(await _COUNTS.all(runner, org=org, ids=list(ids)))


async def family(transaction: Transaction, entity_id: str) -> Family:
    """The entity that this id reads as, with all that it absorbed."""
    root, merged_into, records = await _FAMILY.one(transaction, org=transaction.org, id=entity_id)
    return Family(root, dict(merged_into), records)


async def undo(transaction: Transaction, undone: Merge) -> None:
    """Make the absorbed entity one of its own again. Its records follow by `split`."""
    transaction.record(Subject.MERGE, Action.UPDATED, [undone.id])
    await _UNDO.run(transaction, org=transaction.org, merge=properties(undone))


async def split(transaction: Transaction, plan: Split, moved_id: str | None = None) -> None:
    """Send records to the target. `moved_id` is the one that somebody asked to move. Both profiles need pooling."""
    record_ids = [record.id for record in plan.leaving]
    await _SPLIT.run(
        transaction,
        org=transaction.org,
        target_id=plan.target_id,
        record_ids=record_ids,
        moved_id=moved_id,
        homes=list(plan.entity_ids),
    )
    transaction.record(Subject.RECORD, Action.UPDATED, record_ids)


async def keep_apart(transaction: Transaction, one_id: str, other_id: str) -> None:
    """Never merge these two automatically, nor whatever they are merged into."""
    await _KEEP_APART.run(transaction, org=transaction.org, one_id=one_id, other_id=other_id)


async def stop_keeping_apart(transaction: Transaction, one_id: str, other_id: str) -> bool:
    transaction.record(Subject.ENTITY, Action.UPDATED, [one_id, other_id])
    return await _STOP_KEEPING_APART.one(transaction, org=transaction.org, one_id=one_id, other_id=other_id)


async def kept_apart(runner: Runner, org: str, ids: Collection[str]) -> dict[str, list[Entity]]:
    return dict(await _KEPT_APART.all(runner, org=org, ids=list(ids)))


async def drop_foreign_reasons(transaction: Transaction, foreign: Mapping[str, Collection[str]]) -> None:
    """Leave no entity quoting values that are no longer its own, which erasing their owner would then miss."""
    if any(foreign.values()):
        quoted = {entity_id: list(map(to_json, values)) for entity_id, values in foreign.items()}
        await _DROP_REASONS.run(transaction, org=transaction.org, foreign=quoted)
