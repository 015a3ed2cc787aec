"""Entities in the graph: finding them, and merging them."""

from collections.abc import Collection, Sequence

from kith.domain.changes import Action, Subject
from kith.domain.entities import Entity, Merge
from kith.store.database import Runner
from kith.store.statements import Statement, properties
from kith.store.writer import Transaction

_BY_IDS = Statement("entities/by_ids", tuple[str, Entity])
_OF_ENTRIES = Statement("entities/of_entries", tuple[str, list[Entity]])
_MERGE = Statement("entities/merge", str)


async def by_ids(runner: Runner, org: str, ids: Collection[str]) -> dict[str, Entity]:
    """What each id reads as: an absorbed one gives the entity that was kept."""
    return dict(await _BY_IDS.all(runner, org=org, ids=list(ids))) if ids else {}


async def of_entries(runner: Runner, org: str, entry_ids: Collection[str]) -> dict[str, list[Entity]]:
    return dict(await _OF_ENTRIES.all(runner, org=org, ids=list(entry_ids)))


async def merge(transaction: Transaction, merges: Sequence[Merge]) -> None:
    """Re-point every edge of each absorbed entity, in order. The kept entities' profiles need pooling afterwards."""
    if merges:
        moved = await _MERGE.all(transaction, org=transaction.org, merges=[properties(each) for each in merges])
        transaction.record(Subject.MERGE, Action.CREATED, (each.id for each in merges))
        transaction.record(
            Subject.ENTITY, Action.UPDATED, (i for each in merges for i in (each.kept_id, each.absorbed_id))
        )
        transaction.record(Subject.ENTRY, Action.UPDATED, moved)
