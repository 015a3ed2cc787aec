"""Storing and reading relations."""

from collections.abc import Collection, Sequence
from datetime import datetime

from kith.core.changes import Action, Subject
from kith.core.pagination import Slice, Window
from kith.core.pii.index import indexed
from kith.core.time import now
from kith.db.database import Runner
from kith.db.statements import Statement, properties
from kith.db.writer import Transaction
from kith.entities.models import Merge
from kith.entities.unmerge import Split
from kith.relations.models import Direction, Relation, RelationFilter, Sight, Steps

_ADD = Statement("relations/add", str)
_END = Statement("relations/end", str)
_DELETE = Statement("relations/delete", tuple[str, list[str]])
_MERGE = Statement("relations/merge", str)
_SPLIT = Statement("relations/split", str)
_TOUCHING = Statement("relations/touching", Relation)
_BY_IDS = Statement("relations/by_ids", Relation)
_OF_ENTITIES = Statement("relations/of_entities", tuple[str, list[Relation]])
_COUNTS = Statement("relations/counts", tuple[str, int])
_AROUND = Statement("relations/around", tuple[str, list[Relation]])
_STEPS = Statement("relations/steps", tuple[str, Steps])
_PATH = Statement("relations/path", list[Relation])

CURRENT = RelationFilter()
_HUB = 300
"""A search lists up to so many entities, since a Lucene query has at most 1,024 clauses."""


async def add(transaction: Transaction, relations: Sequence[Relation]) -> None:
    """Each end must be an entity that has not been absorbed."""
    if relations:
        rows = [indexed(transaction.org, "Relation", properties(each)) for each in relations]
        added = await _ADD.all(transaction, org=transaction.org, rows=rows)
        transaction.record(Subject.RELATION, Action.CREATED, added)


async def end(
    transaction: Transaction, ids: Collection[str], until: datetime | None = None, by: str | None = None
) -> None:
    """They are true until then, or now. None ends before it began."""
    if ids:
        now, org = transaction.now, transaction.org
        ended = await _END.all(transaction, org=org, ids=list(ids), until=until or now, now=now, by=by)
        transaction.record(Subject.RELATION, Action.UPDATED, ended)


async def delete(transaction: Transaction, ids: Collection[str]) -> None:
    for relation_id, marks in await _DELETE.all(transaction, org=transaction.org, ids=list(ids)) if ids else ():
        transaction.record(Subject.RELATION, Action.DELETED, [relation_id], marks)


async def follow(transaction: Transaction, merges: Sequence[Merge], split: Split | None) -> None:
    """Send each end to wherever its record or id leads now."""
    org, moved = transaction.org, []
    if merges:
        moved += await _MERGE.all(transaction, org=org, merges=[[each.absorbed_id, each.kept_id] for each in merges])
    if split:
        leaving = dict.fromkeys([*split.entity_ids, *(record.id for record in split.leaving)], True)
        moved += await _SPLIT.all(
            transaction, org=org, source_id=split.source_id, target_id=split.target_id, leaving=leaving
        )
    transaction.record(Subject.RELATION, Action.UPDATED, moved)


async def touching(runner: Runner, org: str, ids: Collection[str], *, as_subject: bool = False) -> list[Relation]:
    """Every relation that these entities have or had, whoever may read it."""
    return await _TOUCHING.all(runner, org=org, ids=list(ids), as_subject=as_subject or None) if ids else []


async def by_ids(runner: Runner, sight: Sight, ids: Collection[str]) -> dict[str, Relation]:
    found = await _BY_IDS.all(runner, ids=list(ids), **sight.parameters()) if ids else []
    return {each.id: each for each in found}


async def of_entities(
    runner: Runner, sight: Sight, ids: Collection[str], wanted: RelationFilter, window: Window
) -> dict[str, Slice[Relation]]:
    found = await _OF_ENTITIES.all(runner, ids=list(ids), **_filter(sight, wanted), **window.parameters())
    return {entity_id: window.slice(rows, Relation.cursor) for entity_id, rows in found}


async def counts(runner: Runner, sight: Sight, ids: Collection[str], wanted: RelationFilter) -> dict[str, int]:
    return dict(await _COUNTS.all(runner, ids=list(ids), **_filter(sight, wanted)))


async def around(
    runner: Runner, sight: Sight, ids: Collection[str], most: int, wanted: RelationFilter = CURRENT
) -> dict[str, list[Relation]]:
    """Up to `most` of each entity's relations, first those that it is the subject of. It reads no others."""
    return dict(await _AROUND.all(runner, ids=list(ids), most=most, **_filter(sight, wanted))) if ids else {}


async def steps(
    runner: Runner, sight: Sight, ids: Collection[str], wanted: RelationFilter = CURRENT, *, thorough: bool = False
) -> dict[str, Steps]:
    more = {"most": _HUB, "now": now(), "thorough": thorough or None}
    return dict(await _STEPS.all(runner, ids=list(ids), **more, **_filter(sight, wanted)))


async def path(runner: Runner, sight: Sight, start: str, goal: str, wanted: RelationFilter) -> list[Relation] | None:
    return await _PATH.first(runner, start=start, goal=goal, **_filter(sight, wanted))


def _filter(sight: Sight, wanted: RelationFilter) -> dict[str, object]:
    return sight.parameters() | {
        "types": wanted.type and [wanted.type],
        "outgoing": wanted.direction is not Direction.INCOMING,
        "incoming": wanted.direction is not Direction.OUTGOING,
        "at": None if wanted.history else wanted.as_of or now(),
    }
