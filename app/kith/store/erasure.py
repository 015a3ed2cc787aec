"""Finding, blanking and deleting what is held on a person."""

import secrets
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from kith.domain import pii_index
from kith.domain.changes import Action, Subject
from kith.domain.entities import RESERVED_SOURCES, USERS_SOURCE
from kith.domain.entity_contacts import USER
from kith.domain.erasure import EntryLink, tombstone_id
from kith.domain.filing import record_key
from kith.domain.graph import Node
from kith.domain.ids import token
from kith.domain.notebooks.notes import contact_id
from kith.store import feed, graph_copy, passages
from kith.store.database import Runner
from kith.store.spool import Unit, unit_of
from kith.store.statements import Command, Statement, properties
from kith.store.writer import Transaction


@dataclass(frozen=True, slots=True)
class HeldRecord:
    id: str
    key: str
    source_name: str
    external_id: str
    data: str
    profile: str
    updated_at: datetime


@dataclass(frozen=True, slots=True)
class Holdings:
    ids: Sequence[str] = ()
    """The entity's id, and those of the entities that it absorbed."""
    records: Sequence[HeldRecord] = ()
    entries: Sequence[tuple[str, Sequence[EntryLink]]] = ()
    """Each entry that is or was about it."""


class Sharers(NamedTuple):
    entity_ids: list[str]
    user_entity_ids: list[str]
    user_ids: list[str]


@dataclass(frozen=True, slots=True)
class Reread:
    conversation_id: str
    note_id: str
    words: str


_HOLDINGS = Statement("erasure/holdings", Holdings)
_SHARERS = Statement("erasure/sharers", Sharers)
_PAGES = Statement("erasure/pages", tuple[str, str | None])
_INDEXED = Statement("erasure/indexed", Unit)
_TEXTS = Statement("erasure/texts", tuple[str, int])
_REREADS = Statement("erasure/rereads", Reread)
_SECRET = Statement("erasure/tombstone_secret", str)
_BURIED = Statement("erasure/buried", str)
_BURY = Command("erasure/bury")
_REWRITE = Command("erasure/rewrite")
_REWRITE_REREADS = Command("erasure/rewrite_rereads")
_ENTRIES = Command("erasure/entries")
_ENTITY = Command("erasure/entity")
_RELINK = Command("erasure/relink")


async def holdings(runner: Runner, org: str, entity_id: str, *, with_entries: bool) -> Holdings:
    return await _HOLDINGS.first(runner, org=org, id=entity_id, with_entries=with_entries) or Holdings()


async def sharers(runner: Runner, org: str, wanted: Sequence[tuple[str | None, Collection[str]]]) -> list[Sharers]:
    """Who has each identifier, given its key in matching and the ways in which it could be a user id."""
    rows = [
        {
            "identifier": key and token(org, key),
            "users": [
                {"id": each, "record": record_key(org, USERS_SOURCE, each), "contact": contact_id(org, USER + each)}
                for each in spellings
            ],
        }
        for key, spellings in wanted
    ]
    return await _SHARERS.all(runner, org=org, rows=rows) if rows else []


async def pages(
    runner: Runner, org: str, user_ids: Collection[str], entity_ids: Collection[str]
) -> list[tuple[str, str | None]]:
    """The ids of a person's pages, each with None, and of the pages that were theirs, each with a revision's."""
    return await _PAGES.all(runner, org=org, user_ids=list(user_ids), entity_ids=list(entity_ids))


async def indexed(
    runner: Runner, org: str, queries: Collection[str], words: Collection[str] = (), limit: int | None = None
) -> set[Unit]:
    """What the index of personal data nominates for these queries, and the index of passages for `words`."""
    if not queries:
        return set()
    return set(await _INDEXED.all(runner, org=org, queries=list(queries), words=list(words), limit=limit))


async def texts(runner: Runner, org: str, units: Collection[Unit]) -> dict[Unit, dict[str, Node]]:
    """Each thing's node, and then those of its revisions or turns, by their places."""
    found: defaultdict[Unit, dict[str, Node]] = defaultdict(dict)
    places = await _TEXTS.all(runner, org=org, keys=list(map(list, units))) if units else []
    async for place, node in graph_copy.nodes_found(runner, org, places):
        if node.kind:
            found[unit_of(node)][place] = node
    return found


async def rereads(runner: Runner, org: str, queries: Collection[str]) -> list[Reread]:
    return await _REREADS.all(runner, org=org, queries=list(queries)) if queries else []


async def rewrite(runner: Runner, org: str, changes: Mapping[str, Mapping[str, Any]]) -> None:
    """Set the properties of nodes, by their places."""
    if changes:
        await _REWRITE.run(runner, org=org, rows=[{"place": at, "changes": each} for at, each in changes.items()])


async def rewrite_rereads(transaction: Transaction, changed: Sequence[Reread]) -> None:
    if changed:
        org = transaction.org
        transaction.record(Subject.CONVERSATION, Action.UPDATED, (each.conversation_id for each in changed))
        rows = [properties(e) | {"pii_terms": pii_index.terms(org, "Note", {"content": e.words})} for e in changed]
        await _REWRITE_REREADS.run(transaction, org=org, rows=rows)


async def erase(transaction: Transaction, held: Holdings, own_entries: Sequence[str]) -> None:
    """Delete an entity with these entries, and leave a tombstone for each record that a source could send again."""
    org, own = transaction.org, set(own_entries)
    staying = [entry_id for entry_id, _ in held.entries if entry_id not in own]
    transaction.record(Subject.RECORD, Action.DELETED, (record.id for record in held.records))
    others = {link.entity_id for entry_id, links in held.entries if entry_id in own for link in links}
    await feed.record_erasure(transaction, held.ids, own_entries, staying, others.difference(held.ids))
    await passages.remove(transaction, own_entries)
    await _ENTRIES.run(transaction, org=org, ids=own_entries)
    await _ENTITY.run(transaction, org=org, ids=held.ids)
    await _RELINK.run(transaction, org=org, ids=staying)
    if keys := [record.key for record in held.records if not record.source_name.startswith(RESERVED_SOURCES)]:
        secret = await _SECRET.first(transaction, org=org) or secrets.token_hex(32)
        ids = [tombstone_id(org, secret, key) for key in keys]
        await _BURY.run(transaction, org=org, secret=secret, ids=ids, now=transaction.now)


async def buried(transaction: Transaction, record_keys: Collection[str], afresh: Collection[str]) -> set[str]:
    """Which of these records were erased. The tombstones of those that start `afresh` are lifted."""
    if (secret := await _SECRET.first(transaction, org=transaction.org)) is None:
        return set()
    keys = {tombstone_id(transaction.org, secret, key): key for key in record_keys}
    lifted = [each for each, key in keys.items() if key in afresh]
    return {keys[each] for each in await _BURIED.all(transaction, ids=list(keys), lifted=lifted, now=transaction.now)}
