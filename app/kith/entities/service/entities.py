"""Entities: resolving records to them, finding them and merging them."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from kith.core.caller import Caller, Permission
from kith.core.concurrency.offload import compute
from kith.core.errors import Conflict, Invalid, NotFound, existing
from kith.core.ids import token
from kith.core.inputs import alone, item
from kith.core.pagination import Slice, Window
from kith.core.time import now
from kith.db.backend import Service
from kith.db.idempotency import idempotency_id, once_each, write_once
from kith.db.writer import Transaction
from kith.entities import resolution, terms
from kith.entities.batch_resolver import BatchResolver
from kith.entities.matching import MAX_HOLDERS, Profile, mentions, read_profile
from kith.entities.models import (
    USERS_SOURCE,
    Entity,
    EntityFilter,
    EntityKind,
    Merge,
    Record,
    RecordChange,
    Resolution,
    ResolveInput,
)
from kith.entities.repository import entities, merges, records, sources, tombstones
from kith.entities.resolution import Incoming, Known, Placed
from kith.entities.service.resolver import merge_entities, resolve_records
from kith.entities.sources import Source


class Entities(Service):
    async def resolve(self, caller: Caller, given: ResolveInput) -> Resolution:
        with alone():
            return (await self.resolve_many(caller, [given]))[0]

    async def resolve_many(self, caller: Caller, batch: Sequence[ResolveInput]) -> list[Resolution]:
        caller.require(Permission.WRITE)
        self._limits.check_batch(len(batch), "inputs")
        declared = await sources.find(self._database, caller.org, {each.source_name for each in batch})
        incoming = await compute(
            sum(len(str(each.data)) for each in batch),
            lambda: [_incoming(caller, at, each, declared.get(each.source_name)) for at, each in enumerate(batch)],
        )
        rows = [(idempotency_id(caller, "record", index, batch[index]), each) for index, each in enumerate(incoming)]
        resolutions = await self._writer.write_rows(caller.org, _resolve, rows)
        if caller.may(Permission.RECORDS):
            return list(resolutions)
        return [replace(each, entity=_shown(caller, each.entity), reasons=[]) for each in resolutions]

    async def merge(self, caller: Caller, keep_id: str, absorb_id: str) -> Merge:
        caller.require(Permission.MANAGE)

        async def act(transaction: Transaction) -> str:
            found = await entities.by_ids(transaction, caller.org, [keep_id, absorb_id])
            kept = existing(found.get(keep_id), "entity", "keep_id")
            absorbed = existing(found.get(absorb_id), "entity", "absorb_id")
            if kept.id == absorbed.id:
                raise Conflict("These ids already name one entity, so there is nothing to merge.", field="absorb_id")
            return (await merge_entities(transaction, caller, kept.id, absorbed.id)).id

        merge_id = await write_once(self._writer, caller, act, str, "merge", keep_id, absorb_id)
        if not (made := await merges.by_ids(self._database, caller.org, [merge_id])):
            raise NotFound("These entities were merged, and have been erased since.")
        return made[merge_id]

    async def get(self, caller: Caller, entity_id: str) -> Entity | None:
        caller.require(Permission.READ)
        return (await self.by_ids(caller, [entity_id])).get(entity_id)

    async def by_ids(self, caller: Caller, ids: Collection[str]) -> dict[str, Entity]:
        """The entities behind ids that the caller was already shown."""
        found = await entities.by_ids(self._database, caller.org, ids)
        return {entity_id: _shown(caller, entity) for entity_id, entity in found.items()}

    async def of_entries(self, caller: Caller, entry_ids: Collection[str]) -> dict[str, list[Entity]]:
        """The entities of entries that the caller was already shown."""
        found = await entities.of_entries(self._database, caller.org, entry_ids)
        return {entry_id: [_shown(caller, entity) for entity in linked] for entry_id, linked in found.items()}

    async def pools(self, caller: Caller, ids: Collection[str]) -> dict[str, Known]:
        """What the records of each entity say together. Nothing without `records`."""
        return await entities.pools(self._database, caller.org, ids if caller.may(Permission.RECORDS) else ())

    async def page(self, caller: Caller, wanted: EntityFilter, window: Window) -> Slice[Entity]:
        found = await entities.page(self._database, caller.org, await self._query(caller, wanted), wanted, window)
        return replace(found, nodes=[_shown(caller, entity) for entity in found.nodes])

    async def count(self, caller: Caller, wanted: EntityFilter) -> int:
        return await entities.count(self._database, caller.org, await self._query(caller, wanted), wanted)

    async def id_of_user(self, caller: Caller, user_id: str) -> str | None:
        return await records.entity_of(
            self._database, caller.org, resolution.record_key(caller.org, USERS_SOURCE, user_id)
        )

    async def id_by_fields(self, caller: Caller, fields: Mapping[str, Any]) -> str | None:
        """The entity that a record with these fields would be filed under. Nothing is stored."""
        record = await compute(
            len(str(fields)), lambda: resolution.raw_fields(caller.organization, fields, "", "recall")
        )
        found = BatchResolver(await records.context(self._database, caller.org, [record]), now()).find(record)
        if found is None and mentions.is_company_name(record.profile):
            return await self._mistyped_company(caller, record.profile)
        return found

    async def _mistyped_company(self, caller: Caller, profile: Profile) -> str | None:
        """Keys are exact, so only the index of names can find candidates for a bare name with a typo in it."""
        query = terms.query(caller.organization, profile.label or "", typos=True)
        companies = EntityFilter(kind=EntityKind.ORGANIZATION)
        alike = await entities.page(self._database, caller.org, query, companies, Window(MAX_HOLDERS))
        pools = await entities.pools(self._database, caller.org, [entity.id for entity in alike.nodes])
        match = mentions.named(profile, {i: known.profile for i, known in pools.items()}, loosely=True)
        return match.entity_id if match and not alike.has_next_page else None

    async def _query(self, caller: Caller, wanted: EntityFilter) -> str | None:
        """Typos are allowed for only when nothing is found as typed."""
        caller.require(Permission.READ)
        if not wanted.q:
            return None
        caller.require(Permission.RECORDS)
        ids = await records.entities_by_external_id(self._database, caller.org, wanted.q)
        as_typed = terms.query(caller.organization, wanted.q, typos=False, ids=ids)
        if await entities.count(self._database, caller.org, as_typed, wanted):
            return as_typed
        return terms.query(caller.organization, wanted.q, typos=True)


def _incoming(caller: Caller, index: int, given: ResolveInput, source: Source | None) -> Incoming:
    organization, by = caller.organization, caller.author()
    kind, mapping = (given.kind or source.kind, source.mapping) if source else (given.kind, None)
    read = partial(resolution.incoming, organization, given.source_name, given.external_id, given.data, by)
    with item(index):
        record = read(kind, mapping)
        if given.user_id and record.profile.kind is EntityKind.THING:
            if kind:
                raise Invalid("A thing cannot be a user.", field="user_id")
            record = read(EntityKind.PERSON, mapping)
    blind = not caller.may(Permission.RECORDS)
    reread = partial(read_profile, region=organization.region, kind=kind, mapping=mapping) if blind else None
    user = resolution.user(organization, given.user_id, by) if given.user_id else None
    return replace(record, writer=token(caller.key_id), reread=reread, user=user, afresh=given.afresh)


@dataclass(frozen=True, slots=True)
class _Outcome:
    record_id: str
    confidence: float
    is_new: bool
    change: RecordChange

    @classmethod
    def of(cls, at: Placed) -> "_Outcome":
        return cls(at.record_id, at.confidence, at.is_new, at.change)

    def placed(self, record: Record | None) -> Placed:
        if record is None:
            raise NotFound("This record was filed by an earlier try, and has been erased since.")
        return Placed(record.id, record.entity_id, self.confidence, self.is_new, self.change, record.reasons)


async def _file(transaction: Transaction, batch: Sequence[Incoming]) -> Sequence[Placed]:
    keys = {key: index for index, each in enumerate(batch) for key in (each.key, token(each.key, each.data))}
    if erased := await tombstones.standing(transaction, keys, {key for key, n in keys.items() if batch[n].afresh}):
        message = "A record with this id was erased. If the person has come back, use another id, or `afresh`."
        raise Conflict(message, field="external_id", index=min(keys[each] for each in erased))
    return await resolve_records(transaction, batch)


async def _resolve(transaction: Transaction, rows: Sequence[tuple[str | None, Incoming]]) -> list[Resolution]:
    done = await once_each(transaction, rows, _file, _Outcome, _Outcome.of)
    retried = [each.record_id for each in done if isinstance(each, _Outcome)]
    filed = await records.by_ids(transaction, transaction.org, retried) if retried else {}
    placed = [each.placed(filed.get(each.record_id)) if isinstance(each, _Outcome) else each for each in done]
    found = await entities.by_ids(transaction, transaction.org, {each.entity_id for each in placed})
    return [
        Resolution(found[at.entity_id], at.record_id, at.confidence, at.is_new, at.change, at.reasons, sent.redactions)
        for at, (_, sent) in zip(placed, rows, strict=True)
    ]


def _shown(caller: Caller, entity: Entity) -> Entity:
    return entity if caller.may(Permission.RECORDS) else replace(entity, label=None, user_ids=[])
