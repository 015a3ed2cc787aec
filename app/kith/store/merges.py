"""Merging entities in the graph, and splitting them again."""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime

from kith.domain.changes import Action, Subject
from kith.domain.entities import Merge
from kith.domain.inputs import to_json
from kith.domain.paging import Slice, Window
from kith.domain.splitting import Family, Member, Split
from kith.store.database import Runner
from kith.store.statements import Command, Statement, properties
from kith.store.writer import Transaction

_MERGE = Statement("merges/merge", str)
_BY_IDS = Statement("merges/by_ids", Merge)
_OF_ENTITIES = Statement("merges/of_entities", tuple[str, list[Merge]])
_COUNTS = Statement("merges/count_of_entities", tuple[str, int])
_FAMILY = Statement("merges/family", tuple[str, list[tuple[str, tuple[str, datetime]]], list[Member]])
_UNDO = Command("merges/undo")
_SPLIT = Statement("merges/split", str)
_KEEP_APART = Command("merges/keep_apart")
_DROP_REASONS = Command("merges/drop_reasons")


async def merge(transaction: Transaction, merges: Sequence[Merge]) -> int:
    """Re-point every edge of each absorbed entity, in order, and count the entries that moved.

    The kept entities' profiles need pooling afterwards.
    """
    if not merges:
        return 0
    moved = await _MERGE.all(transaction, org=transaction.org, merges=[properties(each) for each in merges])
    transaction.record(Subject.MERGE, Action.CREATED, (each.id for each in merges))
    transaction.record(Subject.ENTITY, Action.UPDATED, (i for each in merges for i in (each.kept_id, each.absorbed_id)))
    transaction.record(Subject.ENTRY, Action.UPDATED, moved)
    return len(moved)


async def by_ids(runner: Runner, org: str, ids: Collection[str]) -> dict[str, Merge]:
    return {each.id: each for each in await _BY_IDS.all(runner, org=org, ids=list(ids))}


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
    """Make the absorbed entity one of its own again. Its records and entries follow by `split`."""
    transaction.record(Subject.MERGE, Action.UPDATED, [undone.id])
    await _UNDO.run(transaction, org=transaction.org, merge=properties(undone))


async def split(transaction: Transaction, plan: Split, moved_id: str | None = None) -> int:
    """Send records to the target with the links that were made through them, and count the entries that moved.

    Both entities' profiles need pooling afterwards. `moved_id` is the record that somebody asked to move.
    """
    record_ids = [record.id for record in plan.leaving]
    moved = await _SPLIT.all(
        transaction,
        org=transaction.org,
        source_id=plan.source_id,
        target_id=plan.target_id,
        record_ids=record_ids,
        moved_id=moved_id,
        leaving=dict.fromkeys([*plan.entity_ids, *record_ids], True),
    )
    transaction.record(Subject.RECORD, Action.UPDATED, record_ids)
    transaction.record(Subject.ENTRY, Action.UPDATED, moved)
    return len(moved)


async def keep_apart(transaction: Transaction, one_id: str, other_id: str) -> None:
    """Never merge these two automatically, nor whatever they are merged into."""
    await _KEEP_APART.run(transaction, org=transaction.org, one_id=one_id, other_id=other_id)


async def drop_foreign_reasons(transaction: Transaction, foreign: Mapping[str, Collection[str]]) -> None:
    """Leave no entity quoting values that are no longer its own, which erasing their owner would then miss."""
    if any(foreign.values()):
        quoted = {entity_id: list(map(to_json, values)) for entity_id, values in foreign.items()}
        await _DROP_REASONS.run(transaction, org=transaction.org, foreign=quoted)
