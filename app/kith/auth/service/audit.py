"""Reading the audit log."""

from kith.auth.models import AuditEvent, AuditFilter
from kith.auth.repository import audit
from kith.core.caller import Caller, Permission
from kith.core.pagination import Slice, Window
from kith.db.backend import Service


class Audit(Service):
    async def page(self, caller: Caller, wanted: AuditFilter, window: Window) -> Slice[AuditEvent]:
        caller.require(Permission.MANAGE)
        return await audit.page(self._database, caller.org, wanted, window)

    async def count(self, caller: Caller, wanted: AuditFilter) -> int:
        caller.require(Permission.MANAGE)
        return await audit.count(self._database, caller.org, wanted)

    async def actions(self, caller: Caller) -> list[str]:
        caller.require(Permission.MANAGE)
        return await audit.actions(self._database, caller.org)
