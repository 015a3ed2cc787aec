"""Correcting whom entries are about: one by one, or as a merge is undone or a record is moved."""

from kith.auth.repository import audit
from kith.core.caller import Caller, Permission
from kith.core.errors import Conflict, Invalid, existing
from kith.core.pagination import Slice, Window
from kith.db.backend import Service
from kith.db.idempotency import idempotency_id, repeated
from kith.db.writer import Transaction
from kith.entities.repository import entities
from kith.entries import drafts, indexing
from kith.entries.links import Through
from kith.entries.models import Entry, RelinkInput
from kith.entries.repository import links, storage
from kith.search.repository import passages


class Relinking(Service):
    async def relink(self, caller: Caller, wanted: RelinkInput) -> Entry:
        """Unlike an update, it leaves the entry's other links with what they were made through."""
        caller.require(Permission.WRITE)
        named = {name: each for name in ("from_entity_id", "to_entity_id") if (each := getattr(wanted, name))}
        if not named:
            raise Invalid("Name the entity that it is not about, the one that it is about, or both.")

        async def work(transaction: Transaction) -> Entry:
            stored = existing(next(iter(await storage.linked(transaction, caller.org, [wanted.id])), None), "entry")
            if await repeated(transaction, idempotency_id(caller, "relink", wanted)):
                return stored.entry
            found = await entities.by_ids(transaction, caller.org, named.values())
            ids = {name: existing(found.get(each), "entity", name).id for name, each in named.items()}
            old, new = ids.get("from_entity_id"), ids.get("to_entity_id")
            if old and old not in stored.links:
                raise Conflict("This entry is not about that entity, or no longer.", field="from_entity_id")
            after = {each: handles for each, handles in stored.links.items() if each != old or old == new}
            if new and wanted.to_entity_id:
                after.setdefault(new, [Through.ID.handle(wanted.to_entity_id)])
            if after != stored.links:
                await storage.relink(transaction, [(wanted.id, after, transaction.now)])
                await passages.refile(transaction, [indexing.passage_metadata(caller.org, stored.entry, after)])
                await audit.record(transaction, caller, "relink_entry", wanted.id)
            return stored.entry

        return drafts.shown(caller, await self._writer.write(caller.org, work))

    async def page(self, caller: Caller, merge_or_record_id: str, window: Window) -> Slice[Entry]:
        """The entries that undoing this merge, or moving this record, cannot place."""
        _require_steward(caller)
        return await links.doubtful(self._database, caller.org, merge_or_record_id, window)

    async def count(self, caller: Caller, merge_or_record_id: str) -> int:
        _require_steward(caller)
        return await links.count_doubtful(self._database, caller.org, merge_or_record_id)


def _require_steward(caller: Caller) -> None:
    caller.require(Permission.MANAGE)
    caller.require(Permission.READ)
