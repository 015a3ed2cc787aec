"""Reading records, and moving one that was filed wrongly."""

from collections.abc import Collection

from kith.core.caller import Caller, Permission
from kith.core.errors import Conflict, existing
from kith.core.pagination import Slice, Window
from kith.db.backend import Backend, Service
from kith.db.idempotency import write_once
from kith.db.writer import Transaction
from kith.entities.models import Entity, Record
from kith.entities.repository import entities, records
from kith.entities.service.entities import Entities
from kith.entities.service.unmerge import move_record


class Records(Service):
    def __init__(self, backend: Backend, entities: Entities) -> None:
        super().__init__(backend)
        self._entities = entities

    async def by_ids(self, caller: Caller, ids: Collection[str]) -> dict[str, Record]:
        return await records.by_ids(self._database, caller.org, visible(caller, ids))

    async def of_entities(self, caller: Caller, ids: Collection[str], window: Window) -> dict[str, Slice[Record]]:
        return await records.of_entities(self._database, caller.org, visible(caller, ids), window)

    async def counts_of_entities(self, caller: Caller, ids: Collection[str]) -> dict[str, int]:
        return await records.counts_of_entities(self._database, caller.org, visible(caller, ids))

    async def move(
        self, caller: Caller, record_id: str, entity_id: str | None, entry_ids: Collection[str] = ()
    ) -> Entity | None:
        """Move a record to the named entity or else to a new one, and return that entity."""
        caller.require(Permission.MANAGE)

        async def work(transaction: Transaction) -> str:
            record = existing((await records.by_ids(transaction, caller.org, [record_id])).get(record_id), "record")
            if entity_id is None:
                return await move_record(transaction, caller, record, None, entry_ids)
            found = await entities.by_ids(transaction, caller.org, [entity_id])
            target = existing(found.get(entity_id), "entity", "to_entity_id")
            if target.id == record.entity_id:
                raise Conflict("The record is filed under this entity already.", field="to_entity_id")
            return await move_record(transaction, caller, record, target.id, entry_ids)

        target_id = await write_once(self._writer, caller, work, str, "move_record", record_id, entity_id, *entry_ids)
        return (await self._entities.by_ids(caller, [target_id])).get(target_id)


def visible(caller: Caller, ids: Collection[str]) -> Collection[str]:
    """Without `records`, what is loaded for these ids looks as if it did not exist."""
    return ids if caller.may(Permission.RECORDS) else ()
