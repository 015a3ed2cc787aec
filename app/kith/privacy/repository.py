"""Finding a person's entity and the texts that hold them, and deleting the entity."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from kith.core.changes import Action, Subject
from kith.core.graph import Unit
from kith.core.ids import token
from kith.db.database import Runner
from kith.db.statements import Command, Statement
from kith.db.writer import Transaction
from kith.entities import terms
from kith.entities.contact_keys import USER, contact_id
from kith.entities.matching.blocking import holding_key
from kith.entities.models import USERS_SOURCE
from kith.entities.resolution import record_key
from kith.privacy.blanking import Identifier
from kith.privacy.subjects import DataSubject, HeldRecord


class Sharers(NamedTuple):
    entity_ids: list[str]
    former_entity_ids: list[str]
    user_ids: list[str]
    in_use: bool


_SUBJECT = Statement("privacy/subject", tuple[list[str], list[HeldRecord]])
_THINGS = Statement("privacy/things", str)
_SHARERS = Statement("privacy/sharers", Sharers)
_INDEXED = Statement("privacy/indexed", Unit)
_DELETE_ENTITY = Command("privacy/delete_entity")


async def subject(runner: Runner, org: str, entity_ids: Collection[str]) -> tuple[list[str], list[HeldRecord]]:
    rows = await _SUBJECT.all(runner, org=org, ids=list(entity_ids)) if entity_ids else []
    return [each for ids, _ in rows for each in ids], [each for _, records in rows for each in records]


async def things(runner: Runner, org: str, user_ids: Collection[str]) -> list[str]:
    return await _THINGS.all(runner, org=org, queries=[terms.owned(org, each) for each in user_ids]) if user_ids else []


async def sharers(runner: Runner, org: str, wanted: Mapping[Identifier, Collection[str]]) -> list[Sharers]:
    """Who has each identifier, given the ways in which it could be a user id."""
    rows = [
        {
            "key": identifier.value,
            "identifier": token(org, holding_key(identifier.field, identifier.value)),
            "contact": contact_id(org, identifier.value),
            "terms": list(identifier.terms(org)),
            "users": [
                {"id": each, "record": record_key(org, USERS_SOURCE, each), "contact": contact_id(org, USER + each)}
                for each in spellings
            ],
        }
        for identifier, spellings in wanted.items()
    ]
    return await _SHARERS.all(runner, org=org, rows=rows) if rows else []


async def indexed(
    runner: Runner, org: str, queries: Collection[str], words: Collection[str] = (), limit: int | None = None
) -> set[Unit]:
    """Candidates from the index of personal data for these queries, and from that of passages for `words`."""
    if not queries:
        return set()
    return set(await _INDEXED.all(runner, org=org, queries=list(queries), words=list(words), limit=limit))


async def delete_entity(transaction: Transaction, erased: DataSubject) -> None:
    transaction.record(Subject.RECORD, Action.DELETED, (record.id for record in erased.records))
    transaction.record(Subject.ENTITY, Action.DELETED, erased.ids, erased.ids)
    await _DELETE_ENTITY.run(transaction, org=transaction.org, ids=erased.ids)
