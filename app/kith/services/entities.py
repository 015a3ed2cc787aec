"""Entities: resolving records to them, finding them and merging them."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from kith.domain import filing
from kith.domain.callers import Caller, Permission
from kith.domain.entities import USERS_SOURCE, Entity, Merge, Resolution, ResolveInput
from kith.domain.errors import Conflict, NotFound
from kith.domain.filing import Incoming, Ledger
from kith.domain.ids import new_id
from kith.domain.inputs import alone
from kith.domain.times import now
from kith.services.core import Core
from kith.services.filing import file_records
from kith.store import entities, records
from kith.store.writer import Transaction


class Entities:
    def __init__(self, core: Core) -> None:
        self._database = core.database
        self._writer = core.writer
        self._limits = core.limits

    async def resolve(self, caller: Caller, given: ResolveInput) -> Resolution:
        with alone():
            return (await self.resolve_many(caller, [given]))[0]

    async def resolve_many(self, caller: Caller, batch: Sequence[ResolveInput]) -> list[Resolution]:
        caller.require(Permission.WRITE)
        self._limits.check_batch(len(batch), "inputs")
        resolutions = await self._writer.write_rows(caller.org, _resolve, [_incoming(caller, each) for each in batch])
        return [replace(each, entity=_shown(caller, each.entity)) for each in resolutions]

    async def merge(self, caller: Caller, keep_id: str, absorb_id: str) -> Merge:
        caller.require(Permission.MANAGE)

        async def work(transaction: Transaction) -> Merge:
            found = await entities.by_ids(transaction, caller.org, [keep_id, absorb_id])
            for field, entity_id in (("keep_id", keep_id), ("absorb_id", absorb_id)):
                if entity_id not in found:
                    raise NotFound("There is no entity with this id.", field=field)
            kept, absorbed = found[keep_id], found[absorb_id]
            if kept.id == absorbed.id:
                raise Conflict("These ids already name one entity, so there is nothing to merge.", field="absorb_id")
            merge = Merge(new_id("mrg"), kept.id, absorbed.id, caller.author(), transaction.now)
            await entities.merge(transaction, [merge])
            await records.pool_again(transaction, [kept.id])
            return merge

        return await self._writer.write(caller.org, work)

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

    async def id_of_user(self, caller: Caller, user_id: str) -> str | None:
        return await records.entity_of(self._database, caller.org, filing.record_key(caller.org, USERS_SOURCE, user_id))

    async def id_by_fields(self, caller: Caller, fields: Mapping[str, Any]) -> str | None:
        """The entity that a record with these fields would be filed under. Nothing is stored."""
        record = filing.raw_fields(caller.organization, fields, caller.name, occasion="recall")
        surroundings = await records.surroundings(self._database, caller.org, [record.key], [record.profile])
        if same := surroundings.records.get(record.key):
            return same.entity_id
        return next((match.entity_id for match in Ledger(surroundings, now()).matches(record.profile)), None)


def _incoming(caller: Caller, given: ResolveInput) -> Incoming:
    organization, by = caller.organization, caller.author()
    record = filing.incoming(organization, given.source_name, given.external_id, given.data, by, given.kind)
    return replace(record, user=filing.user(organization, given.user_id, by)) if given.user_id else record


async def _resolve(transaction: Transaction, incoming: Sequence[Incoming]) -> list[Resolution]:
    placed = await file_records(transaction, incoming)
    found = await entities.by_ids(transaction, transaction.org, {each.entity_id for each in placed})
    return [Resolution(found[each.entity_id], each.record_id, each.confidence, each.is_new) for each in placed]


def _shown(caller: Caller, entity: Entity) -> Entity:
    return entity if caller.may(Permission.RECORDS) else replace(entity, label=None, user_ids=[])
