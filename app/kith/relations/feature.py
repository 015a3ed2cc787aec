"""What whole-graph work needs to know of relations."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from kith.core.changes import Subject
from kith.core.registry import Feature, Kind
from kith.db.writer import Transaction
from kith.entities.service.regrouping import Regrouping
from kith.relations.models import Relation
from kith.relations.repository import relations, texts
from kith.relations.service import from_records, from_text
from kith.relations.service.holdings import RelationHoldings


@asynccontextmanager
async def _regrouping(transaction: Transaction, change: Regrouping) -> AsyncIterator[None]:
    async with from_records.following(transaction, change):
        yield
        await relations.follow(transaction, change.merges, change.split)
        parted = (change.split.source_id, change.split.target_id) if change.split else ()
        await texts.settle(transaction, [*parted, *(each.kept_id for each in change.merges)])


FEATURE = Feature(
    {
        "Relation": Kind(
            Relation,
            links={"SUBJECT_OF": "Entity", "OBJECT": "Entity", "TAKEN_FROM": "Memory"},
            incoming=["SUBJECT_OF"],
            echoed={"SUBJECT_OF": "subject_id", "OBJECT": "object_id", "TAKEN_FROM": "memory_id"},
            subject=Subject.RELATION,
        )
    },
    _regrouping,
    RelationHoldings.find,
    from_text.forget,
)
