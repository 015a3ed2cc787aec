"""The history of merges, and undoing them."""

from collections.abc import Collection
from dataclasses import replace

from kith.domain.callers import Caller, Permission
from kith.domain.entities import Merge
from kith.domain.errors import NotFound
from kith.domain.paging import Slice, Window
from kith.services.core import Core
from kith.services.identity.records import visible
from kith.services.identity.splitting import undo_merge
from kith.services.receipts import receipt_id, repeated
from kith.store import merges
from kith.store.writer import Transaction


class Merges:
    def __init__(self, core: Core) -> None:
        self._database = core.database
        self._writer = core.writer

    async def undo(self, caller: Caller, merge_id: str) -> Merge:
        caller.require(Permission.MANAGE)

        async def work(transaction: Transaction) -> Merge:
            merge = (await merges.by_ids(transaction, caller.org, [merge_id])).get(merge_id)
            if merge is None:
                raise NotFound("There is no merge with this id.", field="id")
            if await repeated(transaction, receipt_id(caller, "undo_merge", merge_id)):
                return merge
            return await undo_merge(transaction, caller, merge)

        undone = await self._writer.write(caller.org, work)
        return undone if caller.may(Permission.RECORDS) else replace(undone, reasons=[])

    async def of_entities(self, caller: Caller, ids: Collection[str], window: Window) -> dict[str, Slice[Merge]]:
        return await merges.of_entities(self._database, caller.org, visible(caller, ids), window)

    async def counts_of_entities(self, caller: Caller, ids: Collection[str]) -> dict[str, int]:
        return await merges.counts_of_entities(self._database, caller.org, visible(caller, ids))
