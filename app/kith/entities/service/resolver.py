"""Resolving records and merging entities, as steps of a larger write."""

import json
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial

from kith.auth.repository import audit
from kith.core.caller import Caller
from kith.core.changes import Action, Subject
from kith.core.graph import Node, Unit
from kith.core.ids import new_id
from kith.core.inputs import item
from kith.core.organization import Organization
from kith.core.pii import index
from kith.db import graph_stream
from kith.db.writer import Transaction
from kith.entities.batch_resolver import BatchResolver
from kith.entities.contact_keys import contact_keys, given_up, record_keys, without
from kith.entities.matching import Field, Profile, read_profile
from kith.entities.matching.values.identifiers import local_part
from kith.entities.models import FIELDS_SOURCE, RESERVED_SOURCES, Merge
from kith.entities.repository import entities, merges, records, reviews, sources
from kith.entities.resolution import Incoming, Placed, ResolutionContext, former_key
from kith.entities.service.regrouping import Regrouping, regrouping


async def resolve_records(transaction: Transaction, incoming: Sequence[Incoming]) -> list[Placed]:
    """File each record under an entity, merging the entities that one ties together."""
    if not incoming:
        return []
    context = await records.context(transaction, transaction.org, incoming)
    resolver = BatchResolver(context, transaction.now)
    placed = []
    for place, record in enumerate(incoming):
        with item(place):
            placed.append(resolver.file(record))

    async with regrouping(transaction, _changes(resolver, context)) as change:
        await records.create_entities(transaction, {i: known.profile.kind for i, known in resolver.created.items()})
        await records.save(transaction, resolver.saved.values())
        await merges.merge(transaction, resolver.merges)
        await records.save_pools(transaction, resolver.pools())
        for saved in resolver.saved.values():
            if saved.retired and saved.id in change.rekeyed:
                await _retire_raw_fields(transaction, resolver.current(saved.entity_id), saved.retired)
        pools = await records.pool_again(transaction, resolver.reshaped())
    await reviews.follow(transaction, [merge.absorbed_id for merge in resolver.merges])
    await audit.record_automatic(transaction, "merge_automatically", [merge.id for merge in resolver.merges])
    await reviews.add(transaction, resolver.reviews)
    retired = {i: values - pools[i].profile.written() for i, values in resolver.retired().items()}
    await merges.drop_foreign_reasons(transaction, retired)
    await sources.save_samples(transaction, dict(resolver.samples.items() - context.samples.items()))
    if resolver.typo_rate != context.typo_rate:
        await records.save_typo_rate(transaction, resolver.typo_rate)
    return [replace(each, entity_id=resolver.current(each.entity_id)) for each in placed]


async def merge_entities(transaction: Transaction, caller: Caller, kept_id: str, absorbed_id: str) -> Merge:
    """Merge two different entities, because the caller asks for it."""
    merge = Merge(new_id("mrg"), kept_id, absorbed_id, caller.author(), transaction.now)
    absorbed = await entities.pools(transaction, transaction.org, [absorbed_id])
    keys = [key for known in absorbed.values() for key in contact_keys(known)]
    async with regrouping(transaction, Regrouping([merge], keys=keys)) as done:
        await merges.merge(transaction, [merge])
        await records.pool_again(transaction, [kept_id])
    await reviews.follow(transaction, [absorbed_id])
    await audit.record(transaction, caller, "merge_entities", merge.id, entries=done.moved)
    return merge


def _changes(resolver: BatchResolver, context: ResolutionContext) -> Regrouping:
    keys, gained, rekeyed = set[str](), set[str](), set[str]()
    for record in resolver.saved.values():
        gained.update(held := record_keys(record.profile))
        if (before := context.records.get(record.key)) and (earlier := record_keys(before.profile)) != held:
            keys.update(earlier)
            rekeyed.add(before.id)
    absorbed = (context.entities.get(merge.absorbed_id) for merge in resolver.merges)
    keys.update(*(contact_keys(known) for known in absorbed if known))
    described = {
        each.entity_id for each in resolver.saved.values() if not each.source_name.startswith(RESERVED_SOURCES)
    }
    return Regrouping(resolver.merges, None, keys, gained, rekeyed, described)


async def _retire_raw_fields(transaction: Transaction, entity_id: str, keys: Collection[str]) -> None:
    """Raw fields are never updated, so they give a key up with the last source that had it."""
    members = (await merges.family(transaction, entity_id)).records
    held = {key for each in members if each.source_name != FIELDS_SOURCE for key in record_keys(each.profile)}
    lost = set(keys) - held
    raw = [Unit("Record", each.id) for each in members if not lost.isdisjoint(record_keys(each.profile))]
    changes = {}
    for nodes in (await graph_stream.with_parts(transaction, transaction.org, raw)).values():
        [(place, node)] = nodes.items()
        record = node.read()
        profile = without(Profile.loads(record.profile), lost).dumps()
        retired = [*(record.retired or ()), *given_up(record.profile, profile)]
        changed = {"profile": profile, "retired": retired, "former": True, "key": former_key(record.id)}
        changes[place] = changed | {"pii_terms": index.terms(transaction.org, "Record", {**node.properties, **changed})}
    transaction.record(Subject.RECORD, Action.UPDATED, (unit.key for unit in raw))
    await graph_stream.set_properties(transaction, transaction.org, changes)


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
        # A number keeps the reading that it had, as the organization's region may have changed since.
        known = {local_part(n): (n, seen) for n, seen in before.values.get(Field.PHONE, {}).items() if n[0] == "+"}
        phones = dict(known.get(local_part(n), (n, seen)) for n, seen in profile.values.get(Field.PHONE, {}).items())
        if len(phones) == len(profile.values.get(Field.PHONE, {})):
            profile = replace(profile, values={**profile.values, Field.PHONE: phones})
        profile = without(profile, values.get("retired", ()))
        profiles[values["id"]] = profile.dumps()
        lost[entity_id] |= before.written() - profile.written()
    await records.save_profiles(transaction, profiles)
    pools = await records.pool_again(transaction, lost)
    await merges.drop_foreign_reasons(transaction, {i: each - pools[i].profile.written() for i, each in lost.items()})
