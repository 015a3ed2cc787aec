"""Changing an entry's status, and purging its words."""

from dataclasses import replace

from kith.auth.repository import audit
from kith.core.caller import Caller, Permission
from kith.core.errors import Conflict, Invalid, existing
from kith.db import scrub_marks
from kith.db.backend import Service
from kith.db.idempotency import idempotency_id, repeated
from kith.db.writer import Transaction
from kith.entries import drafts, indexing
from kith.entries.models import Entry, EntryStatus, EntryType, StatusInput
from kith.entries.repository import storage
from kith.entries.repository.storage import Linked
from kith.search.repository import passages


class Statuses(Service):
    async def set(self, caller: Caller, wanted: StatusInput) -> Entry:
        caller.require(Permission.WRITE)
        if wanted.status is EntryStatus.LAPSED:
            raise Invalid("An intent lapses by itself. To end one early, resolve or archive it.", field="status")
        if wanted.superseded_by is not None and wanted.status is not EntryStatus.SUPERSEDED:
            raise Invalid("Only a superseded entry has a replacement.", field="superseded_by")

        async def work(transaction: Transaction) -> Entry:
            stored = await _existing(transaction, wanted.id, "id")
            before = stored.entry
            if await repeated(transaction, idempotency_id(caller, "status", wanted)):
                return before
            if wanted.superseded_by is not None:
                await _existing(transaction, wanted.superseded_by, "superseded_by")
                if await storage.replaces(transaction, before.id, wanted.superseded_by):
                    raise Invalid(
                        "An entry cannot be replaced by itself, or by one it replaces.", field="superseded_by"
                    )
            still_replaced = before.replaced_by if wanted.status is EntryStatus.SUPERSEDED else None
            after = replace(before, status=wanted.status, replaced_by=wanted.superseded_by or still_replaced)
            if after.status is EntryStatus.ACTIVE and after.lapses_at and after.lapses_at <= transaction.now:
                after = replace(after, status=EntryStatus.LAPSED)
            if after == before:
                return before
            if before.purged:
                raise Conflict("This entry was purged, and stays archived.")
            after = replace(after, updated_at=transaction.now, updated_by=caller.author())
            await storage.update(transaction, [(before, after)])
            await passages.refile(transaction, [indexing.passage_metadata(caller.org, after, stored.links)])
            if after.type is not EntryType.INTENT:  # Every intent ends so.
                await audit.record(transaction, caller, "set_entry_status", after.id)
            return after

        return drafts.shown(caller, await self._writer.write(caller.org, work))

    async def purge(self, caller: Caller, entry_id: str) -> Entry:
        """Remove an entry's words for good, from its revisions and the indexes too. An archived shell stays."""
        caller.require(Permission.MANAGE)

        async def work(transaction: Transaction) -> Entry:
            before = (await _existing(transaction, entry_id, "id")).entry
            if before.purged:
                return before
            after = replace(
                drafts.without_words(before),
                purged=True,
                status=EntryStatus.ARCHIVED,
                updated_at=transaction.now,
                updated_by=caller.author(),
            )
            await storage.update(transaction, [(before, after)])
            await storage.purge_revisions(transaction, after)
            await passages.remove(transaction, [entry_id])
            await scrub_marks.mark_due(transaction)
            await audit.record(transaction, caller, "purge_entry", entry_id)
            return after

        return await self._writer.write(caller.org, work, vital=True)


async def _existing(transaction: Transaction, entry_id: str, field: str) -> Linked:
    found = await storage.linked(transaction, transaction.org, [entry_id])
    return existing(next(iter(found), None), "entry", field)
