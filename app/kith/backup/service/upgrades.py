"""The parts of migrations that Cypher cannot do. They run on a store, and on each organization of an older export.

A step may be interrupted and run again, so it must be safe to repeat.
"""

from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from contextlib import aclosing
from dataclasses import replace
from typing import Any

from kith.auth.repository import organizations
from kith.backup import invariants as graph_rules
from kith.core.graph import Node
from kith.core.organization import Organization
from kith.core.pii import index as pii_index
from kith.core.registry import kinds
from kith.core.time import now
from kith.db import graph_stream, migrations
from kith.db.database import Database
from kith.db.graph_stream import Guard
from kith.db.writer import Transaction
from kith.entities.repository import records
from kith.entities.resolution import record_key
from kith.entities.service.resolver import read_again
from kith.entries.drafts import source_key
from kith.entries.feature import filtered_on
from kith.entries.links import Through
from kith.notebooks.models.readers import Reader
from kith.notebooks.repository import conversations, sessions
from kith.pages import data_pages
from kith.relations.service import from_records
from kith.search.repository import passages

Step = Callable[[Transaction, Organization, Mapping[str, Node]], Awaitable[None]]
"""It is given a batch of nodes of one kind, by their places."""


async def migrate(database: Database) -> None:
    async def upgrade_all(migration: str) -> None:
        for organization in await organizations.every(database) if migration in _STEPS else ():
            await upgrade(database, organization, [migration])

    await migrations.migrate(database, upgrade_all)


async def upgrade(
    database: Database, organization: Organization, missed: Collection[str], guard: Guard | None = None
) -> None:
    """Take one organization through these migrations' steps."""
    for labels, step in (each for name in sorted(missed) for each in _STEPS.get(name, ())):
        for kind in labels:
            async with aclosing(graph_stream.places(database, organization.id, kind)) as batches:
                async for batch in batches:
                    async with database.transaction() as runner:
                        if guard:
                            await guard(runner)
                        nodes = await graph_stream.nodes(runner, organization.id, batch)
                        # `kith check` reports a damaged node, which must not keep the store from opening.
                        fit = {place: node for place, node in nodes.items() if not graph_rules.unfit(node)}
                        await step(Transaction(runner, organization.id), organization, fit)


async def _index_texts(transaction: Transaction, _: Organization, nodes: Mapping[str, Node]) -> None:
    org = transaction.org
    terms = {at: pii_index.terms(org, node.kind or "", node.properties) for at, node in nodes.items()}
    await graph_stream.set_properties(transaction, org, {at: {"pii_terms": each} for at, each in terms.items() if each})
    rereads = [
        conversations.RereadWords(node.properties["id"], link.key, link.properties["words"])
        for node in nodes.values()
        for link in node.links
        if "words" in link.properties
    ]
    await conversations.rewrite_rereads(transaction, rereads)


async def _read_records(transaction: Transaction, organization: Organization, nodes: Mapping[str, Node]) -> None:
    await read_again(transaction, organization, list(nodes.values()))


async def _scope_source_ids(transaction: Transaction, _: Organization, nodes: Mapping[str, Node]) -> None:
    org, prefix = transaction.org, Through.USER.handle("")
    users = {
        at: handle.removeprefix(prefix)
        for at, node in nodes.items()
        for link in node.links
        for handle in (link.properties["through"] if link.type == "ABOUT" else ())
        if handle.startswith(prefix)
    }
    found = await records.by_ids(transaction, org, set(users.values()))
    keys = {i: {"user_key": record_key(org, each.source_name, each.external_id)} for i, each in found.items()}
    changes = {
        at: keys[user] | {"source_key": source_key(org, {**nodes[at].properties, **keys[user]})}
        for at, user in users.items()
        if user in keys
    }
    await graph_stream.set_properties(transaction, org, changes)


async def _link_pages(transaction: Transaction, _: Organization, nodes: Mapping[str, Node]) -> None:
    users = {
        at: data_pages.user_of(node.properties["folder"], node.properties["content"]) for at, node in nodes.items()
    }
    await graph_stream.set_properties(
        transaction,
        transaction.org,
        {at: {"user_id": user} for at, user in users.items() if user and "user_id" not in nodes[at].properties},
    )


async def _hold_hearsay(transaction: Transaction, _: Organization, nodes: Mapping[str, Node]) -> None:
    org, stored = transaction.org, {at: node.read() for at, node in nodes.items()}
    sources = await conversations.by_ids(
        transaction, Reader(org), {n.conversation_id for n in stored.values() if n.hearsay}
    )
    changes: dict[str, Any] = {}
    held = []
    for at, note in stored.items():
        if note.hearsay:
            audience = sources[note.conversation_id].audience if note.conversation_id in sources else note.audience
            changes[at] = {"audience": audience, "unconfirmed": True}
            held.append(replace(note, audience=audience).passage_metadata(org))
        elif note.open_space:
            changes[at] = {"open_space": note.open_space}
    await graph_stream.set_properties(transaction, org, changes)
    await passages.refile(transaction, held)


async def _date_vetoes(transaction: Transaction, _: Organization, nodes: Mapping[str, Node]) -> None:
    changes = {
        at: {"vetoes": [each if ":" in each else f"{each}:{node.properties['turn_count']}" for each in vetoes]}
        for at, node in nodes.items()
        if (vetoes := node.properties.get("vetoes"))
    }
    await graph_stream.set_properties(transaction, transaction.org, changes)


async def _refile(transaction: Transaction, _: Organization, nodes: Mapping[str, Node]) -> None:
    """Give entries' metadata its terms, and notes and pages the facets by which they are searched together."""
    changes = {at: filtered_on(node.properties) for at, node in nodes.items() if node.properties.get("metadata")}
    await graph_stream.set_properties(transaction, transaction.org, changes)
    changed = [
        replace(node, properties={**node.properties, **{k: v for k, v in changes.get(at, {}).items() if v}})
        for at, node in nodes.items()
        if node.is_memory and (node.kind != "Entry" or at in changes)
    ]
    await passages.refile(transaction, [node.metadata() for node in changed])


async def _digest_sessions(transaction: Transaction, organization: Organization, nodes: Mapping[str, Node]) -> None:
    """So that a history which is sent again does not make searchable what was said before turns were."""
    await sessions.catch_up(transaction, organization, (node.read() for node in nodes.values()))


async def _sort_notes(transaction: Transaction, _: Organization, nodes: Mapping[str, Node]) -> None:
    counted = (at for at, node in nodes.items() if node.properties.get("answers"))
    await graph_stream.set_properties(
        transaction, transaction.org, {at: {"sorting": 0, "sort_at": now()} for at in counted}
    )


async def _relate(transaction: Transaction, _: Organization, nodes: Mapping[str, Node]) -> None:
    await from_records.derive(transaction, [node.properties["id"] for node in nodes.values()])


_STEPS: Mapping[str, Sequence[tuple[Collection[str], Step]]] = {
    "0011_erasure": [
        ([label for label, kind in kinds().items() if kind.fields], _index_texts),
        (["Record"], _read_records),
        (["Entry"], _scope_source_ids),
        (["Page"], _link_pages),
        (["Note"], _hold_hearsay),
        (["Conversation"], _date_vetoes),
    ],
    "0012_one_search": [(["Entry", "Revision", "Note", "Page"], _refile), (["Conversation"], _digest_sessions)],
    "0014_tallies": [(["Line"], _sort_notes)],
    "0016_references": [(["Record"], _read_records), (["Entity"], _relate)],
}
