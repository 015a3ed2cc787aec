"""The history of merges, and undoing them."""

from collections.abc import Collection
from dataclasses import replace

from kith.core.caller import Caller, Permission
from kith.core.errors import existing
from kith.core.pagination import Slice, Window
from kith.db.backend import Service
from kith.db.idempotency import idempotency_id, repeated
from kith.db.writer import Transaction
from kith.entities.models import Merge, Record
from kith.entities.repository import merges
from kith.entities.service.records import visible
from kith.entities.service.unmerge import undo_merge


class Merges(Service):
    async def undo(self, caller: Caller, merge_id: str, entry_ids: Collection[str] = ()) -> Merge:
        caller.require(Permission.MANAGE)

        async def work(transaction: Transaction) -> Merge:
            merge = existing((await merges.by_ids(transaction, caller.org, [merge_id])).get(merge_id), "merge")
            if await repeated(transaction, idempotency_id(caller, "undo_merge", merge_id, *entry_ids)):
                return merge
            return await undo_merge(transaction, caller, merge, entry_ids)

        undone = await self._writer.write(caller.org, work)
        return undone if caller.may(Permission.RECORDS) else replace(undone, reasons=[])

    async def by_ids(self, caller: Caller, ids: Collection[str]) -> dict[str, Merge]:
        return await merges.by_ids(self._database, caller.org, visible(caller, ids))

    async def absorbed_records(self, caller: Caller, ids: Collection[str]) -> dict[str, list[Record]]:
        return await merges.absorbed_records(self._database, caller.org, visible(caller, ids))

    async def of_entities(self, caller: Caller, ids: Collection[str], window: Window) -> dict[str, Slice[Merge]]:
        return await merges.of_entities(self._database, caller.org, visible(caller, ids), window)

    async def counts_of_entities(self, caller: Caller, ids: Collection[str]) -> dict[str, int]:
        return await merges.counts_of_entities(self._database, caller.org, visible(caller, ids))
