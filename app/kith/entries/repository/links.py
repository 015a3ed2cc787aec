"""Entries' links, as entities are merged, split and erased."""

from collections.abc import Collection, Sequence

from kith.core.changes import Action, Subject, agent_mark
from kith.core.errors import Conflict
from kith.core.pagination import Slice, Window
from kith.core.time import now
from kith.db.database import Runner
from kith.db.statements import Statement, properties
from kith.db.writer import Transaction
from kith.entities.models import Merge
from kith.entities.unmerge import Split
from kith.entries.links import EntryLink
from kith.entries.models import Entry
from kith.search.repository import passages, replacements

_MERGE = Statement("entries/links/merge", str)
_SPLIT = Statement("entries/links/split", str)
_DOUBTFUL = Statement("entries/links/doubtful", Entry)
_COUNT_DOUBTFUL = Statement("entries/links/count_doubtful", int)
_OF_ENTITY = Statement("entries/links/of_entity", tuple[str, list[EntryLink]])
_DROP = Statement("entries/links/drop", str)
_DELETE = Statement("entries/delete", tuple[str, str])


async def follow(transaction: Transaction, merges: Sequence[Merge], split: Split | None) -> int:
    """Send each link to wherever its record or id leads now, and count the entries that moved."""
    org, moved = transaction.org, []
    if merges:
        moved += await _MERGE.all(transaction, org=org, merges=list(map(properties, merges)))
    if split:
        leaving = dict.fromkeys([*split.entity_ids, *(record.id for record in split.leaving)], True)
        moved += await _SPLIT.all(
            transaction,
            org=org,
            source_id=split.source_id,
            target_id=split.target_id,
            leaving=leaving,
            chosen=list(split.entry_ids),
        )
        if strays := set(split.entry_ids).difference(moved):
            raise Conflict(f"The entry `{min(strays)}` is not linked to this entity by an id.", field="entry_ids")
    transaction.record(Subject.ENTRY, Action.UPDATED, moved)
    await replacements.review(transaction, moved)
    return len(moved)


async def doubtful(runner: Runner, org: str, merge_or_record_id: str, window: Window) -> Slice[Entry]:
    found = await _DOUBTFUL.all(runner, org=org, id=merge_or_record_id, now=now().isoformat(), **window.parameters())
    return window.slice(found, Entry.cursor)


async def count_doubtful(runner: Runner, org: str, merge_or_record_id: str) -> int:
    return await _COUNT_DOUBTFUL.one(runner, org=org, id=merge_or_record_id)


async def of_entity(runner: Runner, org: str, entity_id: str) -> dict[str, list[EntryLink]]:
    return dict(await _OF_ENTITY.all(runner, org=org, id=entity_id))


async def delete_entries(transaction: Transaction, ids: Collection[str], entity_ids: Collection[str]) -> None:
    """Delete entries for good. `entity_ids` are those whose subscribers are told."""
    await passages.remove(transaction, ids)
    for entry_id, author in await _DELETE.all(transaction, org=transaction.org, ids=list(ids)):
        transaction.record(
            Subject.ENTRY, Action.DELETED, [entry_id], [agent_mark(transaction.org, author), *entity_ids]
        )


async def drop(transaction: Transaction, entity_id: str) -> None:
    await replacements.review(transaction, await _DROP.all(transaction, org=transaction.org, id=entity_id))
