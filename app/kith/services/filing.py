"""Filing records and merging entities, as steps of a larger write."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from kith.domain.callers import Caller
from kith.domain.entities import Merge
from kith.domain.entity_contacts import contact_keys, record_keys
from kith.domain.filing import Incoming, Placed, Surroundings
from kith.domain.graph import Node
from kith.domain.ids import new_id
from kith.domain.inputs import item
from kith.domain.key_holders import former_keys
from kith.domain.ledger import Ledger
from kith.domain.matching import Profile, read_profile
from kith.domain.organizations import Organization
from kith.services.key_holders import following_holders
from kith.store import audit, entities, merges, records, reviews, sources
from kith.store.writer import Transaction


async def file_records(transaction: Transaction, incoming: Sequence[Incoming]) -> list[Placed]:
    """File each record under an entity, merging the entities that one ties together."""
    if not incoming:
        return []
    surroundings = await records.surroundings(transaction, transaction.org, incoming)
    ledger = Ledger(surroundings, transaction.now)
    placed = []
    for index, record in enumerate(incoming):
        with item(index):
            placed.append(ledger.file(record))

    async with following_holders(transaction, *_changing_keys(ledger, surroundings)):
        await records.create_entities(transaction, {i: known.profile.kind for i, known in ledger.created.items()})
        await records.save(transaction, ledger.saved.values())
        await merges.merge(transaction, ledger.merges)
        await records.save_pools(transaction, ledger.pools())
        pools = await records.pool_again(transaction, ledger.reshaped())
    await reviews.follow(transaction, [merge.absorbed_id for merge in ledger.merges])
    await reviews.add(transaction, ledger.reviews)
    retired = {i: values - pools[i].profile.written() for i, values in ledger.retired().items()}
    await merges.drop_foreign_reasons(transaction, retired)
    await sources.save_samples(transaction, dict(ledger.samples.items() - surroundings.samples.items()))
    if ledger.sloppiness != surroundings.sloppiness:
        await records.save_sloppiness(transaction, ledger.sloppiness)
    return [replace(each, entity_id=ledger.current(each.entity_id)) for each in placed]


async def merge_entities(transaction: Transaction, caller: Caller, kept_id: str, absorbed_id: str) -> Merge:
    """Merge two different entities, because the caller asks for it."""
    merge = Merge(new_id("mrg"), kept_id, absorbed_id, caller.author(), transaction.now)
    absorbed = await entities.pools(transaction, transaction.org, [absorbed_id])
    async with following_holders(transaction, [key for known in absorbed.values() for key in contact_keys(known)]):
        moved = await merges.merge(transaction, [merge])
        await records.pool_again(transaction, [kept_id])
    await reviews.follow(transaction, [absorbed_id])
    await audit.record(transaction, caller, "merge_entities", merge.id, entries=moved)
    return merge


def _changing_keys(ledger: Ledger, surroundings: Surroundings) -> tuple[set[str], set[str]]:
    """The contact keys that a batch may take from somebody or leave to one person, and those that it gives out."""
    keys, gained = set[str](), set[str]()
    for record in ledger.saved.values():
        gained.update(held := record_keys(record.profile))
        if (before := surroundings.records.get(record.key)) and (earlier := record_keys(before.profile)) != held:
            keys.update(earlier, former_keys(before.id))
    absorbed = (surroundings.entities.get(merge.absorbed_id) for merge in ledger.merges)
    return keys.union(*(contact_keys(known) for known in absorbed if known)), gained


async def read_again(transaction: Transaction, organization: Organization, stored: Sequence[Node]) -> None:
    """Make the profiles of these records, and their entities' pools, from their data as it is now."""
    if not stored:
        return
    declared = await sources.find(transaction, organization.id, {node.properties["source_name"] for node in stored})
    profiles, lost = {}, defaultdict[str, set[str]](set)
    for node in stored:
        values, [entity_id] = node.properties, node.linked("DESCRIBES")
        before, source = Profile.loads(values["profile"]), declared.get(values["source_name"])
        read = partial(
            read_profile,
            json.loads(values["data"]),
            region=organization.region,
            mapping=source.mapping if source else None,
        )
        if (profile := read()).kind is not before.kind or (before.declared and not profile.declared):
            profile = read(kind=before.kind)
        profiles[values["id"]] = profile.dumps()
        lost[entity_id] |= before.written() - profile.written()
    await records.save_profiles(transaction, profiles)
    pools = await records.pool_again(transaction, lost)
    await merges.drop_foreign_reasons(transaction, {i: each - pools[i].profile.written() for i, each in lost.items()})
