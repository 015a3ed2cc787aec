"""Syncing knowledge by slug."""

from kith.coordination.models import Synced, SyncKnowledgeInput
from kith.core.caller import Caller, Permission
from kith.db.backend import Backend, Service
from kith.entries.service.memorizing import Memorizing


class Knowledge(Service):
    def __init__(self, backend: Backend, memorizing: Memorizing) -> None:
        super().__init__(backend)
        self._memorizing = memorizing

    async def sync(self, caller: Caller, given: SyncKnowledgeInput) -> Synced:
        caller.require(Permission.WRITE)
        self._limits.check_batch(len(given.entries), "entries")
        written = await self._memorizing.memorize_many(caller, given.batch())
        created, changed = sum(each.created for each in written), sum(each.changed for each in written)
        redactions = sum(each.entry.redactions for each in written)
        return Synced(created, changed - created, len(written) - changed, redactions)
